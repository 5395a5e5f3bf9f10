"""A second count of a hand's figures, to check the stored ones against."""

from bot.engine import betting
from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.phases import Phase
from bot.study import phh


def recount(hand):
    """Each player's figures, by asking the engine what was open to them at each turn."""
    played, chances, steals = set(), set(), set()
    before = None
    for state, events in phh.steps(hand.history):
        if before and before.phase is Phase.BET and before.street == 3:
            index, move = events[0].player, events[0].move
            late = len(before.waiting) <= 2 and not before.round.bring_in_due
            if late and not played and Move.COMPLETE in betting.options(before):
                chances.add(index)
                steals |= {index} if move is Move.COMPLETE else set()
            if move is Move.CALL or move in AGGRESSIVE:
                played.add(index)
        before = state
    for index, player in enumerate(state.players):
        net = player.stack - hand.record.starting_stacks[index]
        showdown = len(state.live) > 1 and index in state.live
        yield {
            "hands": 1,
            "net": net,
            "big_bets": net / hand.record.rules.stakes.big_bet,
            "played": index in played,
            "steal_chances": index in chances,
            "steals": index in steals,
            "showdowns": showdown,
            "showdowns_won": showdown and net + player.total > 0,
            "pot": net + player.total,
            "hand": hand,
        }

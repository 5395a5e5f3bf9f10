"""What a finished hand adds to each player's statistics."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from bot.engine.actions import AGGRESSIVE, Act, Move
from bot.engine.dealer import Play
from bot.engine.events import Acted, Awarded
from bot.engine.games import Stakes

STEAL_SEATS = 2
"""How many of the last players to act before the bring-in are placed to steal."""


class Tally(Struct):
    """One player's hand."""

    net: int
    collected: int = 0
    """From every pot, their own bets included."""
    played: bool = False
    """Called, completed or raised on third street."""
    could_steal: bool = False
    stole: bool = False
    """The player tried to steal, whether or not it worked."""
    showdown: bool = False


def tally_play(play: Play) -> list[Tally]:
    streets = groupby((event for event in play.events if isinstance(event, Acted)), lambda each: each.street)
    rounds = [[Act(each.player, each.move) for each in acted] for _, acted in streets]
    awards = [event for event in play.events if isinstance(event, Awarded)]
    return tally(play.setup.rules.stakes, play.setup.stacks, play.hand.stacks, rounds, awards)


def tally(
    stakes: Stakes,
    starting_stacks: Sequence[int],
    finishing_stacks: Sequence[int],
    rounds: Sequence[Sequence[Act]],
    awards: Sequence[Awarded],
) -> list[Tally]:
    """In seat order. `rounds` has the moves of each betting round, and is empty if the antes left none."""
    tallies = [Tally(after - before) for before, after in zip(starting_stacks, finishing_stacks, strict=True)]
    for award in awards:
        tallies[award.player].collected += award.amount
    folded = {act.player for acts in rounds for act in acts if act.move is Move.FOLD}
    if len(tallies) - len(folded) > 1:
        for index, each in enumerate(tallies):
            each.showdown = index not in folded
    if rounds:
        _count_third_street(stakes, starting_stacks, rounds[0], tallies)
    return tallies


def _count_third_street(
    stakes: Stakes, stacks: Sequence[int], acts: Sequence[Act], tallies: list[Tally]
) -> None:
    chips = [stack - stakes.ante for stack in stacks]
    to_act = {index for index, left in enumerate(chips) if left > 0}
    # A completion takes more than the bring-in, from the player and from someone who could call it.
    deep = {index for index, left in enumerate(chips) if left > stakes.bring_in}
    only_brought_in = False
    for act in acts:
        index = act.player
        to_act.discard(index)
        if only_brought_in and len(to_act) < STEAL_SEATS and index in deep and len(deep) > 1:
            tallies[index].could_steal, tallies[index].stole = True, act.move in AGGRESSIVE
        if act.move is Move.FOLD:
            deep.discard(index)
        elif act.move is Move.BRING_IN:
            only_brought_in = True
        else:
            # Nobody can check on third street.
            tallies[index].played, only_brought_in = True, False

"""One fixed-limit betting round: who is first, what each may do, and what it costs."""

from msgspec.structs import replace

from bot.engine.actions import AGGRESSIVE, Act, Move
from bot.engine.cards import suit, value
from bot.engine.events import Acted, Event, Reason, Returned, RoundOpened
from bot.engine.phases import Phase
from bot.engine.ranking import board_score
from bot.engine.state import CLOCKWISE, Hand, Player, Round, with_player
from bot.errors import IllegalAction

# Looking a member up on its enum costs Python 3.11 as much as a call, and these are wanted at every turn.
_FOLD, _CHECK, _CALL, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.RAISE


def open_round(hand: Hand, events: list[Event]) -> Hand:
    """Starts the street's betting. Nobody is waited for if fewer than two players have chips."""
    players, rules, third = hand.players, hand.rules, hand.street == 3
    able = sum([not player.folded and player.stack > 0 for player in players])
    if able < 2:
        return replace(hand, phase=Phase.BET, waiting=(), round=Round())
    leader, reason = _highest_door(hand) if third else _lowest_board(hand)
    waiting = _able_from(hand, leader)
    events.append(RoundOpened(hand.street, waiting[0], reason, leader))
    round_ = Round(
        limit=rules.stakes.small_bet if hand.street < 5 else rules.stakes.big_bet,
        capped=able > 2 or not rules.uncapped_heads_up,
        bring_in_due=third,
        bring_in_forced=third and waiting[0] == leader,
    )
    return replace(hand, phase=Phase.BET, waiting=waiting, round=round_)


def options(hand: Hand) -> dict[Move, int]:
    """The legal moves of the player whose turn it is.

    The amount is what a call or bring-in adds, and what a completion, bet or raise goes to.
    """
    if hand.phase is not Phase.BET:
        return {}
    moves = {} if hand.round.bring_in_forced else {_FOLD: 0}
    move, amount = _staying_in(hand, hand.players[hand.waiting[0]])
    moves[move] = amount
    if wager := next_wager(hand):
        moves[wager[0]] = wager[1]
    return moves


def next_wager(hand: Hand) -> tuple[Move, int] | None:
    """The completion, bet or raise open to the player to act, and what it goes to."""
    if _bar_to_raising(hand) is not None:
        return None
    round_, player = hand.round, hand.players[hand.waiting[0]]
    return _aggressive_move(round_), min(round_.full_bet + round_.limit, player.bet + player.stack)


def most_callable(hand: Hand) -> int:
    """The most that any opponent of the player to act could have in this round."""
    actor = hand.waiting[0]
    return max([p.bet + p.stack for index, p in enumerate(hand.players) if index != actor and not p.folded])


def act(hand: Hand, action: Act, events: list[Event]) -> Hand:
    index, move = action.player, action.move
    if index != hand.waiting[0]:
        raise IllegalAction("It is not your turn.")
    player, round_, waiting = hand.players[index], hand.round, hand.waiting[1:]
    if move in AGGRESSIVE:
        wager = next_wager(hand)
        if wager is None or wager[0] is not move:
            raise IllegalAction(_why_not(hand, move))
        amount = wager[1]
        player = _pay(player, amount - player.bet)
        round_ = _lift_price(round_, index, amount)
        waiting = _able_from(hand, index)[1:]
    elif move is _FOLD and not round_.bring_in_forced:
        amount, player = 0, replace(player, folded=True)
    else:
        allowed, amount = _staying_in(hand, player)
        if move is not allowed:
            raise IllegalAction(_why_not(hand, move))
        if amount:
            player = _pay(player, amount)
        round_ = replace(round_, acted=(*round_.acted, index))
        if round_.bring_in_due:
            price = hand.rules.stakes.bring_in
            round_ = replace(round_, price=price, bring_in_due=False, bring_in_forced=False)
    events.append(Acted(index, hand.street, move, amount, not player.stack))
    players = with_player(hand, index, player)
    if len(waiting) == 1 and _has_nothing_to_answer(players, waiting[0]):
        waiting = ()
    return replace(hand, players=players, round=round_, waiting=waiting)


def close_round(hand: Hand, events: list[Event]) -> Hand:
    """Gathers the bets and returns what nobody matched."""
    players = [replace(player, bet=0) if player.bet else player for player in hand.players]
    totals = [player.total for player in players]
    second, most = sorted(totals)[-2:]
    if most > second:
        index = totals.index(most)
        players[index] = replace(players[index], stack=players[index].stack + most - second, total=second)
        events.append(Returned(index, most - second))
    return replace(hand, players=tuple(players))


def _staying_in(hand: Hand, player: Player) -> tuple[Move, int]:
    """The cheapest move that keeps the player to act in the hand, and what it adds."""
    if hand.round.bring_in_due:
        return Move.BRING_IN, min(hand.rules.stakes.bring_in, player.stack)
    owed = hand.round.price - player.bet
    return (_CALL, min(owed, player.stack)) if owed > 0 else (_CHECK, 0)


def _able_from(hand: Hand, first: int) -> tuple[int, ...]:
    """The live players with chips, clockwise from `first`."""
    players = hand.players
    return tuple([i for i in CLOCKWISE[len(players)][first] if players[i].stack and not players[i].folded])


def _highest_door(hand: Hand) -> tuple[int, Reason]:
    aces_low, sign = hand.rules.game.aces_low, 1 if hand.rules.bring_in_suit == "high" else -1
    doors = [(value(p.up[0], aces_low), sign * suit(p.up[0]), i) for i, p in enumerate(hand.players)]
    second, highest = sorted(doors)[-2:]
    return highest[2], Reason.HIGH_CARD_BY_SUIT if highest[0] == second[0] else Reason.HIGH_CARD


def _lowest_board(hand: Hand) -> tuple[int, Reason]:
    aces_low = hand.rules.game.aces_low
    boards = [(board_score(p.up, aces_low), i) for i, p in enumerate(hand.players) if not p.folded]
    lowest, second = sorted(boards)[:2]
    return lowest[1], Reason.LOW_BOARD_BY_SEAT if lowest[0] == second[0] else Reason.LOW_BOARD


def _pay(player: Player, chips: int) -> Player:
    return replace(player, stack=player.stack - chips, bet=player.bet + chips, total=player.total + chips)


def _lift_price(round_: Round, index: int, to: int) -> Round:
    if 2 * (to - round_.full_bet) >= round_.limit:
        return Round(round_.limit, to, to, round_.full_bets + 1, round_.capped, (index,), index)
    return replace(round_, price=to, aggressor=index, bring_in_due=False, bring_in_forced=False)


def _has_nothing_to_answer(players: tuple[Player, ...], index: int) -> bool:
    """Whether this player alone has chips, and no live opponent has put in more."""
    bet = players[index].bet
    for other, player in enumerate(players):
        if other != index and not player.folded and (player.stack or player.bet > bet):
            return False
    return True


def _aggressive_move(round_: Round) -> Move:
    if round_.full_bet:
        return _RAISE
    return Move.COMPLETE if round_.price or round_.bring_in_due else Move.BET


def _bar_to_raising(hand: Hand) -> str | None:
    round_, index = hand.round, hand.waiting[0]
    player = hand.players[index]
    if player.bet + player.stack <= (hand.rules.stakes.bring_in if round_.bring_in_due else round_.price):
        return "You have too few chips to put in more."
    if round_.capped and round_.full_bets > hand.rules.max_raises:
        return "The betting is capped for this round."
    if index in round_.acted:
        return "An all-in of less than half a bet does not reopen the betting."
    for seat, other in enumerate(hand.players):
        if other.bet + other.stack > round_.price and seat != index and not other.folded:
            return None
    return "No opponent has the chips to call any more."


def _why_not(hand: Hand, move: Move) -> str:
    round_ = hand.round
    if move in AGGRESSIVE:
        return _bar_to_raising(hand) or f"That is called a {_NOUNS[_aggressive_move(round_)]} here."
    if round_.bring_in_forced:
        return "The highest door card must bring it in or complete."
    if round_.bring_in_due:
        return "Nobody has brought it in yet."
    if move is Move.BRING_IN:
        return "No bring-in is due."
    return (
        "There is a bet to you, so you cannot check." if move is Move.CHECK else "There is nothing to call."
    )


_NOUNS = {Move.COMPLETE: "completion", Move.BET: "bet", Move.RAISE: "raise"}

"""Showing, mucking and the end of a hand."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.actions import Muck, Show
from bot.engine.cards import UNKNOWN, Cards
from bot.engine.dealing import take_from_deck
from bot.engine.events import Awarded, Event, Mucked, Showed
from bot.engine.phases import Phase
from bot.engine.pots import award_pots, can_win
from bot.engine.ranking import Made, best_hands
from bot.engine.state import Hand, clockwise, waiting_without, with_player
from bot.errors import IllegalAction


def open_showdown(hand: Hand) -> Hand:
    return replace(hand, phase=Phase.SHOWDOWN, waiting=tuple(clockwise(hand, hand.round.aggressor or 0)))


def made_hands(hand: Hand, indexes: Iterable[int]) -> dict[int, tuple[Made, ...]]:
    game, players = hand.rules.game, hand.players
    return {i: best_hands(game, players[i].down + players[i].up + hand.community) for i in indexes}


def must_show(hand: Hand, index: int) -> bool:
    """Whether a hand is face up already, or wins or ties something against those shown so far."""
    if hand.face_up:
        return True
    shown = [other for other, player in enumerate(hand.players) if player.shown]
    return can_win(hand, index, made_hands(hand, [index, *shown]), shown)


def show(hand: Hand, action: Show, events: list[Event]) -> Hand:
    index = action.player
    if not hand.face_up and hand.phase not in (Phase.SHOWDOWN, Phase.OVER):
        raise IllegalAction("Cards cannot be shown until the betting is over.")
    if action.cards:
        hand = _identify(hand, index, action.cards)
    player = hand.players[index]
    if player.mucked:
        raise IllegalAction("A mucked hand cannot be shown.")
    if hand.phase is Phase.SHOWDOWN and UNKNOWN in player.down + player.up:
        raise IllegalAction("A hand must be shown whole at the showdown.")
    events.append(Showed(index, hand.cards_of(index)))
    waiting = waiting_without(hand, index) if hand.phase is Phase.SHOWDOWN else hand.waiting
    return replace(hand, players=with_player(hand, index, replace(player, shown=True)), waiting=waiting)


def muck(hand: Hand, action: Muck, events: list[Event]) -> Hand:
    index = action.player
    if hand.phase is Phase.OVER and len(hand.live) == 1:
        return hand
    if hand.phase is not Phase.SHOWDOWN or index not in hand.waiting:
        raise IllegalAction("A hand can be mucked only once, at the showdown.")
    players = hand.players
    rivals = [i for i in hand.live if not players[i].mucked and players[i].total >= players[index].total]
    known = not any(UNKNOWN in players[rival].down + players[rival].up for rival in rivals)
    if len(rivals) == 1 or (known and can_win(hand, index, made_hands(hand, rivals), rivals)):
        raise IllegalAction("A hand that wins or ties a pot is always shown.")
    events.append(Mucked(index))
    mucked = replace(players[index], mucked=True)
    return replace(hand, players=with_player(hand, index, mucked), waiting=waiting_without(hand, index))


def finish(hand: Hand, events: list[Event]) -> Hand:
    """Pays the pots. Each player's `total` is kept as the record of what they put in."""
    live = hand.live
    if len(live) == 1:
        awards = [Awarded(0, live[0], hand.pot, None)]
    else:
        awards = award_pots(hand, made_hands(hand, [i for i in live if not hand.players[i].mucked]))
    events.extend(awards)
    return pay(hand, awards)


def pay(hand: Hand, awards: Iterable[Awarded]) -> Hand:
    """Ends the hand with these awards."""
    players = list(hand.players)
    for award in awards:
        players[award.player] = replace(
            players[award.player], stack=players[award.player].stack + award.amount
        )
    return replace(hand, players=tuple(players), phase=Phase.OVER, waiting=())


def _identify(hand: Hand, index: int, shown: Cards) -> Hand:
    """Checks shown cards against those dealt, and fills in any that were dealt unseen."""
    held = hand.cards_of(index)
    if shown == held:
        return hand
    unseen = list((Counter(shown) - Counter(held)).elements())
    hidden_again = [card for card in unseen if card == UNKNOWN]
    new = [card for card in unseen if card != UNKNOWN]
    if len(shown) != len(held) or len(new) > held.count(UNKNOWN):
        raise IllegalAction("Those are not the cards that this player holds.")
    if hidden_again and hand.phase is Phase.SHOWDOWN:
        raise IllegalAction("A hand must be shown whole at the showdown.")
    out_of_deck = take_from_deck(hand, new)
    player = hand.players[index]
    down = tuple([new.pop(0) if card == UNKNOWN and new else card for card in player.down])
    return replace(
        hand, players=with_player(hand, index, replace(player, down=down)), out_of_deck=out_of_deck
    )

"""Dealing cards to players and, in the Super games, taking their discards."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.actions import Deal, DealCommunity, Discard
from bot.engine.cards import UNKNOWN, Card, Cards, label
from bot.engine.events import CommunityDealt, Dealt, Discarded, Event, Reshuffled
from bot.engine.phases import Phase
from bot.engine.state import Hand, waiting_without, with_player
from bot.errors import IllegalAction


def open_street(hand: Hand, live: tuple[int, ...], events: list[Event]) -> Hand:
    hand = replace(hand, phase=Phase.DEAL, street=hand.street + 1, waiting=live)
    if hand.deck_size >= len(live) or not hand.rules.game.is_super:
        return hand
    # This happens at most once: with seven seats, the pile always covers the streets that are left.
    pile = reshuffled_pile(hand)
    events.append(Reshuffled(hand.street))
    returned = sum(1 << card for card in pile if card != UNKNOWN)
    return replace(hand, deck_size=hand.deck_size + len(pile), out_of_deck=hand.out_of_deck & ~returned)


def reshuffled_pile(hand: Hand) -> Cards:
    """The discards and the folded down cards."""
    return tuple([card for p in hand.players for card in p.discards + (p.down if p.folded else ())])


def needs_community_card(hand: Hand) -> bool:
    return hand.deck_size < len(hand.waiting)


def cards_due(hand: Hand) -> int:
    """How many cards each player gets on this street."""
    return hand.rules.game.down_cards + 1 if hand.street == 3 else 1


def deal(hand: Hand, action: Deal, events: list[Event]) -> Hand:
    index, cards = action.player, action.cards
    if index not in hand.waiting:
        raise IllegalAction("This player has been dealt this street already.")
    if needs_community_card(hand):
        raise IllegalAction("The deck cannot cover this street, so one community card is due.")
    if len(cards) != cards_due(hand):
        raise IllegalAction(f"Each player gets {cards_due(hand)} on this street, not {len(cards)}.")
    player = hand.players[index]
    up = None if hand.street == 7 else cards[-1]
    if up is None:
        player = replace(player, down=player.down + cards)
    elif up == UNKNOWN:
        raise IllegalAction("An up-card cannot be unknown: it decides who acts first.")
    else:
        player = replace(player, down=player.down + cards[:-1], up=(*player.up, up))
    events.append(Dealt(index, hand.street, up))
    return replace(
        hand,
        players=with_player(hand, index, player),
        waiting=waiting_without(hand, index),
        deck_size=hand.deck_size - len(cards),
        out_of_deck=take_from_deck(hand, cards),
    )


def deal_community(hand: Hand, action: DealCommunity, events: list[Event]) -> Hand:
    if not needs_community_card(hand):
        raise IllegalAction("A community card is dealt only when the deck cannot cover seventh street.")
    if action.card == UNKNOWN:
        raise IllegalAction("The community card is face up, so it cannot be unknown.")
    events.append(CommunityDealt(action.card))
    cards = (action.card,)
    out_of_deck = take_from_deck(hand, cards)
    return replace(hand, community=cards, waiting=(), deck_size=hand.deck_size - 1, out_of_deck=out_of_deck)


def discard(hand: Hand, action: Discard, events: list[Event]) -> Hand:
    index = action.player
    if index not in hand.waiting:
        raise IllegalAction("You have discarded already.")
    if len(action.cards) != 2:
        raise IllegalAction("Discard exactly two of your four down cards.")
    player = hand.players[index]
    kept, identified = list(player.down), []
    for card in sorted(action.cards):
        if card in kept:
            kept.remove(card)
        elif UNKNOWN in kept:
            kept.remove(UNKNOWN)
            identified.append(card)
        else:
            raise IllegalAction("Discard two different cards from among your four down cards.")
    events.append(Discarded(index))
    return replace(
        hand,
        players=with_player(hand, index, replace(player, down=tuple(kept), discards=action.cards)),
        waiting=waiting_without(hand, index),
        out_of_deck=take_from_deck(hand, identified),
    )


def take_from_deck(hand: Hand, cards: Iterable[Card]) -> int:
    """The hand's `out_of_deck` once these cards have left it."""
    out = hand.out_of_deck
    for card in cards:
        if card != UNKNOWN:
            if out >> card & 1:
                raise IllegalAction(f"{label(card)} has been dealt already.")
            out |= 1 << card
    return out

"""One hand from its tokens: which cards are down, and what a range or a name adds."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.cards import value
from bot.engine.games import Game, Ranking
from bot.errors import Refusal
from bot.study.typed_cards.cards import (
    MAX_HAND_SIZE,
    Slot,
    StudHand,
    TypedCard,
    Unknown,
    check_one_deck,
    known,
)
from bot.study.typed_cards.vocabulary import SMALL_WORDS, Kind, Token

_MAX_RANGED = 4


def read_hand(tokens: Sequence[Token], game: Game) -> StudHand:
    if game.halves != (Ranking.ACE_TO_FIVE,):
        _check_suiting(tokens)
    tokens = _without_comments(tokens)
    places = [at for at, token in enumerate(tokens) if token.kind in (Kind.CARD, Kind.NAME)]
    said = _places_in_words(tokens, places)
    down = (
        _bracketed(tokens, places)
        or _before_slash(tokens, places)
        or [at for at in places if said.get(at) is Kind.DOWN]
    )
    if not down and Kind.UP in said.values():
        down = [at for at in places if at < min(said)]
    cards = _cards(tokens, down) + _cards(tokens, [at for at in places if at not in down])
    hand = StudHand(cards, len(_cards(tokens, down)))
    ranges = [token.cards for token in tokens if token.kind is Kind.RANGE]
    if ranges:
        # In "8 or lower, 7 or lower", each is for one card.
        hand = _with_range(hand, ranges[0] if len(ranges) == 1 else tuple([each[0] for each in ranges]), game)
    elif not hand.down and game.is_super and len(cards) > MAX_HAND_SIZE and not _is_list(tokens):
        # So many cards must still include the discards.
        hand = StudHand(cards, game.down_cards)
    elif not hand.down and said and len(hand.known) == len(cards) <= 4:
        # Only the board was given.
        hand = StudHand((Unknown(),) * game.down_cards + cards, game.down_cards)
    elif not hand.down:
        unseen = next((at for at, card in enumerate(cards) if isinstance(card, TypedCard)), len(cards))
        is_down = unseen in (2, game.down_cards) or hand.tops
        hand = StudHand(cards, unseen if is_down else 0, all(tokens[at].kind is Kind.NAME for at in places))
    if hand.down == len(hand.cards) and hand.known:
        hand = replace(hand, down=hand.down if hand.tops else 0)
    _check(hand)
    return hand


def _cards(tokens: Sequence[Token], places: Sequence[int]) -> tuple[Slot, ...]:
    return tuple([card for at in places for card in tokens[at].cards])


def _is_list(tokens: Sequence[Token]) -> bool:
    return any(token.kind in (Kind.COMMA, Kind.AND, Kind.OR, Kind.PROSE) for token in tokens)


def _check_suiting(tokens: Sequence[Token]) -> None:
    unsuited = any(card.suit is None for token in tokens for card in known(token.cards))
    for token in tokens:
        if token.kind is Kind.SUITING and unsuited:
            raise Refusal(
                f"Suits matter in this game, and `{token.text}` does not say which they are. "
                "Give each card its suit, as in `7s 5d 4h`."
            )


def _without_comments(tokens: Sequence[Token]) -> Sequence[Token]:
    """In "86542, an 8-6 low", the name adds no card."""
    held = Counter(card.rank for token in tokens if token.kind is Kind.CARD for card in known(token.cards))
    if held.total() < 4:
        return tokens
    return [
        token
        for token in tokens
        if token.kind is not Kind.NAME or not Counter(card.rank for card in known(token.cards)) <= held
    ]


def _bracketed(tokens: Sequence[Token], places: Sequence[int]) -> list[int]:
    """The first cards in brackets, unless they are only the latest card, as in A23 [4]."""
    opened = None
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened = at
        elif token.kind is Kind.CLOSE and opened is not None:
            inside = [place for place in places if opened < place < at]
            leads = inside[:1] == places[:1]
            size = len(_cards(tokens, range(opened, at)))
            if inside and (size in (2, 4) or (leads and size == 3)) and inside != places:
                return inside
    return []


def _before_slash(tokens: Sequence[Token], places: Sequence[int]) -> list[int]:
    """A2/3456/7 has down cards. 8/6/5 has only slashes."""
    for at, token in enumerate(tokens):
        if token.kind in (Kind.SLASH, Kind.BAR) and places and places[0] < at < places[-1]:
            before = [place for place in places if place < at]
            return before if len(_cards(tokens, before)) in (2, 4) else []
    return []


def _places_in_words(tokens: Sequence[Token], places: Sequence[int]) -> dict[int, Kind]:
    """Whether cards are down or up, as said after them ("A2 in the hole") or before ("showing a 5")."""
    said: dict[int, Kind] = {}
    marks = [at for at, token in enumerate(tokens) if token.kind in (Kind.DOWN, Kind.UP)]
    for mark in marks:
        before = [at for at in _phrase(tokens, range(mark - 1, -1, -1)) if at not in said]
        after = _phrase(tokens, range(mark + 1, len(tokens)))
        next_to = after and all(
            token.kind in (*SMALL_WORDS, Kind.OPEN) for token in tokens[mark + 1 : after[0]]
        )
        leads = not before or (next_to and mark == marks[-1] and tokens[mark].kind is Kind.UP)
        if leads and not next_to:
            continue
        if not leads and tokens[mark].kind is Kind.UP and len(before) > 1 and not said:
            # In "A2 and a 3 showing", the first two are down.
            before = before[:-1] if len(tokens[before[-1]].cards) == 2 else before
        said |= {at: tokens[mark].kind for at in (after if leads else before) if at in places}
    return said


def _phrase(tokens: Sequence[Token], onward: range) -> list[int]:
    """The cards that are reached before another part of the sentence begins."""
    found = []
    for at in onward:
        if tokens[at].kind in (Kind.PROSE, Kind.WITH, Kind.DOWN, Kind.UP, Kind.STOP):
            break
        if tokens[at].cards:
            found.append(at)
    return found


def _with_range(hand: StudHand, ranged: tuple[Slot, ...], game: Game) -> StudHand:
    """A range in words describes the down cards, whether or not they were also typed as xx."""
    down, board = known(hand.cards[: hand.down]), known(hand.cards[hand.down :])
    first = ranged[0]
    assert isinstance(first, Unknown) and first.top is not None
    if len(ranged) == 3 and board and not down:
        # The door card is one of "three to an eight".
        door, top = (value(TypedCard(rank).in_suit(0), game.aces_low) for rank in (board[0].rank, first.top))
        if door > top:
            raise Refusal(
                f"With {board[0]} as its door card, that hand is not three cards to {TypedCard(first.top)}."
            )
        ranged = ranged[:2]
    blanks = (Unknown(),) * (2 - len(down) - len(ranged) if board else 0)
    return StudHand((*down, *ranged, *blanks, *board), len(down) + len(ranged) + len(blanks))


def _check(hand: StudHand) -> None:
    if hand.size > MAX_HAND_SIZE:
        raise Refusal(
            f"A hand has at most {MAX_HAND_SIZE} cards, but I read {len(hand.cards)} in a row. "
            "Put `vs` between hands, as in `86542 vs 8753A`."
        )
    is_whole = not hand.known and len(hand.cards) == hand.down <= _MAX_RANGED
    is_down = hand.down == 2 and not StudHand(hand.cards[2:]).tops
    if hand.tops and not (is_whole or is_down):
        raise Refusal(
            "A range is for the two down cards that a hand plays, as in `(8- 8-) 5`, "
            "or for a whole start, as in `three cards to an eight`."
        )
    check_one_deck(hand.known)

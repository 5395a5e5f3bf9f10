"""Typed text as tokens, with each word judged by its neighbours. One with two meanings gives a token for each."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from bot.engine.games import Game
from bot.errors import Refusal
from bot.study import game_names
from bot.study.typed_cards import vocabulary as words
from bot.study.typed_cards.cards import TypedCard, known
from bot.study.typed_cards.lexicon import scan, stray_suit, unreadable
from bot.study.typed_cards.plain_text import plain_text
from bot.study.typed_cards.vocabulary import SMALL_WORDS, Kind, Meanings, Token

_ACE = TypedCard(words.RANK_SPELLINGS["a"])
_EDGE = Token(Kind.STOP)
_WORDY = (*SMALL_WORDS, Kind.PROSE, Kind.GAME, Kind.SUITING)

_Options = tuple[bool, ...]
"""For each meaning of a word, whether it is the card."""
_CARD, _WORD, _EITHER = (True,), (False,), (False, True)


def tokenize(text: str, game: Game) -> tuple[list[Meanings], Game]:
    """Also gives the game, which the text may name."""
    text = plain_text(text)
    scanned = list(scan(text, game))
    if (named := _named_game([first for first, *_ in scanned], game)) != game:
        scanned = list(scan(text, named))
    firsts = [first for first, *_ in scanned]
    _check_for_typos(firsts)
    return _with_suits([_in_context(firsts, at) or meanings for at, meanings in enumerate(scanned)]), named


def holds_cards(text: str, game: Game) -> bool:
    try:
        return any(token.cards for token, *_ in scan(plain_text(text), game))
    except Refusal:
        return False


def _named_game(tokens: Sequence[Token], chosen: Game) -> Game:
    """The chosen game, if it fits all that the text says of games."""
    named = [token.games for token in tokens if token.games]
    fitting = game_names.fitting(named) if named else [chosen]
    if chosen in fitting:
        return chosen
    if not fitting:
        raise Refusal("That names more than one game. Give just one.")
    return fitting[0]


def _check_for_typos(tokens: Sequence[Token]) -> None:
    """A word next to cards is skipped as prose only if it does not look like a slip for more cards."""
    marks = (Kind.COMMA, Kind.AND, Kind.OPEN, Kind.CLOSE, Kind.SLASH)
    tokens = [_EDGE, *(token for token in tokens if token.kind not in marks), _EDGE]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_label = after.text == ":"
        beside_cards = any(
            other.cards and other.text.lower() not in words.LOOKALIKES for other in (before, after)
        )
        if (
            token.kind is Kind.PROSE
            and beside_cards
            and not is_label
            and _is_nearly_cards(token.text.lower())
        ):
            raise unreadable(token.text)


def _is_nearly_cards(word: str) -> bool:
    """As KQZ and kign are. The first kind has no vowel within it, which sets it apart from "thanks"."""
    if not word.isalpha() or words.NOT_TYPOS.fullmatch(word) or words.NEVER_CARDS.fullmatch(word):
        return False
    strays = re.sub("[akqjtx][cdhs]?", "", word)
    if len(strays) == 1 and (len(word) == 1 or not re.search(".a.|[eiouy]", word)):
        return True
    alike = [name for name in words.RANK_WORDS if abs(len(name) - len(word)) <= 1]
    return sorted(word) in map(sorted, alike) or bool(
        len(word) > 3 and get_close_matches(word, alike, cutoff=0.8)
    )


def _in_context(tokens: Sequence[Token], at: int) -> Meanings | None:
    """The meanings of a word that may or may not be a card. Any other word gives None."""
    token, word = tokens[at], tokens[at].text.lower()
    before, after = _neighbour(tokens, at - 1), _neighbour(tokens, at + 1)
    if word in words.COUNTS and word.isalpha() and token.kind in (Kind.CARD, Kind.PROSE):
        options = _number(token, before, after)
    elif word not in words.LOOKALIKES:
        return None
    elif after.kind is Kind.SUIT or (after.kind is Kind.CARD and not after.spaced):
        options = _CARD
    else:
        options = _ace_or_article(tokens, at) if word == "a" else _card_or_word(tokens, at)
    card = replace(token, kind=Kind.CARD, cards=token.cards or (_ACE,))
    prose = replace(token, kind={"a": Kind.GLUE, "at": Kind.LINK}.get(word, Kind.PROSE), cards=())
    return tuple([card if is_card else prose for is_card in options])


def _neighbour(tokens: Sequence[Token], at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else _EDGE


def _number(token: Token, before: Token, after: Token) -> _Options:
    """One to four, in words, which count things as well as name cards."""
    if token.text.lower() == "one":
        return _CARD if after.text.lower() in words.RANK_WORDS else _WORD
    counts = after.kind is Kind.PROSE and not before.cards and before.kind not in (Kind.AND, Kind.COMMA)
    return _WORD if counts or not token.cards else _CARD


def _card_or_word(tokens: Sequence[Token], at: int) -> _Options:
    """As, at, ah and ad."""
    token, before, after = tokens[at], _neighbour(tokens, at - 1), _neighbour(tokens, at + 1)
    beside = known([*before.cards[-1:], *after.cards[:1]])
    if any(card.suit is not None for card in beside) and token.text.lower() != "at":
        return _CARD if after.kind not in _WORDY or token.text.istitle() else _EITHER
    if not token.text.islower() and before.kind is not Kind.STOP and not _is_shouted(tokens):
        return _CARD
    if before is _EDGE and after.kind is Kind.COMMA:
        after = _neighbour(tokens, at + 2)
    return _WORD if any(other.kind in _WORDY and other.text != ":" for other in (before, after)) else _CARD


def _ace_or_article(tokens: Sequence[Token], at: int) -> _Options:
    before, after = _neighbour(tokens, at - 1), _neighbour(tokens, at + 1)
    is_capital = tokens[at].text == "A" and not _is_shouted(tokens)
    # The cards of the next word, such as 6-4-3, and what follows those.
    size, onward = len(after.cards), at + 2
    while (later := _neighbour(tokens, onward)).kind is Kind.CARD and not later.spaced:
        size, onward = size + len(later.cards), onward + 1
    listed = (
        _neighbour(tokens, at - 2) if before.kind is Kind.COMMA and after.kind is not Kind.CARD else before
    )

    if (
        listed.kind is Kind.CARD
        and listed.text.lower() not in words.LOOKALIKES
        and after.kind is not Kind.NAME
    ):
        return _EITHER if after.kind in (Kind.PROSE, Kind.RANGE) and not is_capital else _CARD
    if after.kind in (Kind.NAME, Kind.RANGE) or size >= 5:
        return _EITHER if is_capital else _WORD
    if after.kind is not Kind.CARD:
        return _WORD if after.kind in (*_WORDY, Kind.DEAD, Kind.FOLDED) and not (is_capital and at) else _CARD
    if after.text.lower() in words.RANK_WORDS:
        return _EITHER if later.kind is Kind.CARD else _WORD
    if (is_capital and at) or before.kind in (Kind.OPEN, Kind.SLASH, Kind.BAR):
        return _CARD
    if before is _EDGE:
        is_one_card = size == 1 and later.kind in (Kind.AND, Kind.DEAD, Kind.FOLDED, Kind.UP, Kind.LINK)
        return _EITHER if is_one_card else _CARD
    if later.kind is Kind.CARD:
        return (
            _EITHER
            if before.text.isalpha() and before.text.lower() not in ("vs", "v", "versus", "or")
            else _CARD
        )
    # Someone who writes their other aces as A means an article by a.
    writes_capitals = any(other.kind is Kind.CARD and other.text[0] == "A" for other in tokens[1:])
    ends_a_list = before.kind is Kind.AND and size == 1 and later.kind is not Kind.UP
    return _WORD if writes_capitals or ends_a_list else _EITHER


def _is_shouted(tokens: Sequence[Token]) -> bool:
    prose = [token.text for token in tokens if token.kind in _WORDY and len(token.text) > 1]
    return bool(prose) and all(map(str.isupper, prose))


def _with_suits(meanings: Sequence[Meanings]) -> list[Meanings]:
    """A suit in words is for the card before it. After "7 5 4", it may be for all three."""
    done: list[Meanings] = []
    for each in meanings:
        if (token := each[0]).kind is not Kind.SUIT:
            done.append(each)
            continue
        cards: list[TypedCard] = []
        while done and _lacks_suits(done[-1][0]):
            first = done.pop()[0]
            cards[:0] = known(first.cards)
        if not cards:
            raise stray_suit(token.text)
        suited = [TypedCard(card.rank, token.suit) for card in cards]
        ways = [(*cards[:-1], suited[-1]), tuple(suited)]
        if token.text.startswith(":") or len(set(suited)) < len(suited):
            ways.pop()
        elif "all" in token.text.lower() or (first.text.isalnum() and len(first.cards) == len(cards)):
            ways.pop(0)
        done.append(tuple([replace(first, cards=way) for way in dict.fromkeys(ways)]))
    return done


def _lacks_suits(token: Token) -> bool:
    return token.kind is Kind.CARD and all(
        isinstance(card, TypedCard) and card.suit is None for card in token.cards
    )

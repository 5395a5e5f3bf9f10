"""Where each hand ends, and which cards are dead.

Text is read in every way that its words and marks allow. Stud hands are on the same street, so a way that gives them
all one size is taken if it is the only such way. Any other doubt is put to the person who typed it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games import GAMES, Game
from bot.errors import Refusal
from bot.study.typed_cards import leftovers
from bot.study.typed_cards.boundaries import Gap, dead_spans, gaps_in, pieces_of
from bot.study.typed_cards.cards import MAX_HANDS, StudHand, TypedHand, Unknown, known, written
from bot.study.typed_cards.hands import read_hand
from bot.study.typed_cards.plain_text import plain_text
from bot.study.typed_cards.tokens import tokenize
from bot.study.typed_cards.vocabulary import Kind, Meanings, Token

MAX_CHOICES = 4
_MAX_MEANINGS = 32
_MAX_TOKENS_TRIED = 6000
"""Over all the ways of reading one text. This bounds its cost."""
_SUPER = {"razz": "super-razz", "2-7-razz": "super-2-7-razz"}

_Tokens = Sequence[Token]
_Ways = list[tuple[tuple[StudHand, ...], bool]]
"""Each way to read some hands, and whether it can be taken without asking."""


class Reading(Struct, frozen=True):
    game: Game
    hands: tuple[StudHand, ...]
    dead: TypedHand = ()

    def __str__(self) -> str:
        """A spelling that has no other reading."""
        return " vs ".join(map(str, self.hands)) + (f", dead {written(self.dead)}" if self.dead else "")


class Ambiguous(Refusal):
    """The text could mean any of `readings`, or might mean the only one."""

    def __init__(self, readings: Sequence[Reading], question: str = "") -> None:
        self.readings = tuple(readings[:MAX_CHOICES])
        self.question = question or ("Which do you mean?" if len(readings) > 1 else "Do you mean this?")
        choices = [f"`{reading}` ({reading.game.name})" for reading in self.readings]
        super().__init__("\n".join([f"{self.question} Ask again with the spelling shown.", *choices]))


class _TooTangledError(Exception):
    """Unlike a `Refusal`, it ends the search, and not just one way."""


class _Found(Struct, frozen=True):
    reading: Reading
    is_sure: bool


class _Split(Struct, frozen=True):
    hands: tuple[StudHand, ...]
    at: frozenset[Gap]

    @property
    def smallest(self) -> int:
        """Two unknown cards stand for a whole start."""
        return min(hand.size + (not hand.known and hand.size == 2) for hand in self.hands)


def read(text: str, game: Game) -> Reading:
    """Raises `Ambiguous` rather than guess. The reading may have fewer than two hands.

    Razz is the game when nobody chooses, so one that the text names takes its place.
    """
    meanings, named = tokenize(text, game)
    reading = _only_reading(meanings, named)
    leftovers.check_sides(plain_text(text), meanings, len(reading.hands))
    leftovers.check_head_count(meanings, len(reading.hands))
    is_dealt = _is_level(reading.hands) and min(_sizes(reading.hands), default=3) >= 3
    if len(reading.hands) > 1 and (word := leftovers.word_beside_a_lone_card(meanings, is_dealt)):
        raise Ambiguous([reading], f"I did not understand “{word}”. Do you mean this?")
    if reading.game != game != GAMES["razz"] and len(reading.hands) > 1:
        raise Ambiguous([reading, replace(reading, game=game)], "Which game do you mean?")
    return _in_its_game(reading)


def _only_reading(meanings: Sequence[Meanings], game: Game) -> Reading:
    reader, errors = _Reader(game), []
    found: dict[Reading, bool] = {}
    for tokens in _each_meaning(meanings):
        try:
            for each in reader.with_dead_cards(tokens):
                found[each.reading] = each.is_sure or found.get(each.reading, False)
        except Refusal as error:
            errors.append(error)
        except _TooTangledError:
            raise _too_tangled() from None
    readings = [reading for reading in found if len(reading.hands) > 1]
    if not readings and errors:
        raise errors[0]
    readings = readings or list(found)[:1]
    level = [
        reading
        for reading in readings
        if _is_level(reading.hands) and min(_sizes(reading.hands), default=3) >= 3
    ]
    if len(choices := level or readings) > 1 or not found[choices[0]]:
        raise Ambiguous([*level, *(reading for reading in readings if reading not in level)])
    return choices[0]


def read_cards(text: str) -> TypedHand:
    """Any number of cards, none included, in the order typed. Repeats are left to `check_one_deck`."""
    meanings, _ = tokenize(text, GAMES["razz"])
    ways = []
    for tokens in _each_meaning(meanings):
        if any(token.kind is Kind.RANGE for token in tokens):
            raise Refusal("A range can't be used here. Give the cards themselves, as in `K 7 4`.")
        ways.append(known(card for token in tokens for card in token.cards))
    if len(ways := list(dict.fromkeys(ways))) > 1:
        raise Refusal(f"Do you mean `{written(ways[0])}` or `{written(ways[1])}`? Type it as shown.")
    prose = [first.text.lower() for first, *_ in meanings if first.kind is Kind.PROSE]
    if prose and not ways[0] and prose[0] not in ("none", "no", "nothing"):
        raise Refusal("I found no cards there. Write them as in `K 7 4` or `Ks 7d`.")
    return ways[0]


def _too_tangled() -> Refusal:
    return Refusal("I can't tell where each hand ends. Give just the cards, as in `A23 vs 456`.")


def _each_meaning(meanings: Sequence[Meanings]) -> Iterator[list[Token]]:
    if prod(map(len, meanings)) > _MAX_MEANINGS:
        raise _too_tangled()
    return map(list, product(*meanings))


def _in_its_game(reading: Reading) -> Reading:
    """Four down cards are dealt only in the Super games."""
    if reading.game.is_super or not any(hand.must_discard for hand in reading.hands):
        return reading
    flat = tuple([replace(hand, down=0) if hand.must_discard else hand for hand in reading.hands])
    choices = [replace(reading, game=GAMES[_SUPER[reading.game.key]])] if reading.game.key in _SUPER else []
    raise Ambiguous(
        [*choices, replace(reading, hands=flat)],
        f"{reading.game.name} deals two down cards, not four. Which do you mean?",
    )


def _players(side: _Tokens) -> list[_Tokens]:
    """One side for each of "two random hands"."""
    several = next((token for token in side if token.kind is Kind.PLAYERS), None)
    if several is None:
        return [side]
    if any(token.cards for token in side):
        raise Refusal(
            "Give each opponent's cards by themselves, with `vs` between them, as in `A23 vs xx5 vs xx6`."
        )
    return [[Token(Kind.CARD, (Unknown(),) * 3)]] * several.count


def _sizes(hands: Iterable[StudHand]) -> set[int]:
    """A hand of which nothing is known fits any street."""
    return {hand.size for hand in hands if hand.known or hand.tops}


def _is_level(hands: Iterable[StudHand]) -> bool:
    return len(_sizes(hands)) <= 1


class _Reader:
    def __init__(self, game: Game) -> None:
        self._game, self._tried = game, 0

    def _charge(self, tokens: int) -> None:
        self._tried += tokens
        if self._tried > _MAX_TOKENS_TRIED:
            raise _TooTangledError

    def with_dead_cards(self, tokens: _Tokens, dead: TypedHand = ()) -> list[_Found]:
        self._charge(len(tokens))
        mark = next((at for at, token in enumerate(tokens) if token.kind in (Kind.DEAD, Kind.FOLDED)), None)
        if mark is None:
            return [
                _Found(Reading(self._game, hands, dead), is_sure) for hands, is_sure in self._hands(tokens)
            ]
        found: list[_Found] = []
        errors = []
        for spans in dead_spans(tokens, mark):
            for span in spans:
                cards = known(card for token in tokens[span] for card in token.cards)
                rest = [*tokens[: span.start], Token(Kind.STOP), *tokens[span.stop :]]
                try:
                    found += self.with_dead_cards(rest, dead + cards)
                except Refusal as error:
                    errors.append(error)
            if any(len(each.reading.hands) > 1 for each in found):
                return found
        if errors:
            raise errors[0]
        return found

    def _hands(self, tokens: _Tokens) -> _Ways:
        marks = [at for at, token in enumerate(tokens) if token.kind is Kind.VERSUS]
        sides = [tokens[start + 1 : end] for start, end in pairwise([-1, *marks, len(tokens)])]
        sides = [each for side in sides for each in _players(side) if any(token.cards for token in each)]
        if not sides:
            return [((), True)]
        splits = self._splits(sides)
        return (
            self._beside_versus(sides, splits) if len(sides) > 1 else self._without_versus(sides[0], splits)
        )

    def _beside_versus(self, sides: Sequence[_Tokens], splits: Iterator[_Split]) -> _Ways:
        """Each side is one hand. If that looks like a slip, the other ways are offered but never taken."""
        gaps = {gap for side in sides for gap in gaps_in(side).values()}
        try:
            whole = self._read(sides)
        except Refusal:
            others = [split.hands for split in splits if split.smallest >= 3] + self._trimmed(sides)
            if not others:
                raise
            return [(hands, False) for hands in [each for each in others if _is_level(each)] or others]
        if _is_level(whole) and Gap.OR not in gaps:
            return [(whole, True)]
        others = [
            split.hands
            for split in splits
            if split.at - {Gap.SPACE, Gap.SLASH}
            and (Gap.OR in split.at or (_is_level(split.hands) and split.smallest >= 3))
        ] + self._trimmed(sides)
        return [(whole, not others), *((hands, False) for hands in others)]

    def _trimmed(self, sides: Sequence[_Tokens]) -> list[tuple[StudHand, ...]]:
        """Without any cards that words part from the first hand or the last, as the 2 of "round 2: is A23"."""
        first, last = (pieces_of(side, {Gap.PROSE}) for side in (sides[0], sides[-1]))
        try:
            return [self._read([first[-1], *sides[1:-1], last[0]])] if len(first) + len(last) > 2 else []
        except Refusal:
            return []

    def _without_versus(self, tokens: _Tokens, ways: Iterator[_Split]) -> _Ways:
        splits = sorted(ways, key=lambda split: len(split.hands))
        # A2/34 is one hand with its down cards marked, if it is all that there is.
        plain = [
            split
            for split in splits
            if split.at != {Gap.SLASH} or split.hands[0].size != 2 or len(split.hands) > 2
        ]
        firm = [split for split in plain if split.at <= {Gap.OR, Gap.BAR, Gap.WIDE_SLASH}]
        level = [split for split in plain if _is_level(split.hands) and split.smallest >= 2]
        if level or firm:
            return [((level or firm)[0].hands, True)]
        dealt = {split.hands: split for split in plain if split.smallest >= 3}
        if dealt:
            return [(hands, len(dealt) == 1) for hands in dealt]
        possible = [
            split
            for split in splits
            if (split.at <= {Gap.OR, Gap.PROSE, Gap.AND} and len(split.hands) <= 3)
            or (split.at == {Gap.SLASH} and len(split.hands) == 2 and _is_level(split.hands))
        ]
        return [(split.hands, False) for split in possible] or [(self._read([tokens]), True)]

    def _splits(self, sides: Sequence[_Tokens]) -> Iterator[_Split]:
        """The ways to cut them at up to three kinds of gap, besides "or", which always cuts."""
        present = {gap for side in sides for gap in gaps_in(side).values()}
        optional = [gap for gap in Gap if gap in present and gap is not Gap.OR]
        for count in range(4):
            for chosen in combinations(optional, count):
                if at := frozenset(chosen) | present & {Gap.OR}:
                    try:
                        yield _Split(
                            self._read([piece for side in sides for piece in pieces_of(side, at)]), at
                        )
                    except Refusal:
                        if at <= {Gap.OR, Gap.BAR} and len(present) == 1:
                            raise

    def _read(self, pieces: Sequence[_Tokens]) -> tuple[StudHand, ...]:
        self._charge(sum(map(len, pieces)))
        if len(pieces) > MAX_HANDS:
            raise Refusal(f"That is {len(pieces)} hands. Give at most {MAX_HANDS}.")
        return tuple([read_hand(piece, self._game) for piece in pieces])

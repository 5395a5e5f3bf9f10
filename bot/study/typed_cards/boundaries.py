"""Where a hand may end, and how far the word "dead" may reach."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise

from bot.study.typed_cards.vocabulary import SMALL_WORDS, Kind, Token

_Tokens = Sequence[Token]
_WORDS = (Kind.PROSE, Kind.DEAD, Kind.FOLDED, Kind.UP, Kind.DOWN)
_ENDS = (Kind.VERSUS, Kind.WITH, Kind.STOP, Kind.OR)


class Gap(Enum):
    """What lies between two cards. Each kind may part hands, or not, throughout one text."""

    OR = auto()
    BAR = auto()
    PROSE = auto()
    STOP = auto()
    AND = auto()
    WIDE_COMMA = auto()
    COMMA = auto()
    DASH = auto()
    WIDE_SLASH = auto()
    SLASH = auto()
    BRACKET = auto()
    SPACE = auto()
    BEFORE_RANGE = auto()


def gaps_in(tokens: _Tokens) -> dict[int, Gap]:
    """By where the next hand would begin."""
    gaps = {}
    places = [at for at, token in enumerate(tokens) if token.cards]
    for left, right in pairwise(places):
        between = tokens[left + 1 : right]
        if gap := _gap(between, tokens[right]):
            # A closing bracket, or "in the hole", stays with the cards before it.
            staying = (Kind.CLOSE, Kind.DOWN, Kind.UP, Kind.SUITING, *SMALL_WORDS)
            start = next((at for at in range(left + 1, right) if tokens[at].kind not in staying), right)
            gaps[start] = Gap.BEFORE_RANGE if tokens[right].kind is Kind.RANGE and gap is not Gap.OR else gap
    return gaps


def _gap(between: _Tokens, card: Token) -> Gap | None:
    kinds = {token.kind for token in between}
    if Kind.LINK in kinds and not kinds & {Kind.DOWN, Kind.UP}:
        kinds.add(Kind.PROSE)
    for kind in (Kind.OR, Kind.BAR, Kind.PROSE, Kind.STOP, Kind.AND, Kind.COMMA, Kind.DASH):
        if kind in kinds:
            return Gap.WIDE_COMMA if kind is Kind.COMMA and card.spaced else Gap[kind.name]
    if Kind.SLASH in kinds:
        return Gap.WIDE_SLASH if card.spaced or between[0].spaced else Gap.SLASH
    if Kind.OPEN in kinds:
        return Gap.BRACKET
    return (
        Gap.SPACE
        if (card.spaced or any(token.spaced for token in between)) and Kind.CLOSE not in kinds
        else None
    )


def pieces_of(tokens: _Tokens, at: Iterable[Gap]) -> list[_Tokens]:
    cuts = [start for start, gap in gaps_in(tokens).items() if gap in at]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def dead_spans(tokens: _Tokens, mark: int) -> list[list[slice]]:
    """What the mark may cover, in groups from the likeliest: all the cards on one side of it, some, or none."""
    nothing = [slice(mark, mark + 1)]
    may_be_story = tokens[mark].kind is Kind.FOLDED
    is_first = not any(token.cards for token in tokens[:mark])
    groups, partial = [], []
    for step, skips_words in ((1, False), (-1, False), (1, True)):
        reached, end = _reach(tokens, mark, step, skips_words)
        spans = [slice(min(mark, at), max(mark, at) + 1) for at in reached]
        partial += [span for span in spans[: -1 if end is Kind.VERSUS else None] if span not in partial]
        if not spans or end is Kind.VERSUS:
            continue
        if step < 0:
            # After "he has" or a bracket, the cards begin with a hand, which must end somewhere among them.
            groups.append(spans if end in (*_WORDS, Kind.CLOSE) else spans[-1:])
        elif tokens[mark + 1].kind not in (Kind.COMMA, Kind.AND):
            groups.append(spans[-1:] + nothing * (may_be_story and is_first))
    return [*groups, partial + nothing] if may_be_story else [*groups, partial, nothing]


def _reach(tokens: _Tokens, mark: int, step: int, skips_words: bool) -> tuple[list[int], Kind | None]:
    """The cards on one side of the mark, and what ends them."""
    reached: list[int] = []
    entering, leaving = (Kind.OPEN, Kind.CLOSE)[::step]
    for at in range(mark + step, len(tokens) if step > 0 else -1, step):
        kind = tokens[at].kind
        if step > 0 and _between_brackets(tokens, at):
            continue
        if (
            kind in (*_ENDS, leaving)
            or (reached and kind is entering)
            or (kind in _WORDS and (reached or not skips_words))
        ):
            return reached, kind
        if tokens[at].cards:
            reached.append(at)
    return reached, None


def _between_brackets(tokens: _Tokens, at: int) -> bool:
    """As in [K] [7], which is one list."""
    kinds = [token.kind for token in tokens[at - 1 : at + 2]]
    return (Kind.CLOSE, Kind.OPEN) in pairwise(kinds)

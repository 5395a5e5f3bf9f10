"""Plain text as tokens, each by the first rule that matches where the last one ended."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from bot.engine.games import Game
from bot.errors import Refusal
from bot.study import game_names
from bot.study.typed_cards import vocabulary as words
from bot.study.typed_cards.cards import Slot, TypedCard, Unknown
from bot.study.typed_cards.vocabulary import (
    COUNT,
    END,
    NO_CARD_BEFORE,
    NUMBER,
    RANK,
    RANK_WORD,
    SUIT_SYMBOL,
    SUIT_WORD,
    Kind,
    Meanings,
    Token,
)

_FIVE, _SEVEN, _EIGHT, _ACE = (words.RANK_SPELLINGS[name] for name in "578a")
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
_CARD = rf"(?>({RANK})(?: ?({SUIT_SYMBOL})|(?!six|seven|deuce)([cdhs])| ([cdhs]){END})?)"
_OFFSUIT = rf"(?<=\d)[or]{END}"

_Make = Callable[[re.Match[str], Game], Sequence[Token]]
_Rule = tuple[str, _Make]


def scan(text: str, game: Game) -> Iterator[Meanings]:
    lower, at, spaced = text.translate(_LOWER_CASE), 0, False
    while at < len(text):
        for pattern, make in _rules():
            if match := pattern.match(lower, at):
                typed = text[at : match.end()]
                if meanings := make(match, game) if make else _word(typed, lower, at):
                    yield tuple([replace(token, text=typed, spaced=spaced, at=at) for token in meanings])
                spaced, at = typed == " " or (spaced and not meanings), match.end()
                break


@cache
def _rules() -> list[tuple[re.Pattern[str], _Make | None]]:
    """In order. The last takes any character."""
    start = r"(?<![^\W_])(?<![\dakqjt]-)"
    phrases: list[_Rule] = [
        *(
            (name.among_cards.format(rank=RANK), partial(_game, name.keys))
            for name in game_names.NAMES
            if name.among_cards
        ),
        *_unknown_cards_in_words(),
        *_known_cards_in_words(),
    ]
    rules: list[tuple[str, _Make | None]] = [
        (" ", lambda *_: ()),
        (rf"(?:(?:of|all|in) )*:?(?P<suit>{SUIT_WORD})s?{END}:?", _suit),
        *((rf"{start}(?:{pattern}){END}", make) for pattern, make in phrases),
        *((rf"{start}(?:{each})(?:{END}|(?<=[./%]))", partial(_just, kind)) for kind, each in words.PHRASES),
        *_ranges_in_symbols(),
        (rf"{RANK}+\+(?= ?(?:$|[)\],]|vs))", partial(_just, Kind.UNREAD)),
        (rf"(?<=[^\W_])(?:vs|versus)|(?:vs|versus)(?={RANK}|x)", partial(_just, Kind.VERSUS)),
        (rf"(?<=[\dakqjt])v(?={RANK}{{2}})", partial(_just, Kind.VERSUS)),
        (rf"(?:{_CARD}|x)+(?:{END}|(?=vs|versus|v{RANK}{{2}}|{_OFFSUIT}|'s{END})|(?<={SUIT_SYMBOL}))", None),
        (_OFFSUIT, partial(_just, Kind.SUITING)),
        (r"\?+", _question_marks),
        (r"(?<= )-+(?= )", partial(_just, Kind.DASH)),
        (rf"(?<=[^\W_])'s{END}", lambda *_: ()),
        (r"[^\W_]+(?:'[a-z]+)?", _prose),
        (r"(?s:.)", _mark),
    ]
    return [(re.compile(pattern), make) for pattern, make in rules]


def _unknown_cards_in_words() -> list[_Rule]:
    count = f"(?P<count>{COUNT})"
    cards = r"(?:[ -](?:unpaired|different|random|other|low|small|down|hole))*(?:[ -]cards?)?"
    top = rf"(?:an? |the )?(?P<top>{RANK}|wheel|bike)(?:'?s)?"
    or_lower = r"[ -](?:or|and)[ -](?:lower|better|less|under|below|smaller)"
    rivals = r"(?:random |unknown |other )*(?:hands|players|people|opponents|villains|guys|others)"
    return [
        (rf"(?:(?<=vs )|(?<=vs\. )|(?<=versus )|(?<=against ))(?P<count>{NUMBER}) {rivals}", _players),
        (rf"(?P<count>{NUMBER})[ -]?(?:players?(?! ?\d)|people|ways?)", _head_count),
        (rf"{count}{cards}[ -]to[ -]{top}(?: low)?", _range),
        (rf"{count}[ -]cards?[ -](?:that are |of )?{top}{or_lower}", _range),
        (rf"(?P<count>three|four|[34])[ -]card[ -]{top}", _range),
        (rf"{count}{cards} (?P<below>under|below|lower than|less than) {top}", _range),
        (rf"(?:(?P<count>one|two|three|four|both){cards} )?{top}{or_lower}", _range),
        (rf"(?:{count} )?(?:unpaired )?(?P<top>(?:wheel|bike|baby)[ -]cards?|baby|babies)", _range),
        (rf"(?:{count} )?(?:unpaired )?(?:(?:low|small|little) (?:down |hole )?cards?|lows)", _low_cards),
        (rf"{count} (?:randoms?|unknowns?|unseen|hidden|mystery|x'?s)(?: down| hole)?(?: cards?)?", _unseen),
        (rf"{count} (?:(?:down|hole) ?cards?|cards? (?:face )?down)(?! ?(?::|are|is))", _unseen),
        (r"(?:an? )?(?:random|unknown|unseen)(?: down| hole)?(?: cards?| hand)?", _unseen),
        (r"any (?:two|2)(?: cards)?|any hand|anything", _unseen),
    ]


def _known_cards_in_words() -> list[_Rule]:
    rank, top_cards = f"(?P<rank>{RANK})", rf"{RANK}(?:[ -]?{RANK})?"
    return [
        (
            rf"(?:drawing|draw) (?:to|for|at) (?:an? |the )?(?:{RANK}|wheel)(?: low)?|wheel draw",
            lambda *_: (),
        ),
        (r"(?:steel )?(?:wheel|bicycle|bike)", _wheel),
        (rf"(?P<count>pair of|pair|pocket|trips?|quads?) {rank}(?:'?s|es)?", partial(_copies, Kind.NAME)),
        (rf"(?P<count>one|two|three|four|both) {rank}(?:'?s|es)", partial(_copies, Kind.CARD)),
        (rf"(?P<count>[1-4]) (?P<rank>{RANK_WORD})e?s", partial(_copies, Kind.CARD)),
        # Here the s of 5s is a plural, and not a spade.
        (
            rf"{NO_CARD_BEFORE}(?P<count>[2-4]) {rank}'?s(?= (?:are|dead|out|gone))",
            partial(_copies, Kind.CARD),
        ),
        (
            rf"{RANK_WORD}e?s|{RANK}'s|(?<![cdhs],)(?<![cdhs], )(?<![cdhs] )(?<=.)\ds(?= (?:are|were))",
            _uncounted,
        ),
        (rf"{NO_CARD_BEFORE}(?:made|smooth|rough) (?P<name>{top_cards})(?![ -]{RANK}{END})(?: low)?", _name),
        (rf"{NO_CARD_BEFORE}(?!a )(?P<name>{top_cards})[ -](?:low|high|draw)", _name),
    ]


def _ranges_in_symbols() -> list[_Rule]:
    closes = r"(?=[)\]}/|])"
    return [
        (rf"<= ?{RANK}|(?<=[(\[]){RANK}-(?= {_CARD}{closes})", _ranged_cards),
        # Before a whole hand, < compares.
        (rf"(?<=[(\[ ,/])<{RANK}{END}(?!(?:[ -]{RANK}){{3}})", _ranged_cards),
        (rf"(?:{RANK}|x)?(?:{RANK}-[ ,]*)+(?:x ?)?{closes}", _ranged_cards),
        (rf"(?P<top>{RANK})- ?(?:(?P=top)- ?)+(?:(?<= )|$)", _ranged_cards),
        (
            rf"(?<=[(\[])(?P<low>[a2])-(?P<top>[5-9t])(?:[ ,]+|\)\(|\]\[)(?P=low)-(?P=top){closes}(?P<count>)",
            _range,
        ),
        (rf"(?<![^\W_])(?<!-)[a2]-[5-9t][ ,]+[a2]-[5-9t]{END}(?!-)", _cards_or_ranges),
        (rf"(?<=[(\[])(?P<top>\$?w)[ ,]*\$?w{closes}(?P<count>)", _range),
        (rf"(?<=[(\[])\$?l[ ,]*\$?l{closes}(?P<count>)", _low_cards),
    ]


def _word(typed: str, lower: str, at: int) -> Sequence[Token]:
    """A run of cards with nothing between them."""
    text = lower[at : at + len(typed)]
    if words.NEVER_CARDS.fullmatch(text) and typed in (text, text.upper(), text.title()):
        return [Token(Kind.PROSE)]
    # In Ax 2x 3x, and only where it is used twice running, x stands for a suit.
    blank_suit = "x?" if re.search(rf"{RANK}x[ ,-]*{RANK}x", lower) else ""
    cards = [
        TypedCard(words.RANK_SPELLINGS[rank], words.SUIT_SPELLINGS.get("".join(suit))) if rank else Unknown()
        for rank, *suit in re.findall(f"{_CARD}{blank_suit}|x", text)
    ]
    return [Token(Kind.CARD, tuple(cards))]


def _just(kind: Kind, match: re.Match[str], game: Game) -> Sequence[Token]:
    if kind is Kind.UNREAD:
        raise Refusal(
            f"I can't work with `{match[0]}`. Give the cards themselves, with x for one that you can't see, "
            "as in `A23K vs xx5Q`."
        )
    return [Token(kind)]


def _game(keys: game_names.Keys, match: re.Match[str], game: Game) -> Sequence[Token]:
    return [Token(Kind.GAME, games=keys)]


def _players(match: re.Match[str], game: Game) -> Sequence[Token]:
    return [Token(Kind.PLAYERS, count=words.RANK_SPELLINGS[match["count"]] + 2)]


def _head_count(match: re.Match[str], game: Game) -> Sequence[Token]:
    return [Token(Kind.PROSE, heads=words.RANK_SPELLINGS[match["count"]] + 2)]


def _cards_or_ranges(match: re.Match[str], game: Game) -> Sequence[Token]:
    raise Refusal(
        f"`{match[0].upper()}` could be four cards or two ranges. Write cards without dashes, as in `A8A85`, "
        "or ranges as in `(8- 8-) 5`."
    )


def _range(match: re.Match[str], game: Game) -> Sequence[Token]:
    top = words.RANK_SPELLINGS.get(match["top"], _FIVE if game.aces_low else _SEVEN)
    if match.groupdict().get("below"):
        top = _below(top)
    return [_ranged(match, top)]


def _below(rank: int) -> int:
    return (rank - 1) % (_ACE + 1)


def _low_cards(match: re.Match[str], game: Game) -> Sequence[Token]:
    """Players disagree on where low cards end."""
    return [
        _ranged(match, top)
        for top in ((_EIGHT, _SEVEN, _FIVE) if game.aces_low else (_EIGHT + 1, _EIGHT, _SEVEN))
    ]


def _ranged(match: re.Match[str], top: int) -> Token:
    single = re.search("card$|baby$", match[0])
    return Token(Kind.RANGE, (Unknown(top),) * words.COUNTS.get(match["count"], 1 if single else 2))


def _ranged_cards(match: re.Match[str], game: Game) -> Sequence[Token]:
    """8-, <=8 or <9 for each card."""
    cards: list[Slot] = []
    for before, rank, after in re.findall(rf"(<=? ?)?({RANK}|x)(-?)", match[0]):
        number = words.RANK_SPELLINGS.get(rank)
        if before == "<" and number is not None:
            number = _below(number)
        cards.append(Unknown(number) if before or after or number is None else TypedCard(number))
    return [Token(Kind.CARD, tuple(cards))]


def _unseen(match: re.Match[str], game: Game) -> Sequence[Token]:
    count = words.COUNTS.get(match.groupdict().get("count") or "", 1 if match[0].endswith("card") else 2)
    return [Token(Kind.CARD, (Unknown(),) * count)]


def _wheel(match: re.Match[str], game: Game) -> Sequence[Token]:
    """2-7 players give the name to their own best hand, and everyone else asks about the usual one."""
    hands = ["5432a"] if game.aces_low else ["75432", "5432a"]
    return [
        Token(Kind.CARD, tuple([TypedCard(words.RANK_SPELLINGS[rank]) for rank in hand])) for hand in hands
    ]


def _copies(kind: Kind, match: re.Match[str], game: Game) -> Sequence[Token]:
    return [Token(kind, (TypedCard(words.RANK_SPELLINGS[match["rank"]]),) * words.COUNTS[match["count"]])]


def _uncounted(match: re.Match[str], game: Game) -> Sequence[Token]:
    raise Refusal(f"Say how many `{match[0]}` you mean, as in `two {match[0]}`.")


def _name(match: re.Match[str], game: Game) -> Sequence[Token]:
    ranks = re.findall(RANK, match["name"])
    return [Token(Kind.NAME, tuple([TypedCard(words.RANK_SPELLINGS[rank]) for rank in ranks]))]


def _suit(match: re.Match[str], game: Game) -> Sequence[Token]:
    return [Token(Kind.SUIT, suit=words.SUIT_SPELLINGS[match["suit"]])]


def _question_marks(match: re.Match[str], game: Game) -> Sequence[Token]:
    """Unknown cards where a hand goes on after them, or has nothing else. Otherwise they end a question."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    attached = re.search(r"[^\W_]*$", before.rstrip("♣♦♥♠"))
    assert attached
    closed = re.match(r"[?x ,-]*[)\]}]", after) and re.search(r"[(\[{][^)\]}]{0,8}$", before)
    goes_on = re.match(rf"[?x ,/|-]*(?:{_CARD})+{END}", after)
    after_word = attached[0] and (after[:1] == " " or not re.fullmatch(f"(?:{_CARD}|x|vs)+", attached[0]))
    is_whole = re.search(r"(?:vs\.?|versus|against|^)[? ]*(?<![^\W_])$", before)
    if not (closed or is_whole or (goes_on and not after_word)):
        return [Token(Kind.STOP)]
    # Hand histories write one card as ??, and players write two cards so.
    has_twin = re.search(r"\?\?[ ,-]+$", before) or re.match(r"[ ,-]+\?\?", after)
    follows_card = re.search(rf"(?<![^\W_])(?:{_CARD})+[ (\[]?$", before) and not is_whole
    doubled = len(match[0]) % 2 == 0 and (has_twin or follows_card or len(match[0]) > game.down_cards)
    return [Token(Kind.CARD, (Unknown(),) * (len(match[0]) // (2 if doubled else 1)))]


def _prose(match: re.Match[str], game: Game) -> Sequence[Token]:
    is_amount = match[0].isdecimal() and re.search(r"[b-z]{2}(?<!vs):? $", match.string[: match.start()])
    if any(map(str.isnumeric, match[0])) and not (is_amount and match[0].endswith(("0", "5"))):
        raise unreadable(match[0])
    # Brackets that touch a card hold down cards, whatever is in them.
    if re.match(rf"[)\]]{RANK}", match.string[match.end() :]):
        raise unreadable(match[0])
    return [Token(Kind.PROSE)]


def _mark(match: re.Match[str], game: Game) -> Sequence[Token]:
    if match[0] in words.SUIT_SPELLINGS:
        raise stray_suit(match[0])
    return [Token(words.MARKS[match[0]])] if match[0] in words.MARKS else []


def stray_suit(suit: str) -> Refusal:
    return Refusal(
        f"I found `{suit}` with no rank before it. Write the rank and then one suit, as in `Ks` or `10♥`."
    )


def unreadable(word: str) -> Refusal:
    # A few letters and digits, in a code span, can neither ping nor format.
    return Refusal(
        f"I can't read `{word[:16]}` as cards. Use A, 2 to 10 (or T), J, Q and K, or x for one that you can't see, "
        "with s, h, d or c if you want suits: `A2345` or `As 2d 10h`."
    )

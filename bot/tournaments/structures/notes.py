"""What a sheet says in sentences: how long levels last, when the breaks come, and the starting stack."""

import re

from msgspec import Struct

from bot.tournaments.structures import figures
from bot.tournaments.structures.questions import quoted

BREAK = re.compile(r"\b(?:breaks?|pause|dinner|lunch|intermission|recess|(?<!the )rest)\b", re.IGNORECASE)
NOT_A_BREAK = re.compile(
    r"\b(?:until|till?|before|through|thru|during|at|by|after|from|following|no|end of|start of)"
    r" (?:the )?(?:(?:end|start) of (?:the )?)?(?:(?:first|second|third|last|next|1st|2nd|3rd|dinner) )?"
    r"(?:breaks?|dinner)\b",
    re.IGNORECASE,
)
"""A break that is only mentioned, as in "Re-entry until the first break"."""
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: str(number) for number, word in enumerate(_WORDS.split(), 1)}
_COUNTS |= {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "sixty": "60"}
_LEVEL = r"(?:level|round|limit|blind|lvl)s?"
_SPAN = r"(?:-|–|to|through|thru)"
_AFTER = re.compile(
    rf"(?:after|following|end of) {_LEVEL} (\d{{1,3}}\b(?:(?:,? and |, ?| ?& ?)\d{{1,3}}\b)*)"
)
_EVERY = re.compile(rf"(?:every|each) (?:(\d{{1,2}})(?:st|nd|rd|th)? {_LEVEL}|@|(hour))")
_RANGE = re.compile(
    rf"{_LEVEL} (\d{{1,3}}) ?(?:(?:{_SPAN} ?(\d{{1,3}}))|(\+|(?:and )?(?:up|on|onwards?|above|later)\b))"
)
_FIRST = re.compile(rf"first (\d{{1,2}}) {_LEVEL}")
_LATER = re.compile(rf"(?:(from|after) {_LEVEL} (\d{{1,3}}))")
_REST = re.compile(r"\b(?:then|thereafter|after that|afterwards|remaining|the rest|all other)\b")
_PLAIN = re.compile(
    rf"@[ -]?(?:(?:blind|limit|betting) )?{_LEVEL}\b|@ (?:per|a|each) {_LEVEL}"
    rf"|(?:{_LEVEL}|stakes|antes)(?: (?:are|is|will|be|lasts?|runs?|length|duration|times?|all|each|of|for|go|up"
    r"|increase|rise|raise|change|every|now))*[ :=(-]*@"
)
_CONDITION = re.compile(r"final|heads.?up|except|\bday\b|\bif\b|\bwhen\b|\bonce\b|\blast \d|\d")
_ELSE = re.compile(r"regist|\breg\b|entr(?:y|ies)|re-?buy|add-?on|late\b|penalt|arrive|doors")
_AMOUNT = r"t?\$?(\d(?:[.,' ]?\d)*(?: ?k\b)?)"
_STACKS = (
    re.compile(
        r"(?:(?:start(?:ing)?|initial) (?:chip )?(?:stack|chips|count|bank)s?(?: size)?|(?:^|[|;,] )(?:stack|chips)"
        rf"|(?:start|begin)s? with)(?: is| of| are)?[ :=|-]*{_AMOUNT}"
    ),
    re.compile(
        rf"{_AMOUNT} (?:in )?(?:starting (?:stack|chips)|chips to start|stack\b|(?:tournament )?chips\b)"
    ),
)


class Note(Struct, frozen=True):
    place: str
    text: str
    levels_before: int | None = None
    """Set for a note between two levels, which holds from there on."""

    def __str__(self) -> str:
        return f"{self.place}, {quoted(self.text, 60)}"


class _Span(Struct, frozen=True):
    first: int
    last: int | None
    minutes: float
    note: Note


class BreakRule(Struct, frozen=True):
    note: Note
    minutes: float | None
    after_levels: frozenset[int] = frozenset()
    every_levels: int = 0
    every_minutes: float = 0


def sentence(cells: list[str], delimiter: str) -> str:
    """A row's cells as one text. In a CSV, a comma typed in "10,000" has split the number."""
    text = " | ".join(filter(None, cells))
    return re.sub(r"(?<=\d) \| (?=000\b|500\b)", ",", text) if delimiter == "," else text


def is_about_breaks(text: str) -> bool:
    """Whether it says when breaks come or how long they are, and so is not itself a break."""
    text = figures.DURATION.sub("@", _lowered(text))
    general = re.search(r"\bbreaks\b|\b(?:each|every) break|break (?:length|duration)", text)
    return bool(general or _EVERY.search(text) or _AFTER.search(text))


def _lowered(text: str) -> str:
    text = re.sub(
        r"\b[a-z]+\b", lambda word: _COUNTS.get(word[0], word[0]), text.casefold().replace("@", " ")
    )
    # A label and its value: "Level length (min) | 20".
    return re.sub(
        rf"\b({_LEVEL}|break) (?:length|duration|time|minutes)(?: ?\(min\w*\))?[ :|]+(\d{{1,3}})(?::00)?(?= \||$)"
        r"|\bminutes per (level)[ :|]+(\d{1,3})\b",
        lambda match: f"{match[1] or match[3]} {match[2] or match[4]} min",
        text,
    )


def _clauses(text: str) -> list[str]:
    """Parts with one length each. A label stays with the value in the next cell, and a list stays whole."""
    clauses = [""]
    for piece in re.split(
        r"[;|•]|(?<=[a-z]) \((?=\d+ ?m\w* \w)|\. |,(?! ?\d+\b(?![ -]?(?:m|h)))| - (?=\D)"
        r"|(?=\b(?:then|with|and(?! \d+\b(?![ -]?m)))\b)",
        text,
    ):
        label = not figures.DURATION.search(clauses[-1]) and not re.search(r"\d{3}|[$€£]", clauses[-1])
        bare = not figures.DURATION.sub("", piece).strip(" .") or re.fullmatch(r" ?\d+ ?", piece)
        continues = re.match(r" ?(?:every|after level|and (?:up|on|above|later))", piece) and not re.search(
            r"break", piece
        )
        if (label and bare) or continues or (piece.strip() in ("min", "mins", "minutes")):
            clauses[-1] = f"{clauses[-1].strip()} {piece.strip()}"
        else:
            clauses.append(piece.strip())
    return clauses


class Notes:
    def __init__(self, notes: list[Note]) -> None:
        self._spans: list[_Span] = []
        self._general: list[_Span] = []
        self._break_lengths: set[float] = set()
        self.doubt: Note | None = None
        """One that speaks of the levels' length in a way that was not understood. No note's length is used then."""
        self.break_rules: list[BreakRule] = []
        self.unread: list[Note] = []
        self.stacks: list[tuple[Note, str]] = []
        self.unclear_stacks: list[tuple[Note, list[str]]] = []
        """Notes that give the starting stack beside another, such as an add-on's, with the amounts in each."""
        for note in notes:
            text = _lowered(note.text)
            self._read_stack(note, text)
            about_levels, understood = False, self._understood()
            for clause in _clauses(text):
                if BREAK.search(NOT_A_BREAK.sub("", clause)):
                    self._read_break(note, clause)
                elif about_levels and re.fullmatch(r"(?:then )?\d\d?(?: (?:there)?after.*)?\W*", clause):
                    self.doubt = note
                elif figures.DURATION.search(clause) and not _ELSE.search(clause):
                    about_levels = about_levels or bool(re.search(_LEVEL, clause) or _REST.search(clause))
                    if about_levels or (
                        _CONDITION.search(figures.DURATION.sub("", clause)) and re.search(_LEVEL, text)
                    ):
                        self._read_length(note, clause)

            # Between two levels, words that mean nothing here may be a break by another name.
            suspect = BREAK.search(text) or not (_ELSE.search(text) or re.fullmatch(r"day \d", text))
            if note.levels_before and suspect and understood == self._understood():
                self.unread.append(note)

    def _understood(self) -> int:
        return sum(map(len, (self._spans, self._general, self._break_lengths, self.break_rules, self.unread)))

    def level_minutes(self, level: int) -> tuple[float, Note] | None:
        spans = [span for span in self._spans if span.first <= level <= (span.last or level)]
        if not spans and (begun := [span for span in self._general if span.first <= level]):
            spans = [span for span in begun if span.first == max(each.first for each in begun)]
        if self.doubt or len({span.minutes for span in spans}) != 1:
            return None
        return spans[0].minutes, spans[0].note

    def break_minutes(self) -> float | None:
        return next(iter(self._break_lengths)) if len(self._break_lengths) == 1 else None

    def _read_stack(self, note: Note, text: str) -> None:
        extra = re.search(r"re-?buy|add[- ]?on|bonus|remove|colou?r|race|chip up|average", text)
        match = _STACKS[0].search(text) or (None if extra or note.levels_before else _STACKS[1].search(text))
        if match and ("start" in match[0] or not extra):
            self.stacks.append((note, match[1]))
        elif re.search(r"re-?buy|add[- ]?on|bonus", text) and re.search(r"chips|stack", text):
            self.unclear_stacks.append((note, re.findall(_AMOUNT, text)))

    def _read_length(self, note: Note, clause: str) -> None:
        (minutes, *others), shape = figures.durations(clause), figures.DURATION.sub("@", clause)
        first, last, said = 1 + (note.levels_before or 0), None, None
        if said := _RANGE.search(shape):
            first, last = int(said[1]), int(said[2]) if said[2] else None
        elif said := _FIRST.search(shape):
            first, last = 1, int(said[1])
        elif said := _LATER.search(shape):
            first = int(said[2]) + (said[1] == "after")
        elif (said := _REST.search(shape)) and self._spans and self._spans[-1].last:
            first = self._spans[-1].last + 1
        elif said or not _PLAIN.search(shape):
            self.doubt = note
        rest = shape.replace(said[0], "") if said else shape
        # "Day 2: 60 minute levels" is plain enough where it stands between the two days.
        rest = re.sub(r"\bday \d", "", rest) if note.levels_before or "day 1" in rest else rest
        rest = re.sub(r"[$€£#]\d+|\d[\d,.]{2,}k?|\d+k|\d\d?[ -](?:card|game|max|handed)", "", rest)
        if others or _CONDITION.search(rest) or not figures.MIN_MINUTES <= minutes <= figures.MAX_MINUTES:
            self.doubt = note
        (self._spans if said else self._general).append(_Span(first, last, minutes, note))

    def _read_break(self, note: Note, clause: str) -> None:
        lengths, shape = figures.durations(clause), figures.DURATION.sub("@", clause)
        every, after = _EVERY.search(shape), _AFTER.search(shape)
        interval = 0.0
        if every and not every[1]:
            interval = 60 if every[2] else lengths.pop(shape.count("@", 0, every.end()) - 1)
        minutes = lengths[0] if len(lengths) == 1 and figures.is_minutes(f"{lengths[0]:g}") else None
        if every or after:
            levels = frozenset(map(int, re.findall(r"\d+", after[1]))) if after else frozenset()
            self.break_rules.append(
                BreakRule(note, minutes, levels, int(every[1] or 0) if every else 0, interval)
            )
        elif minutes and re.search(r"\bbreaks\b|(?:^|each |every )break\b", shape) and "dinner" not in shape:
            self._break_lengths.add(minutes)
        elif note not in self.unread:
            self.unread.append(note)

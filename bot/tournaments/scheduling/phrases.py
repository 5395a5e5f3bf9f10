"""The parts of a typed start time that need no calendar: decoration, filler words, timestamps and waits."""

import re

from bot.errors import Refusal

_UNITS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}
_SPAN = re.compile(r"(\d+(?:\.\d+)?) ?(weeks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) ?")
_NUMBERS = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "ninety": 90,
}
_STAMP = re.compile(r"<t:(-?\d+)(?::[a-z])?>|^(\d{10})$")
_REMARK = re.compile(r"(.+?) ?\((in (?:\d[^)]*|under a minute))\)")
_SUGGESTED = re.compile(r"[a-z]{3} \d\d? [a-z]{3} \d{4} ")
_SPELLINGS = (
    (r"(?<=\d)t(?=\d)|@|\b(?:at|on|the|of|this|coming|sharp)\b|o'?clock|(?<=\d)(?:st|nd|rd|th)\b", " "),
    (r"(?<![a-z])([ap])\.m\.?", r"\1m"),
    (r"(?<=[a-z])[.:]|(?<!\S)[-./](?!\S)", " "),
    (r"(?<=\d)([ap])\b", r"\1m"),
    (r"(\d[:.]\d\d) ?(?:h|hrs?|uhr)\b", r"\1"),
    (r"\b(\d\d)(?:h| ?uhr)\b", r"\1:00"),
    (r"\bhalf past (\d\d?)(?![\d:])", r"\1:30"),
    (r"(\d\d:\d\d:\d\d) (\d{4})$", r"\2 \1"),
    (r"\b(?:tmrw?|tmw)\b", "tomorrow"),
    (r"\b(?:12 )?(?:noon|midday)\b", "12pm"),
)


def undecorated(text: str) -> str:
    """In lower case, without Markdown, quotes or separators. Emoji stay, since a flag may be meant as a zone."""
    text = re.sub(r"[,`!*\"“”·•|]|__|^\W*start(?:s|ing)?\b:?", " ", text.lower())
    return " ".join(re.sub(r"(?<=:\d\d:\d\d)\.0+(?!\d)", "", text).split())


def split_remark(text: str) -> tuple[str, str | None]:
    """Takes a closing "(in 2 hours)" off, and returns it to be checked.

    A member who picks a suggestion and then edits it sends its label. That has a whole date, and its remark is
    the bot's own and out of date, so it is not returned.
    """
    match = _REMARK.fullmatch(text)
    if not match:
        return text, None
    return match[1], None if _SUGGESTED.match(text) else match[2]


def is_about(remark: str, seconds: float) -> bool:
    """Whether a wait such as "in 2 days" is true of `seconds`, to within its largest unit or a day."""
    remark = remark.replace("under a minute", "1m")
    said = wait(remark) or 0
    largest = max(_UNITS[unit[0]] for _, unit in _SPAN.findall(_in_figures(remark)))
    return abs(said - seconds) < min(largest, _UNITS["d"])


def timestamp(text: str) -> float | None:
    """Discord's own timestamp, which is often pasted twice in two styles, or its bare number."""
    stamps = {float(tagged or bare) for tagged, bare in _STAMP.findall(text)}
    return stamps.pop() if len(stamps) == 1 and not _STAMP.sub("", text).strip(" ()-") else None


def wait(text: str) -> int | None:
    """The seconds in "in 2 hours", "2 hours from now" or "+2h". None if the text is no wait."""
    match = re.fullmatch(r"(?:in |\+)(.+?)(?: from now)?|(.+) from now", text)
    if not match:
        return None
    text = _in_figures(match[1] or match[2])
    if _SPAN.sub("", text):
        raise Refusal("I cannot read that wait. Try `in 45 minutes`, `in 1h30m` or `in 2 days`.")
    return round(sum(float(amount) * _UNITS[unit[0]] for amount, unit in _SPAN.findall(text)))


def tidy(text: str) -> str:
    """A day and a time of day, each spelt one way."""
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\bevening +((?:[5-9]|1[01])(?:[:.]\d\d)?) *$", r"\1pm", text)
    # Beside "1am" or "12pm", "friday night" may mean Saturday, so there it stays unread.
    if re.search(r"(?<![\d:.])(?:0?[1-9]|1[01])(?:[:.]\d\d)? ?pm|\b(?:1[3-9]|2[0-3]):", text):
        text = re.sub(r"\b(?:night|evening|afternoon)\b", " ", text)
    return " ".join(text.split())


def _in_figures(text: str) -> str:
    text = re.sub(r"\ban? ", "1 ", text.replace("half an hour", "30m").replace(" and ", " "))
    for word, number in _NUMBERS.items():
        text = re.sub(rf"\b{word}\b", str(number), text)
    return re.sub(r"(?<=\dh)\d\d$", r"\g<0>m", text)

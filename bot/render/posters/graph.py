"""A player's winnings, hand by hand.

Hands are evenly spaced and dated underneath, so that a month away from the table takes no room. The picture
has its own background, and so looks the same in both themes.
"""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from io import BytesIO
from itertools import count

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.render import lettering, palette
from bot.storage.records import Point

WIDTH, HEIGHT = 640, 420
_MARGIN, _TOP, _BOTTOM = 16, 76, 334
_RIGHT = WIDTH - 24
_TYPE = 24
_OVERSAMPLE = 3
_HOUR, _DAY = 3600, 86_400


class Graph(Struct, frozen=True):
    curve: tuple[Point, ...]
    zone: tzinfo
    description: str

    def png(self) -> bytes:
        return draw(self.curve, self.zone)

    def alt_text(self) -> str:
        return self.description


def draw(curve: Sequence[Point], zone: tzinfo) -> bytes:
    """A PNG. The curve starts at hand 0 and has at least one more point."""
    image = Image.new("P", (WIDTH, HEIGHT), palette.RAIL)
    marks = chip_marks(min(point.net for point in curve), max(point.net for point in curve))
    labels = [lettering.line(short(mark), _TYPE) for mark in marks]
    left = _MARGIN + max(label.width for label in labels) + 10

    def x(hands: int) -> float:
        return left + (_RIGHT - left) * hands / curve[-1].hands

    def y(net: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (net - marks[0]) / (marks[-1] - marks[0])

    pen = ImageDraw.Draw(image)
    path = [(x(point.hands), y(point.net)) for point in curve]
    _shade(image, path, round(y(0)))
    for mark, label in zip(marks, labels, strict=True):
        level = round(y(mark))
        pen.line((left, level, _RIGHT, level), palette.FACE_DIM if mark else palette.TEXT_SOFT, 2)
        _write(image, label, left - 10 - label.width, level, palette.TEXT_SOFT)
    free = WIDTH - _MARGIN
    for point, when in reversed(time_marks(curve, zone)):
        across = round(x(point.hands))
        unit = f" hand{'s' * (point.hands != 1)}" if point is curve[-1] else ""
        date, played = lettering.line(when, _TYPE), lettering.line(f"{point.hands:,}{unit}", _TYPE)
        width = max(date.width, played.width)
        start = min(max(across - width // 2, _MARGIN), WIDTH - _MARGIN - width)
        if start + width <= free:
            free = start - 8
            pen.line((across, _BOTTOM, across, _BOTTOM + 9), palette.TEXT_OUT, 2)
            _write(image, date, start + (width - date.width) // 2, _BOTTOM + 30, palette.TEXT)
            _write(image, played, start + (width - played.width) // 2, _BOTTOM + 62, palette.TEXT_SOFT)
    palette.paint(image, _stroke(path), (0, 0), palette.LOW, palette.RAIL)
    _write_heading(image, curve, zone)
    image.putpalette(palette.PALETTE)
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def chip_marks(lowest: int, highest: int) -> list[int]:
    """Up to six round amounts, evenly spaced, that take in both ends."""
    if lowest == highest:
        return [lowest - 1, lowest, lowest + 1]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-highest // step) - lowest // step <= 5)
    return list(range(lowest // step * step, highest + step, step))


def short(chips: int) -> str:
    """For a round amount: +500, −1.5k, +20M."""
    sign = "+" if chips > 0 else "−" if chips else ""
    for size, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(chips) >= size:
            return f"{sign}{abs(chips) / size:g}{suffix}"
    return f"{sign}{abs(chips)}"


def time_marks(curve: Sequence[Point], zone: tzinfo) -> list[tuple[Point, str]]:
    """The first, middle and last points, dated only as finely as tells them apart."""
    span = curve[-1].at - curve[0].at
    marks = []
    for point in dict.fromkeys((curve[0], curve[(len(curve) - 1) // 2], curve[-1])):
        at = datetime.fromtimestamp(point.at, zone)
        if span < 6 * _DAY:
            when = f"{at:%H:%M}" if span < 12 * _HOUR else f"{at:%a %H:%M}"
        else:
            when = f"{at.day} {at:%b}" if span < 300 * _DAY else f"{at:%b %Y}"
        marks.append((point, when))
    return marks


def _write_heading(image: Image.Image, curve: Sequence[Point], zone: tzinfo) -> None:
    first = datetime.fromtimestamp(curve[0].at, zone)
    since = f"since {first.day} {first:%b %Y}"
    if curve[-1].at - curve[0].at < 6 * _DAY:
        since += f", {first:%Z}"
    note = lettering.line(since, _TYPE)
    _write(image, note, WIDTH - _MARGIN - note.width, 30, palette.TEXT_SOFT)
    net = curve[-1].net
    title = f"{net:+,} chip{'s' * (abs(net) != 1)}".replace("-", "−") if net else "Even"
    room = WIDTH - 3 * _MARGIN - note.width
    _write(image, lettering.fitted(title, room, 32, 18), _MARGIN, 30, palette.LOW)


def _shade(image: Image.Image, path: list[tuple[float, float]], zero: int) -> None:
    """Green between the curve and zero while the player is ahead, and red while behind."""
    area = Image.new("1", image.size)
    ImageDraw.Draw(area).polygon([*path, (path[-1][0], zero)], 1)
    for colour, box in ((palette.FELT, (0, 0, WIDTH, zero)), (palette.LOSS, (0, zero, WIDTH, HEIGHT))):
        image.paste(colour, box, area.crop(box))


def _stroke(path: list[tuple[float, float]]) -> Image.Image:
    """Drawn large and reduced, since Pillow does not smooth lines."""
    shape = Image.new("L", (WIDTH * _OVERSAMPLE, HEIGHT * _OVERSAMPLE))
    pen = ImageDraw.Draw(shape)
    large = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in path]
    pen.line(large, 255, 11)
    for (x, y), radius in (*((corner, 5) for corner in large), (large[-1], 20)):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return shape.reduce(_OVERSAMPLE)


def _write(image: Image.Image, text: Image.Image, left: int, middle: int, colour: int) -> None:
    palette.paint(image, text, (left, middle - text.height // 2), colour, palette.RAIL)

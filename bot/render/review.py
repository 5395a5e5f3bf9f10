"""A review's pictures: one decision with what each choice was worth, and the costliest of a run of hands."""

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.engine.cards import Cards, labels
from bot.render import palette, spotlight, sprites, table
from bot.render.bands import MARGIN, WIDTH, Band, png_of
from bot.render.panel import Panel
from bot.render.rows import MAX_ALT_TEXT
from bot.render.seats import ROW_HEIGHT, seat_bands
from bot.render.sprites import put, words

_LEFT, _RIGHT = MARGIN + 8, WIDTH - MARGIN - 8
_GOOD, _BAD = palette.INKS_DIM[0], palette.INKS_DIM[2]
_HEADING_HEIGHT, _BAR_HEIGHT, _HAND_HEIGHT, _OPPONENTS_HEIGHT = 46, 42, 178, 200
_BARS = 262, 492
"""The left and right of the room for bars."""


class Heading(Band, frozen=True):
    left: str
    right: str

    def paint(self, image: Image.Image) -> None:
        image.paste(palette.RAIL, (0, 0, WIDTH, self.height - 2))
        right = words(self.right, 27, palette.LOW, palette.RAIL, 230)
        put(image, right, _RIGHT - right.width, self.height // 2)
        room = _RIGHT - _LEFT - right.width - 16
        put(image, words(self.left, 27, palette.TEXT, palette.RAIL, room), _LEFT, self.height // 2)


class Bar(Struct, frozen=True):
    """One choice, with its worth or its votes."""

    label: str
    value: float
    """In big bets, or as a share of those who answered."""
    figure: str
    best: bool
    chosen: bool
    mistake: bool

    def in_words(self) -> str:
        marks = ", ".join(["best"] * self.best + ["your choice"] * self.chosen)
        return " ".join(filter(None, [f"{self.label}:", self.figure, marks and f"({marks})"]))


class BarRow(Band, frozen=True):
    bar: Bar
    lowest: float
    highest: float

    def paint(self, image: Image.Image) -> None:
        bar, middle = self.bar, self.height // 2
        on = palette.FELT if bar.chosen else palette.CLOTH
        colour = _GOOD if bar.best else _BAD if bar.mistake else palette.TEXT_OUT
        if bar.chosen:
            image.paste(sprites.plate(WIDTH - 2 * MARGIN, self.height, 10, on, palette.CLOTH), (MARGIN, 0))
        tag = "You" if bar.chosen else "Best" if bar.best else ""
        put(image, words(tag, 23, colour if bar.best or bar.mistake else palette.TEXT, on), _LEFT, middle)
        put(image, words(bar.label, 26, palette.TEXT, on, _BARS[0] - 82), 74, middle)

        zero, end = self._x(0), self._x(bar.value)
        image.paste(palette.TEXT_OUT, (zero - 1, 0, zero + 1, self.height))
        image.paste(colour, (min(zero - 3, end), middle - 12, max(zero + 3, end), middle + 12))
        figure = words(bar.figure, 27, palette.TEXT, on, _RIGHT - _BARS[1] - 12)
        put(image, figure, _RIGHT - 4 - figure.width, middle)

    def _x(self, value: float) -> int:
        return round(_BARS[0] + (value - self.lowest) / (self.highest - self.lowest) * (_BARS[1] - _BARS[0]))


class DecisionPicture(Struct, frozen=True):
    """Shorter than a panel's picture, to leave a phone room for the reason."""

    panel: Panel
    heading: tuple[str, str]
    deeds: tuple[tuple[int, str], ...]
    """By seat, what an opponent last did."""
    bars: tuple[Bar, ...] = ()
    measure: str = "In chips"

    def __repr__(self) -> str:
        return "DecisionPicture(...)"

    def png(self) -> bytes:
        panel, scene, deeds = self.panel, self.panel.table, dict(self.deeds)
        seats = [
            replace(seat, note=deeds.get(seat.number, ""))
            for seat in table.seats_of(scene)
            if seat.number != panel.seat
        ]
        height = _HAND_HEIGHT + 18 * (len(panel.notes) > 1)
        private = "Hidden" if panel.hidden else ""
        # The scale spans a big bet at least, so that a trifle looks like one.
        lowest = min([0, *(bar.value for bar in self.bars)])
        highest = max([lowest + 1, 0, *(bar.value for bar in self.bars)])
        return png_of(
            [
                Heading(_HEADING_HEIGHT, *self.heading),
                *seat_bands(seats, scene.community, _OPPONENTS_HEIGHT, ROW_HEIGHT, 70),
                *table.strip_of(replace(scene, community=())),
                *spotlight.own_bands(panel.hand, scene.community, panel.notes, private, height),
                *(BarRow(_BAR_HEIGHT, bar, lowest, highest) for bar in self.bars),
                table.FOOT,
            ]
        )

    def alt_text(self) -> str:
        worths = [f"{self.measure}: {'; '.join(bar.in_words() for bar in self.bars)}."] if self.bars else []
        return " ".join([self.panel.alt_text(), f"{', '.join(self.heading)}.", *worths])[:MAX_ALT_TEXT]


class Leak(Struct, frozen=True):
    what: str
    cost: str
    mistake: bool
    down: Cards
    up: Cards
    where: str

    def in_words(self) -> str:
        return (
            f"{self.what} ({self.where}), with {labels(self.down)} down and {labels(self.up)} up: {self.cost}"
        )


class LeakRow(Band, frozen=True):
    number: int
    leak: Leak

    def paint(self, image: Image.Image) -> None:
        leak, felt = self.leak, palette.FELT
        image.paste(sprites.plate(WIDTH - 2 * MARGIN, self.height - 6, 14, felt, palette.CLOTH), (MARGIN, 3))
        badge = sprites.avatar(str(self.number), 44, palette.SEATS[1], felt)
        start = left = put(image, badge, _LEFT + 2, self.height // 2) + 12
        cost = words(leak.cost, 32, _BAD if leak.mistake else palette.TEXT_SOFT, felt)
        put(image, cost, _RIGHT - 4 - cost.width, 28)
        put(image, words(leak.what, 27, palette.TEXT, felt, _RIGHT - start - cost.width - 16), start, 28)
        for place, card in enumerate(leak.down + leak.up):
            face = sprites.face(card, felt, dim=False, hole=place < len(leak.down), size=(46, 58))
            left = put(image, face, left, 80) + (14 if place + 1 == len(leak.down) else 4)
        where = words(leak.where, 23, palette.TEXT_SOFT, felt, _RIGHT - left - 12)
        put(image, where, _RIGHT - 4 - where.width, 82)


class LeaksPicture(Struct, frozen=True):
    title: str
    leaks: tuple[Leak, ...]

    def __repr__(self) -> str:
        return "LeaksPicture(...)"

    def png(self) -> bytes:
        rows = [LeakRow(120, number, leak) for number, leak in enumerate(self.leaks, start=1)]
        return png_of([Heading(_HEADING_HEIGHT, self.title, "Big bets"), *rows, table.FOOT])

    def alt_text(self) -> str:
        told = [f"{number}. {leak.in_words()}." for number, leak in enumerate(self.leaks, start=1)]
        return " ".join([f"{self.title}, in big bets.", *told])

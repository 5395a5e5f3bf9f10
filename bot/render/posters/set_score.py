"""A finished set: the score, the figures to compare it with, and a tile for each hand."""

from msgspec import Struct
from PIL import Image

from bot.render import lettering
from bot.render.posters import drawing
from bot.storage.sets import Mark

_MARGIN, _GAP = 16, 8
_HEAD, _TILE, _ACROSS = 304, 132, 5
_MARKS = {
    Mark.SOUND: ("✓", "#1f8b4c", "well played"),
    Mark.SLIP: ("?", "#a8740a", "a slip"),
    Mark.MISTAKE: ("✗", "#b5364d", "a mistake"),
    None: ("…", "#2c4a41", "not marked yet"),
}


class SetScore(Struct, frozen=True):
    heading: str
    score: str
    beats_par: bool
    figures: tuple[tuple[str, str], ...]
    """Each has its name, and then its value."""
    hands: tuple[tuple[str, Mark | None], ...] = ()
    """Each one's result and mark. A card for the channel has none."""

    def png(self) -> bytes:
        tile_rows = -(-len(self.hands) // _ACROSS)
        image = drawing.felt(_HEAD + tile_rows * (_TILE + _GAP) + _GAP)
        middle, room = drawing.WIDTH // 2, drawing.WIDTH - 2 * _MARGIN
        drawing.write(image, lettering.fitted(self.heading, room, 30, 24), middle, 36, drawing.SOFT)
        colour = drawing.GOLD if self.beats_par else drawing.WHITE
        drawing.write(image, lettering.line(self.score, 128), middle, 126, colour)
        width = (room + _GAP) // len(self.figures)
        for place, (name, value) in enumerate(self.figures):
            left = _MARGIN + place * width
            drawing.block(image, (left, 200, left + width - _GAP, _HEAD - _GAP), 14, drawing.RAIL)
            centre = left + (width - _GAP) // 2
            drawing.write(image, lettering.line(name, 24), centre, 224, drawing.SOFT)
            drawing.write(image, lettering.fitted(value, width - 24, 40, 24), centre, 266, drawing.WHITE)
        for number, (net, mark) in enumerate(self.hands):
            _draw_tile(image, number, net, mark)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return " ".join([f"{self.heading}.", *self.in_words()])

    def in_words(self) -> list[str]:
        """Without the heading, which may hold a member's name."""
        figures = [f"{name}: {value}." for name, value in (("Score", self.score), *self.figures)]
        hands = [
            f"Hand {at}: {net}, {_MARKS[mark][2]}." for at, (net, mark) in enumerate(self.hands, start=1)
        ]
        return [" ".join(figures), *hands]


def _draw_tile(image: Image.Image, number: int, net: str, mark: Mark | None) -> None:
    width = (drawing.WIDTH - 2 * _MARGIN + _GAP) // _ACROSS
    left, top = _MARGIN + number % _ACROSS * width, _HEAD + number // _ACROSS * (_TILE + _GAP)
    symbol, colour, _ = _MARKS[mark]
    centre = left + (width - _GAP) // 2
    drawing.block(image, (left, top, left + width - _GAP, top + _TILE), 14, colour)
    drawing.write(image, lettering.line(f"Hand {number + 1}", 22), centre, top + 22, drawing.WHITE)
    drawing.write(image, lettering.line(symbol, 44), centre, top + 63, drawing.WHITE)
    drawing.write(image, lettering.fitted(net, width - 16, 32, 22), centre, top + 107, drawing.WHITE)

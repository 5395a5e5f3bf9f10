"""A split game's showdown: each winning hand on a line of its own, sorted, and then the hands that lost."""

from collections.abc import Sequence

from PIL import Image

from bot.engine.cards import Cards
from bot.render import captions, palette, sprites
from bot.render.bands import Band
from bot.render.rows import Win
from bot.render.seats import ROW_HEIGHT, Seat, paint_chips, plate_at, seat_bands
from bot.render.sprites import put, words

MOST_SHARES = 6
"""With more winning hands than this, a line for each would be too thin to read."""
SHARE_HEIGHTS = (108, 92, 76, 60)
_CARD_PITCH = 62
_THINNEST_ROW, _THINNEST_VERDICT = 60, 54


class Share(Band, frozen=True):
    """One winning hand: whose it is, what it took, and only the cards that play."""

    name: str
    win: Win

    def paint(self, image: Image.Image) -> None:
        felt, colour = palette.FELT_GOLD, captions.colour_of(self.win.badugi)
        at, blank = plate_at(0, 1, self.height, felt)
        cell = sprites.plate(*blank.size, 14, felt, palette.CLOTH, colour).copy()
        height = min(cell.height - 14, 84)
        pitch = min(_CARD_PITCH, height)
        left, middle = cell.width - 6 - 5 * pitch, cell.height // 2
        for place, card in enumerate(self.win.cards):
            face = sprites.face(card, felt, dim=False, hole=False, size=(pitch - 4, height))
            put(cell, face, left + place * pitch, middle)

        size, step = (31, 19) if self.height >= 90 else (27, 15) if self.height >= 72 else (22, 12)
        hand = captions.hand_name(self.win)
        if self.win.badugi and "badugi" not in hand:
            hand += " badugi"
        pots = self.win.share.removeprefix("half").removeprefix(", ")
        note = captions.shortened(f"{hand} · {pots}" if pots else hand, left - 26)
        put(cell, _trimmed(words(note, size, colour, felt, left - 26)), 16, middle + step)
        right = paint_chips(cell, self.win.chips, left - 12, middle - step, felt)
        put(cell, _trimmed(words(self.name, size, palette.TEXT, felt, right - 16)), 16, middle - step)
        image.paste(cell, (at, 3))


class Verdicts(Band, frozen=True):
    """Two beaten players side by side, with their hands in words, where their cards would be too small to read."""

    seats: tuple[Seat, ...]

    def paint(self, image: Image.Image) -> None:
        for column, seat in enumerate(self.seats):
            left, cell = plate_at(column, 2, self.height, palette.FELT)
            held = " · ".join(map(captions.hand_name, seat.row.holds)) or seat.row.out
            name = captions.drawn_name(seat.row.name, seat.number)[0]
            step = min(cell.height // 4, 14)
            for text, colour, middle in ((held, palette.TEXT_SOFT, step), (name, palette.TEXT, -step)):
                line = words(text, 25 if step > 12 else 23, colour, palette.FELT, cell.width - 20)
                put(cell, _trimmed(line), 12, cell.height // 2 + middle)
            image.paste(cell, (left, 3))


def share_bands(seats: Sequence[Seat], height: int) -> list[Band]:
    """The main pot first, and in each pot the low before the badugi."""
    shares = [
        Share(height, captions.drawn_name(seat.row.name, seat.number)[0], win)
        for seat in seats
        for win in seat.row.wins
    ]
    shares.sort(key=lambda share: (share.win.side_pot, share.win.badugi, -share.win.chips))
    return [*shares]


def room_for_losers(count: int) -> int:
    """The least height that `loser_bands` can use."""
    return (count + 1) // 2 * _THINNEST_VERDICT


def loser_bands(seats: Sequence[Seat], community: Cards, room: int) -> list[Band]:
    if room >= len(seats) * _THINNEST_ROW:
        return seat_bands(seats, community, room, ROW_HEIGHT)
    pairs = [tuple(seats[start : start + 2]) for start in range(0, len(seats), 2)]
    return [Verdicts(min(room // len(pairs), ROW_HEIGHT), pair) for pair in pairs]


def _trimmed(line: Image.Image) -> Image.Image:
    """Without its margins, so that it covers no other line's tails."""
    return line.crop((0, 3, line.width, line.height - 2))

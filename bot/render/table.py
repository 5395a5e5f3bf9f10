"""The table's picture: a row for each player who is still in, and at the end the winners, large."""

from collections.abc import Sequence

from bot.render.bands import WIDTH, Band, height_of, png_of
from bot.render.scene import FOLDED, Scene, alt_text, scene
from bot.render.seats import ROW_HEIGHT, TALL_ROW_HEIGHT, Seat, seat_bands
from bot.render.spotlight import result_bands
from bot.render.strips import FOOT_HEIGHT, HEADER_HEIGHT, STRIP_HEIGHT, Header, Strip

__all__ = ["WIDTH", "Scene", "alt_text", "draw", "scene"]

FOOT = Band(FOOT_HEIGHT)
_LARGE_HANDS = ((2, 132), (2, 112), (2, 92), (1, 132), (1, 112), (1, 92), (0, 112), (0, 92))
"""How many winners to draw large, and how tall their cards are, from the most generous layout down."""


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Safe to call from several threads."""
    seats = seats_of(scene)
    if scene.is_over:
        # Discord shrinks or crops a picture that is much taller than it is wide.
        return png_of(showdown_bands(scene, seats, WIDTH))
    strip = strip_of(scene)
    room = WIDTH - HEADER_HEIGHT - height_of(strip) - FOOT_HEIGHT
    rows = seat_bands(seats, scene.community, room, TALL_ROW_HEIGHT if len(seats) < 4 else ROW_HEIGHT)
    return png_of([header_of(scene), *rows, *strip, FOOT])


def header_of(scene: Scene) -> Band:
    return Header(HEADER_HEIGHT, scene.title, scene.reminder)


def strip_of(scene: Scene) -> list[Band]:
    folded = scene.folded
    return [Strip(STRIP_HEIGHT, folded, scene.community)] if folded or scene.community else []


def seats_of(scene: Scene) -> list[Seat]:
    return [Seat(number, row) for number, row in enumerate(scene.rows) if row.out != FOLDED]


def showdown_bands(
    scene: Scene, seats: Sequence[Seat], room: int, own: Sequence[Sequence[Band]] = ((),)
) -> list[Band]:
    """The winners, main pot first, the beaten hands, and the tallest version of `own` that there is room for."""
    ranked = sorted(seats, key=lambda seat: (all(win.side_pot for win in seat.row.wins), -seat.row.chips))
    winners, strip = sum(bool(seat.row.wins) for seat in ranked), strip_of(scene)
    for count, card_height in _LARGE_HANDS:
        if own[0] and count and card_height > 92:
            continue
        large, small = ranked[: min(count, winners)], ranked[min(count, winners) :]
        top = [header_of(scene)]
        for seat in large:
            top += result_bands(seat.row, seat.number, scene.community, card_height)
        for mine in own:
            bottom = [*strip, *mine, FOOT]
            left = room - height_of(top + bottom)
            half_row = 78 if any(seat.row.holds for seat in small) else 62
            if left >= min(len(small) * 62, (len(small) + 1) // 2 * half_row):
                tallest = ROW_HEIGHT if left >= len(small) * 62 else half_row + 16
                return top + seat_bands(small, scene.community, left, tallest, 62) + bottom
    if room < WIDTH:
        return showdown_bands(scene, seats, WIDTH, own)
    return top + seat_bands(small, scene.community, left, ROW_HEIGHT) + bottom

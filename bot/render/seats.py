"""Players' rows: a name and small cards, one or two players to a band."""

from collections.abc import Sequence

from msgspec import Struct
from PIL import Image

from bot.engine.cards import Cards
from bot.render import captions, palette, shapes, sprites
from bot.render.bands import MARGIN, WIDTH, Band
from bot.render.captions import Caption
from bot.render.palette import paint
from bot.render.rows import Row
from bot.render.sprites import put, words

ROW_HEIGHT, TALL_ROW_HEIGHT = 72, 108
_GAP = 6


class Seat(Struct, frozen=True, gc=False):
    number: int
    row: Row
    note: str = ""
    chips: Caption | None = None
    """Set for a player who is short or all in."""


class Seats(Band, frozen=True):
    seats: tuple[Seat, ...]
    columns: int
    community: Cards

    def paint(self, image: Image.Image) -> None:
        for column, seat in enumerate(self.seats):
            felt = palette.FELT_WON if seat.row.wins else palette.FELT
            left, cell = plate_at(column, self.columns, self.height, felt)
            _paint_seat(cell, seat, self.community, felt)
            image.paste(cell, (left, _GAP // 2))


def seat_bands(
    seats: Sequence[Seat], community: Cards, room: int, tallest: int, shortest: int = 56
) -> list[Band]:
    """Rows within `room`: in one column if they fit, and otherwise in two."""
    if not seats:
        return []
    columns = 1 if room // len(seats) >= shortest else 2
    lines = [tuple(seats[start : start + columns]) for start in range(0, len(seats), columns)]
    return [Seats(min(room // len(lines), tallest), line, columns, community) for line in lines]


def plate_at(column: int, columns: int, height: int, felt: int) -> tuple[int, Image.Image]:
    """A blank plate to paint on, and its left edge."""
    width = (WIDTH - 2 * MARGIN + _GAP) // columns - _GAP
    return MARGIN + column * (width + _GAP), sprites.plate(
        width, height - _GAP, 14, felt, palette.CLOTH
    ).copy()


def paint_name(
    cell: Image.Image, name: str, number: int, notes: Sequence[Caption], right: int, felt: int, chips: int = 0
) -> None:
    """An avatar if there is room for one, and a name, with any winnings beside it and the notes under it."""
    text, letter = captions.drawn_name(name, number)
    left, middle, roomy = 12, cell.height // 2, right > 190
    if roomy:
        badge = sprites.avatar(letter, min(cell.height - 12, 44), palette.SEATS[number % 8], felt)
        left = put(cell, badge, 10, middle) + 10
    notes = [(captions.shortened(note, right - left), colour) for note, colour in notes]
    lines = [words(note, 22, colour, felt, right - left) for note, colour in notes if note]
    pitch = min(28, (cell.height - 2) // (len(lines) + 1))
    middle -= pitch * len(lines) // 2
    if chips:
        right = paint_chips(cell, chips, right, middle, felt)
    size = 27 if roomy and (not lines or cell.height >= 60) else 23
    # The notes lose their margins and go first, so that no line covers the tails of another.
    for index, line in reversed(list(enumerate(lines, start=1))):
        put(cell, line.crop((0, 3, line.width, line.height - 2)), left, middle + pitch * index)
    line = words(text, size, palette.TEXT, felt, right - left)
    put(cell, line.crop((0, 3, line.width, line.height - 3)) if pitch < 26 else line, left, middle)


def _paint_seat(cell: Image.Image, seat: Seat, community: Cards, felt: int) -> None:
    row, wide = seat.row, cell.width > WIDTH // 2
    face_up, notes = None not in row.down, _notes(seat, lines=2 if wide and cell.height >= 84 else 1)
    # In half a row, a finished hand needs a whole line for its name and result, however small that leaves its cards.
    if cell.height >= (140 if wide else 0 if face_up and (row.wins or row.out) else 90):
        line = 46 if wide else 30
        _paint_heading(cell, seat, notes, line, felt)
        height = min(cell.height - line - 5, 86 if wide else 66)
        top = line + (cell.height - line - 4 - height) // 2
        _lay_cards(cell, row, community if wide or face_up else (), (10, top, cell.width - 6, height), felt)
        return
    height = min(cell.height - (8 if cell.height < 80 else 20), 80)
    left = (290 if face_up else 236) if wide else 96 if face_up else 122
    box = (left, (cell.height - height) // 2, cell.width - 6, height)
    left = _lay_cards(cell, row, community if wide else (), box, felt)
    paint_name(cell, row.name, seat.number, notes, left - 8, felt, row.chips)


def _notes(seat: Seat, lines: int) -> tuple[Caption, ...]:
    row = seat.row
    notes = captions.verdicts(row)
    if seat.chips and not notes:
        return ((" · ".join(filter(None, [seat.chips[0], seat.note])), seat.chips[1]),)
    if not notes:
        return ((seat.note or row.out, palette.TEXT_SOFT),)
    if len(notes) > lines:
        return ((" · ".join(map(captions.hand_name, row.wins or row.holds)), notes[0][1]),)
    return ((f"Lost with {notes[0][0]}", notes[0][1]), *notes[1:]) if row.out else notes


def _paint_heading(cell: Image.Image, seat: Seat, notes: Sequence[Caption], height: int, felt: int) -> None:
    """The name and notes on one line, above the cards."""
    row, wide, middle = seat.row, cell.width > WIDTH // 2, height // 2 + 2
    text, letter = captions.drawn_name(row.name, seat.number)
    left, right = 12, cell.width - 10
    if wide:
        left = put(cell, sprites.avatar(letter, 34, palette.SEATS[seat.number % 8], felt), 10, middle) + 8
    if row.wins:
        right = paint_chips(cell, row.chips, right, middle, felt)
    for note, colour in reversed(notes):
        room = min(right - left - 90, 200 if wide else 140)
        if brief := captions.shortened(note, room):
            sprite = words(brief, 24 if wide else 21, colour, felt, room)
            put(cell, sprite, right - sprite.width, middle)
            right -= sprite.width + 8
    put(cell, words(text, 27 if wide else 22, palette.TEXT, felt, right - left), left, middle)


def paint_chips(cell: Image.Image, chips: int, right: int, middle: int, felt: int) -> int:
    amount = words(captions.chips_in_short(chips), 24, palette.LOW, felt)
    put(cell, amount.crop((0, 3, amount.width, amount.height - 3)), right - amount.width, middle)
    paint(cell, shapes.chip(20), (right - amount.width - 23, middle - 11), palette.LOW, felt)
    return right - amount.width - 29


def _lay_cards(
    cell: Image.Image, row: Row, community: Cards, box: tuple[int, int, int, int], felt: int
) -> int:
    """Lays a hand in `box` (left, top, right, height), and returns its left edge."""
    left, top, right, height = box
    wide, stacked = cell.width > WIDTH // 2, left <= 10
    face_up = None not in row.down
    cards = [*(row.down if face_up else ()), *row.board, *row.seventh, *community]
    if face_up:
        slots, stack = 7 if wide else max(len(cards), 5), 0
    else:
        slots, stack = (
            5 if wide else max(len(cards), 4 if stacked else 2),
            (14 if wide else 7) * (len(row.down) - 1),
        )
    # Backs say little, so where room is short they are narrower than faces.
    slim = not wide and not stacked
    fixed = 0 if face_up else stack + 4 + 22 * slim
    pitch = min(
        (right - left - fixed) // (slots + (not face_up and not slim)), max(height * 4 // 5 + 4, 42 * stacked)
    )
    size = (pitch - (4 if pitch > 36 else 2), height)
    back = (22, height) if slim else size
    needed = slots * pitch + (0 if face_up else back[0] + stack + 8)
    start = left = left + (right - left - needed) // 2 if stacked else right - needed
    if not face_up:
        cell.paste(sprites.backs(len(row.down), back[0] + stack, felt, back), (left, top))
        left += back[0] + stack + 8
    playing = {card for win in row.wins or row.holds for card in win.cards} if row.wins or row.out else set()
    for index in range(slots):
        if index >= len(cards):
            if felt != palette.FELT:
                break
            sprite = sprites.empty_slot(size)
        elif (card := cards[index]) is None:
            sprite = sprites.backs(1, size[0], felt, size)
        else:
            dim = card not in playing if playing else bool(row.out)
            sprite = sprites.face(card, felt, dim=dim, hole=card in row.down + row.seventh, size=size)
        cell.paste(sprite, (left + index * pitch, top))
    return start

"""The table's picture: a row for each player, at twice the size that a phone shows it."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.engine.cards import Card, Cards
from bot.render import lettering, palette, sprites
from bot.render.palette import paint
from bot.render.scene import Row, Scene, Win, alt_text, scene, stand_in_name
from bot.render.sprites import CARD_HEIGHT, CARD_WIDTH

__all__ = ["Scene", "alt_text", "draw", "scene"]

# A full table is about square, because Discord shrinks or crops anything much taller.
WIDTH = 640
_HEADER, _FOOTER = 62, 30
_MARGIN, _ROW_GAP = 6, 4
_ROW_HEIGHT = CARD_HEIGHT + 8
_NAME_LEFT, _NAME_WIDTH = 16, 176
_PITCH = CARD_WIDTH + 4
_BOARD_GAP = 8
_DOWN_LEFT = 198
_BOARD_LEFT = _DOWN_LEFT + 2 * _PITCH + _BOARD_GAP
_SEVENTH_LEFT = _BOARD_LEFT + 4 * _PITCH + _BOARD_GAP
_BAR_HEIGHT, _BAR_PITCH = 6, 8
_ZLIB_LEVEL = 5  # 6 takes half as long again to save a twentieth of a full table


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Safe to call from several threads."""
    heights = [_ROW_HEIGHT + _BAR_PITCH * sum(bool(win.cards) for win in row.wins) for row in scene.rows]
    bottom = _HEADER + sum(heights) + _ROW_GAP * (len(heights) - 1)
    image = Image.new("L", (WIDTH, bottom + (_FOOTER if scene.community else _MARGIN)), palette.RAIL)
    image.paste(_header(scene.title, scene.reminder))
    top = _HEADER
    for index, (row, height) in enumerate(zip(scene.rows, heights, strict=True)):
        felt = palette.FELT_WON if row.wins else palette.FELT_OUT if row.out else palette.FELT
        image.paste(_panel(felt, height), (_MARGIN, top))
        _write_name(image, row, index, felt, top + height // 2)
        _lay_cards(image, row, scene.community, felt, top + 4)
        top += height + _ROW_GAP
    if scene.community:
        note = _caption("Community card, shared by all ▲", 19, palette.TEXT_SOFT, palette.RAIL)
        image.paste(note, (_SEVENTH_LEFT + CARD_WIDTH // 2 + 8 - note.width, bottom + 1))
    image.putpalette(palette.PALETTE)
    png = BytesIO()
    image.save(png, "PNG", compress_level=_ZLIB_LEVEL)
    return png.getvalue()


def _write_name(image: Image.Image, row: Row, index: int, felt: int, middle: int) -> None:
    notes = [_verdict(win) for win in row.wins]
    if row.out and not notes:
        notes = [_caption(row.out, 18, palette.TEXT_OUT, felt)]
    colour = palette.TEXT_OUT if felt == palette.FELT_OUT else palette.TEXT
    lines = [_name(row.name, index, colour, felt), *notes]
    top = middle - sum(line.height for line in lines) // 2
    for line in lines:
        image.paste(line, (_NAME_LEFT, top))
        top += line.height


def _lay_cards(image: Image.Image, row: Row, community: Cards, felt: int, top: int) -> None:
    showdown_wins = [win for win in row.wins if win.cards]

    def lay(card: Card, left: int, hole: bool) -> None:
        plays = [card in win.cards for win in showdown_wins]
        dim = not any(plays) if plays else felt == palette.FELT_OUT
        image.paste(sprites.face(card, felt, dim=dim, hole=hole), (left, top))
        for number, win in enumerate(showdown_wins):
            if plays[number]:
                image.paste(_bar(_colour_of(win)), (left, top + CARD_HEIGHT + 3 + number * _BAR_PITCH))

    # Four down cards can overlap while they are backs, but face up they push the board along.
    pushed = 0 if None in row.down else max(len(row.down) - 2, 0)
    board_lefts = range(_BOARD_LEFT + pushed * _PITCH, _SEVENTH_LEFT - _BOARD_GAP, _PITCH)
    if felt == palette.FELT:
        for left in (*board_lefts[len(row.board) :], _SEVENTH_LEFT):
            image.paste(sprites.empty_slot(), (left, top))
    for cards, start, slots in ((row.down, _DOWN_LEFT, 2), (row.seventh, _SEVENTH_LEFT, 1)):
        if None in cards:
            image.paste(sprites.backs(len(cards), CARD_WIDTH + (slots - 1) * _PITCH, felt), (start, top))
        for number, down in enumerate(cards):
            if down is not None:
                lay(down, start + number * _PITCH, hole=True)
    for card, left in zip(row.board, board_lefts, strict=False):
        lay(card, left, hole=False)
    if community and row.down:
        lay(community[0], _SEVENTH_LEFT, hole=False)


def _colour_of(win: Win) -> int:
    return palette.BADUGI if win.badugi else palette.LOW


@lru_cache(maxsize=256)
def _verdict(win: Win) -> Image.Image:
    """The winning hand in the colour of the bars under its cards, as fully as there is room to say it."""
    mark = "Side:" if win.side_pot else "★"
    short = win.hand.replace("three-card", "3-card").replace("two-card", "2-card").split(",")[0]
    text = f"{mark} {short or 'Wins'}"
    if not lettering.fits(text, _NAME_WIDTH, 16):
        text = f"{mark} {'badugi' if win.badugi else 'low hand'}"
    line = lettering.fitted(text, _NAME_WIDTH, 19, 16)
    # Set close, so that a name and both halves fit in one row.
    return _inked(line.crop((0, 3, line.width, line.height - 1)), _colour_of(win), palette.FELT_WON)


@lru_cache(maxsize=4096)  # 200 full tables, each name both lit and dimmed; at most 7 KB each
def _name(name: str, index: int, colour: int, felt: int) -> Image.Image:
    text = lettering.legible(name) or stand_in_name(index)
    return _inked(lettering.fitted(text, _NAME_WIDTH, 25, 20), colour, felt)


@lru_cache(maxsize=8)
def _header(title: str, reminder: tuple[str, str]) -> Image.Image:
    image = Image.new("L", (WIDTH, _HEADER), palette.RAIL)
    for text, top, colour in zip(reminder, (5, 30), (palette.LOW, palette.TEXT_SOFT), strict=True):
        line = lettering.line(text, 19)
        paint(image, line, (WIDTH - _NAME_LEFT + 4 - line.width, top), colour, palette.RAIL)
    name = lettering.fitted(title, 262, 32, 26)
    paint(image, name, (_NAME_LEFT, (_HEADER - name.height) // 2), palette.TEXT, palette.RAIL)
    return image


@lru_cache(maxsize=8)
def _caption(text: str, size: int, colour: int, on: int) -> Image.Image:
    return _inked(lettering.line(text, size), colour, on)


@lru_cache(maxsize=8)
def _panel(felt: int, height: int) -> Image.Image:
    return _inked(sprites.rounded(WIDTH - 2 * _MARGIN, height, 10), felt, palette.RAIL)


@lru_cache(maxsize=2)
def _bar(colour: int) -> Image.Image:
    return _inked(sprites.rounded(CARD_WIDTH, _BAR_HEIGHT, 3), colour, palette.FELT_WON)


def _inked(shape: Image.Image, colour: int, on: int) -> Image.Image:
    image = Image.new("L", shape.size, on)
    paint(image, shape, (0, 0), colour, on)
    return image

"""Rows of cards with a few words beside each: a comparison of hands, or the example for a rule."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from PIL import Image

from bot.render import cards, lettering, palette
from bot.render.posters import drawing
from bot.study.typed_cards import TypedCard

Look = Literal["plain", "spare", "hole", "back"]
"""A spare card does not play. A hole card is face down, as its owner sees it, and a back as others do."""

_MARGIN, _PAD, _HEADING, _ROW, _KEY = 8, 14, 54, 116, 48
_CARD_HEIGHT, _WIDEST_CARD, _GAP, _RING = 88, 68, 7, 6
_CARDS_ROOM = 440
_ROW_FILL, _BEST_FILL = "#17493a", "#33290c"
_RINGED = "#ff7a00"


class Face(Struct, frozen=True):
    card: TypedCard | None
    """None for a back."""
    look: Look = "plain"
    ringed: bool = False


BACK = Face(None, "back")


class Row(Struct, frozen=True):
    label: str
    caption: str
    faces: tuple[Face, ...]
    best: bool = False
    """Picked out in gold."""


class Group(Struct, frozen=True):
    title: str
    note: str
    rows: tuple[Row, ...]


class CardRows(Struct, frozen=True):
    groups: tuple[Group, ...]
    ringed_means: str = "decides"
    spare_means: str = "does not play"

    def png(self) -> bytes:
        rows = [row for group in self.groups for row in group.rows]
        key = self._key()
        height = _HEADING * len(self.groups) + _ROW * len(rows) + _KEY * bool(key)
        image, top = Image.new("RGB", (drawing.WIDTH, height), drawing.RAIL), 0
        columns = max(len(row.faces) for row in rows)
        for group in self.groups:
            _draw_heading(image, group, top)
            top += _HEADING
            for row in group.rows:
                _draw_row(image, row, columns, top)
                top += _ROW
        _draw_key(image, key, top + (_KEY - _MARGIN) // 2)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return " ".join(
            " ".join([f"{group.title}.", *(f"{row.label}, {self.told(row)}." for row in group.rows)])
            for group in self.groups
        )

    def told(self, row: Row, quote: str = "") -> str:
        """A row's caption and cards in words. `quote` goes round each run of cards."""

        def run(faces: list[Face]) -> str:
            names = " ".join(str(face.card) for face in faces if face.card)
            return names and f"{quote}{names}{quote}"

        backs, holes, spare, up = (
            [face for face in row.faces if face.look == look] for look in ("back", "hole", "spare", "plain")
        )
        down = run(holes) or (backs and str(len(backs)))
        held = f"{down} down and {run(up)} up" if down else run(up)
        marks = [(self.ringed_means, [face for face in row.faces if face.ringed]), (self.spare_means, spare)]
        notes = "; ".join(f"{meaning}: {run(faces) or 'face down'}" for meaning, faces in marks if faces)
        return f"{row.caption}: {held}" + (f" ({notes})" if notes else "")

    def _key(self) -> list[tuple[Face, str]]:
        faces = [face for group in self.groups for row in group.rows for face in row.faces]
        meanings = [
            (Face(None, ringed=True), self.ringed_means, any(face.ringed for face in faces)),
            (Face(None, "spare"), self.spare_means, any(face.look == "spare" for face in faces)),
            (Face(None, "hole"), "face down", any(face.look == "hole" for face in faces)),
        ]
        return [(sample, meaning) for sample, meaning, used in meanings if used]


def _draw_heading(image: Image.Image, group: Group, top: int) -> None:
    left, middle = _MARGIN + _PAD, top + _HEADING // 2 + 1
    title = lettering.fitted(group.title, drawing.WIDTH - 2 * left, 30, 24)
    drawing.write(image, title, left, middle, drawing.WHITE, 0)
    note = lettering.fitted(group.note, drawing.WIDTH - 2 * left - title.width - _PAD, 26, 20)
    drawing.write(image, note, drawing.WIDTH - left, middle, drawing.SOFT, 1)


def _draw_row(image: Image.Image, row: Row, columns: int, top: int) -> None:
    """Every row of a picture has the same columns, so that cards can be compared from one to the next."""
    right, bottom = drawing.WIDTH - _MARGIN, top + _ROW - _MARGIN
    drawing.block(image, (_MARGIN, top, right, bottom), 14, drawing.GOLD if row.best else _ROW_FILL)
    if row.best:
        drawing.block(image, (_MARGIN + 3, top + 3, right - 3, bottom - 3), 11, _BEST_FILL)
    step, middle = min(_CARDS_ROOM // columns, _WIDEST_CARD + _GAP), (top + bottom) // 2
    cards_left = right - _PAD + _GAP - columns * step
    for place, face in enumerate(row.faces):
        _put_card(image, face, cards_left + place * step, middle, (step - _GAP, _CARD_HEIGHT))

    left = _MARGIN + _PAD
    room = cards_left - left - _RING - 2
    caption = _wrapped(row.caption, room)
    y = middle - 15 * len(caption)
    label = lettering.fitted(row.label, room, 30, 22)
    drawing.write(image, label, left, y - 2, drawing.GOLD if row.best else drawing.WHITE, 0)
    for number, line in enumerate(caption, start=1):
        words = lettering.fitted(line, room, 26, 20)
        drawing.write(image, words, left, y + 30 * number + 2, drawing.WHITE if row.best else drawing.SOFT, 0)


def _wrapped(text: str, room: int) -> list[str]:
    """One line, or else two that are as even as they can be."""
    breaks = [(text[:at], text[at + 1 :]) for at, character in enumerate(text) if character == " "]
    if not breaks or lettering.fits(text, room, 26):
        return [text]
    return list(min(breaks, key=lambda lines: max(map(len, lines))))


def _draw_key(image: Image.Image, key: list[tuple[Face, str]], middle: int) -> None:
    x = _MARGIN + _PAD + _RING
    for sample, meaning in key:
        _put_card(image, sample, x, middle, (20, 26))
        words = lettering.line(meaning, 26)
        drawing.write(image, words, x + 32, middle, drawing.SOFT, 0)
        x += 32 + words.width + 30


def _put_card(image: Image.Image, face: Face, left: int, middle: int, size: tuple[int, int]) -> None:
    (width, height), top = size, middle - size[1] // 2
    if face.ringed:
        around = (left - _RING, top - _RING, left + width + _RING, top + height + _RING)
        drawing.block(image, around, width // 8 + _RING, _RINGED)
    card = _card(face, size)
    image.paste(card, (left, top), card)


@lru_cache(maxsize=128)
def _card(face: Face, size: cards.Size) -> Image.Image:
    if face.look == "back":
        return cards.cut_out(cards.back(size), size)
    stock = cards.Stock(palette.FACE_RINGED) if face.ringed else cards.PLAIN
    if face.look == "spare":
        stock = cards.DIM
    elif face.look == "hole":
        stock = stock._replace(edge=palette.HIDDEN_TRIM, edge_height=max(size[1] // 7, 8))
    rank, suit = (str(TypedCard(face.card.rank)), face.card.suit) if face.card else ("", None)
    return cards.cut_out(cards.face(rank, suit, size, stock), size)

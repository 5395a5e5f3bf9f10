"""One hand, large: the reader's own, or a winner's.

It is three bands, since the words above and below the cards recur at every table and need compressing only once.
"""

from collections.abc import Sequence

from msgspec import Struct
from PIL import Image

from bot.engine.cards import Card, Cards
from bot.render import captions, palette, shapes, sprites
from bot.render.bands import MARGIN, WIDTH, Band
from bot.render.captions import Caption
from bot.render.palette import paint
from bot.render.rows import Row, Win
from bot.render.sprites import put, words

_LEFT, _RIGHT = MARGIN + 14, WIDTH - MARGIN - 14
_RADIUS, _CAPTIONS_HEIGHT = 18, 43
_GAP, _TRAY_PAD = 5, 6


class Style(Struct, frozen=True):
    felt: int
    rim: int


OWN = Style(palette.FELT_OWN, palette.LOW)
WON = Style(palette.FELT_GOLD, palette.LOW)
LOST = Style(palette.FELT, palette.TEXT_OUT)
PLAIN = Style(palette.FELT_OWN, palette.FELT_OWN)
MUCK = Style(palette.FELT_OUT, palette.FACE_DIM)


class Group(Struct, frozen=True):
    """Cards that lie together. Hidden ones lie in a tray of the colour of their backs."""

    count: int
    caption: str = ""
    hidden: bool = False
    choosing: bool = False
    """Two of them are to be discarded now, so the tray is red."""

    @property
    def tray(self) -> int:
        return palette.LOSS if self.choosing else palette.HIDDEN


class Title(Band, frozen=True):
    style: Style
    name: str
    notes: tuple[Caption, ...]

    def paint(self, image: Image.Image) -> None:
        felt, middle = _frame(image, self.style, top=True), self.height // 2 + 4
        room = 230 if all(len(text) < 28 for text, _ in self.notes) else 130
        left = (
            put(image, words(self.name, 30, palette.TEXT, felt, room), _LEFT, middle) if self.name else _LEFT
        )
        size, pitch = (29, 0) if len(self.notes) == 1 else (24, 27)
        for index, (text, colour) in enumerate(self.notes):
            line = words(text, size, colour, felt, _RIGHT - left - 14)
            line = line.crop((0, 2, line.width, line.height - 1))
            put(image, line, _RIGHT - line.width, middle + pitch * (2 * index - 1) // 2)


class Winner(Band, frozen=True):
    name: str
    letter: str
    seat: int
    verb: str
    chips: int

    def paint(self, image: Image.Image) -> None:
        felt, middle = _frame(image, WON, top=True), self.height // 2 + 3
        size = self.height * 2 // 3
        amount = words(captions.chips_in_short(self.chips), size, palette.LOW, felt)
        amount = amount.crop((0, 4, amount.width, amount.height - 4))
        right = _RIGHT - amount.width
        put(image, amount, right, middle)
        coin = shapes.chip(size * 5 // 6)
        right -= coin.width + 6
        paint(image, coin, (right, middle - coin.height // 2 - 1), palette.LOW, felt)
        badge = sprites.avatar(self.letter, size, palette.SEATS[self.seat % 8], felt)
        left = put(image, badge, _LEFT, middle) + 10
        verb = words(self.verb, size * 4 // 5, palette.LOW, felt)
        name = words(self.name, size * 4 // 5, palette.TEXT, felt, right - left - verb.width - 22)
        put(image, verb, put(image, name, left, middle) + 8, middle + (name.height < verb.height))


class Fan(Band, frozen=True):
    style: Style
    groups: tuple[Group, ...]
    cards: tuple[Card | None, ...]
    dimmed: Cards = ()

    def paint(self, image: Image.Image) -> None:
        felt = _frame(image, self.style)
        width, spans = _spans(self.groups, self.height)
        size, cards = (width, self.height - _TRAY_PAD), iter(self.cards)
        for group, (left, right) in zip(self.groups, spans, strict=True):
            on = group.tray if group.hidden else felt
            if group.hidden:
                image.paste(sprites.plate(right - left, 40, 16, on, felt), (left, 0))
                image.paste(on, (left, 20, right, self.height))
            for index in range(group.count):
                if (card := next(cards)) is None:
                    sprite = sprites.backs(1, width, on, size)
                else:
                    sprite = sprites.face(card, on, dim=card in self.dimmed, hole=False, size=size)
                image.paste(sprite, (left + _TRAY_PAD * group.hidden + index * (width + _GAP), _TRAY_PAD))


class Captions(Band, frozen=True):
    """What lies under a `Fan` of the height `above`: who sees which cards."""

    style: Style
    groups: tuple[Group, ...]
    above: int

    def paint(self, image: Image.Image) -> None:
        felt, bottom = _frame(image, self.style, bottom=True), self.height - 13
        for group, (left, right) in zip(self.groups, _spans(self.groups, self.above)[1], strict=True):
            on = group.tray if group.hidden else felt
            if group.hidden:
                image.paste(sprites.plate(right - left, 60, 14, on, felt), (left, bottom - 60))
            icon = shapes.eye().width + 6 if group.hidden and not group.choosing else 0
            colour = palette.TEXT if group.hidden else palette.TEXT_SOFT
            text = words(group.caption, 26 if group.choosing else 21, colour, on)
            text = text.crop((0, 3, text.width, text.height - 1))
            start = (left + right - icon - text.width + 6 * (not group.caption)) // 2
            if icon:
                paint(image, shapes.eye(), (start, bottom // 2 - 9), colour, on)
            if group.caption:
                put(image, text, start + icon, bottom // 2 + 1)


class Marks(Band, frozen=True):
    """What lies under a `Fan` of the height `above`: a bar under each card that plays, and the hands' names."""

    style: Style
    groups: tuple[Group, ...]
    above: int
    bars: tuple[tuple[int, tuple[int, ...]], ...]
    """A colour, and the places of the cards that it marks."""
    notes: tuple[Caption, ...]

    def paint(self, image: Image.Image) -> None:
        felt = _frame(image, self.style, bottom=True)
        width, spans = _spans(self.groups, self.above)
        lefts = [
            left + index * (width + _GAP)
            for group, (left, _) in zip(self.groups, spans, strict=True)
            for index in range(group.count)
        ]
        for line, (colour, places) in enumerate(self.bars):
            for place in places:
                image.paste(sprites.plate(width, 6, 3, colour, felt), (lefts[place], 4 + 8 * line))
        room = (_RIGHT - _LEFT) // max(len(self.notes), 1) - 12
        size = 30 if len(self.notes) == 1 and self.height >= 56 else 26
        texts = [words(text, size, colour, felt, room) for text, colour in self.notes]
        left = (WIDTH - sum(text.width + 28 for text in texts) + 28) // 2
        for text in texts:
            middle = (self.height + 8 * len(self.bars) - 4) // 2
            left = put(image, text.crop((0, 3, text.width, text.height - 1)), left, middle) + 28


def own_bands(
    row: Row, community: Cards, notes: tuple[Caption, ...], private: str, height: int
) -> list[Band]:
    """A hand in play, `height` tall. `private` is the caption of its hidden cards, or empty if they are face up."""
    title = Title(70 if len(notes) > 1 else 52, OWN, row.name, notes)
    return [title, *_dealt_bands(row, community, private, height - title.height - _CAPTIONS_HEIGHT, OWN)]


def discard_bands(row: Row, height: int) -> list[Band]:
    """A Super hand that must be cut to three now, `height` tall."""
    groups = (Group(len(row.down), "Discard two", hidden=True, choosing=True), Group(len(row.board), "Stays"))
    title = Title(52, OWN, row.name, ())
    cards = Fan(height - title.height - _CAPTIONS_HEIGHT, OWN, groups, (*row.down, *row.board))
    return [title, cards, Captions(_CAPTIONS_HEIGHT, OWN, groups, cards.height)]


def summary_bands(row: Row, community: Cards, private: bool) -> list[Band]:
    """All of a split game's hand, under what it makes for each half, with the cards that play first."""
    name = f"{row.name} · not shown" if private else row.name
    held = " · ".join(map(captions.hand_name, row.holds))
    cards, _ = marked_bands(row, community, row.holds, (), (), 88, LOST)
    return [Title(50, LOST, name, ((held, palette.TEXT),)), cards, Marks(21, LOST, (), 88, (), ())]


def muck_bands(row: Row) -> list[Band]:
    cards = tuple([card for card in (*row.down, *row.board, *row.seventh) if card is not None])
    groups = (Group(len(cards)),)
    return [
        Title(48, MUCK, row.name, ((row.out, palette.TEXT_OUT),)),
        Fan(84, MUCK, groups, cards, cards),
        Marks(21, MUCK, (), 84, (), ()),
    ]


def result_bands(
    row: Row, seat: int, community: Cards, card_height: int, *, you: bool = False, private: str = ""
) -> list[Band]:
    """A hand that is over, with the cards that play first."""
    name, letter = captions.drawn_name(row.name, seat)
    notes = captions.verdicts(row)
    if not row.wins:
        title = Title(50, LOST, name, ((row.out + " · not shown" * bool(private), palette.TEXT_SOFT),))
        return [title, *marked_bands(row, community, row.holds, (), notes, card_height, LOST)]
    verb = ("scoop" if len(row.wins) > 1 else "win") + ("" if you else "s")
    winner = Winner(68 if card_height > 110 else 56, name, letter, seat, verb, row.chips)
    if private:
        return [winner, *_dealt_bands(row, community, private, card_height, WON)]
    marked = [win for win in row.wins if win.cards]
    return [winner, *marked_bands(row, community, marked, marked, notes, card_height, WON)]


def marked_bands(
    row: Row,
    community: Cards,
    playing: Sequence[Win],
    marked: Sequence[Win],
    notes: tuple[Caption, ...],
    card_height: int,
    style: Style,
) -> list[Band]:
    first = tuple(dict.fromkeys(card for hand in playing for card in hand.cards))
    rest = tuple([card for card in (*row.down, *row.board, *row.seventh, *community) if card not in first])
    groups = tuple([Group(len(cards)) for cards in (first, rest) if cards])
    dimmed = tuple([card for card in rest if card is not None and first])
    bars = tuple(
        (captions.colour_of(win.badugi), tuple(sorted(map(first.index, win.cards)))) for win in marked
    )
    height = (50 if card_height > 110 else 44) + 8 * len(bars)
    return [
        Fan(card_height, style, groups, first + rest, dimmed),
        Marks(height, style, groups, card_height, bars, notes),
    ]


def _dealt_bands(row: Row, community: Cards, private: str, card_height: int, style: Style) -> list[Band]:
    hidden = bool(private)
    places = (
        Group(len(row.down), private, hidden),
        Group(len(row.board), "Face up" if hidden else ""),
        Group(len(row.seventh), "", hidden),
        Group(len(community), "Shared"),
    )
    groups = tuple([group for group in places if group.count])
    return [
        Fan(card_height, style, groups, (*row.down, *row.board, *row.seventh, *community)),
        Captions(_CAPTIONS_HEIGHT, style, groups, card_height),
    ]


def _frame(image: Image.Image, style: Style, *, top: bool = False, bottom: bool = False) -> int:
    """Paints this band's slice of a framed plate, and returns the colour inside it."""
    width, reach = WIDTH - 2 * MARGIN, 2 * _RADIUS
    image.paste(style.rim, (MARGIN, 3 * top, MARGIN + width, image.height - 3 * bottom))
    image.paste(style.felt, (MARGIN + 3, 3 * top, MARGIN + width - 3, image.height - 3 * bottom))
    ends = sprites.plate(width, reach, _RADIUS, style.felt, palette.CLOTH, style.rim)
    if top:
        image.paste(ends.crop((0, 0, width, _RADIUS)), (MARGIN, 3))
    if bottom:
        image.paste(ends.crop((0, _RADIUS, width, reach)), (MARGIN, image.height - 3 - _RADIUS))
    return style.felt


def _spans(groups: Sequence[Group], height: int) -> tuple[int, list[tuple[int, int]]]:
    """The width of a card, and the left and right of each group, centred and as large as fits."""
    count = sum(group.count for group in groups)
    between = 10
    padding = sum(2 * _TRAY_PAD * group.hidden - _GAP + between for group in groups) - between + _GAP * count
    width = min((_RIGHT - _LEFT + 4 - padding) // max(count, 1), (height - _TRAY_PAD) * 7 // 9)
    left, spans = (WIDTH - padding - width * count) // 2, []
    for group in groups:
        right = left + group.count * (width + _GAP) - _GAP + 2 * _TRAY_PAD * group.hidden
        spans.append((left, right))
        left = right + between
    return width, spans

"""The picture of a table that is not dealing: the game, its best hand, and who is seated."""

from collections.abc import Sequence

from msgspec import Struct
from PIL import Image

from bot.engine.cards import from_codes, label
from bot.engine.games import Game
from bot.render import captions, palette, seats, spotlight, sprites
from bot.render.bands import Band, png_of
from bot.render.rows import Row, display_name, holdings, reminder_of, within_limit
from bot.render.sprites import put, words
from bot.render.strips import FOOT_HEIGHT, HEADER_HEIGHT, Header

_BEST_HANDS = {True: from_codes("5h4c3d2hAs"), False: from_codes("7h5c4d3h2s")}
"""By whether aces are low. The last four cards are the best badugi too."""


class Sitter(Struct, frozen=True):
    name: str
    stack: int
    away: bool

    @property
    def note(self) -> str:
        return f"{captions.chips_in_short(self.stack)}{' · away' if self.away else ' chips'}"


class Chairs(Band, frozen=True):
    """Two places side by side. A number stands for that many open seats."""

    first_seat: int
    places: tuple[Sitter | int, ...]

    def paint(self, image: Image.Image) -> None:
        for column, place in enumerate(self.places):
            felt = palette.FELT if isinstance(place, Sitter) else palette.RAIL
            left, cell = seats.plate_at(
                column, len(self.places) if felt == palette.RAIL else 2, self.height, felt
            )
            if isinstance(place, Sitter):
                note = (place.note, palette.TEXT_SOFT if place.away else palette.LOW)
                seats.paint_name(cell, place.name, self.first_seat + column, [note], cell.width - 10, felt)
            else:
                text = words(_open_seats(place), 26, palette.LOW, felt)
                start = (cell.width - text.width - 54) // 2 if len(self.places) == 1 else 10
                start = put(cell, sprites.avatar("+", 44, palette.FELT_OWN, felt), start, cell.height // 2)
                put(cell, text, start + 10, cell.height // 2)
            image.paste(cell, (left, 3))


class Waiting(Struct, frozen=True):
    game: Game
    sitters: tuple[Sitter, ...]
    open_seats: int

    def png(self) -> bytes:
        game, best = self.game, _BEST_HANDS[self.game.aces_low]
        hands = holdings(game, (), best)
        names = ("Best low", "Best badugi") if game.is_split else ("The best possible hand",)
        notes = tuple((name, captions.colour_of(half == 1)) for half, name in enumerate(names))
        marked = hands if game.is_split else ()
        bands = [
            Header(HEADER_HEIGHT, game.name, reminder_of(game)),
            spotlight.Title(21, spotlight.PLAIN, "", ()),
            *spotlight.marked_bands(
                Row("", (), best, (), "", ()), (), hands, marked, notes, 116, spotlight.PLAIN
            ),
        ]
        places: list[Sitter | int] = [*self.sitters, *filter(None, [self.open_seats])]
        for first in range(0, len(places), 2):
            bands.append(Chairs(seats.ROW_HEIGHT, first, tuple(places[first : first + 2])))
        return png_of([*bands, Band(FOOT_HEIGHT)])

    def alt_text(self) -> str:
        game = self.game
        # By rank alone, so that a listener cannot take the example for cards in play.
        best = "-".join(label(card)[:-1] for card in _BEST_HANDS[game.aces_low])
        opening = f"{game.name}. {'. '.join(reminder_of(game))}. The best hand is {best}, in mixed suits."
        players = [(sitter.name, sitter.note, "") for sitter in self.sitters]
        return within_limit(opening, players, f"{_open_seats(self.open_seats)}." if self.open_seats else "")


def waiting_scene(game: Game, seats: Sequence[tuple[str, int, bool]], size: int) -> Waiting:
    """Each of `seats` is a name, a stack, and whether the player is away."""
    sitters = [
        Sitter(display_name(name, index), stack, away) for index, (name, stack, away) in enumerate(seats)
    ]
    return Waiting(game, tuple(sitters), max(size - len(seats), 0))


def _open_seats(count: int) -> str:
    return f"{count} open seat{'s' * (count > 1)}"

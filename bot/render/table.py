"""The table's picture: a row for each player who is still in, and at the end the winners, large."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from bot.engine.cards import Cards, labels, value
from bot.engine.events import Awarded
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import HandView
from bot.render import split_pot
from bot.render.bands import WIDTH, Band, height_of, png_of
from bot.render.rows import (
    BEATEN,
    FOLDED,
    MUCKED,
    Row,
    display_name,
    holdings,
    reminder_of,
    row_words,
    wins_of,
    within_limit,
)
from bot.render.seats import ROW_HEIGHT, TALL_ROW_HEIGHT, Seat, seat_bands
from bot.render.spotlight import result_bands
from bot.render.strips import FOOT_HEIGHT, HEADER_HEIGHT, STRIP_HEIGHT, Header, Strip

FOOT = Band(FOOT_HEIGHT)
_MOST_IN_A_COLUMN = 5
"""More would push the message's heading off a phone."""
_LARGE_HANDS = ((2, 132), (2, 112), (2, 92), (1, 132), (1, 112), (1, 92), (0, 112), (0, 92))
"""How many winners to draw large, and how tall their cards are, from the most generous layout down."""


class Scene(Struct, frozen=True, cache_hash=True):
    """Only what changes rarely, since each new scene costs an upload."""

    title: str
    reminder: tuple[str, str]
    rows: tuple[Row, ...]
    """Everyone who was dealt in, in seat order."""
    community: Cards
    aces_low: bool = True
    is_split: bool = False

    @property
    def is_over(self) -> bool:
        return any(row.wins for row in self.rows)

    @property
    def folded(self) -> Cards:
        """The up-cards of those who folded, lowest first."""
        cards = [card for row in self.rows if row.out == FOLDED for card in row.board]
        return tuple(sorted(cards, key=lambda card: (value(card, self.aces_low), card)))

    def png(self) -> bytes:
        return draw(self)

    def alt_text(self) -> str:
        return within_limit(opening_words(self), row_words(self.rows), folded_words(self))


_Player = tuple[Cards, int, bool, bool, bool, Cards]
Showing = tuple[str, bool, tuple[_Player, ...], Cards, tuple[Awarded, ...], tuple[str, ...]]


def scene(view: HandView, names: Sequence[str]) -> Scene:
    """The picture of a hand. `names` are in the order of `view.players`."""
    return scene_of(showing(view, names))


def showing(view: HandView, names: Sequence[str]) -> Showing:
    """All that a picture needs of a view. Betting leaves it equal, so it is the key to cached scenes."""
    players = [(p.board, p.first_down, p.has_seventh, p.folded, p.mucked, p.shown) for p in view.players]
    awards = tuple(view.awards) if view.phase is Phase.OVER else ()
    return (
        view.rules.game_key,
        view.phase is Phase.DISCARD,
        tuple(players),
        view.community,
        awards,
        tuple(names),
    )


@lru_cache(maxsize=512)
def scene_of(facts: Showing) -> Scene:
    game_key, discarding, players, community, awards, names = facts
    game, rows = GAMES[game_key], []
    for index, (player, given) in enumerate(zip(players, names, strict=True)):
        board, first_down, has_seventh, folded, mucked, shown = player
        name, wins = display_name(given, index), wins_of(game, awards, index)
        if folded:
            rows.append(Row(name, (), board, (), FOLDED, wins))
        elif discarding:
            # Discards leave the picture together: one upload, not one for each player.
            rows.append(Row(name, (None,) * game.down_cards, board, (), "", wins))
        elif shown and not mucked:
            down, seventh = shown[:first_down], shown[first_down + len(board) :]
            out = BEATEN if awards and not wins else ""
            rows.append(
                Row(name, down, board, seventh, out, wins, holdings(game, down, board + seventh + community))
            )
        else:
            out = MUCKED if mucked else ""
            rows.append(Row(name, (None,) * first_down, board, (None,) * has_seventh, out, wins))
    return Scene(game.name, reminder_of(game), tuple(rows), community, game.aces_low, game.is_split)


def opening_words(scene: Scene) -> str:
    community = f" Community card {labels(scene.community)}." if scene.community else ""
    return f"{scene.title}. {'. '.join(scene.reminder)}.{community}"


def folded_words(scene: Scene) -> str:
    return f"Folded: {labels(cards)}." if (cards := scene.folded) else ""


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Safe to call from several threads."""
    seats = seats_of(scene)
    if scene.is_over:
        # Discord shrinks or crops a picture that is much taller than it is wide.
        return png_of(
            split_bands(scene, seats) if shows_shares(scene) else showdown_bands(scene, seats, WIDTH)
        )
    strip = strip_of(scene)
    room = WIDTH - HEADER_HEIGHT - height_of(strip) - FOOT_HEIGHT
    if len(seats) > _MOST_IN_A_COLUMN:
        room = 4 * ROW_HEIGHT
    rows = seat_bands(seats, scene.community, room, TALL_ROW_HEIGHT if len(seats) < 4 else ROW_HEIGHT)
    return png_of([header_of(scene), *rows, *strip, FOOT])


def header_of(scene: Scene) -> Band:
    return Header(HEADER_HEIGHT, scene.title, scene.reminder)


def strip_of(scene: Scene) -> list[Band]:
    folded = scene.folded
    return [Strip(STRIP_HEIGHT, folded, scene.community)] if folded or scene.community else []


def seats_of(scene: Scene) -> list[Seat]:
    return [Seat(number, row) for number, row in enumerate(scene.rows) if row.out != FOLDED]


def shows_shares(scene: Scene) -> bool:
    """Whether a finished hand is drawn by `split_bands`."""
    hands = sum([bool(win.cards) for row in scene.rows for win in row.wins])
    return scene.is_split and 0 < hands <= split_pot.MOST_SHARES


def split_bands(
    scene: Scene, seats: Sequence[Seat], reader: int | None = None, own: Sequence[Band] = ()
) -> list[Band]:
    """The winning hands, then the losers. `own` is the hand of the seat `reader`, drawn last if there is room."""
    header, strip = header_of(scene), strip_of(scene)
    for mine, height in product((own, ()), split_pot.SHARE_HEIGHTS):
        losers = [seat for seat in seats if not seat.row.wins and not (mine and seat.number == reader)]
        top, bottom = [header, *split_pot.share_bands(seats, height)], [*strip, *mine, FOOT]
        left = WIDTH - height_of(top + bottom)
        if left >= split_pot.room_for_losers(len(losers)):
            break
    return top + split_pot.loser_bands(losers, scene.community, left) + bottom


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

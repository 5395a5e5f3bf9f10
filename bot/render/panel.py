"""One player's picture: the table's, with their own hand large at the bottom."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import UNKNOWN
from bot.engine.events import Reshuffled
from bot.engine.phases import Phase
from bot.engine.ranking import best_hands, describe
from bot.engine.view import OwnView
from bot.render import captions, palette, spotlight, table
from bot.render.bands import WIDTH, Band, height_of, png_of
from bot.render.cache import SizedCache
from bot.render.captions import Caption
from bot.render.outs import Outs, outs_of
from bot.render.rows import (
    FOLDED,
    Row,
    card_words,
    display_name,
    holdings,
    result_words,
    row_words,
    within_limit,
)
from bot.render.seats import ROW_HEIGHT, TALL_ROW_HEIGHT, Seat, seat_bands
from bot.render.strips import STRIP_HEIGHT
from bot.render.table import Scene, folded_words, opening_words, scene_of, showing
from bot.study.aids import best_possible, draws

_YOU = "You"
_PREFERRED_HEIGHT = WIDTH * 9 // 10
_SMALLEST_HAND, _LARGEST_HAND = 200, 242
_PANEL_BYTES = 3000
_SHORT_BIG_BETS = 4
"""What it costs to call one bet on every street."""


class Panel(Struct, frozen=True, cache_hash=True):
    table: Scene
    """With no rows while a player who has folded waits for the others."""
    seat: int
    hand: Row
    hidden: bool
    """Nobody else can see the hand's down cards."""
    notes: tuple[Caption, ...] = ()
    outs: Outs | None = None
    best_lows: tuple[tuple[int, str], ...] = ()
    """By seat, the best that an opponent can hold."""
    short_stacks: tuple[tuple[int, int], ...] = ()
    """By seat, the chips of each opponent who is short or all in. Others' would cost an upload for every bet."""
    discarding: bool = False

    def __repr__(self) -> str:
        return f"Panel(seat={self.seat})"

    def png(self) -> bytes:
        if not self.table.rows:
            return png_of([table.header_of(self.table), *self._folded_bands(), table.FOOT])
        return png_of(self._showdown_bands() if self.table.is_over else self._playing_bands())

    def alt_text(self) -> str:
        hand = self.hand
        notes = "".join([f". {text}" for text, _ in self.notes]) + ". Discard two" * self.discarding
        others = self._opponents()
        players = [(hand.name, card_words(hand), result_words(hand) + notes)]
        for seat, (name, cards, result) in zip(others, row_words([each.row for each in others]), strict=True):
            chips = f". {seat.chips[0]}" if seat.chips else ""
            players.append((name, cards, chips + (f". {seat.note}" if seat.note else result)))
        unseen = self.outs.in_words() if self.outs else ""
        return within_limit(opening_words(self.table), players, folded_words(self.table), unseen)

    def _opponents(self) -> list[Seat]:
        best = dict(self.best_lows)
        chips = {index: captions.stack_warning(stack) for index, stack in self.short_stacks}
        seats = [seat for seat in table.seats_of(self.table) if seat.number != self.seat]
        return [replace(seat, note=best.get(seat.number, ""), chips=chips.get(seat.number)) for seat in seats]

    def _named(self) -> Row:
        return replace(self.hand, name=captions.drawn_name(self.hand.name, self.seat)[0])

    def _folded_bands(self) -> list[Band]:
        return spotlight.muck_bands(self._named())

    def _private(self) -> str:
        return ("Only you see" if self.hand.name == _YOU else "Face down") if self.hidden else ""

    def _playing_bands(self) -> list[Band]:
        """As tall on one street as on the next, so that the buttons below stay where they are."""
        scene = self.table
        # The community card lies in the player's own hand, which spares a line when the table is fullest.
        strip = table.strip_of(replace(scene, community=()))
        outs = [self.outs] if self.outs else []
        room = min(TALL_ROW_HEIGHT * (len(scene.rows) - 1), 3 * ROW_HEIGHT + (0 if outs else STRIP_HEIGHT))
        tallest = TALL_ROW_HEIGHT if outs else room
        rows = seat_bands(self._opponents(), scene.community, room - height_of(strip), tallest)
        header, spare = table.header_of(scene), room - height_of(rows + strip)
        smallest = _SMALLEST_HAND + 18 * (len(self.notes) > 1)
        height = max(
            min(_PREFERRED_HEIGHT - room - height_of([header, *outs, table.FOOT]), _LARGEST_HAND), smallest
        )
        # The hand takes what the opponents leave, as far as its cards keep their shape.
        gained = min(spare, _LARGEST_HAND - height)
        above, height = [header, *rows, Band(spare - gained), *strip, *outs], height + gained
        if self.discarding:
            own = spotlight.discard_bands(self._named(), height)
        else:
            own = spotlight.own_bands(self._named(), scene.community, self.notes, self._private(), height)
        return [*above, *own, table.FOOT]

    def _showdown_bands(self) -> list[Band]:
        scene, hand = self.table, self.hand
        if table.shows_shares(scene):
            return self._split_bands()
        if hand.out == FOLDED:
            own = [self._folded_bands()]
        else:
            you, private = hand.name == _YOU, self._private()
            own = [
                spotlight.result_bands(hand, self.seat, scene.community, height, you=you, private=private)
                for height in (132, 104)
            ]
        return table.showdown_bands(scene, self._opponents(), _PREFERRED_HEIGHT, own)

    def _split_bands(self) -> list[Band]:
        scene, hand, seats = self.table, self._named(), self._opponents()
        if hand.out == FOLDED:
            return table.split_bands(scene, seats, self.seat, self._folded_bands())
        # One who wins both halves has both hands at the top already.
        own = spotlight.summary_bands(hand, scene.community, self.hidden) if len(hand.wins) < 2 else []
        return table.split_bands(scene, [Seat(self.seat, hand), *seats], self.seat, own)


PANELS: SizedCache[Panel] = SizedCache(6_000_000, lambda _: _PANEL_BYTES)


def panel_scene(
    own: OwnView, names: Sequence[str], *, aids: bool = True, outs: bool = False, label: str = _YOU
) -> Panel:
    """`names` are in the order of the hand's players, and `label` stands for this one.

    Without `aids` there are no folded cards, draws or outs.
    """
    facts = showing(own.public, names)
    reshuffled = bool(own.discards) and Reshuffled in map(type, own.public.events)
    short = _short_stacks(own)
    key = (facts, own.player, own.down, own.discards, reshuffled, aids, outs, label, short)
    return PANELS.get(
        key, lambda: _panel(own, scene_of(facts), aids, outs, display_name(label, own.player), short)
    )


def _short_stacks(own: OwnView) -> tuple[tuple[int, int], ...]:
    enough = _SHORT_BIG_BETS * own.public.rules.stakes.big_bet
    return tuple(
        [
            (index, player.stack)
            for index, player in enumerate(own.public.players)
            if player.stack < enough and not player.folded and index != own.player
        ]
    )


def _panel(
    own: OwnView, scene: Scene, aids: bool, outs: bool, label: str, short: tuple[tuple[int, int], ...]
) -> Panel:
    me, game, seat = own.me, own.public.rules.game, own.player
    down, seventh = own.down[: me.first_down], own.down[me.first_down :]
    hand = replace(scene.rows[seat], name=label, down=down, seventh=seventh, holds=())
    if me.folded and not scene.is_over:
        return Panel(replace(scene, rows=(), community=()), seat, hand, hidden=True)
    # A player's own folded cards lie in their hand, and not in the strip as well.
    rows = [
        replace(row, board=()) if row.out == FOLDED and (not aids or index == seat) else row
        for index, row in enumerate(scene.rows)
    ]
    scene, hidden = replace(scene, rows=tuple(rows)), not me.shown
    if scene.is_over:
        holds = () if me.folded else holdings(game, down, me.board + seventh + scene.community)
        return Panel(scene, seat, replace(hand, holds=holds), hidden)
    if UNKNOWN in own.cards:
        return Panel(scene, seat, hand, hidden)
    drawing = draws(own) if aids else {}
    discarding = len(down) > 2 and own.public.phase is Phase.DISCARD
    if len(down) > 2:
        notes: tuple[Caption, ...] = (
            () if discarding else (("You discard two after the betting", palette.LOW),)
        )
    else:
        notes = tuple(
            [captions.prospects(made, drawing.get(made.ranking)) for made in best_hands(game, own.cards)]
        )
    if not (aids and outs):
        return Panel(scene, seat, hand, hidden, notes, short_stacks=short, discarding=discarding)
    best = [(index, f"At best {describe(made).split(',')[0]}") for index, made in best_possible(own).items()]
    return Panel(scene, seat, hand, hidden, notes, outs_of(own, drawing), tuple(best), short, discarding)

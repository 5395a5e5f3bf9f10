"""What the table's picture shows, as a value, and the same in words."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.cards import Card, Cards, labels
from bot.engine.events import Awarded
from bot.engine.games import Game, Ranking
from bot.engine.phases import Phase
from bot.engine.ranking import describe
from bot.engine.view import HandView, PlayerView

MAX_NAME = 32
MAX_ALT_TEXT = 1024


class Win(Struct, frozen=True):
    hand: str = ""
    """In a player's words; empty for an uncalled win."""
    cards: Cards = ()
    badugi: bool = False
    side_pot: bool = False
    """The hand won a side pot, and nothing of the main pot."""


class Row(Struct, frozen=True):
    """One player. A card that is None lies face down."""

    name: str
    down: tuple[Card | None, ...]
    board: Cards
    seventh: tuple[Card | None, ...]
    out: str
    """Folded, Mucked or Beaten; empty for a player who is still in."""
    wins: tuple[Win, ...]


class Scene(Struct, frozen=True):
    """Only what changes rarely, since each new scene costs an upload."""

    title: str
    reminder: tuple[str, str]
    rows: tuple[Row, ...]
    community: Cards

    def png(self) -> bytes:
        from bot.render.table import draw

        return draw(self)

    def alt_text(self) -> str:
        return alt_text(self)


def scene(view: HandView, names: Sequence[str]) -> Scene:
    """The picture of a hand. `names` are in the order of `view.players`."""
    game = view.rules.game
    awards = view.awards if view.phase is Phase.OVER else []
    rows = [
        _row(view, player, _one_line(name) or stand_in_name(index), _wins(awards, index))
        for index, (player, name) in enumerate(zip(view.players, names, strict=True))
    ]
    return Scene(game.name, _reminder(game), tuple(rows), view.community)


def stand_in_name(index: int) -> str:
    return f"Player {index + 1}"


def alt_text(scene: Scene) -> str:
    """The picture in words. Names are cut short before any card is left out."""
    opening = f"{scene.title}. {'. '.join(scene.reminder)}."
    if scene.community:
        opening += f" Community card {labels(scene.community)}."
    hands = [f": {_in_words(row)}." for row in scene.rows]
    room = (MAX_ALT_TEXT - len(opening) - sum(map(len, hands))) // len(hands) - 1
    lines = [row.name[: max(room, 1)] + hand for row, hand in zip(scene.rows, hands, strict=True)]
    return " ".join([opening, *lines])[:MAX_ALT_TEXT]


def _reminder(game: Game) -> tuple[str, str]:
    verb = "hurt" if Ranking.DEUCE_TO_SEVEN in game.halves else "don't count"
    aces = "Aces low" if game.aces_low else "Aces high"
    return f"{aces} · half to badugi" if game.is_split else aces, f"Straights and flushes {verb}"


def _row(view: HandView, player: PlayerView, name: str, wins: tuple[Win, ...]) -> Row:
    if player.folded or player.mucked:
        return Row(name, (), player.board, (), "Folded" if player.folded else "Mucked", wins)
    if view.phase is Phase.DISCARD:
        # Discards leave the picture together: one upload, not one for each player.
        return Row(name, (None,) * view.rules.game.down_cards, player.board, (), "", wins)
    if player.shown:
        seventh = player.shown[player.first_down + len(player.board) :]
        out = "Beaten" if view.phase is Phase.OVER and not wins else ""
        return Row(name, player.shown[: player.first_down], player.board, seventh, out, wins)
    return Row(name, (None,) * player.first_down, player.board, (None,) * player.has_seventh, "", wins)


def _wins(awards: Sequence[Awarded], index: int) -> tuple[Win, ...]:
    """One for each hand that won anything, the five-card hand first."""
    wins: dict[bool, Win] = {}
    for award in awards:
        if award.player == index:
            if award.made is None:
                return (Win(),)
            badugi = award.made.ranking is Ranking.BADUGI
            wins.setdefault(badugi, Win(describe(award.made), award.made.cards, badugi, award.pot > 0))
    return tuple([wins[half] for half in sorted(wins)])


def _one_line(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split()))).strip()[:MAX_NAME]


def _in_words(row: Row) -> str:
    down = row.down + row.seventh
    shown = [card for card in down if card is not None]
    parts = [f"{labels(row.board)} up"] if row.board else []
    if down:
        parts.append(f"{labels(shown) or len(down)} down")
    if row.out:
        parts.append(row.out.lower())
    for win in row.wins:
        pot = " a side pot" if win.side_pot else ""
        parts.append(f"wins{pot} with {win.hand}" if win.hand else "wins")
    return ", ".join(parts)

"""What the pictures of a hand show of each player, as values and in words."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.cards import UNKNOWN, Card, Cards, labels
from bot.engine.events import Awarded
from bot.engine.games import Game
from bot.engine.ranking import Made, best_hands, describe

MAX_NAME = 32
MAX_ALT_TEXT = 1024
FOLDED, MUCKED, BEATEN = "Folded", "Mucked", "Beaten"


class Win(Struct, frozen=True):
    hand: str = ""
    """In a player's words; empty for an uncalled win."""
    cards: Cards = ()
    badugi: bool = False
    side_pot: bool = False
    """The hand won a side pot, and nothing of the main pot."""
    chips: int = 0
    share: str = ""
    """What the hand won, unless it was everything: "half", "main pot", "side pot, tied"."""


class Row(Struct, frozen=True, cache_hash=True, gc=False):
    """One player. A card that is None lies face down."""

    name: str
    down: tuple[Card | None, ...]
    board: Cards
    seventh: tuple[Card | None, ...]
    out: str
    """Folded, Mucked or Beaten; empty for a player who is still in."""
    wins: tuple[Win, ...]
    holds: tuple[Win, ...] = ()
    """What a face-up hand makes for each half of the pot, whether or not it wins."""

    @property
    def chips(self) -> int:
        return sum([win.chips for win in self.wins])


def holdings(game: Game, down: Cards, others: Cards) -> tuple[Win, ...]:
    """Nothing until a Super hand is cut to three, or if a card was not recorded."""
    if len(down) > 2 or UNKNOWN in down + others:
        return ()
    return tuple([_win(made) for made in best_hands(game, down + others)])


def reminder_of(game: Game) -> tuple[str, str]:
    """The game's goal, and its fine print."""
    if game.is_split:
        detail = (
            "Aces low · badugi: 4 suits, no pair" if game.aces_low else "Aces high · straights, flushes hurt"
        )
        return "Lowest hand and badugi split the pot", detail
    if game.aces_low:
        return "Lowest hand wins · aces low", "Straights and flushes don't count"
    return "Lowest hand wins · aces high", "Straights and flushes hurt"


def stand_in_name(index: int) -> str:
    return f"Player {index + 1}"


def display_name(name: str, index: int) -> str:
    """One printable line, never empty."""
    return "".join(filter(str.isprintable, " ".join(name.split()))).strip()[:MAX_NAME] or stand_in_name(index)


def row_words(rows: Sequence[Row]) -> list[tuple[str, str, str]]:
    """The name, the cards and the result of each player who has not folded."""
    return [(row.name, card_words(row), result_words(row)) for row in rows if row.out != FOLDED]


def card_words(row: Row) -> str:
    down = row.down + row.seventh
    parts = [f"{labels(row.board)} up"] if row.board else []
    if down:
        parts.append(f"{labels([card for card in down if card is not None]) or len(down)} down")
    return ", ".join(parts)


def result_words(row: Row) -> str:
    parts = [row.out.lower()] if row.out else []
    for win in row.wins:
        share = f" ({win.share})" if win.share else ""
        parts.append(f"wins {win.chips:,}{share}" + (f" with {win.hand}" if win.hand else ""))
    if not row.wins:
        parts += [held.hand for held in row.holds]
    return "".join([f", {part}" for part in parts])


def within_limit(opening: str, players: Sequence[tuple[str, str, str]], *endings: str) -> str:
    """Joins the parts of an alt text. Names are cut short, and then results, before any card is left out."""
    for name_length, result_length in ((MAX_NAME, None), (12, None), (6, None), (6, 24), (3, 0)):
        lines = [f"{name[:name_length]}: {cards}{result[:result_length]}." for name, cards, result in players]
        if len(text := " ".join(filter(None, [opening, *lines, *endings]))) <= MAX_ALT_TEXT:
            break
    return text[:MAX_ALT_TEXT]


def _win(made: Made, side_pot: bool = False, chips: int = 0, share: str = "") -> Win:
    return Win(describe(made), made.cards, made.ranking.is_badugi, side_pot, chips, share)


def wins_of(game: Game, awards: Sequence[Awarded], index: int) -> tuple[Win, ...]:
    """One for each hand that won anything, the five-card hand first."""
    mine = [award for award in awards if award.player == index]
    if mine and mine[0].made is None:
        return (Win(chips=sum(award.amount for award in mine)),)
    wins = []
    for half in game.halves:
        contested = [award for award in awards if award.made and award.made.ranking is half]
        won = [award for award in contested if award.player == index]
        if won and (made := won[0].made):
            pots = {award.pot for award in won}
            share = []
            if pots != {award.pot for award in contested}:
                share.append(
                    "side pot" if 0 not in pots else "main pot" if pots == {0} else "main and side pot"
                )
            elif game.is_split and len(won) == len(mine):
                share.append("half")
            if any(award.pot in pots and award.player != index for award in contested):
                share.append("tied")
            wins.append(_win(made, 0 not in pots, sum(award.amount for award in won), ", ".join(share)))
    return tuple(wins)

"""The words that a tournament's pages share."""

from bot.engine.games import Rules
from bot.tables import stakes
from bot.tables.assignment import DealMethod
from bot.tables.state import Seat
from bot.tournaments.scheduling import series
from bot.tournaments.state import Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.text import countdown, counted, plain

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def heading(tournament: Tournament) -> str:
    return f"🏆 **{plain(series.title(tournament))}** · #{tournament.id}"


def entry_button(verb: str, tournament_id: int, price: int) -> Button:
    """The id carries the price that the label names, so that a press never takes more."""
    label = f"{verb} for {price:,}" if price else verb
    return button(label, "register", tournament_id, price, style=ButtonStyle.success)


def register_button(tournament: Tournament) -> Button:
    return entry_button("Register", tournament.id, tournament.plan.price)


def people(view: TournamentView) -> int:
    """Fewer than the entries, once someone has re-entered."""
    return len({entry.user_id for entry in view.entries.values()})


def field_size(players: int, entries: int) -> str:
    return counted(players, "player") + f", {entries:,} entries" * (entries > players)


def by_stack(view: TournamentView) -> list[Seat]:
    """Those still playing, largest stack first."""
    seats = (seat for table in view.tables for seat in table.seats if not seat.gone)
    return sorted(seats, key=lambda seat: -seat.stack)


def stack_line(rank: int, seat: Seat) -> str:
    return f"`{rank:>2}` {plain(seat.name)} · **{seat.stack:,}**"


def game_and_limits(rules: Rules) -> str:
    return f"{rules.game.name} {stakes.limits(rules.stakes)}"


def clock_lines(tournament: Tournament) -> list[str]:
    ends = "" if tournament.step_ends_at is None else f" {countdown(tournament.step_ends_at)}"
    number, rules = tournament.level()
    if tournament.step.stakes is None:
        waits = not ends and not tournament.paused
        lines = [
            "☕ **Break**" + ", once every table has finished" * waits,
            f"Next{ends}: {game_and_limits(rules)}",
        ]
    else:
        is_break_next = tournament.plan.structure.step(tournament.step_index + 1).stakes is None
        lines = [
            f"**Level {number}** · {game_and_limits(rules)}, ante {rules.stakes.ante:,}",
            f"Next{ends}: {'a break' if is_break_next else game_and_limits(tournament.level(1)[1])}",
        ]
    if tournament.level_minutes:
        lines.append(f"A director set the levels to {counted(tournament.level_minutes, 'minute')}.")
    if tournament.deal and tournament.deal.ordered:
        lines.append("**Ends by ICM** after this hand, at a director's word.")
    return (
        lines
        + ["⏸️ **Paused** by a director."] * tournament.paused
        + ["**Hand for hand.**"] * bool(tournament.owed)
    )


def deal_line(tournament: Tournament) -> list[str]:
    """For a finished tournament."""
    deal = tournament.deal
    if deal is None:
        return []
    if deal.ordered:
        return ["🤝 A director ended it by ICM."]
    return [
        f"🤝 The last players agreed a deal, {'by ICM' if deal.method is DealMethod.ICM else 'split evenly'}."
    ]

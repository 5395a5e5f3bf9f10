"""A tournament in words: its lobby, its standings and its results."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.games import GAMES, Rules
from bot.render.posters.podium import STEPS, Finisher, Podium
from bot.storage.results import Result
from bot.tables import stakes
from bot.tables.state import Seat
from bot.tournaments import ending
from bot.tournaments.scheduling.schedule import SIT_AND_GO_SECONDS
from bot.tournaments.state import Cause, Status, Tournament
from bot.tournaments.structures import pace
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.page import FELT, GOLD, GREY, Page, paragraphs
from bot.ui.pages.table.phrases import link
from bot.ui.pages.text import (
    address,
    countdown,
    counted,
    duration,
    listed,
    plain,
    roughly,
    timestamp,
)

NAMES_SHOWN, PRIZES_SHOWN, LEADERS_SHOWN, STANDINGS_PAGE = 8, 3, 3, 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_CAUSES = {
    Cause.TOO_FEW: "too few players registered",
    Cause.MISSED: "the bot was offline at the start",
    Cause.DIRECTOR: "its organiser called it off",
    Cause.FAULT: "one of its tables could not be resumed",
    Cause.UNREACHABLE: "I could not post in its channel",
}


def heading(tournament: Tournament) -> str:
    return f"🏆 **{plain(tournament.plan.name)}** · tournament #{tournament.id}"


def lobby_page(view: TournamentView, now: float) -> Page:
    tournament = view.tournament
    if tournament.cause:
        return Page(
            heading(tournament),
            f"**Cancelled**: {_CAUSES[tournament.cause]}. Every buy-in was refunded.",
            colour=GREY,
        )
    if tournament.over:
        winners = [
            plain(view.entries[n].name) for n, place in ending.places(view.entries).items() if place == 1
        ]
        row = [button("Results", "places", tournament.id, 1), *_csv(tournament)]
        return Page(heading(tournament), f"Finished. **{listed(winners)}** won.", colour=GREY, rows=[row])
    register = button("Register", "register", tournament.id, style=ButtonStyle.success)
    if tournament.status is Status.REGISTERING:
        blocks = [[*_start_lines(tournament), _price(view)], _prizes(view), _field(view)]
        row = [register, button("Unregister", "unregister", tournament.id)]
        return Page(heading(tournament), paragraphs(blocks), _small_print(view), FELT, [row])
    late, seats = tournament.late_seconds_left(now), _by_stack(view)
    left = f"### {len(seats):,} of {len(view.entries):,} left"
    blocks = [[left, *_clock_lines(tournament)], _leaders(view), _prizes(view)]
    if late > 0:
        again = " or re-enter" if tournament.plan.re_entries else ""
        blocks.append([f"Register{again} within {counted(int(late // 60) + 1, 'minute')}."])
    row = [register] * (late > 0) + [
        button("My table", "mytable", tournament.id, style=ButtonStyle.primary),
        button("Standings", "standings", tournament.id),
    ]
    average = f"Average stack {sum(seat.stack for seat in seats) // len(seats):,}"
    return Page(heading(tournament), paragraphs(blocks), average, FELT, [row])


def info_page(view: TournamentView, now: float) -> Page:
    page = lobby_page(view, now)
    where = f"The lobby is in <#{view.tournament.channel_id}>."
    if view.tournament.status is Status.REGISTERING:
        return replace(page, body=f"{page.body}\n\n{where}")
    footer = " · ".join(filter(None, [page.footer, _small_print(view)]))
    return replace(page, body=f"{page.body}\n\n{_price(view)}\n{where}", footer=footer)


def reminder_page(tournament: Tournament, lobby_message_id: int | None) -> Page:
    assert tournament.starts_at
    name, start = plain(tournament.plan.name), countdown(tournament.starts_at)
    return Page(f"**{name}** starts {start}. {_lobby_link(tournament, lobby_message_id)}")


def cancellation_page(tournament: Tournament, lobby_message_id: int | None) -> Page:
    lobby = _lobby_link(tournament, lobby_message_id)
    return Page(f"{heading(tournament)} was cancelled, and your buy-in refunded. {lobby}")


def scheduled_event_description(tournament: Tournament) -> str:
    return f"A poker tournament for play chips. Register in <#{tournament.channel_id}>."


def summary(view: TournamentView) -> str:
    tournament = view.tournament
    if tournament.status is Status.RUNNING:
        state = f"running, {counted(len(_by_stack(view)), 'player')} left"
    else:
        start = timestamp(tournament.starts_at) if tournament.starts_at else "when full"
        state = f"{start} · {len(view.entries):,} in"
    return f"**{plain(tournament.plan.name)}** (#{tournament.id}) · {state} · <#{tournament.channel_id}>"


def standings_page(view: TournamentView, user_id: int, page: int) -> Page:
    if view.tournament.status is Status.REGISTERING:
        lines = [(entry.user_id, plain(entry.name)) for entry in view.entries.values()]
    else:
        lines = [(s.user_id, _stack_line(rank, s)) for rank, s in enumerate(_by_stack(view), start=1)]
        listed_already = {user for user, _ in lines}
        for number, place in sorted(ending.places(view.entries).items(), key=lambda item: item[1]):
            if (entry := view.entries[number]).user_id not in listed_already:
                listed_already.add(entry.user_id)
                lines.append((entry.user_id, f"`{place:>2}` ~~{plain(entry.name)}~~ · out"))
    if view.tournament.status is Status.REGISTERING:
        title = f"{len(view.entries):,} registered"
    else:
        title = f"Standings · {len(_by_stack(view)):,} left"
    return _paged(view.tournament, title, lines, user_id, page, [])


def results_page(tournament: Tournament, results: Sequence[Result], user_id: int = 0, page: int = 1) -> Page:
    """`results` are in order of place."""
    lines = [
        (
            result.user_id,
            f"{_MEDALS.get(result.place, f'`{result.place:>2}`')} {plain(result.name)}"
            + (f" · **{result.prize:,}** chips" if result.prize else "")
            + f" · {result.points:,} pt{'s' * (result.points != 1)}",
        )
        for result in results
    ]
    title = f"Results · {counted(len(results), 'player')}"
    told = _paged(tournament, title, lines, user_id, page, _csv(tournament))
    top = tuple(
        Finisher(each.place, each.name, each.prize) for each in results[:STEPS] if each.place <= STEPS
    )
    return replace(told, picture=Podium(top)) if top and page == 1 else told


def _paged(
    tournament: Tournament,
    title: str,
    lines: list[tuple[int, str]],
    user_id: int,
    page: int,
    row: list[Button],
) -> Page:
    pages = max(-(-len(lines) // STANDINGS_PAGE), 1)
    page = max(min(page, pages), 1)
    shown = lines[(page - 1) * STANDINGS_PAGE : page * STANDINGS_PAGE]
    mine = [f"You: {line}" for user, line in lines if user == user_id and (user, line) not in shown]
    body = paragraphs([[line for _, line in shown], mine]) or "Nobody has registered yet."
    turning = [
        button("Back", "places", tournament.id, page - 1, disabled=page == 1),
        button("Next", "places", tournament.id, page + 1, disabled=page == pages),
    ]
    return Page(heading(tournament), body, colour=GOLD, rows=[turning * (pages > 1) + row], title=title)


def _lobby_link(tournament: Tournament, message_id: int | None) -> str:
    return f"[Lobby]({address(tournament.guild_id, tournament.channel_id, message_id)})"


def _csv(tournament: Tournament) -> list[Button]:
    return [button("Download CSV", "results", tournament.id)]


def _start_lines(tournament: Tournament) -> list[str]:
    plan = tournament.plan
    if tournament.starts_at is None:
        expiry = countdown(tournament.created_at + SIT_AND_GO_SECONDS)
        return [f"### Starts with {plan.max_players:,} players", f"Sit-and-go · expires {expiry}"]
    repeat = {1: " · daily", 7: " · weekly"}.get(plan.repeat_days, "")
    return [
        f"### Starts {countdown(tournament.starts_at)}",
        f"{timestamp(tournament.starts_at, 'F')}{repeat}",
    ]


def _price(view: TournamentView) -> str:
    plan = view.tournament.plan
    games = listed([GAMES[key].name for key in plan.games]) + ", a level each" * (len(plan.games) > 1)
    return f"{games} · {f'buy-in **{plan.buy_in:,}**' if plan.buy_in else '**free to enter**'}"


def _small_print(view: TournamentView) -> str:
    """For a footer, where Discord applies no formatting, and so nothing is escaped."""
    plan = view.tournament.plan
    field = max(len(view.entries), plan.min_players if view.tournament.scheduled else plan.max_players)
    seconds = pace.estimate_seconds(plan.structure, field, plan.starting_stack, plan.table_size)
    lines = [
        f"Structure: {plan.structure.name} · stack {plan.starting_stack:,} · {plan.table_size} a table",
        f"about {roughly(seconds)} with {field:,} players",
    ]
    if plan.late_minutes:
        again = f" · re-entries: {plan.re_entries}" if plan.re_entries else ""
        lines.append(f"late registration for {duration(plan.late_minutes * 60)}{again}")
    return " · ".join(lines)


def _field(view: TournamentView) -> list[str]:
    names = [plain(entry.name) for entry in view.entries.values()]
    short = view.tournament.plan.min_players - len(names)
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN:] = [f"{len(names) - NAMES_SHOWN:,} more"]
    needed = f" · {short:,} more needed" if short > 0 else ""
    return [f"**{len(view.entries):,} registered**{needed}", *[listed(names)] * bool(names)]


def _prizes(view: TournamentView) -> list[str]:
    pool, prizes = view.tournament.pool(len(view.entries)), view.tournament.prizes(len(view.entries))
    if not prizes:
        return [] if view.tournament.plan.buy_in else ["Played for season points."]
    told = [f"{_MEDALS[place]} {prize:,}" for place, prize in enumerate(prizes[:PRIZES_SHOWN], start=1)]
    pool_line = f"Prize pool **{pool:,}**"
    if len(prizes) > PRIZES_SHOWN:
        pool_line += f" · top {len(prizes):,} paid"
    if len(prizes) == 1:
        return [f"{pool_line}, all to the winner"]
    return [pool_line, " · ".join(told)]


def _clock_lines(tournament: Tournament) -> list[str]:
    def level(rules: Rules) -> str:
        return f"{rules.game.name} {stakes.limits(rules.stakes)}"

    ends = "" if tournament.step_ends_at is None else f" {countdown(tournament.step_ends_at)}"
    if tournament.step.stakes is None:
        lines = [
            "☕ **Break**" + ("" if ends else ", once every table has finished"),
            f"Next{ends}: {level(tournament.level()[1])}",
        ]
    else:
        number, now = tournament.level()
        following = (
            "a break"
            if tournament.plan.structure.step(tournament.step_index + 1).stakes is None
            else level(tournament.level(1)[1])
        )
        lines = [
            f"**Level {number}** · {level(now)}, ante {now.stakes.ante:,}",
            f"Next{ends}: {following}",
        ]
    return (
        lines
        + ["⏸️ **Paused** by a director."] * tournament.paused
        + ["**Hand for hand.**"] * bool(tournament.owed)
    )


def _by_stack(view: TournamentView) -> list[Seat]:
    return sorted((seat for table in view.tables for seat in table.seats), key=lambda seat: -seat.stack)


def _stack_line(rank: int, seat: Seat) -> str:
    return f"`{rank:>2}` {plain(seat.name)} · **{seat.stack:,}**"


def _leaders(view: TournamentView) -> list[str]:
    seats = _by_stack(view)
    threads = [f"[{t.assignment.title}]({link(t)})" for t in view.tables if t.assignment and t.channel_id > 0]
    return [
        *(_stack_line(rank, seat) for rank, seat in enumerate(seats[:LEADERS_SHOWN], start=1)),
        *filter(None, [" · ".join(threads) if len(view.tables) <= 5 else counted(len(view.tables), "table")]),
    ]

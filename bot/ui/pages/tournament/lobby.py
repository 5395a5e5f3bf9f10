"""A tournament's lobby, and the messages that point to it."""

from bot.engine.games import GAMES
from bot.tables.assignment import Hold
from bot.tournaments import ending, limits, payouts
from bot.tournaments.scheduling import series
from bot.tournaments.scheduling.schedule import SIT_AND_GO_SECONDS
from bot.tournaments.state import Cause, Status, Tournament
from bot.tournaments.structures import pace
from bot.tournaments.terms import MAX_PLAYERS
from bot.tournaments.threads import FEW_TABLES
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, laid_out
from bot.ui.pages.page import FELT, GREY, Page, paragraphs
from bot.ui.pages.table.phrases import link
from bot.ui.pages.text import (
    address,
    countdown,
    counted,
    duration,
    listed,
    plain,
    roughly,
    shortened,
    timestamp,
)
from bot.ui.pages.tournament.every_night import every_night_button
from bot.ui.pages.tournament.phrases import (
    MEDALS,
    by_stack,
    clock_lines,
    deal_line,
    field_size,
    heading,
    people,
    register_button,
    stack_line,
)
from bot.ui.pages.tournament.poster import poster, sure_prizes
from bot.ui.pages.tournament.results import download_button

NAMES_SHOWN, PRIZES_SHOWN, LEADERS_SHOWN = 3, 3, 3
NAME_LENGTH, TEASER_LENGTH = 14, 80
_CAUSES = {
    Cause.TOO_FEW: "too few players registered",
    Cause.MISSED: "the bot was offline at the start",
    Cause.DIRECTOR: "its organiser called it off",
    Cause.FAULT: "one of its tables could not be resumed",
    Cause.UNREACHABLE: "I could not post in its channel",
}


def lobby_page(view: TournamentView, now: float, regulars: int = 0) -> Page:
    """`regulars` is how many more Every night is due to enter."""
    tournament = view.tournament
    if tournament.cause:
        told = f"**Cancelled**: {_CAUSES[tournament.cause]}."
        return Page(
            heading(tournament), told + " Every buy-in was refunded." * _is_paid(tournament), colour=GREY
        )
    if tournament.over:
        return _finished(view)
    return _registering(view, regulars) if tournament.status is Status.REGISTERING else _running(view, now)


def _registering(view: TournamentView, regulars: int) -> Page:
    tournament = view.tournament
    blocks = [[*_start_lines(tournament), *_description(tournament, TEASER_LENGTH)], _field(view, regulars)]
    drawn = poster(tournament, len(view.entries), regulars)
    return Page(
        _heading(tournament),
        paragraphs(blocks),
        rows=_entry_rows(tournament, [button("Details", "tdetails", tournament.id)]),
        picture=drawn,
        picture_in_words=drawn.alt_text(),
    )


def _entry_rows(tournament: Tournament, reading: list[Button]) -> Rows:
    nights = [every_night_button(tournament), button("Calendar", "tcalendar", tournament.id)]
    above = nights if series.repeats(tournament) else []
    if tournament.plan.practice:
        above.append(button("Start now", "tstart", tournament.id, style=ButtonStyle.primary))
    costly = [register_button(tournament), button("Unregister", "unregister", tournament.id)]
    return laid_out(costly, [*reading, button("Manage", "tmanage", tournament.id)], [above])


def _heading(tournament: Tournament) -> str:
    """With who may enter, since a mention inside an embed can show as a raw id."""
    plan = tournament.plan
    if not (plan.entry_role_id or plan.entry_top):
        return heading(tournament)
    season = f"season {tournament.season}" if tournament.season else "the season"
    who = f"{season}'s top {plan.entry_top:,}" if plan.entry_top else "members"
    role = f" with <@&{plan.entry_role_id}>" * bool(plan.entry_role_id)
    return f"{heading(tournament)}\n🔒 Only for {who}{role}"


def _running(view: TournamentView, now: float) -> Page:
    tournament = view.tournament
    late, seats = tournament.late_seconds_left(now), by_stack(view)
    left = [f"### {len(seats):,} of {people(view):,} left"]
    if len(view.entries) > people(view):
        left.append(field_size(people(view), len(view.entries)))
    if any(table.assignment and table.assignment.hold is Hold.START for table in view.tables):
        blocks = [_opening_lines(view)]
    else:
        blocks = [[*left, *clock_lines(tournament), *_tables_awaited(view)], _leaders(view)]
    blocks.append([*_prizes(view), *(_late_lines(view, late) if late > 0 else [])])
    playing = [
        button("My table", "mytable", tournament.id, style=ButtonStyle.primary),
        button("Standings", "standings", tournament.id),
    ]
    foot = [button("Details", "tdetails", tournament.id), button("Manage", "tmanage", tournament.id)]
    rows = laid_out([register_button(tournament)] * (late > 0), foot, [playing], spacer="Entry has closed")
    average = f"Average stack {sum(seat.stack for seat in seats) // max(len(seats), 1):,}"
    return Page(_heading(tournament), paragraphs(blocks), average, FELT, rows)


def _opening_lines(view: TournamentView) -> list[str]:
    ready = sum(table.channel_id > 0 for table in view.tables)
    return [
        f"### ⏳ Opening tables: {ready:,} of {len(view.tables):,}",
        "The clock and the cards start when every table is open. I will ping you then.",
        *["Discord lets me open about 50 tables in 5 minutes."] * (len(view.tables) > FEW_TABLES),
        *["⏸️ **Paused** by a director."] * view.tournament.paused,
    ]


def _tables_awaited(view: TournamentView) -> list[str]:
    waiting = sum(table.channel_id < 0 for table in view.tables)
    told = f"⏳ Opening {counted(waiting, 'more table')}. The others play on."
    return [told] * (0 < waiting < len(view.tables))


def _finished(view: TournamentView) -> Page:
    tournament = view.tournament
    winners = [plain(view.entries[n].name) for n, place in ending.places(view.entries).items() if place == 1]
    lines = [f"Finished. **{listed(winners)}** won.", *deal_line(tournament)]
    row = [button("Results", "places", tournament.id, 1), download_button(tournament)]
    return Page(heading(tournament), "\n".join(lines), colour=GREY, rows=[row])


def info_page(view: TournamentView, now: float) -> Page:
    """Every term, under a line or two on how things stand."""
    tournament, page = view.tournament, lobby_page(view, now)
    state, rows = [page.body], page.rows
    if tournament.status is Status.REGISTERING:
        state, rows = [*_start_lines(tournament), _field(view)[0]], _entry_rows(tournament, [])
    elif tournament.status is Status.RUNNING:
        state = [f"### {len(by_stack(view)):,} of {people(view):,} left", clock_lines(tournament)[0]]
    prizes = [] if tournament.over else [*_prizes(view), *_payout_terms(tournament)]
    blocks = [[*state, *_description(tournament)], [*_terms(view), *prizes]]
    content = f"{_heading(tournament)} · in <#{tournament.channel_id}>"
    return Page(content, paragraphs(blocks), _small_print(view), page.colour, rows)


def reminder_page(tournament: Tournament, lobby_message_id: int | None) -> Page:
    assert tournament.starts_at
    name, start = plain(series.title(tournament)), countdown(tournament.starts_at)
    return Page(f"**{name}** starts {start}. {_lobby_link(tournament, lobby_message_id)}")


def cancellation_page(tournament: Tournament, lobby_message_id: int | None) -> Page:
    lobby = _lobby_link(tournament, lobby_message_id)
    refund = ", and your buy-in refunded" * _is_paid(tournament)
    return Page(f"{heading(tournament)} was cancelled{refund}. {lobby}")


def scheduled_event_description(tournament: Tournament) -> str:
    return f"A poker tournament for play chips. Register in <#{tournament.channel_id}>."


def summary(view: TournamentView) -> str:
    tournament = view.tournament
    if tournament.status is Status.RUNNING:
        state = f"running, {counted(len(by_stack(view)), 'player')} left"
    else:
        start = timestamp(tournament.starts_at) if tournament.starts_at else "when full"
        state = f"{start} · {len(view.entries):,} in"
    return f"**{plain(view.title)}** (#{tournament.id}) · {state} · <#{tournament.channel_id}>"


def _lobby_link(tournament: Tournament, message_id: int | None) -> str:
    return f"[Lobby]({address(tournament.guild_id, tournament.channel_id, message_id)})"


def _start_lines(tournament: Tournament) -> list[str]:
    plan = tournament.plan
    if tournament.starts_at is None:
        expiry = countdown(tournament.created_at + SIT_AND_GO_SECONDS)
        if plan.practice:
            return ["### Starts when you are ready", "Press **Register**, then **Start now**."]
        return [
            f"### Starts with {plan.max_players:,} players",
            f"Sit-and-go · cancelled {expiry} unless it fills",
        ]
    repeat = f" · {limits.REPEAT_NAMES[plan.repeat_days]}" if plan.repeat_days else ""
    return [
        f"### Starts {countdown(tournament.starts_at)}",
        f"{timestamp(tournament.starts_at, 'F')}{repeat}",
    ]


def _description(tournament: Tournament, length: int = limits.DESCRIPTION_LENGTH.high) -> list[str]:
    return [f"> {plain(shortened(tournament.plan.description, length))}"] * bool(tournament.plan.description)


def _terms(view: TournamentView) -> list[str]:
    """What a member must know before they register. The rest is small print."""
    tournament, plan = view.tournament, view.tournament.plan
    games = listed([GAMES[key].name for key in plan.games]) + ", a level each" * (len(plan.games) > 1)
    price = f"buy-in **{plan.buy_in:,}**" if _is_paid(tournament) else "**free to enter**"
    counts = tournament.is_official and plan.counts and not plan.practice
    season = "Season points, if enough play" if counts else "No season points"
    return [f"{games} · {price} · {plan.turn_seconds} s a turn", season]


def _is_paid(tournament: Tournament) -> bool:
    return bool(tournament.plan.buy_in) and not tournament.plan.practice


def _prizes(view: TournamentView) -> list[str]:
    tournament, plan, entries = view.tournament, view.tournament.plan, len(view.entries)
    if plan.practice:
        return ["**Practice**: house players fill the seats, and no chips are at stake."]
    if not tournament.pool(entries):
        return []
    added = f", with {plan.added:,} added" * bool(plan.added)
    prizes = sure_prizes(tournament, entries)
    paid = f" · top {len(prizes):,} paid" * (len(prizes) > PRIZES_SHOWN)
    told = [f"{MEDALS[place]} {prize:,}" for place, prize in enumerate(prizes[:PRIZES_SHOWN], start=1)]
    return [f"Prize pool **{tournament.pool(entries):,}**{added}{paid}", *[" · ".join(told)] * bool(told)]


def _payout_terms(tournament: Tournament) -> list[str]:
    plan = tournament.plan
    lines: list[str] = []
    if plan.practice:
        return lines
    if tournament.pool(1):
        lines.append(
            f"Payouts: {payouts.describe_payouts(plan.shares)}" + ", by field size" * (not plan.shares)
        )
    if plan.bounty:
        lines.append(f"🎯 **{plan.bounty:,}** of each buy-in is a bounty")
    return lines


def _small_print(view: TournamentView) -> str:
    """For a footer, where Discord applies no formatting, and so nothing is escaped."""
    tournament, plan = view.tournament, view.tournament.plan
    field = max(people(view), plan.min_players if tournament.scheduled else plan.max_players)
    seconds = pace.estimate_seconds(plan.structure, field, plan.starting_stack, plan.table_size)
    late = f"late registration for {duration(plan.late_minutes * 60)}"
    terms = [
        f"Structure: {plan.structure.name} · stack {plan.starting_stack:,} · {plan.table_size} a table",
        f"about {roughly(seconds)} with {field:,} players",
        late if plan.late_minutes else "no late registration",
        f"re-entries: {plan.re_entries}" if plan.re_entries else "no re-entry",
    ]
    return " · ".join(terms)


def _late_lines(view: TournamentView, seconds: float) -> list[str]:
    plan, within = view.tournament.plan, f"within {counted(int(seconds // 60) + 1, 'minute')}."
    if people(view) < plan.max_players:
        return [f"Register{' or re-enter' * bool(plan.re_entries)} {within}"]
    return ["**Full.**" + f" Re-enter {within}" * bool(plan.re_entries)]


def _field(view: TournamentView, regulars: int = 0) -> list[str]:
    tournament, plan = view.tournament, view.tournament.plan
    names = [plain(shortened(entry.name, NAME_LENGTH)) for entry in view.entries.values()]
    count = len(names)
    facts = [f"**{count:,} registered**", *[f"{regulars:,} expected"] * bool(regulars)]
    if count >= plan.max_players:
        facts.append("**full**")
    elif tournament.starts_at is None and not plan.practice:
        facts.append(f"{plan.max_players - count:,} more needed")
    else:
        if count + regulars < plan.min_players and not plan.practice:
            facts.append(f"{plan.min_players - count - regulars:,} more needed")
        if plan.max_players < MAX_PLAYERS:
            facts.append(f"at most {plan.max_players:,}")
    if count > NAMES_SHOWN:
        names[NAMES_SHOWN:] = [f"{count - NAMES_SHOWN:,} more"]
    return [" · ".join(facts), *[listed(names)] * bool(names)]


def _leaders(view: TournamentView) -> list[str]:
    seats = by_stack(view)
    threads = [f"[{t.assignment.title}]({link(t)})" for t in view.tables if t.assignment and t.channel_id > 0]
    return [
        *(stack_line(rank, seat) for rank, seat in enumerate(seats[:LEADERS_SHOWN], start=1)),
        *filter(None, [" · ".join(threads) if len(view.tables) <= 5 else counted(len(view.tables), "table")]),
    ]

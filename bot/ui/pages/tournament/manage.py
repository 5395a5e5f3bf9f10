"""The Manage page of a tournament, and what its buttons lead to."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from bot.tables.assignment import Share
from bot.tournaments import deals
from bot.tournaments.scheduling import series
from bot.tournaments.scheduling.level_clock import Adjustment
from bot.tournaments.state import Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows
from bot.ui.pages.forms import Form, TextField
from bot.ui.pages.page import RED, Page, paragraphs
from bot.ui.pages.text import countdown, counted, plain, shortened
from bot.ui.pages.tournament import confirmations
from bot.ui.pages.tournament.form import Section, section_rows
from bot.ui.pages.tournament.phrases import by_stack, clock_lines, game_and_limits, heading, people
from bot.ui.pages.tournament.replies import named

PLAYERS_PAGE, PLAYERS_IN_A_ROW = 12, 3
FOR_DIRECTORS = (
    "**Manage** is for directors: members with **Manage Events**, or the role that an admin names in "
    "`/razz-admin defaults`."
)
CLOCK_LABELS = {"level": "Go to level", "minutes_left": "Minutes left", "level_minutes": "Minutes a level"}


def manage_page(view: TournamentView, now: float, is_director: bool) -> Page:
    """Someone who is no director, and opened it themselves, gets fewer buttons."""
    tournament, number = view.tournament, view.tournament.id
    remove = [button("Remove a player", "tplayers", number, 1)] * bool(_removable(view))
    if tournament.is_open(now) and tournament.turned_away(view.entries):
        remove.append(button("Let back", "tkeptout", number))
    cancel = button("Cancel it", "tcancel", number, style=ButtonStyle.danger)
    if tournament.status is Status.REGISTERING:
        start = countdown(tournament.starts_at) if tournament.starts_at else "when it is full"
        lines = [f"Starts {start} · {len(view.entries):,} registered"]
        first = [button("Start now", "tstart", number, style=ButtonStyle.primary)]
        first += [button("Edit", "tsections", number)] * is_director
        last = [button("Skip this night", "tskip", number)] * series.repeats(tournament)
    else:
        lines = [f"{len(by_stack(view)):,} of {people(view):,} left", *clock_lines(tournament)]
        verb = "Resume" if tournament.paused else "Pause"
        first = [button(verb, "tpause", number, int(not tournament.paused), style=ButtonStyle.primary)]
        edits = [_clock_button("Level clock", number, {}), button("Edit", "tchange", number, Section.RUNNING)]
        first += edits * is_director
        may_end = deals.is_possible(tournament, now) and not (tournament.deal and tournament.deal.ordered)
        last = [button("End by ICM", "ticm", number)] * (is_director and may_end)
    first += [button("Calendar", "tcalendar", number)] * series.repeats(tournament)
    return Page(heading(tournament), "\n".join(lines), rows=[first, remove, [*last, cancel]], title="Manage")


def sections_page(tournament: Tournament) -> Page:
    rows = section_rows("tchange", tournament.id)
    return Page(f"What would you change in {named(tournament)}?", rows=[*rows, [_back(tournament)]])


def players_page(view: TournamentView, page: int) -> Page:
    tournament = view.tournament
    players = sorted(_removable(view).items(), key=lambda player: player[1].casefold())
    pages = max(-(-len(players) // PLAYERS_PAGE), 1)
    page = max(min(page, pages), 1)
    names = [
        button(shortened(name, 20), "tremove", tournament.id, user_id)
        for user_id, name in players[(page - 1) * PLAYERS_PAGE : page * PLAYERS_PAGE]
    ]
    rows = [names[first : first + PLAYERS_IN_A_ROW] for first in range(0, len(names), PLAYERS_IN_A_ROW)]
    turning = [
        button("Previous", "tplayers", tournament.id, page - 1, disabled=page == 1),
        button("Next", "tplayers", tournament.id, page + 1, disabled=page == pages),
    ]
    told = f"Remove whom from {named(tournament)}?" if players else f"Nobody is in {named(tournament)}."
    told += f" Page {page} of {pages}. `/tournament remove` finds a player by name." * (pages > 1)
    return Page(told, rows=[*rows, [_back(tournament), *turning * (pages > 1)]])


def removal_question(view: TournamentView, user_id: int) -> Page:
    tournament, name = view.tournament, _removable(view).get(user_id)
    if name is None:
        return Page(f"That player is not in {named(tournament)}.", rows=[[_back(tournament)]])
    return confirmations.remove(tournament, user_id, name)


def turned_away_page(tournament: Tournament, names: Mapping[int, str], let_back: str = "") -> Page:
    """`names` are of those still kept out. `let_back` names someone who no longer is."""
    buttons = [button(shortened(name, 20), "tletback", tournament.id, each) for each, name in names.items()]
    rows = in_rows(buttons, PLAYERS_IN_A_ROW)
    told = [f"{plain(let_back)} may register for {named(tournament)} again."] * bool(let_back)
    told += [f"Let whom back into {named(tournament)}?"] * bool(names)
    return Page(
        "\n".join(told) or f"Nobody is kept out of {named(tournament)}.", rows=[*rows, [_back(tournament)]]
    )


def clock_form(tournament: Tournament, typed: Mapping[str, str]) -> Form:
    number = tournament.level()[0]
    now = f"level {number}" if tournament.step.stakes else f"the break before level {number}"
    hints = {
        "level": f"It is {now}. Leave this empty to stay there",
        "minutes_left": "Of this level or break only",
        "level_minutes": "For this level and every later one. 0 goes back to the structure's",
    }
    fields = [
        TextField(key, label, typed.get(key, ""), hints[key], required=False, max_length=12)
        for key, label in CLOCK_LABELS.items()
    ]
    return Form("Level clock", f"tclocktyped:{tournament.id}", tuple(fields))


def clock_problem(tournament: Tournament, typed: Mapping[str, str], problem: str) -> Page:
    return Page(
        body=problem, colour=RED, rows=[[_clock_button("Fix it", tournament.id, typed), _back(tournament)]]
    )


def clock_question(after: Tournament, wanted: Adjustment) -> Page:
    typed = {key: "" if value is None else str(value) for key, value in asdict(wanted).items()}
    confirm = button("Change it", "tclockset", after.id, *typed.values(), style=ButtonStyle.primary)
    row = [confirm, _clock_button("Edit", after.id, typed), _back(after)]
    return Page(f"Change the clock of {named(after)}?", _clock_changes(after, wanted), rows=[row])


def clock_changed(tournament: Tournament, wanted: Adjustment) -> Page:
    return Page(f"⏱️ A director changed the clock of {named(tournament)}.", _clock_changes(tournament, wanted))


def icm_question(tournament: Tournament, shares: Sequence[Share]) -> Page:
    lines = [f"{plain(each.name)} · stack {each.stack:,} → **{each.chips:,}**" for each in shares]
    notes = ["A hand in play is finished first, so these may change."]
    notes += ["Each player also keeps their own bounty."] * bool(tournament.plan.bounty)
    notes += ["It is practice, so no wallet is paid."] * tournament.plan.practice
    row = [button("End it", "ticmnow", tournament.id, style=ButtonStyle.danger), _back(tournament)]
    question = f"End {named(tournament)} now, and share the prizes by ICM? The players get no vote."
    return Page(question, paragraphs([lines, notes]), rows=[row])


def icm_ordered(tournament: Tournament) -> Page:
    if tournament.over:
        return Page(f"🤝 A director ended {named(tournament)} by ICM.")
    paused = " It is paused, so that hand waits until it is resumed." * tournament.paused
    return Page(f"🤝 A director is ending {named(tournament)} by ICM, after this hand.{paused}")


def _clock_changes(tournament: Tournament, wanted: Adjustment) -> str:
    number, rules = tournament.level()
    lines = []
    if wanted.level:
        lines.append(
            f"**Level {number}** from the next hand: {game_and_limits(rules)}, ante {rules.stakes.ante:,}"
        )
    if wanted.level_minutes is not None:
        length = counted(wanted.level_minutes, "minute") if wanted.level_minutes else "as the structure says"
        lines.append(f"Levels last **{length}**.")
    step, minutes = (
        f"Level {number}" if tournament.step.stakes else "The break",
        tournament.step_seconds_left / 60,
    )
    left = f"has **{counted(max(round(minutes), 1), 'minute')}** left" if minutes else "**ends now**"
    return "\n".join([*lines, f"{step} {left}."])


def _clock_button(label: str, tournament_id: int, typed: Mapping[str, str]) -> Button:
    """Its id carries what was typed, less any colon, which would part the id's arguments."""
    return button(
        label, "tclock", tournament_id, *(typed.get(key, "").replace(":", " ") for key in CLOCK_LABELS)
    )


def _removable(view: TournamentView) -> dict[int, str]:
    """Names by user. Someone who is out can still be disqualified."""
    return {each.user_id: each.name for each in view.entries.values() if not (each.removed or each.is_house)}


def _back(tournament: Tournament) -> Button:
    return button("Back", "tmanage", tournament.id)

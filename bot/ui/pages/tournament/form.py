"""The forms that schedule or edit a tournament, and the preview of a new one.

A field's key is the name of the option of `/tournament create` that it stands for.
"""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.tournaments import limits, payouts
from bot.tournaments.scheduling import times
from bot.tournaments.state import Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.forms import ChoiceField, Field, Form, RoleField, TextField
from bot.ui.pages.page import RED, Page
from bot.ui.pages.text import plain
from bot.ui.pages.tournament.lobby import info_page

IN_TURN = " in turn"
"""After a list of games, it makes them one a night instead of one a level."""


class Section(StrEnum):
    """One form's worth of terms, since a form has at most five fields."""

    BASICS = "basics"
    PRIZES = "prizes"
    FIELD = "field"
    PLAY = "play"
    LOBBY = "lobby"
    RUNNING = "running"
    """What can still change after the start."""
    MOVE = "move"
    GAME = "game"
    """With `MOVE`, the calendar's short forms."""


def _optional(key: str, label: str, hint: str, max_length: int = 12) -> TextField:
    return TextField(key, label, help=hint, required=False, max_length=max_length)


_YES_OR_NO = (("yes", "Yes"), ("no", "No"))
_ALL: tuple[Field, ...] = (
    TextField("name", "Name", max_length=limits.NAME_LENGTH.high),
    TextField("start", "Start", help="friday 8pm, 20:00 CET, in 2 hours; or when full, for a sit-and-go"),
    TextField(
        "game",
        "Game",
        "Razz",
        "One, several with commas, or all. Add “in turn” for one a night",
        max_length=400,
    ),
    _optional("buy_in", "Buy-in", "Play chips to enter; 0 for a freeroll. Usually 500"),
    ChoiceField("repeat", "Repeat", tuple((key, key.capitalize()) for key in limits.REPEAT_DAYS), "never"),
    _optional("payouts", "Payouts", "standard, winner takes all, or 50/30/20", payouts.MAX_TEXT),
    _optional("bounty", "Bounty", "The part of the buy-in that a knockout wins"),
    _optional("added_prize", "Added prize", "Chips from the house. Needs Manage Server"),
    ChoiceField("counts", "Counts for the season", _YES_OR_NO, "yes", "Only a director's event can count"),
    _optional("min_players", "Fewest players", "With fewer it is cancelled. Usually 2"),
    _optional("max_players", "Most players", "A sit-and-go starts when it has this many"),
    _optional("late_registration", "Late registration", "Minutes. Usually 15, or 0 for a sit-and-go"),
    _optional("re_entries", "Re-entries", "For each player, during late registration"),
    _optional("entry_top", "Season's leaders only", "How many of them may enter; 0 lets anyone in"),
    _optional("structure", "Structure", "Such as standard or turbo, or one that you imported", 100),
    _optional("starting_stack", "Starting stack", "Usually the structure's own"),
    _optional("table_size", "Players at a table", "Usually as many as the game allows"),
    _optional("turn_time", "Seconds a turn", "Usually 30"),
    ChoiceField(
        "practice", "Practice", _YES_OR_NO, "no", "House players fill the seats; no wallet is touched"
    ),
    TextField(
        "description", "Description", required=False, max_length=limits.DESCRIPTION_LENGTH.high, long=True
    ),
    RoleField("role", "Role to ping", help="When the lobby opens, and before the start"),
    RoleField("entry_role", "Role needed to enter"),
)
FIELDS = {field.key: field for field in _ALL}
KEYS = {
    Section.BASICS: ("name", "start", "game", "buy_in", "repeat"),
    Section.PRIZES: ("payouts", "bounty", "added_prize", "counts"),
    Section.FIELD: ("min_players", "max_players", "late_registration", "re_entries", "entry_top"),
    Section.PLAY: ("structure", "starting_stack", "table_size", "turn_time", "practice"),
    Section.LOBBY: ("description", "role", "entry_role"),
    Section.MOVE: ("start",),
    Section.GAME: ("game",),
    Section.RUNNING: ("name", "late_registration", "turn_time", "added_prize", "repeat"),
}
TITLES = {
    Section.BASICS: "Name, start, game",
    Section.PRIZES: "Prizes, bounty",
    Section.FIELD: "Field, re-entry",
    Section.PLAY: "Pace, practice",
    Section.LOBBY: "Description, roles",
    Section.MOVE: "Move the night",
    Section.GAME: "Change the game",
    Section.RUNNING: "Edit the tournament",
}
UNCHANGED = Page("You changed nothing.")
USED = "That is done already. To change the tournament, press **Manage** in its lobby."


def schedule_form() -> Form:
    return Form("Schedule a tournament", "tnew", _filled(Section.BASICS, {}))


def terms_form(draft_id: int, section: Section, typed: Mapping[str, str]) -> Form:
    return Form(TITLES[section], f"ttyped:{draft_id}:{section}", _filled(section, typed))


def as_typed(tournament: Tournament, zone: str) -> dict[str, str]:
    """A tournament's terms, as they would be typed into the forms."""
    plan, start = tournament.plan, tournament.starts_at
    values = {
        "name": plan.name,
        "start": f"{datetime.fromtimestamp(start, ZoneInfo(zone)):%Y-%m-%d %H:%M}" if start else "when full",
        "game": ", ".join(GAMES[key].name for key in plan.in_turn or plan.games)
        + IN_TURN * bool(plan.in_turn),
        "buy_in": plan.buy_in,
        "repeat": limits.REPEAT_NAMES[plan.repeat_days],
        "payouts": payouts.describe_payouts(plan.shares),
        "bounty": plan.bounty,
        "added_prize": plan.added,
        "counts": "yes" if plan.counts else "no",
        "min_players": plan.min_players,
        "max_players": plan.max_players,
        "late_registration": plan.late_minutes,
        "re_entries": plan.re_entries,
        "entry_top": plan.entry_top,
        "structure": plan.structure.name,
        "starting_stack": plan.starting_stack,
        "table_size": plan.table_size,
        "turn_time": plan.turn_seconds,
        "practice": "yes" if plan.practice else "no",
        "description": plan.description,
        "role": plan.role_id or "",
        "entry_role": plan.entry_role_id or "",
    }
    return {key: str(value) for key, value in values.items()}


def preview_page(draft_id: int, unpublished: Tournament, zone: str | None, more: bool) -> Page:
    """The lobby as it would be. `zone` is the server's, and `more` offers the other forms."""
    now, start = unpublished.created_at, unpublished.starts_at
    lines = [f"🏆 **{plain(unpublished.plan.name)}** · preview"]
    if start:
        lines.append(f"Starts {plain(times.describe(start, now, zone or 'UTC'))}.")
    if start and not zone:
        lines.append("This server has no time zone yet. An admin sets one in `/razz-admin defaults`.")
    row = [
        button("Publish", "tpublish", draft_id, style=ButtonStyle.success),
        button("Edit", "tfill", draft_id, Section.BASICS),
    ]
    rows = (
        [row, *section_rows("tfill", draft_id, Section.BASICS)]
        if more
        else [[*row, button("More terms", "tmore", draft_id)]]
    )
    return replace(info_page(TournamentView(unpublished, {}), now), content="\n".join(lines), rows=rows)


def start_moved(preview: Page) -> Page:
    note = "**Not published yet**: what you typed now means another time. Check it, and publish again."
    return replace(preview, content=f"{note}\n{preview.content}")


def problem_page(draft_id: int, section: Section, problem: str) -> Page:
    """Offers the other forms too, since two terms may be at odds."""
    fix = button("Fix it", "tfill", draft_id, section, style=ButtonStyle.primary)
    others = [] if section is Section.RUNNING else section_rows("tfill", draft_id, section)
    return Page(body=problem, footer="What you typed is kept.", colour=RED, rows=[[fix], *others])


def gone_page(typed: Mapping[str, str]) -> Page:
    """Repeats what was just typed, so that it can be copied."""
    texts = [(FIELDS[key], text) for key, text in typed.items() if text]
    return Page(
        "That draft is gone: I keep one for an hour, and not through a restart. "
        "Start again here, or from **Manage** in the lobby if you were editing.",
        "\n".join(f"{field.label}: {plain(text)}" for field, text in texts if isinstance(field, TextField)),
        rows=[[button("Schedule a tournament", "tform")]],
    )


def section_rows(kind: str, number: int, but: Section | None = None, *more: int) -> list[list[Button]]:
    """A button for each form that applies before the start, two to a row."""
    buttons = [
        button(TITLES[each], kind, number, each, *more)
        for each in Section
        if each not in (but, Section.RUNNING, Section.MOVE, Section.GAME)
    ]
    return [buttons[first : first + 2] for first in range(0, len(buttons), 2)]


def _filled(section: Section, typed: Mapping[str, str]) -> tuple[Field, ...]:
    return tuple(replace(FIELDS[key], value=typed.get(key, FIELDS[key].value)) for key in KEYS[section])

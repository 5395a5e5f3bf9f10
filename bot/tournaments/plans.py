"""Makes and edits a tournament's plan from an organiser's choices, with defaults for the rest."""

from copy import copy
from datetime import date
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tournaments import limits
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import calendar, editing
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Tournament
from bot.tournaments.structures import library
from bot.tournaments.structures.structure import Structure
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView

LATE_MINUTES = 15


class Choices(Struct, frozen=True, kw_only=True):
    """The fields of a `Plan` that an organiser chose. None is not chosen, and a role of 0 is no role."""

    name: str | None = None
    structure: Structure | None = None
    starting_stack: int | None = None
    games: tuple[str, ...] | None = None
    in_turn: tuple[str, ...] | None = None
    buy_in: int | None = None
    added: int | None = None
    table_size: int | None = None
    min_players: int | None = None
    max_players: int | None = None
    late_minutes: int | None = None
    re_entries: int | None = None
    shares: tuple[int, ...] | None = None
    repeat_days: int | None = None
    zone: str | None = None
    role_id: int | None = None
    turn_seconds: int | None = None
    bounty: int | None = None
    description: str | None = None
    practice: bool | None = None
    counts: bool | None = None
    entry_role_id: int | None = None
    entry_top: int | None = None

    def given(self) -> dict[str, Any]:
        """The choices that were made, by the name of the plan's field."""
        return {field: value for field, value in asdict(self).items() if value is not None}


def make(choices: Choices, start: Start | None) -> Plan:
    """With no start, it is a sit-and-go: a turbo that starts when it is full, and so has no lower minimum."""
    structure = choices.structure or library.built_in("standard" if start else "turbo")
    plan = replace(Plan("", structure, structure.starting_stack), **choices.given())
    if choices.table_size is None:
        seats = [game.max_seats for game in GAMES.values() if game.key in plan.games + plan.in_turn]
        plan = replace(plan, table_size=min(seats, default=plan.table_size))
    if choices.late_minutes is None and (start or plan.re_entries):
        plan = replace(plan, late_minutes=LATE_MINUTES)
    if start is None and choices.max_players is None:
        plan = replace(plan, max_players=max(plan.table_size, plan.min_players))
    if start is None and limits.FIELD_SIZE.low <= plan.min_players < plan.max_players:
        plan = replace(plan, min_players=plan.max_players)
    return plan


def check_new(plan: Plan, start: Start | None) -> None:
    if start is None and plan.repeat_days:
        raise Refusal("A sit-and-go has no time to repeat at. Give a time as the start.")
    if plan.in_turn and not plan.repeat_days:
        raise Refusal(limits.TURNS_NEED_A_SERIES)
    plan.check()


def preview(
    view: TournamentView,
    choices: Choices,
    start: Start | None,
    now: float,
    applies_to: AppliesTo,
    day: date | None = None,
) -> Tournament:
    """The tournament as an edit would leave it. Refuses what `edit` would."""
    tournament = copy(view.tournament)
    _apply(tournament, len(view.entries), choices, start, now, applies_to, day)
    return tournament


def edit(
    draft: TournamentChange,
    choices: Choices,
    start: Start | None,
    applies_to: AppliesTo = AppliesTo.EVERY_ONE,
    day: date | None = None,
) -> None:
    """`day` names a later night of the series, to edit in place of this one."""
    _apply(draft.tournament, len(draft.entries), choices, start, draft.now, applies_to, day)


def _apply(
    tournament: Tournament,
    entries: int,
    choices: Choices,
    start: Start | None,
    now: float,
    applies_to: AppliesTo,
    day: date | None,
) -> None:
    if day:
        calendar.edit(tournament, day, _changed(choices, start), start, now, applies_to)
    else:
        editing.apply(tournament, entries, _changed(choices, start), start, now, applies_to)


def _changed(choices: Choices, start: Start | None) -> dict[str, Any]:
    if not choices.given() and start is None:
        raise Refusal("Give the options that you want to change.")
    return choices.given()

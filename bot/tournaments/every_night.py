"""Every night: the terms that a regular agrees to, and entering them as a night starts."""

from collections.abc import Collection
from enum import StrEnum
from functools import partial
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import ledger, regulars, users
from bot.storage.database import Connection, as_json
from bot.storage.regulars import Regular
from bot.tables.state import Person
from bot.tournaments import registration
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import schedule, series
from bot.tournaments.seasons import eligibility
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan
from bot.tournaments.views import Announcer

REMINDER_SECONDS = 24 * 3600


class Obstacle(StrEnum):
    """Why a regular was not entered."""

    TERMS = "terms"
    CHIPS = "chips"
    FULL = "full"
    NOT_ALLOWED = "not allowed"
    ROLE_UNKNOWN = "role unknown"
    EARLY = "early"


class Terms(Struct, frozen=True):
    price: int
    bounty: int
    shares: tuple[int, ...]
    games: tuple[str, ...]

    @classmethod
    def of(cls, plan: Plan) -> "Terms":
        return cls(plan.price, plan.bounty, plan.shares, tuple(sorted({*plan.games, *plan.in_turn})))

    @property
    def checksum(self) -> int:
        """For a button's id, so that a press agrees only to what its page showed."""
        return crc32(as_json(self).encode())

    def cover(self, plan: Plan) -> bool:
        return replace(Terms.of(plan), games=self.games) == self and set(plan.games) <= set(self.games)


def usual_terms(tournament: Tournament) -> Terms:
    return Terms.of(series.later_plan(tournament))


def has_agreed(regular: Regular, plan: Plan) -> bool:
    return msgspec.json.decode(regular.terms, type=Terms).cover(plan)


async def of_series(reader: Connection, tournament: Tournament) -> list[Regular]:
    is_night = tournament.first_night_id or tournament.scheduled
    return await regulars.of_series(reader, tournament.series_id) if is_night else []


def awaited(everyone: list[Regular], tournament: Tournament, entered: Collection[int]) -> list[Regular]:
    """Those who have neither entered this night themselves nor said no to it."""
    return [r for r in everyone if not (r.has_lapsed or r.skips == tournament.id or r.user_id in entered)]


def join(draft: TournamentChange, person: Person) -> None:
    tournament = draft.tournament
    if not series.repeats(tournament):
        raise Refusal("This series has no later night. `/tournament list` shows what is next.")
    start = tournament.starts_at or 0
    regular = Regular(
        person.user_id,
        person.name,
        as_json(usual_terms(tournament)),
        skips=None if tournament.status is Status.REGISTERING else tournament.id,
        reminded_of=start if start - draft.now < REMINDER_SECONDS else None,
    )
    draft.write(lambda tx: regulars.save(tx, tournament.series_id, tournament.guild_id, regular))


def skip(draft: TournamentChange, user_ids: Collection[int]) -> None:
    tournament = draft.tournament
    draft.write(lambda tx: regulars.skip(tx, tournament.series_id, user_ids, tournament.id))


async def enter_regulars(draft: TournamentChange, reader: Connection, announcer: Announcer) -> None:
    """Just before the start. Whoever cannot be entered is left a notice, which the lobby delivers."""
    tournament, notices = draft.tournament, {}
    if tournament.status is not Status.REGISTERING:
        return
    is_early = (tournament.starts_at or 0) - draft.now > schedule.REMINDER_SECONDS
    for regular in awaited(await of_series(reader, tournament), tournament, draft.live_entries()):
        if obstacle := Obstacle.EARLY if is_early else await _enter(draft, reader, announcer, regular):
            notices[regular.user_id] = obstacle.value
    if notices:
        draft.write(partial(regulars.set_notices, series_id=tournament.series_id, notices=notices))
        if is_early:
            skip(draft, notices)


async def _enter(
    draft: TournamentChange, reader: Connection, announcer: Announcer, regular: Regular
) -> Obstacle | None:
    tournament, plan, user_id = draft.tournament, draft.tournament.plan, regular.user_id
    if not has_agreed(regular, plan):
        return Obstacle.TERMS
    role_ids = await announcer.roles_of(tournament.guild_id, user_id) if plan.entry_role_id else ()
    if role_ids is None:
        return Obstacle.ROLE_UNKNOWN
    held = await ledger.balance(reader, tournament.guild_id, ledger.wallet(user_id))
    if held < plan.price:
        return Obstacle.CHIPS
    if len(draft.entries) >= plan.max_players:
        return Obstacle.FULL
    try:
        await eligibility.check(reader, tournament, user_id, role_ids, draft.now)
        preferences = await users.preferences(reader, user_id)
        registration.register(draft, Person(user_id, regular.name), preferences, plan.buy_in)
    except Refusal:
        return Obstacle.NOT_ALLOWED
    number = tournament.entries_made
    draft.entries[number] = replace(draft.entries[number], unattended=True)
    return None

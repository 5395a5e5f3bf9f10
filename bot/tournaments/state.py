"""A tournament as it is stored. Like a table, it is changed only as a private copy."""

from enum import StrEnum

import msgspec
from msgspec import Struct

from bot.engine.games import Rules
from bot.storage.tournaments import TournamentRow
from bot.tables.assignment import DealMethod
from bot.tournaments import payouts
from bot.tournaments.scheduling.series_state import Series
from bot.tournaments.scheduling.times import Start
from bot.tournaments.structures.structure import Step
from bot.tournaments.terms import Plan


class Status(StrEnum):
    REGISTERING = "registering"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cause(StrEnum):
    """Why a tournament was cancelled."""

    TOO_FEW = "too few"
    MISSED = "missed"
    DIRECTOR = "director"
    UNREACHABLE = "unreachable"
    FAULT = "fault"


class Entry(Struct, frozen=True, omit_defaults=True):
    number: int
    user_id: int
    name: str
    moves: int = 0
    out: tuple[int, int] | None = None
    """The wave in which it went out, and its stack at the start of that hand. Smaller is earlier."""
    table_id: int = 0
    """Where it went out."""
    beaten_by: tuple[int, ...] = ()
    """The entries that knocked it out."""
    bounties: int = 0
    """Chips won by knocking others out, which are paid with the prizes."""
    gave_up: int = 0
    """Counts from 1 among the entries that ended by a forfeit or a removal, and so left their bounty unwon."""
    removed: bool = False
    """Its player is disqualified: no place, prize, bounty or points."""
    declined: bool = False
    """Its player has said that they will not re-enter."""
    proposed_in: int | None = None
    """The step in which its player last proposed a deal."""
    unattended: bool = False
    """Every night made this entry, and its player has yet to make a decision."""
    excused: bool = False
    """It was made before the rule on who may enter was tightened, and a director has not withdrawn it."""

    @property
    def is_house(self) -> bool:
        """In a current tournament, where no member can have been erased."""
        return self.user_id < 0


class Deal(Struct, frozen=True, omit_defaults=True):
    method: DealMethod
    ordered: bool = False
    """By a director, so it needs no vote."""
    is_open: bool = False
    """The vote has begun."""
    agreed: tuple[int, ...] = ()
    """The entries that have said yes."""


class Tournament(Struct, omit_defaults=True):
    id: int
    guild_id: int
    channel_id: int
    organiser_id: int
    created_at: float
    plan: Plan
    status: Status
    scheduled: Start | None
    """None for a sit-and-go."""
    starts_at: float | None
    """The scheduled time, unless it has filled up or been started early."""
    remind_at: float | None = None
    reminder_due: bool = False
    entries_made: int = 0
    barred: tuple[int, ...] = ()

    step_index: int = 0
    step_seconds_left: float = 0
    seconds_played: float = 0
    ticking_since: float | None = None
    """When the two figures above were true. None while the level clock is stopped."""
    paused: bool = False

    table_ids: tuple[int, ...] = ()
    tables_made: int = 0
    """The highest number that a table has had."""
    wave: int = 0
    """Entries that go out in the same hand, or the same hand-for-hand round, share a wave."""
    owed: tuple[int, ...] = ()
    """During a hand-for-hand round, the tables that have yet to finish their hand."""
    chips_removed: int = 0
    ended_at: float | None = None
    cause: Cause | None = None
    by_director: bool | None = None
    """Whether a director created it. None where that was not recorded."""
    series: Series | None = None
    """Set if it repeats."""
    deal: Deal | None = None
    """The one that is proposed or, once it is over, the one that ended it."""
    last_call: float | None = None
    """With one player left, the `played` time until which the others may still re-enter."""
    unattended_since: float | None = None
    """In practice, the `played` time since which every member who is left has been away."""
    season: int = 0
    """If not 0, the season whose leaders may enter."""
    level_minutes: int = 0
    """If not 0, the length that a director has given every level, in place of the structure's."""
    threads: dict[int, int] = msgspec.field(default_factory=dict)
    """By table number: in use, made ahead, or left by a broken table or an earlier night. Replaced, not altered."""
    first_night_id: int = 0
    """In a later night of a series."""

    @property
    def series_id(self) -> int:
        return self.first_night_id or self.id

    @property
    def is_official(self) -> bool:
        """Created by a director. Before that was recorded, only a director could schedule one."""
        return self.scheduled is not None if self.by_director is None else self.by_director

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def step(self) -> Step:
        step = self.plan.structure.step(self.step_index)
        return Step(self.level_minutes, step.stakes) if self.level_minutes and step.stakes else step

    @property
    def step_ends_at(self) -> float | None:
        return None if self.ticking_since is None else self.ticking_since + self.step_seconds_left

    def level(self, later: int = 0) -> tuple[int, Rules]:
        """The number and rules of the level in play (during a break, the next), or of a later one."""
        structure, index = self.plan.structure, self.step_index
        while (stakes := structure.step(index).stakes) is None or (later := later - 1) >= 0:
            index += 1
        number = structure.level_number(index)
        return number, Rules(
            self.plan.games[(number - 1) % len(self.plan.games)], stakes, uncapped_heads_up=False
        )

    def played(self, now: float) -> float:
        """Seconds on the level clock."""
        return self.seconds_played + (0 if self.ticking_since is None else now - self.ticking_since)

    def late_seconds_left(self, now: float) -> float:
        closes = max(self.plan.late_minutes * 60, self.last_call or 0)
        return closes - self.played(now) if self.status is Status.RUNNING else 0

    def may_re_enter(self, entry: Entry, entries: dict[int, Entry], now: float) -> bool:
        if entry.gave_up or entry.removed or entry.is_house or not self.is_open(now):
            return False
        return sum(each.user_id == entry.user_id for each in entries.values()) <= self.plan.re_entries

    def turned_away(self, entries: dict[int, Entry]) -> list[int]:
        """The members who were removed before the start, and so can be let back."""
        entered = {entry.user_id for entry in entries.values()}
        return [user_id for user_id in self.barred if user_id not in entered]

    def is_sit_and_go_of(self, user_id: int) -> bool:
        """Whether this member opened it and it is still filling, which lets them start or cancel it."""
        return self.starts_at is None and self.organiser_id == user_id

    def is_open(self, now: float) -> bool:
        """Whether it takes entries, early or late."""
        return self.status is Status.REGISTERING or self.late_seconds_left(now) > 0

    def pool(self, entries: int) -> int:
        """What the places are paid from. Bounties are apart from it."""
        return (self.plan.buy_in - self.plan.bounty) * entries + self.plan.added

    def prizes(self, entries: int) -> tuple[int, ...]:
        return payouts.prizes(self.pool(entries), max(entries, 2), self.plan.shares)


def decode(row: TournamentRow) -> tuple[Tournament, dict[int, Entry]]:
    entries = msgspec.json.decode(row.entries, type=list[Entry])
    return msgspec.json.decode(row.state, type=Tournament), {entry.number: entry for entry in entries}

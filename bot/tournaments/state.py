"""A tournament as it is stored. Like a table, it is changed only as a private copy."""

from enum import StrEnum

import msgspec
from msgspec import Struct

from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage.tournaments import TournamentRow
from bot.tournaments import limits, payouts
from bot.tournaments.scheduling.times import Start
from bot.tournaments.structures.structure import Step, Structure

MAX_PLAYERS = limits.FIELD_SIZE.high


class Plan(Struct, frozen=True):
    """What the organiser chose. Each repeat of the tournament uses the same plan."""

    name: str
    structure: Structure
    starting_stack: int
    games: tuple[str, ...] = ("razz",)
    """One for each level, in rotation."""
    buy_in: int = 500
    added: int = 0
    """Prize chips from the house."""
    table_size: int = 8
    min_players: int = 2
    max_players: int = MAX_PLAYERS
    late_minutes: int = 0
    re_entries: int = 0
    shares: tuple[int, ...] = ()
    """As `payouts.read_payouts` gives them."""
    repeat_days: int = 0
    zone: str = "UTC"
    role_id: int | None = None
    turn_seconds: int = 30

    def check(self) -> None:
        """Refuses a plan that cannot be played, or that `/tournament create` would not accept."""
        self._check_each_value()
        smallest = min((GAMES[key] for key in self.games), key=lambda game: game.max_seats)
        if self.table_size > smallest.max_seats:
            raise Refusal(
                f"{smallest.name} seats at most {smallest.max_seats}, so choose a smaller table size."
            )
        if self.min_players > self.max_players:
            raise Refusal("The minimum field cannot be more than the maximum.")
        if self.re_entries and not self.late_minutes:
            raise Refusal("Players re-enter during late registration, so give that some minutes too.")
        stakes = self.structure.step(0).stakes
        if stakes and self.starting_stack < stakes.big_bet:
            raise Refusal(f"The starting stack must be at least level 1's big bet, {stakes.big_bet:,}.")

    def _check_each_value(self) -> None:
        if not self.name.strip():
            raise Refusal("Give the tournament a name.")
        limits.NAME_LENGTH.check(len(self.name), "The length of the name")
        limits.ROTATION.check(len(self.games), "The number of games")
        if not set(self.games) <= GAMES.keys():
            raise Refusal(f"Choose games from: {', '.join(GAMES)}.")
        limits.AMOUNT.check(self.buy_in, "The buy-in")
        limits.AMOUNT.check(self.added, "The added prize")
        # An imported structure may suggest a stack that is outside the option's range.
        if self.starting_stack != self.structure.starting_stack:
            limits.STACK.check(self.starting_stack, "The starting stack")
        limits.TABLE_SIZE.check(self.table_size, "The table size")
        limits.FIELD_SIZE.check(self.min_players, "The minimum field")
        limits.FIELD_SIZE.check(self.max_players, "The maximum field")
        limits.LATE_MINUTES.check(self.late_minutes, "The minutes of late registration")
        limits.RE_ENTRIES.check(self.re_entries, "The number of re-entries")
        limits.TURN_SECONDS.check(self.turn_seconds, "The seconds for each decision")
        if self.repeat_days not in limits.REPEAT_DAYS.values():
            raise Refusal("A tournament repeats daily, weekly or never.")
        paid = sorted((share for share in self.shares if share > 0), reverse=True)[: payouts.MAX_SHARES]
        if self.shares and (tuple(paid) != self.shares or sum(paid) != payouts.WHOLE):
            raise Refusal(f"List up to {payouts.MAX_SHARES} paid places, largest first, adding up to 100%.")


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
    wave: int = 0
    """Entries that go out in the same hand, or the same hand-for-hand round, share a wave."""
    owed: tuple[int, ...] = ()
    """During a hand-for-hand round, the tables that have yet to finish their hand."""
    chips_removed: int = 0
    ended_at: float | None = None
    cause: Cause | None = None

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def step(self) -> Step:
        return self.plan.structure.step(self.step_index)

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

    def late_seconds_left(self, now: float) -> float:
        played = self.seconds_played + (0 if self.ticking_since is None else now - self.ticking_since)
        return self.plan.late_minutes * 60 - played if self.status is Status.RUNNING else 0

    def is_sit_and_go_of(self, user_id: int) -> bool:
        """Whether this member opened it and it is still filling, which lets them start or cancel it."""
        return self.starts_at is None and self.organiser_id == user_id

    def is_open(self, now: float) -> bool:
        """Whether it takes entries, early or late."""
        return self.status is Status.REGISTERING or self.late_seconds_left(now) > 0

    def pool(self, entries: int) -> int:
        return self.plan.buy_in * entries + self.plan.added

    def prizes(self, entries: int) -> tuple[int, ...]:
        return payouts.prizes(self.pool(entries), max(entries, 2), self.plan.shares)


def decode(row: TournamentRow) -> tuple[Tournament, dict[int, Entry]]:
    entries = msgspec.json.decode(row.entries, type=list[Entry])
    return msgspec.json.decode(row.state, type=Tournament), {entry.number: entry for entry in entries}

"""What a repeating tournament hands on to its next night."""

from datetime import date

from msgspec import Struct

from bot.tournaments.scheduling.times import Start
from bot.tournaments.terms import Plan


class NightChange(Struct, frozen=True, omit_defaults=True):
    """What a director has settled about a night whose lobby has yet to open."""

    day: date
    """When the night was due. It is found by date, so that a holiday stays skipped when the series moves."""
    repeat_days: int
    """How far apart nights were then, which says how far from `day` the same night can be."""
    skipped: bool = False
    plan: Plan | None = None
    start: Start | None = None
    """With `plan`, for this night alone."""
    later_plan: Plan | None = None
    slot: Start | None = None
    """With `later_plan`, from this night on."""


class Cancelled(Struct, frozen=True):
    """A night that a director skipped while its lobby was open, kept so that it can be restored."""

    start: Start
    plan: Plan
    series: "Series"


class Series(Struct, frozen=True, omit_defaults=True):
    night: int = 1
    """0 in a series that began before nights were numbered."""
    plan: Plan | None = None
    """The plan of later nights, if this night's was changed alone."""
    slot: Start | None = None
    """This night's usual start, if it was moved alone. Later nights are counted from it."""
    changes: tuple[NightChange, ...] = ()
    cancelled: Cancelled | None = None
    """The night before this one."""

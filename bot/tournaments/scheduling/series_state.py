"""What a repeating tournament hands on to its next night."""

from msgspec import Struct

from bot.tournaments.scheduling.times import Start
from bot.tournaments.terms import Plan


class Series(Struct, frozen=True, omit_defaults=True):
    night: int = 1
    """0 in a series that began before nights were numbered."""
    plan: Plan | None = None
    """The plan of later nights, if this night's was changed alone."""
    slot: Start | None = None
    """This night's usual start, if it was moved alone. Later nights are counted from it."""

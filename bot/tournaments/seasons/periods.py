"""When a monthly or quarterly season ends, and what one season's rules leave to the next."""

from datetime import datetime

from msgspec.structs import replace

from bot.storage.season_rules import Ends, SeasonRules
from bot.tournaments.scheduling import zones

_MONTHS = {Ends.MONTHLY: 1, Ends.QUARTERLY: 3}


def period_end(ends: Ends, now: float, zone: str) -> float | None:
    """The midnight that ends this month or quarter. None for any other kind of ending."""
    if not (months := _MONTHS.get(ends)):
        return None
    today = datetime.fromtimestamp(now, zones.clocks(zone))
    years, month = divmod(((today.month - 1) // months + 1) * months, 12)
    return datetime(today.year + years, month + 1, 1, tzinfo=today.tzinfo).timestamp()


def renewed(rules: SeasonRules, now: float, zone: str) -> SeasonRules:
    """For a season that starts now. A date serves once."""
    ends = Ends.BY_HAND if rules.ends is Ends.ON_DATE else rules.ends
    return replace(rules, ends=ends, ends_at=period_end(ends, now, zone))

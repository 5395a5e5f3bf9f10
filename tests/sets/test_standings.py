from datetime import date

import pytest

from bot.sets import days
from bot.sets.standings import Span, tally
from bot.storage.day_scores import DayScore


@pytest.mark.parametrize(
    ("span", "day", "first", "last"),
    [
        (Span.WEEK, "2027-01-03", "2026-12-28", "2027-01-03"),
        (Span.WEEK, "2027-01-04", "2027-01-04", "2027-01-10"),
        (Span.MONTH, "2028-02-29", "2028-02-01", "2028-02-29"),
        (Span.MONTH, "2026-12-01", "2026-12-01", "2026-12-31"),
    ],
)
def test_weeks_start_on_monday_and_months_on_the_first(span, day, first, last):
    period = span.around(days.number_of(date.fromisoformat(day)))
    assert [str(days.date_of(each)) for each in (period[0], period[-1])] == [first, last]


def test_level_points_share_a_rank_under_the_latest_name_and_the_erased_are_left_out():
    scores = [DayScore(1, "Old", 1, 4), DayScore(2, "Bo", 2, 4), DayScore(-101, "Erased", 3, 4)]
    scores += [DayScore(3, "Cy", 0, 4), DayScore(1, "Ann", 1, 4), DayScore(2, "Bo", 0, 4)]
    assert [(each.rank, each.name, each.points, each.days) for each in tally(scores)] == [
        (1, "Ann", 2.5, 2),
        (1, "Bo", 2.5, 2),
        (3, "Cy", 1, 1),
    ]

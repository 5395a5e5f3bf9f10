"""Runs of random edits to a weekly series."""

from contextlib import suppress
from copy import copy
from random import Random

import msgspec
import pytest

from bot.errors import Refusal
from bot.tournaments import opening, plans
from bot.tournaments.plans import Choices
from bot.tournaments.scheduling import added_prize, editing, times
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.state import Status, Tournament

NOW = 1_800_000_000.0
NIGHTS = 5
STARTS = ("in 5 minutes", "in 3 days", "in 20 days", "monday 9pm", "friday 7pm", "friday 8pm ET")
CHANGES = {
    "buy_in": (0, 900),
    "added": (0, 500, 1_000, 2_000),
    "min_players": (2, 4, 6),
    "practice": (True, False),
}


def weekly():
    start = times.read_start("friday 8pm", NOW, "UTC")
    plan = plans.make(Choices(name="League", repeat_days=7, added=1_000, min_players=4), start)
    return opening.new(1, 1, 1, 1, plan, start, True, NOW)


def edited(tournament, rng, changes, applies_to):
    """Through JSON, as a restart would read it."""
    after = copy(tournament)
    changed = {field: rng.choice(values) for field, values in changes.items() if rng.random() < 0.25}
    start = times.read_start(rng.choice(STARTS), NOW, "UTC") if rng.random() < 0.5 else None
    editing.apply(after, 0, changed, start, NOW, applies_to)
    return msgspec.json.decode(msgspec.json.encode(after), type=Tournament)


def nights(tournament, skipping=False):
    """Each is played on time, or else skipped at once."""
    found = []
    while tournament and len(found) < NIGHTS:
        found.append(tournament)
        ended = msgspec.structs.replace(tournament, status=Status.FINISHED)
        tournament = opening.sequel(ended, lambda: 2, NOW if skipping else ended.starts_at)
    return found


@pytest.mark.parametrize("seed", range(5))
def test_edits_to_one_night_leave_the_later_ones_alone(seed):
    rng, tournament = Random(seed), weekly()
    expected = nights(tournament, skipping=True)[1:]
    for _ in range(30):
        tournament = edited(tournament, rng, CHANGES, AppliesTo.THIS_ONE)
        assert nights(tournament, skipping=True)[1:] == expected


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_allowed_edits_pays_more_added_chips_by_any_date(seed):
    def paid_by(tournament, date):
        return sum(added_prize.paid_by_house(n.plan) for n in nights(tournament) if n.starts_at <= date)

    rng, allowed = Random(seed), 0
    for _ in range(20):
        first = tournament = weekly()
        for _ in range(8):
            after = edited(tournament, rng, CHANGES | {"repeat_days": (0, 1, 7)}, rng.choice(list(AppliesTo)))
            with suppress(Refusal):
                added_prize.check_edit(tournament, after, NOW)
                tournament, allowed = after, allowed + 1
        for night in nights(tournament):
            assert paid_by(tournament, night.starts_at) <= paid_by(first, night.starts_at)
    assert allowed > 20

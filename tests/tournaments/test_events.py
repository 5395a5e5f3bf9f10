"""Whole events. `run_event` checks conservation, seats, balance, places and prizes as they go."""

import pytest

from bot.engine.games import GAMES, Stakes
from bot.tables.assignment import Hold
from bot.tournaments.structures.structure import Step, Structure
from tests.tournaments.events import run_event

QUICK = Structure(
    "quick",
    (
        Step(3, Stakes(10, 15, 50, 100)),
        Step(3, Stakes(20, 30, 100, 200)),
        Step(2),
        Step(3, Stakes(50, 80, 200, 400)),
    ),
    600,
)
TROUBLE = {"absences": 0.03, "restarts": 0.1, "late_minutes": 6, "re_entries": 2}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 8, 9, 17])
async def test_an_event_finishes_through_absences_re_entries_and_restarts(tmp_path, players, game):
    seed = f"{players}{game}"
    outcome = await run_event(
        tmp_path / "db", players, structure=QUICK, seed=seed, games=(game,), late=players // 4, **TROUBLE
    )
    assert outcome.seen[game] == outcome.hands > 0


async def test_a_larger_event_rotates_games_and_takes_breaks(tmp_path):
    outcome = await run_event(
        tmp_path / "db", 40, structure=QUICK, seed=1, games=tuple(GAMES), late=12, **TROUBLE
    )
    assert all(outcome.seen[what] for what in (*GAMES, Hold.BREAK)) and outcome.restarts
    assert outcome.entries > len(outcome.results) > 40 - 12


@pytest.mark.parametrize("size", [2, 3])
async def test_tiny_tables_reach_hand_for_hand_and_finish(tmp_path, size):
    options = {"structure": QUICK, "table_size": size, "shares": (2500,) * 4}
    outcomes = [await run_event(tmp_path / f"{seed}", 13, seed=seed, **options) for seed in range(3)]
    assert any(outcome.seen[Hold.HAND_FOR_HAND] for outcome in outcomes)


async def test_an_event_where_everyone_is_absent_still_ends(tmp_path):
    outcome = await run_event(tmp_path / "db", 10, structure=QUICK, seed=1, absences=50, added=333)
    assert sum(result.prize for result in outcome.results) == 5_333

"""Friends in Los Angeles, London and Tokyo play for a week, each looking in at breakfast and in the evening."""

from bot.engine.actions import Move
from bot.engine.phases import Phase
from bot.errors import IllegalAction
from bot.tables import opening
from bot.tables.play import turns
from bot.tables.state import Happening, Person
from tests.simulation import open_room

HOURS_FROM_UTC = {1: -8, 2: 0, 3: 9}
LOOKS_IN_AT = (8, 19, 20, 21, 22)


async def stay_in(room, table_id, user_id):
    for move in (Move.CHECK, Move.CALL, Move.BRING_IN):
        try:
            async with room.tables.change(table_id) as change:
                return turns.act(change, user_id, move, None)
        except IllegalAction:
            continue
    raise AssertionError("no move was open")


async def week(path, turn_seconds):
    """Who timed out, and how many moves were made in person."""
    async with open_room(path) as room:
        lapses, moves = set(), 0
        room.watchers.append(
            lambda view: lapses.update(
                each.name for each in view.table.news if each.what in (Happening.TIMED_OUT, Happening.SAT_OUT)
            )
        )
        table_id = await opening.open_table(
            room.tables, 1, 1, 1, opening.TableChoices(turn_seconds=turn_seconds)
        )
        for user_id in HOURS_FROM_UTC:
            await room.cashier.sit(table_id, Person(user_id, f"Player{user_id}"))
        for _ in range(7 * 24):
            await room.clock.advance(3600)
            if lapses:
                break
            hour = int(room.clock.now() // 3600)
            while (view := room.tables.view(table_id)).awaited and view.hand.phase is Phase.BET:
                if (hour + HOURS_FROM_UTC[view.awaited[0]]) % 24 not in LOOKS_IN_AT:
                    break
                await stay_in(room, table_id, view.awaited[0])
                moves += 1
        assert not await room.faults()
        return lapses, moves


async def test_nobody_times_out_in_a_week_across_three_time_zones(tmp_path):
    lapses, moves = await week(tmp_path / "day.sqlite3", opening.SPEEDS["slow"])
    assert not lapses and moves >= 14
    lapses, _ = await week(tmp_path / "short.sqlite3", 8 * 3600)
    assert lapses, "the same friends must be able to miss a shorter turn"

import asyncio
import sqlite3
from contextlib import suppress
from random import Random

import pytest

from bot.engine.actions import Move
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tables.play import flow, seating
from bot.tables.state import Ending, Person
from tests.simulation import open_room
from tests.tables.moves import GUILD, act, open_table


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "razzbot.sqlite3") as room:
        yield room
        assert await room.faults() == []


@pytest.mark.parametrize("game", GAMES)
async def test_random_comings_and_goings_lose_no_chip(room, game):
    rng, users = Random(game), range(1, 10)
    table_id = await open_table(room, game=game)
    errands = [flow.leave, seating.sit_out, seating.come_back, seating.come_back]
    for step in range(900):
        view, user, roll = room.tables.view(table_id), rng.choice(users), rng.random()
        with suppress(Refusal):
            if roll < 0.1:
                await room.cashier.sit(table_id, Person(user, f"P{user}"), rng.randint(200, 260))
            elif roll < 0.15:
                async with room.tables.change(table_id) as change:
                    rng.choice(errands)(change, user)
            elif roll < 0.17:
                await room.cashier.top_up(table_id, user, rng.randint(1, 30))
            elif roll < 0.175:
                await room.restart(100)
                assert room.tables.view(table_id).hand == view.hand
            elif roll < 0.2 or not view.awaited or not view.hand.options:
                await room.clock.advance(15)
            else:
                await act(room, table_id, view.awaited[0], rng.choice([*view.hand.options] * 3 + [*Move]))
        if step % 100 == 0:
            assert await room.faults() == []
    assert room.tables.view(table_id).table.hand.id > 10
    async with room.tables.change(table_id) as change:
        flow.close(change, Ending.ASKED)
    await room.clock.advance(3_600)
    assert list(room.tables.views()) == []
    assert sum([await room.cashier.wallet(GUILD, user) for user in users]) == 10_000 * len(users)


async def test_twenty_presses_at_once_act_once(room):
    table_id = await open_table(room, players=(1, 2))
    await room.clock.advance(10)
    view = room.tables.view(table_id)
    turn = (view.table.hand.id, view.table.hand.decision)
    presses = [act(room, table_id, view.awaited[0], Move.COMPLETE, turn) for _ in range(20)]
    outcomes = await asyncio.gather(*presses, return_exceptions=True)
    assert outcomes.count(None) == 1 and room.tables.view(table_id).hand.pot == 40


@pytest.mark.parametrize("bug", ["raise(ABORT, 'a planted bug')", "json('a planted bug')"])
@pytest.mark.parametrize("broken", [1, 2, 3])
async def test_a_bug_in_one_write_fails_no_other_table_that_shares_its_commit(room, broken, bug):
    tables = [await open_table(room, n, players=(n, n + 10)) for n in (1, 2, 3)]
    await room.clock.advance(10)
    async with room.database.transaction() as tx:
        await tx.execute(
            f"CREATE TRIGGER bug BEFORE UPDATE ON tables WHEN new.channel_id = {broken} BEGIN SELECT {bug}; END"
        )
    moves = [act(room, each, room.tables.view(each).awaited[0], Move.COMPLETE) for each in tables]
    outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert isinstance(outcomes.pop(broken - 1), sqlite3.Error) and outcomes == [None, None]
    async with room.database.transaction() as tx:
        await tx.execute("DROP TRIGGER bug")
    pots = [20 if n == broken else 40 for n in (1, 2, 3)]
    assert [(view.hand.pot, view.unsaved) for view in room.tables.views()] == [(pot, False) for pot in pots]
    await room.restart()
    assert [view.hand.pot for view in room.tables.views()] == pots


async def test_chips_for_one_table_buy_one_seat(room):
    tables = [await open_table(room, channel) for channel in (1, 2)]
    await room.cashier.wallet(GUILD, 1)
    sittings = [room.cashier.sit(table_id, Person(1, "Ann"), 6_000) for table_id in tables]
    outcomes = await asyncio.gather(*sittings, return_exceptions=True)
    assert sum(isinstance(outcome, Refusal) for outcome in outcomes) == 1
    assert sum(len(view.table.seats) for view in room.tables.views()) == 1
    assert await room.cashier.wallet(GUILD, 1) == 4_000


async def test_the_dealer_marker_moves_one_seat_each_hand(room):
    table_id = await open_table(room, players=(1, 2, 3))
    orders = []
    for _ in range(4):
        await room.clock.advance(10)
        orders.append([player.user_id for player in room.tables.view(table_id).table.hand.players])
        while (view := room.tables.view(table_id)).awaited:
            await act(room, table_id, view.awaited[0], Move.FOLD)
    assert orders == [[2, 3, 1], [3, 1, 2], [1, 2, 3], [2, 3, 1]]

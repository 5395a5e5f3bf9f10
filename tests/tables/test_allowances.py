"""The limits on one member hold below Discord."""

import asyncio

import pytest

from bot.engine.actions import Move
from bot.engine.games import Stakes
from bot.errors import Refusal
from bot.study.strategy import Strength
from bot.tables import hosting, opening
from bot.tables.allowances import Allowances, Ration
from bot.tables.play import flow, seating, time_bank, waiting_list
from bot.tables.state import Person
from bot.tournaments import plans
from bot.tournaments.scheduling import overtime
from bot.tournaments.scheduling.times import read_start
from bot.tournaments.state import Status
from tests.simulation import VirtualClock, open_room
from tests.tables.moves import GUILD, act, open_table


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "razzbot.sqlite3") as room:
        yield room
        assert await room.faults() == []


async def test_a_ration_is_per_member_ignores_the_wall_clock_and_is_not_spent_by_a_refusal():
    clock, ration = VirtualClock(), Ration(1, 60, "done that")
    allowances = Allowances(clock)
    with pytest.raises(Refusal, match="no"), allowances.spending(ration, GUILD, 1):
        raise Refusal("no")
    for user_id in (1, 2):
        with allowances.spending(ration, GUILD, user_id):
            pass
    await clock.jump(3_600)
    with pytest.raises(Refusal, match="in a minute"), allowances.spending(ration, GUILD, 1):
        pass
    await clock.advance(3_600)
    with allowances.spending(ration, GUILD, 1):
        assert len(allowances._spent) == 1


@pytest.mark.parametrize("taken", [False, True])
async def test_eight_practices_at_once_make_no_thread_that_goes_unused(room, taken):
    threads, choices = [], opening.practice_choices(None, 2, Strength.CASUAL)
    if taken:
        await open_table(room)

    async def new_thread():
        threads.append(thread := 100 + len(threads))
        await asyncio.sleep(0)
        return thread

    tries = [
        opening.open_practice(room.tables, GUILD, 1, Person(2, "Eve"), choices, new_thread) for _ in range(8)
    ]
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in results) == 6
    assert len(threads) == 1 + taken and all(map(room.tables.view_in, threads))


async def test_one_member_pings_thirty_guests_a_day_and_admits_more(room):
    table_id = await opening.open_table(room.tables, GUILD, 1, 1, opening.TableChoices(invite_only=True))
    pinged = [
        await hosting.invite(room.tables, table_id, 1, guest, runs_table=True) is None
        for guest in range(10, 45)
    ]
    assert pinged == [True] * 30 + [False] * 5
    assert room.tables.table(table_id).invited == tuple(range(10, 45))


async def test_pauses_and_new_terms_cannot_put_off_the_deal_for_ever(room):
    table_id = await open_table(room, players=(1, 2))
    with pytest.raises(Refusal, match="Try again"):
        for _ in range(7):
            await hosting.pause(room.tables, table_id, 1)
            async with room.tables.change(table_id) as change:
                flow.resume(change)
    with pytest.raises(Refusal, match="Try again"):
        for turn in range(11):
            await hosting.set_terms(room.tables, table_id, 1, None, Stakes(5, 10, 20, 40 + turn))
    await room.clock.advance(10)
    assert room.tables.table(table_id).in_hand


async def test_acting_in_a_pause_spends_the_bank_and_gives_the_next_player_a_whole_turn(room):
    table_id = await open_table(room, players=(1, 2))
    await room.clock.advance(10)
    (first,), turn = room.tables.view(table_id).awaited, room.tables.table(table_id).terms.turn_seconds
    async with room.tables.change(table_id) as change:
        time_bank.draw(change, first)
    await room.clock.advance(turn + 18)
    await hosting.pause(room.tables, table_id, 1)
    await act(room, table_id, first, Move.COMPLETE)
    async with room.tables.change(table_id) as change:
        flow.resume(change)
    assert change.table.seat_of(first).bank == 12 and change.table.deadline == room.clock.now() + turn


async def test_coming_back_for_a_moment_does_not_keep_a_seat(room):
    table_id = await open_table(room, players=(1,))
    for _ in range(2):
        async with room.tables.change(table_id) as change:
            if change.seat(1).away:
                seating.come_back(change, 1)
            seating.sit_out(change, 1)
        await room.clock.advance(flow.SIT_OUT_SECONDS / 2)
    assert not room.tables.table(table_id).seats


async def test_a_member_cannot_keep_sitting_down_or_renewing_the_offer_of_a_seat(room):
    table_id, eve = await open_table(room), Person(1, "Eve")
    with pytest.raises(Refusal, match="Try again"):
        for _ in range(7):
            await room.cashier.join_waiting_list(table_id, eve)
            async with room.tables.change(table_id) as change:
                waiting_list.step_out(change, 1)
    with pytest.raises(Refusal, match="Try again"):
        for _ in range(21):
            await room.cashier.sit(table_id, eve)
            async with room.tables.change(table_id) as change:
                flow.leave(change, 1)


async def freeroll(room, players=(1, 2), by_director=False, **choices):
    plan = plans.make(plans.Choices(name="Long", buy_in=0, starting_stack=100_000_000, **choices), None)
    tournament = await room.director.create(GUILD, 5, 1, plan, None, by_director)
    for user_id in players:
        await room.director.register(tournament.id, Person(user_id, f"P{user_id}"))
    await room.director.start_now(tournament.id, 1)
    return tournament.id


async def test_running_sit_and_gos_count_against_their_opener_and_never_against_a_director(room):
    for _ in range(3):
        await freeroll(room)
    with pytest.raises(Refusal, match="3 sit-and-gos"):
        await freeroll(room)
    plan = plans.make(plans.Choices(name="More"), None)
    for user_id in range(2, 24):
        await room.director.create(GUILD, 5, user_id, plan, None, False)
    with pytest.raises(Refusal, match="25 tournaments"):
        await room.director.create(GUILD, 5, 50, plan, None, False)
    await room.director.create(GUILD, 5, 99, plan, read_start("in 2 hours", room.clock.now(), "UTC"), True)


async def test_a_members_tournament_is_decided_by_stack_in_the_end_and_a_directors_plays_on(room):
    numbers = [await freeroll(room, (1, 2, 3), by_director) for by_director in (False, True)]
    await room.clock.advance(6)
    for number in numbers:
        async with room.director.change(number) as draft:
            draft.tournament.seconds_played = overtime.LONGEST_SECONDS - 15
    await room.clock.advance(30)
    statuses = [room.director.view(number).tournament.status for number in numbers]
    assert statuses == [Status.FINISHED, Status.RUNNING]


async def test_a_practice_tournament_cannot_stay_paused_for_ever(room):
    number = await freeroll(room, (1,), practice=True)
    await room.director.set_paused(number, 1, True)
    await room.clock.advance(overtime.LONGEST_SECONDS - 1)
    assert not room.director.view(number).tournament.over
    await room.clock.advance(1)
    assert room.director.view(number).tournament.over and not list(room.tables.views())

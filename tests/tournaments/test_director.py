import pytest

from bot.engine.actions import Move
from bot.engine.cards import from_codes
from bot.storage import results
from bot.tables.assignment import Hold
from bot.tables.play import turns
from bot.tournaments import ending, registration
from bot.tournaments.state import Cause, Status
from tests.tournaments.staging import ONE, TWO, fold_out, schedule, set_stacks


async def test_a_level_applies_from_the_next_hand_and_a_break_waits_for_every_table(room):
    view = await schedule(room, 6, table_size=3)
    await room.clock.advance(60 + 121)
    first, second = view().tables
    assert view().tournament.step.stakes is None and view().tournament.step_ends_at is None
    await fold_out(room, first)
    await room.clock.advance(200)
    assert view().tournament.step_ends_at is None and not view().tables[0].in_hand
    assert room.tables.view(second.id).hand.rules.stakes == ONE
    await fold_out(room, second)
    assert view().tournament.step_ends_at == room.clock.now() + 60
    await room.clock.advance(65)
    assert [room.tables.view(table.id).hand.rules.stakes for table in view().tables] == [TWO, TWO]


async def test_downtime_is_left_off_the_level_clock(room):
    view = await schedule(room, 2)
    await room.clock.advance(60 + 50)
    await room.restart(down_for=5_000)
    assert view().tournament.step_ends_at == room.clock.now() + 70


@pytest.mark.parametrize(("late_by", "status"), [(29 * 60, Status.RUNNING), (31 * 60, Status.CANCELLED)])
async def test_a_missed_start_runs_within_the_grace_and_otherwise_refunds_once(room, late_by, status):
    view = await schedule(room, 2)
    for down_for in (60 + late_by, 0):
        await room.restart(down_for)
        await room.clock.advance(1)
        assert view().tournament.status is status and view().tournament.tables_made == (
            status is Status.RUNNING
        )
    assert await room.cashier.wallet(1, 1) == (9_500 if status is Status.RUNNING else 10_000)


async def test_too_few_players_cancels_with_refunds(room):
    view = await schedule(room, 3, min_players=4)
    await room.clock.advance(60)
    assert view().tournament.cause is Cause.TOO_FEW and await room.cashier.wallet(1, 3) == 10_000


@pytest.mark.parametrize(
    ("stacks", "places", "prizes"),
    [((4, 3), [1, 2, 3], [750, 450, 300]), ((3, 3), [1, 2, 2], [750, 375, 375])],
)
async def test_of_two_out_in_one_hand_the_larger_stack_finishes_higher_and_equals_share(
    room, stacks, places, prizes
):
    view = await schedule(room, 3, shares=(5000, 3000, 2000))
    await room.clock.advance(60)
    users = await set_stacks(room, view, (1_000, *stacks))
    room.rng.tops.append(from_codes("As2s3sKhKdKcQhQdQc9s4sJhJd9h5sJcJs"))
    await room.clock.advance(5 + 4 * 3)
    placed = {result.user_id: result for result in await results.of_tournament(room.database.reader, 1)}
    assert [placed[user].place for user in users] == places
    assert [placed[user].prize for user in users] == prizes


async def test_hand_for_hand_holds_a_table_and_ranks_the_round_by_stack(room):
    view = await schedule(room, 6, table_size=3, shares=(2000,) * 5)
    await room.clock.advance(60)
    users = await set_stacks(room, view, (1_000, 2, 1_000), (1_000, 4, 1_000))
    room.rng.tops += [from_codes("As2s3sKhKd4cQhQdQc9s4sJh9h5sJc")] * 2
    await room.clock.advance(5)
    first, second = sorted(view().tables, key=lambda table: table.seat_of(users[1]) is not None)

    async def call_and_fold(table):
        while (now := room.tables.view(table.id)).table.in_hand:
            if not now.awaited:
                await room.clock.advance(3)
                continue
            async with room.tables.change(table.id) as change:
                turn = (now.table.hand.id, now.table.hand.decision)
                turns.act(
                    change,
                    now.awaited[0],
                    Move.CALL if now.hand.street == 3 else Move.FOLD if now.hand.actor == 2 else Move.CHECK,
                    turn,
                )

    await call_and_fold(first)
    await room.clock.advance(30)
    held = room.tables.view(first.id).table
    assert held.assignment.hold is Hold.HAND_FOR_HAND and not held.in_hand
    await call_and_fold(second)
    places = {
        view().entries[number].user_id: place for number, place in ending.places(view().entries).items()
    }
    assert places == {users[4]: 5, users[1]: 6}


async def test_whoever_has_moved_least_is_moved(room):
    view = await schedule(room, 12, table_size=6, buy_in=0)
    await room.clock.advance(60)
    async with room.director.change(1) as draft:
        short, full = draft.tables
        stayer = full.seats[3].user_id
        for number, entry in draft.entries.items():
            draft.entries[number] = type(entry)(
                number, entry.user_id, entry.name, moves=(entry.user_id != stayer and 1) or 0
            )
        for seat in short.seats[:2]:
            registration.remove(draft, seat.user_id)
    assert [len(table.seats) for table in view().tables] == [5, 5]
    assert view().table_of(stayer).id == short.id


async def test_an_absent_player_posts_the_bring_in_and_is_folded_even_when_checking_is_free(room):
    view = await schedule(room, 2)
    await room.clock.advance(60)
    present, absent = await set_stacks(room, view, (1_000, 1_000))
    table_id = view().tables[0].id
    async with room.tables.change(table_id) as change:
        change.seat(absent).absent = True
    room.rng.tops.append(from_codes("As2s3sKhKdKc9s4sQh"))
    await room.clock.advance(5)
    for move in (Move.CALL, Move.CHECK):
        async with room.tables.change(table_id) as change:
            turns.act(change, present, move, None)
    assert view().table_of(absent).seat_of(absent).stack == 985 and not view().tables[0].in_hand

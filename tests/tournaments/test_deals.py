import sqlite3
from contextlib import closing

import pytest

from bot.errors import Refusal
from bot.storage import results
from bot.tables.assignment import DealMethod
from bot.tables.play import flow
from bot.tables.state import Happening
from bot.tournaments import deals, registration
from bot.tournaments.state import Status
from tests.tournaments.staging import fold_out, placings, schedule, set_stacks

SHARES = (5000, 3000, 2000)


async def do(room, rule, *arguments):
    async with room.director.change(1) as draft:
        rule(draft, *arguments)


async def three_left(room, method=DealMethod.ICM, **plan):
    """Stacks of 5,000, 3,000 and 2,000 play for 500, 300 and 200, and the vote is open."""
    view = await schedule(room, 3, shares=SHARES, **{"buy_in": 300, "added": 100} | plan)
    await room.clock.advance(60)
    users = await set_stacks(room, view, (5_000, 3_000, 2_000))
    await do(room, deals.propose, users[2], method)
    return view, users, view().tables[0].vote.id


@pytest.mark.parametrize(
    ("method", "prizes"), [(DealMethod.ICM, (384, 327, 289)), (DealMethod.EVEN, (334, 333, 333))]
)
async def test_everyones_yes_pays_the_shares_and_places_go_by_stack(room, method, prizes):
    view, users, vote = await three_left(room, method)
    for user in users:
        assert not view().tournament.over
        await do(room, deals.vote, user, vote, True)
    assert await placings(room) == dict(zip(users, enumerate(prizes, start=1), strict=True))
    assert [await room.cashier.wallet(1, user) for user in users] == [9_700 + prize for prize in prizes]


async def test_everyone_in_a_deal_keeps_their_own_bounty(room):
    _, users, vote = await three_left(room, buy_in=350, bounty=50)
    for user in users:
        await do(room, deals.vote, user, vote, True)
    assert [prize for _, prize in (await placings(room)).values()] == [434, 377, 339]


async def test_one_player_saying_yes_three_times_makes_no_deal(room):
    view, users, vote = await three_left(room)
    for _ in users:
        await do(room, deals.vote, users[0], vote, True)
    assert view().tables[0].vote and not view().tournament.over


async def test_a_no_leaves_the_same_record_whoever_gave_it(room):
    view, users, vote = await three_left(room)
    await do(room, deals.vote, users[0], vote, True)
    entries = view().entries
    await do(room, deals.vote, users[1], vote, False)
    table = view().tables[0]
    assert (table.vote, view().tournament.deal, view().entries) == (None, None, entries)
    assert (table.news[-1].what, table.news[-1].name) == (Happening.NO_DEAL, "")
    with pytest.raises(Refusal, match="over"):
        await do(room, deals.vote, users[2], vote, True)
    await room.clock.advance(10)
    assert view().tables[0].in_hand


async def test_the_clock_stops_for_a_vote_which_lapses_unanswered(room):
    view, users, vote = await three_left(room, turn_seconds=30)
    await do(room, deals.vote, users[0], vote, True)
    await room.clock.advance(flow.VOTE_SECONDS - 1)
    assert view().tournament.played(room.clock.now()) == 0 and not view().tables[0].in_hand
    await room.clock.advance(15)
    assert view().tournament.deal is None and view().tables[0].in_hand
    assert view().tournament.played(room.clock.now()) == 14


async def test_votes_outlast_a_restart(room):
    _, users, vote = await three_left(room)
    for user in users:
        await room.restart(down_for=5_000)
        await room.clock.advance(1)
        await do(room, deals.vote, user, vote, True)
    assert (await placings(room))[users[0]] == (1, 384)


async def test_a_proposal_in_a_hand_is_voted_on_with_the_stacks_after_it(room):
    view = await schedule(room, 3)
    await room.clock.advance(66)
    await do(room, deals.propose, 1, DealMethod.ICM)
    assert view().tables[0].vote is None
    await fold_out(room, view().tables[0])
    table = view().tables[0]
    assert {s.user_id: s.stack for s in table.vote.shares} == {s.user_id: s.stack for s in table.seats}


async def test_a_vote_ends_when_a_voter_gives_up(room):
    view, users, vote = await three_left(room)
    for user in users[:2]:
        await do(room, deals.vote, user, vote, True)
    await do(room, registration.forfeit, users[2])
    assert view().tournament.deal is None and not view().tournament.over


async def test_one_player_cannot_stall_play_with_proposals(room):
    _, users, vote = await three_left(room)
    await do(room, deals.vote, users[0], vote, False)
    with pytest.raises(Refusal, match="already"):
        await do(room, deals.propose, users[2], DealMethod.EVEN)


@pytest.mark.parametrize("plan", [{"table_size": 2}, {"late_minutes": 5}])
async def test_no_deal_before_the_last_table_or_while_entry_is_open(room, plan):
    await schedule(room, 4, **plan)
    await room.clock.advance(60)
    for rule, *arguments in ([deals.propose, 1, DealMethod.ICM], [deals.end_by_icm]):
        with pytest.raises(Refusal, match="last table"):
            await do(room, rule, *arguments)


async def test_an_onlooker_neither_proposes_nor_votes(room):
    _, _, vote = await three_left(room)
    for rule, *arguments in ([deals.propose, 9, DealMethod.ICM], [deals.vote, 9, vote, False]):
        with pytest.raises(Refusal, match="still in"):
            await do(room, rule, *arguments)


@pytest.mark.parametrize("paused", [False, True])
async def test_a_director_ends_it_by_icm_once_the_hand_is_over(room, paused):
    view = await schedule(room, 3, shares=SHARES)
    await room.clock.advance(66)
    await do(room, deals.end_by_icm)
    assert not view().tournament.over
    if paused:
        await room.director.set_paused(1, 1, True)
        await room.director.set_paused(1, 1, False)
    await fold_out(room, view().tables[0])
    assert view().tournament.status is Status.FINISHED
    assert all(495 < prize < 505 for _, prize in (await placings(room)).values())


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ("UPDATE results SET prize = prize + 1 WHERE place = 1", "results pay 1,151"),
        (
            "UPDATE tournament_entries SET state = json_set(state, '$.bounties', 0) WHERE number = 1",
            "bounties",
        ),
        (
            "UPDATE tournament_entries SET state = json_set(state, '$.gave_up', 1) WHERE number = 1",
            "bounties",
        ),
        ("UPDATE tournament_entries SET state = json_set(state, '$.removed', json('true'))", "removed"),
    ],
)
async def test_the_audit_finds_a_wrong_deal_bounty_or_forfeit(room, planted, fault):
    _, users, vote = await three_left(room, buy_in=350, bounty=50)
    for user in users:
        await do(room, deals.vote, user, vote, True)
    await room.clock.advance(1)
    path, room.path = room.path, room.path.with_name("copy")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM INTO ?", (str(room.path),))
    with closing(sqlite3.connect(room.path)) as connection, connection:
        connection.execute(planted)
    assert any(fault in each for each in await room.faults())
    room.path = path


async def test_eight_level_stacks_share_the_points_of_eight_places(room):
    await schedule(room, 8)
    await room.clock.advance(60)
    await do(room, deals.end_by_icm)
    placed = await results.of_tournament(room.database.reader, 1)
    # 19, 11, 7, 5, 4, 3, 2 and 1 make 52, or 6.5 each.
    assert [(each.place, each.prize, each.points) for each in placed] == [(1, 500, 7)] * 8

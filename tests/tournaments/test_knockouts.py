"""Bounties, forfeits, removals and the last chance to re-enter."""

import pytest

from bot.errors import Refusal
from bot.tables.assignment import Hold
from bot.tables.state import Person
from bot.tournaments import knockouts, registration
from bot.tournaments.state import Status
from tests.tournaments.staging import call_down, fold_out, placings, schedule, set_stacks, stack_hands

WHEEL, SIX, KINGS = "As2s3s4s5s9s9h", "Ah2h3h4h6hThTs", "KhKdKcQhQdQcJh"


async def play(room, stacks, hands, **plan):
    view = await schedule(room, len(stacks), **{"bounty": 101} | plan)
    await room.clock.advance(60)
    users = await set_stacks(room, view, stacks)
    stack_hands(room, *hands)
    await room.clock.advance(5)
    await call_down(room, view().tables[0])
    by_user = {entry.user_id: entry for entry in view().entries.values()}
    return view, users, [by_user[user].bounties for user in users]


async def give_up(room, *users):
    for user in users:
        async with room.director.change(1) as draft:
            registration.forfeit(draft, user)


@pytest.mark.parametrize(
    ("stacks", "hands", "won"),
    [
        ((1_000, 1_000, 8), (SIX, WHEEL, KINGS), [0, 101, 0]),
        ((1_000, 1_000, 8), (WHEEL, "Ad2d3d4d5dThTs", KINGS), [51, 50, 0]),
        # The wheel takes the main pot, but the kings' last chips were in a side pot.
        ((6, 1_000, 12), (WHEEL, SIX, KINGS), [0, 101, 0]),
        ((12, 1_000, 6), (WHEEL, SIX, KINGS), [101, 0, 0]),
    ],
    ids=["the winner", "a tie", "a side pot", "the main pot"],
)
async def test_a_bounty_goes_to_the_winner_of_the_players_last_pot(room, stacks, hands, won):
    view, users, bounties = await play(room, stacks, hands)
    assert bounties == won
    (farewell,) = view().tables[0].farewells
    winners = tuple(f"P{user}" for user, chips in zip(users, won, strict=True) if chips)
    assert (farewell.user_id, farewell.place, farewell.by) == (users[2], 3, winners)
    assert [await room.cashier.wallet(1, user) for user in users] == [9_500] * 3


async def test_in_a_split_game_the_bounty_goes_with_the_five_card_half(room):
    badugi = "Ac2d3h4s6d8c9c"
    five = "As2s3s4h5s9s9h"
    view, _, bounties = await play(room, (1_000, 1_000, 8), (badugi, five, KINGS), games=("razzdugi",))
    awards = room.tables.view(view().tables[0].id).hand.awards
    assert {award.player for award in awards} == {0, 1} and bounties == [0, 101, 0]


async def test_bounties_are_paid_with_the_prizes_and_the_champion_keeps_their_own(room):
    _, users, _ = await play(room, (1_000, 8, 7), (WHEEL, SIX, KINGS), shares=(6000, 4000), bounty=100)
    assert await placings(room) == {users[0]: (1, 720 + 300), users[1]: (2, 480), users[2]: (3, 0)}


async def test_a_cancellation_after_a_knockout_is_a_plain_refund(room):
    _, users, _ = await play(room, (1_000, 1_000, 8), (SIX, WHEEL, KINGS))
    await room.director.call_off(1, 1, False)
    assert [await room.cashier.wallet(1, user) for user in users] == [10_000] * 3


async def test_forfeits_take_the_lowest_open_places_when_their_hand_ends(room):
    view = await schedule(room, 4, shares=(5000, 3000, 2000), bounty=100)
    await room.clock.advance(66)
    first, second = [user for user in range(1, 5) if user not in room.tables.view(1).awaited][:2]
    await give_up(room, first, second)
    assert not any(entry.out for entry in view().entries.values())
    await fold_out(room, view().tables[0])
    winner, third = (seat.user_id for seat in view().tables[0].seats)
    await give_up(room, third)
    assert await placings(room) == {winner: (1, 800 + 400), third: (2, 480), second: (3, 320), first: (4, 0)}


async def test_one_who_gave_up_cannot_re_enter(room):
    await schedule(room, 3, late_minutes=10, re_entries=1)
    await room.clock.advance(60)
    await give_up(room, 1)
    with pytest.raises(Refusal, match="gave up"):
        await room.director.register(1, Person(1, "P1"))


async def test_four_of_five_removed_in_one_hand_get_nothing(room):
    view = await schedule(room, 5, shares=(6500, 3500), bounty=100)
    await room.clock.advance(66)
    (stayer,) = room.tables.view(1).awaited
    for user in {1, 2, 3, 4, 5} - {stayer}:
        await room.director.remove_player(1, 9, user)
    await call_down(room, view().tables[0])
    assert await placings(room) == {stayer: (1, 2_500)}


async def test_a_removed_players_bounties_go_to_first_prize_and_the_others_move_up(room):
    _, users, won = await play(
        room, (1_000, 1_000, 8), (SIX, WHEEL, KINGS), shares=(5000, 3000, 2000), bounty=100
    )
    assert won == [0, 100, 0]
    await room.director.remove_player(1, 9, users[1])
    assert await placings(room) == {users[0]: (1, 750 + 300), users[2]: (2, 450)}


async def test_removing_everyone_refunds_them(room):
    view = await schedule(room, 2)
    await room.clock.advance(60)
    async with room.director.change(1) as draft:
        registration.remove(draft, 1)
        registration.remove(draft, 2)
    assert view().tournament.status is Status.CANCELLED and await room.cashier.wallet(1, 1) == 10_000


@pytest.fixture
async def heads_up(room):
    view, (winner, loser), _ = await play(room, (1_000, 8), (WHEEL, KINGS), late_minutes=1, re_entries=1)
    table = view().tables[0]
    assert table.assignment.hold is Hold.RE_ENTRY and table.farewells[0].may_re_enter
    return view, winner, loser


async def test_the_last_one_out_has_a_minute_to_re_enter_even_as_entry_closes(room, heads_up):
    view, _, loser = heads_up
    await room.clock.advance(knockouts.RE_ENTRY_SECONDS - 2)
    await room.director.register(1, Person(loser, "Again"))
    await room.clock.advance(15)
    assert view().tables[0].in_hand and not view().tournament.is_open(room.clock.now())


async def test_it_ends_when_that_minute_does(room, heads_up):
    _, winner, loser = heads_up
    await room.clock.advance(knockouts.RE_ENTRY_SECONDS + 1)
    assert await placings(room) == {winner: (1, 1_000), loser: (2, 0)}


async def test_it_ends_at_once_if_they_decline(room, heads_up):
    _, winner, loser = heads_up
    async with room.director.change(1) as draft:
        registration.decline_re_entry(draft, loser)
    assert (await placings(room))[winner] == (1, 1_000)


async def test_the_last_player_cannot_give_up_while_the_loser_may_re_enter(room, heads_up):
    view, winner, loser = heads_up
    with pytest.raises(Refusal, match="last player left"):
        await give_up(room, winner)
    await room.director.register(1, Person(loser, "Again"))
    assert len(view().tables[0].seats) == 2


async def test_removing_the_last_player_in_that_minute_ends_it(room, heads_up):
    _, winner, loser = heads_up
    await room.director.remove_player(1, 9, winner)
    assert await placings(room) == {loser: (1, 1_000)}


async def give_up_all_in(room, stacks, hands, quitter, **plan):
    """The antes put the short stacks all in."""
    view = await schedule(room, len(stacks), bounty=100, **plan)
    await room.clock.advance(60)
    users = await set_stacks(room, view, stacks)
    stack_hands(room, *hands)
    await room.clock.advance(5)
    table = view().tables[0]
    assert table.in_hand
    await give_up(room, users[quitter])
    await call_down(room, table)
    return view, users


async def test_giving_up_in_a_hand_that_takes_the_last_chip_is_a_knockout(room):
    view, users = await give_up_all_in(room, (1_000, 1_000, 5), (SIX, WHEEL, KINGS), 2)
    assert {each.user_id: each.bounties for each in view().entries.values() if each.bounties} == {
        users[1]: 100
    }
    assert view().tables[0].farewells[0].by == (f"P{users[1]}",)


async def test_giving_up_and_then_winning_the_last_hand_ends_it(room):
    _, (quitter, other) = await give_up_all_in(room, (5, 5), (WHEEL, KINGS), 0, late_minutes=10, re_entries=1)
    assert await placings(room) == {other: (1, 900), quitter: (2, 100)}
    with pytest.raises(Refusal, match="is over"):
        await room.director.register(1, Person(other, "Again"))

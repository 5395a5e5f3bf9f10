"""The manager refuses whatever a command would, and keeps private choices out of the public view."""

import asyncio
import logging
from unittest import mock

import pytest
from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.games import GAMES, Rules, Stakes
from bot.errors import Refusal
from bot.storage.database import as_json
from bot.study.strategy import Strength
from bot.tables import opening
from bot.tables.play import flow, hands, mixing, pre_actions, seating
from bot.tables.state import Ending, Person, PreAction, PreActionKind, Terms
from bot.tournaments.structures.library import built_in
from bot.tournaments.terms import Plan
from tests.simulation import open_room
from tests.tables.moves import GUILD, act, open_table

RULES = Rules("razz", Stakes(5, 10, 20, 40))


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "razzbot.sqlite3") as room:
        yield room
        assert await room.faults() == []


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        (Terms(replace(RULES, game_key="super-razz"), 8, 45), "at most 7"),
        (Terms(RULES, 8, 45, ("razz", "super-2-7-razz")), "at most 7"),
        (Terms(RULES, 1, 45), "two seats"),
        (Terms(RULES, 8, 9), "A turn lasts"),
        (Terms(RULES, 8, 86_401), "A turn lasts"),
        (Terms(replace(RULES, game_key="holdem"), 8, 45), "six games"),
        (Terms(RULES, 8, 45, dealers_choice=True), "six games"),
        (Terms(replace(RULES, max_raises=9), 8, 45), "three raises or four"),
        (Terms(replace(RULES, stakes=Stakes(50, 10, 20, 40)), 8, 45), "ante"),
        (Terms(replace(RULES, stakes=Stakes(5, 10, 20, 2_000_000)), 8, 45), "big bet at most"),
    ],
)
async def test_bad_terms_are_refused_at_opening(room, terms, why):
    with pytest.raises(Refusal, match=why):
        async with room.tables.open(GUILD, 1, 1, terms):
            pass
    assert list(room.tables.views()) == []


async def test_house_players_are_refused_at_a_cash_table(room):
    with pytest.raises(Refusal, match="practice chips"):
        await opening.open_table(room.tables, GUILD, 1, 1, opening.TableChoices(house_players=2))


async def test_practice_tables_opened_at_once_keep_to_the_limit(room):
    choices = opening.practice_choices(None, 1, Strength.CASUAL)
    tries = [opening.open_practice(room.tables, GUILD, n, Person(1, "Ann"), choices) for n in range(1, 9)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in outcomes) == 6 and len(list(room.tables.views())) == 2


async def test_a_refusal_in_a_timer_is_logged_and_the_chips_go_back(room, caplog):
    await open_table(room, players=(1, 2))
    with mock.patch.object(hands, "deal", side_effect=Refusal("A planted refusal.")):
        await room.clock.advance(10)
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    assert list(room.tables.views()) == [] and await room.cashier.wallet(GUILD, 1) == 10_000


async def test_private_choices_leave_the_public_view_as_it_was(room):
    table_id = await open_table(room, players=(1, 2, 3))
    await room.clock.advance(10)
    before = room.tables.view(table_id)
    user = next(seat.user_id for seat in before.table.seats if seat.user_id not in before.awaited)
    choice = PreAction(PreActionKind.CHECK_FOLD, before.table.hand.id, 3, before.hand.price)
    await room.cashier.set_preferences(user, show_beaten=True, auto_top_up=True)
    async with room.tables.change(table_id) as change:
        pre_actions.choose(change, user, choice)
        seating.sit_out(change, user)
        seating.leave_after_hand(change, user, True)
    after = room.tables.view(table_id)
    assert as_json(replace(after.table, version=0)) == as_json(replace(before.table, version=0))
    seat = room.tables.private_view(after, user).seat
    assert (seat.pre_action, seat.away, seat.leaving) == (choice, True, True)


async def bust(room, table_id, user, before_it_ends):
    """Raises each hand to its end until `user` has no chips."""
    async with room.tables.change(table_id) as change:
        seating.cash_out(change, change.seat(user), change.seat(user).stack - 30)
    room.rng.seed(0)
    while True:
        await room.clock.advance(10)
        await before_it_ends()
        while (view := room.tables.view(table_id)).table.in_hand:
            if view.awaited:
                await act(room, table_id, view.awaited[0], list(view.hand.options)[-1])
            else:
                await room.clock.advance(3)
        await room.clock.settle()
        if not view.hand.players[view.table.hand.index_of(user)].stack:
            return
        async with room.tables.change(table_id) as change:
            seat = change.seat(user)
            seat.out_since = None
            seat.preferences = replace(seat.preferences, auto_top_up=False)
            seating.cash_out(change, seat, seat.stack - 30)


@pytest.mark.parametrize("sits_out", [True, False])
async def test_an_automatic_top_up_never_ends_a_sit_out(room, sits_out):
    table_id = await open_table(room, players=(1, 2))

    async def choose():
        await room.cashier.set_preferences(1, auto_top_up=True)
        if sits_out:
            async with room.tables.change(table_id) as change:
                seating.sit_out(change, 1)

    await bust(room, table_id, 1, choose)
    seat = room.tables.view(table_id).table.seat_of(1)
    assert (seat.away, seat.stack) == ((True, 0) if sits_out else (False, 1_000))


@pytest.mark.parametrize("going", [flow.leave, seating.sit_out, flow.kick])
async def test_the_choice_of_game_passes_on_when_the_chooser_goes(room, going):
    terms = Terms(RULES, 7, 8 * 3600, tuple(GAMES), dealers_choice=True)
    async with room.tables.open(GUILD, 1, 1, terms) as change:
        table_id = change.table.id
    for user in (1, 2, 3, 4):
        await room.cashier.sit(table_id, Person(user, f"P{user}"))
    for _ in range(mixing.HANDS_PER_GAME):
        await room.clock.advance(10)
        while (view := room.tables.view(table_id)).awaited:
            await act(room, table_id, view.awaited[0], Move.FOLD)
    assert view.table.chooser_id == 2
    await room.clock.advance(3600)
    async with room.tables.change(table_id) as change:
        going(change, 2)
    assert (change.table.chooser_id, change.table.deadline) == (3, room.clock.now() + 8 * 3600)


async def test_only_a_director_pauses_closes_or_clears_a_tournament_table(room):
    plan = Plan("Cup", built_in("turbo"), 5_000, max_players=2)
    tournament = await room.director.create(GUILD, 1, 1, plan, None)
    for user in (1, 2):
        await room.director.register(tournament.id, Person(user, f"P{user}"))
    await room.clock.advance(1)
    (view,) = room.tables.views()
    for deed in (
        lambda c: flow.pause(c, True),
        flow.resume,
        lambda c: flow.kick(c, 2),
        lambda c: flow.close(c, Ending.ASKED),
    ):
        with pytest.raises(Refusal, match="Directors run it"):
            async with room.tables.change(view.table.id) as change:
                deed(change)

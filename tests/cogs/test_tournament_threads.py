"""A fair start: threads made ahead, reused and put away, and no cards or clock until every table can play."""

import pytest

from bot.storage import users
from bot.tables.assignment import Hold
from bot.tables.state import Person
from bot.tournaments.state import Cause
from bot.tournaments.threads import AHEAD_SECONDS
from bot.ui.delivery.dm_channels import HOLD_BACK_SECONDS
from tests.cogs.tournaments import thread_of
from tests.harness import ids_of, text_of

OPEN_DM = "/users/@me/channels"


async def create(club, players, start="in 5 minutes", **options):
    club.director = club.member("Director", manage_events=True)
    await club.run(club.director, "tournament create", name="Cup", start=start, table_size=2, **options)
    await enter(club, players)


async def enter(club, players, number=1):
    for _ in range(players):
        member = club.member(f"Player{len(club.members)}")
        with club.bot_scope():
            await club.bot.director.register(number, Person(member.id, f"Player{len(club.members)}"))
    await club.wait(0)


async def start_now(club, number=1):
    with club.bot_scope():
        await club.bot.director.start_now(number, club.director.id)
    await club.wait(0)


def posts(club, ending):
    return sum(each.method == "POST" and each.path.endswith(ending) for each in club.env.http_requests)


def listed(club):
    return {thread.id: thread.name for thread in club.bot.get_guild(club.guild.id).threads}


def no_threads(club, times):
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=times)


async def test_a_big_events_threads_are_made_ahead_and_the_unused_put_away(club):
    await create(club, 10, "in 3 hours", late_registration=0)
    assert not listed(club)
    await club.wait(3 * 3600 - AHEAD_SECONDS + 60)
    assert len(listed(club)) == 6 and club.public() == [club.lobby()]
    await club.delete_channel(club.event().tournament.threads[2])
    await club.restart()
    assert set(club.event().tournament.threads.values()) == set(listed(club)) and len(listed(club)) == 6
    made = posts(club, "/threads")
    await start_now(club)
    assert club.event().tournament.ticking_since and made == posts(club, "/threads") == 7
    assert set(listed(club)) == {table.channel_id for table in club.event().tables}


async def test_nothing_starts_until_every_table_can_play_even_across_a_restart(club):
    await create(club, 4)
    await start_now(club)
    first, second = club.event().tables
    no_threads(club, 6)
    await club.delete_channel(second.channel_id)
    await club.wait(11)
    assert "1 of 2" in text_of(club.lobby()) and club.shown(thread_of(club, first)).table.hand is None
    await club.restart()
    view = club.shown_in_lobby()
    assert view.tournament.played(club.env.now().timestamp()) == 0
    assert all(table.assignment.hold is Hold.START and not table.hand for table in view.tables)
    while club.event().tables[1].channel_id < 0:
        await club.wait(1)
    await club.wait(4)
    view = club.event()
    assert (
        all(table.in_hand for table in view.tables)
        and view.tournament.played(club.env.now().timestamp()) <= 5
    )


async def test_a_late_table_waits_alone_and_a_broken_tables_thread_is_used_again(club):
    await create(club, 2)
    await start_now(club)
    await club.wait(4)
    no_threads(club, 3)
    await enter(club, 1)
    playing, late = club.event().tables
    assert late.channel_id < 0 and not playing.assignment.hold and club.event().tournament.ticking_since
    await club.wait(12)
    late = club.event().tables[1]
    with club.bot_scope():
        await club.bot.director.remove_player(1, club.director.id, late.seats[0].user_id)
    await club.act("fold", channel=thread_of(club, playing))
    assert len(club.event().tables) == 1
    made = posts(club, "/threads")
    await enter(club, 1)
    assert {table.channel_id for table in club.event().tables} == {playing.channel_id, late.channel_id}
    assert posts(club, "/threads") == made


async def test_a_series_plays_in_the_threads_of_its_last_night(club):
    await create(club, 2, repeat="daily")
    await start_now(club)
    (thread_id,) = listed(club)
    with club.bot_scope():
        await club.bot.director.cancel(1, Cause.DIRECTOR)
    await enter(club, 2, number=2)
    await start_now(club, 2)
    assert club.event(2).tables[0].channel_id == thread_id and listed(club) == {thread_id: "Table 1 · Cup #2"}


async def test_a_lobby_whose_notices_cannot_be_deleted_is_posted_below_them(club):
    club.env.inject_error("DELETE", f"/channels/{club.channel.id}/messages/*", status=403, code=50013)
    await create(club, 10)
    history = club.public()
    assert len(history) == 7 and history.index(club.lobby()) >= 5


@pytest.mark.parametrize(("code", "status"), [(20026, 403), (40003, 400)])
async def test_one_refusal_stops_dms_being_opened_for_a_while(club, code, status):
    club.env.inject_error("POST", OPEN_DM, status=status, code=code)
    players = await club.deal(3)
    (pointer,) = club.pings()
    assert set(pointer.raw_mentions) == {each.id for each in players} and ids_of(pointer, "cards")
    await club.act("fold", "bringin")
    assert posts(club, OPEN_DM) == 1
    for player in players:
        await club.run(player, "leave")
    await club.wait(HOLD_BACK_SECONDS[code])
    assert all(map(club.dms, await club.deal(2)))


async def test_no_dm_is_opened_for_an_entrant_who_has_turned_them_off(club):
    await create(club, 0)
    quiet = club.member("Quiet")
    await club.run(quiet, "settings", dms=False)
    await club.press(quiet, club.lobby(), "register")
    assert club.event().is_in(quiet.id) and not posts(club, OPEN_DM)
    assert await users.mailbox(club.bot.database.reader, quiet.id) == users.Mailbox()

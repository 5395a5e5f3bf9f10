"""Stored JSON that cannot be read costs its own record, and no chip."""

import pytest

from tests.cogs.privacy_menu import erase
from tests.harness import stop
from tests.storage.dump import query, tables_naming

SHEET = b"Level,Ante,Bring-in,Small bet,Big bet,Minutes\n1,10,20,50,100,30\n2,20,40,100,200,30\n"


async def restart_after(club, *statements):
    await stop(club.env)
    for sql in statements:
        query(club.path, sql)
    await club.restart()
    await club.wait(30)


async def open_event(club, name, channel=None, max_players=8):
    director = club.member(f"Director of {name}", manage_events=True)
    await club.run(
        director,
        "tournament create",
        channel,
        name=name,
        start="when full",
        max_players=max_players,
        buy_in=100,
        turn_time=600,
    )
    return director


@pytest.mark.parametrize(
    ("harm", "running"),
    [
        ("UPDATE tournaments SET state = '{\"id\": ' WHERE id = 1", True),
        ("UPDATE tournaments SET state = json_set(state, '$.plan', 7) WHERE id = 1", False),
        ("UPDATE tournament_entries SET state = 'oops' WHERE number = 2", True),
    ],
)
async def test_an_unreadable_tournament_is_refunded_and_its_tables_close(club, harm, running):
    await open_event(club, "Cup", max_players=2 if running else 3)
    players = [club.member(name) for name in ("Ann", "Bob", "Cat")]
    before = await club.wallet(players[0])
    await club.run(players[2], "tournament register")
    await club.run(players[2], "tournament unregister")
    for player in players[:2]:
        await club.run(player, "tournament register")
    await club.wait(30)
    assert [view.table.in_hand for view in club.bot.tables.views()] == [True] * running
    await open_event(club, "Other", club.guild.create_text_channel("hall"))
    assert await club.wallet(players[0]) == before - 100
    await restart_after(club, harm)
    assert [await club.wallet(player) for player in players] == [before] * 3
    assert query(club.path, "SELECT id FROM tables") == []
    assert [view.tournament.id for view in club.bot.director.views(club.guild.id)] == [2]


async def test_an_unreadable_tournament_of_the_past_stops_no_list_and_no_erasure(club):
    director, ann = await open_event(club, "Cup"), club.member("Ann")
    await club.run(ann, "tournament register")
    await club.confirm(director, "tournament cancel")
    await restart_after(
        club, "UPDATE tournaments SET state = '{'", "UPDATE tournament_entries SET state = '{'"
    )
    assert "damaged" in await club.run(ann, "tournament info", tournament="1")
    await club.run(ann, "tournament standings")
    await erase(club, ann)
    assert tables_naming(club.path, ann.id) == set()


async def test_unreadable_settings_and_records_of_messages_give_way_to_defaults(club):
    hall = club.guild.create_text_channel("hall")
    director = await open_event(club, "Cup", hall)
    await club.run(director, "structure import", file=("levels.csv", SHEET), name="Night")
    await club.press(director, club.panel(director), "sheetsave")
    ann, _ = await club.deal(2)
    await club.run(ann, "settings", show_beaten=True)
    await restart_after(
        club,
        f"INSERT OR REPLACE INTO guilds (id, settings) VALUES ({club.guild.id}, '[')",
        "UPDATE users SET preferences = '7'",
        "UPDATE tables SET posted = '{'",
        "UPDATE tournaments SET posted = '{'",
        "UPDATE structures SET structure = '{}'",
    )
    await club.act("fold")
    club.shown()
    await club.run(ann, "tournament register", hall)
    await club.wait(30)
    assert len(club.shown_in_lobby(1, hall).entries) == 1
    told = await club.run(director, "tournament create", name="Two", start="in 3 hours", structure="Night")
    assert "damaged" in told

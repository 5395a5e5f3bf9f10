import csv
import io
from datetime import UTC, datetime
from random import Random

import discord
import pytest

from bot.storage import users
from bot.tables.state import Ending
from bot.tournaments.state import Status
from bot.ui.delivery.lobbies import REFRESH_SECONDS
from tests.cogs.tournaments import start, thread_of
from tests.harness import answer, cards_in, ids_of, said, text_of
from tests.tournaments.events import choose


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def test_a_weekly_event_of_twenty_from_creation_to_next_weeks_lobby(club, director):
    admin, role = club.member("Admin", manage_guild=True), club.guild.create_role("Poker", mentionable=True)
    await club.run(admin, "razz-admin defaults", time_zone="new york")
    options = {
        "repeat": "weekly",
        "structure": "turbo",
        "starting_stack": 200,
        "role": role,
        "late_registration": 0,
    }
    told = await club.run(director, "tournament create", name="Friday Razz", start="friday 8pm", **options)
    eight_pm = int(datetime(2026, 1, 3, 1, tzinfo=UTC).timestamp())
    assert f"<t:{eight_pm}:F>" in told and "UTC" not in told
    assert club.lobby().raw_role_mentions == [role.id]
    assert [event.name for event in await club.bot.get_guild(club.guild.id).fetch_scheduled_events()] == [
        "Friday Razz"
    ]

    players = [club.member(f"Player{number}") for number in range(20)]
    for player in players:
        await club.press(player, club.lobby(), "register")
    assert len(club.shown_in_lobby().entries) == 20 and club.event().tournament.pool(20) == 10_000
    assert (await users.mailbox(club.bot.database.reader, players[0].id)).channel_id
    await club.wait(eight_pm - 600 - club.env.now().timestamp())
    assert set(club.last_message().raw_mentions) == {player.id for player in players}
    opened = sum(request.path == "/users/@me/channels" for request in club.env.http_requests)

    await club.wait(610)
    assert sorted(len(table.seats) for table in club.event().tables) == [6, 7, 7]
    for table in club.event().tables:
        thread = thread_of(club, table)
        assert set(thread.history()[0].raw_mentions) == {seat.user_id for seat in table.seats}
        assert club.bot.get_channel(thread.id).type is discord.ChannelType.public_thread
        assert club.shown(thread).hand.street == 3
    assert sum(request.path == "/users/@me/channels" for request in club.env.http_requests) == opened == 20
    await club.wait(REFRESH_SECONDS)
    assert sum(len(table.seats) for table in club.event().tables) == 20
    assert club.shown_in_lobby().tournament.level()[0] == 1

    rng, restarted = Random(1), False
    while next(club.bot.director.views(club.guild.id)).tournament.id == 1:
        tables = club.event().tables
        if not restarted and sum(len(table.seats) for table in tables) < 12:
            await club.restart(down_for=900)
            restarted = True
        waiting = [view for table in tables if (view := club.bot.tables.view(table.id)).awaited]
        if not waiting:
            await club.wait(7)
            continue
        view = waiting[0]
        move = choose(club.bot.tables.own_view(view.table.id, view.awaited[0]), rng)
        thread = thread_of(club, view.table)
        await club.act(move, channel=thread)

    assert restarted and sum([await club.wallet(player) for player in players]) == 200_000
    (sheet,) = answer(await club.press(players[0], club.results(), "results")).attachments
    rows = list(csv.DictReader(io.StringIO(club.env.backend.cdn.get(sheet.url).decode("utf-8-sig"))))
    assert len(rows) == 20 and sum(int(row["Prize"]) for row in rows) == 10_000
    assert club.shown_in_lobby().tournament.status is Status.FINISHED
    assert club.shown_in_lobby(2).tournament.starts_at == eight_pm + 7 * 86_400
    moved = [club.members[entry.user_id] for entry in club.event().entries.values() if entry.moves]
    notes = [letter for player in moved for letter in club.dms(player) if not cards_in([letter])]
    assert any(str(thread.id) in text_of(note) for note in notes for thread in club.channel.threads)
    assert (await club.shown_in_standings(players[0]))[0].name == rows[0]["Player"]
    assert club.picture(club.results()) and rows[0]["Player"] in club.results().attachments[0].description
    rest = await club.press(players[0], club.results(), "places:1:2")
    assert f"{rows[-1]['Player']} ·" in said(rest) and not answer(rest).attachments
    assert rows[0]["Player"] in await club.run(players[0], "season standings")


async def test_anyone_opens_a_sit_and_go_but_only_directors_schedule(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    assert "Manage Events" in await club.run(ann, "tournament create", name="Cup", start="20:00")
    assert "Manage Server" in await club.run(
        ann, "tournament create", name="Cup", start="when full", added_prize=9
    )
    await club.run(ann, "tournament create", name="Quick", start="when full", max_players=2, buy_in=0)
    assert "Manage Events" in await club.run(bob, "tournament cancel")
    for player in (ann, bob):
        await club.run(player, "tournament register")
    await club.wait(6)
    assert club.event().tables[0].in_hand and await club.wallet(ann) == 10_000
    assert "Manage Events" in await club.run(ann, "tournament cancel")


async def test_a_director_role_stands_in_for_manage_events(club):
    role = club.guild.create_role("Floor")
    await club.run(club.member("Admin", manage_guild=True), "razz-admin defaults", director_role=role)
    member = club.guild.add_member(club.env.create_user("Ann"), roles=[role])
    assert "I read the time as UTC" in await club.run(member, "tournament create", name="Cup", start="20:00")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"start": "2020-01-01 20:00"}, "pass"),
        ({"game": "holdem"}, "Name a game"),
        ({"game": "razz, super razz", "table_size": 8}, "at most 7"),
        ({"min_players": 9, "max_players": 8}, "minimum"),
        ({"re_entries": 1, "late_registration": 0}, "late registration"),
        ({"payouts": "60/50"}, "100"),
        ({"structure": "none"}, "turbo"),
        ({"start": "when full", "repeat": "daily"}, "no time to repeat"),
    ],
)
async def test_bad_terms_create_nothing(club, director, options, why):
    assert why in await club.run(director, "tournament create", **{"name": "Cup", "start": "20:00"} | options)
    assert list(club.bot.director.views(club.guild.id)) == []


async def test_autocomplete_shows_how_a_start_was_read(club, director):
    (reading,) = await director.autocomplete(club.channel, "tournament create", "start", "friday 8pm")
    assert "Fri 2 Jan 2026, 20:00" in reading["name"]
    games = await director.autocomplete(club.channel, "tournament create", "game", "Razz, dugi")
    assert [game["value"] for game in games] == ["Razz, Razzdugi"]


async def test_registering_and_withdrawing(club, director):
    ann = club.member("Ann")
    await club.run(director, "tournament create", name="One", start="20:00", buy_in=700)
    assert "for 700 chips" in await club.run(ann, "tournament register")
    assert "already" in said(await club.press(ann, club.lobby(), "register"))
    await club.run(director, "tournament create", name="Two", start="21:00", buy_in=20_000)
    assert "your wallet has 9,300" in await club.run(ann, "tournament register")
    assert "Say which tournament" in await club.run(ann, "tournament info")
    assert (await club.shown_in_info(ann, 1, tournament="one")).tournament.plan.buy_in == 700
    assert len((await club.run(ann, "tournament list")).splitlines()) == 2
    assert "700 chips are back" in await club.run(ann, "tournament unregister")
    assert "not in this" in said(await club.press(ann, club.lobby(), "unregister"))
    assert await club.wallet(ann) == 10_000 and not club.shown_in_lobby().entries


async def test_directors_edit_start_pause_resume_remove_and_cancel_on_the_record(club, director):
    await club.run(director, "tournament create", name="Cup", start="20:00", repeat="daily")
    players = [club.member(f"Player{number}") for number in range(4)]
    for player in players:
        await club.run(player, "tournament register")
    assert "have paid this buy-in" in await club.run(director, "tournament edit", buy_in=1)
    await club.run(
        director,
        "tournament edit",
        name="Shield",
        start="21:00",
        game="razzdugi, razz",
        applies_to="every one",
    )
    plan = club.shown_in_lobby().tournament.plan
    assert (plan.name, plan.games) == ("Shield", ("razzdugi", "razz"))
    await club.run(director, "tournament remove", player=players[0])
    assert await club.wallet(players[0]) == 10_000 and "removed you" in await club.run(
        players[0], "tournament register"
    )

    await club.confirm(director, "tournament start")
    await club.wait(5)
    thread = thread_of(club, club.event().tables[0])
    actor = club.actor(thread)
    await club.run(director, "tournament pause")
    await club.wait(3_000)
    assert (
        club.actor(thread) is actor
        and club.event().tournament.step_index == 0
        and club.shown_in_lobby().tournament.paused
    )
    await club.run(director, "tournament resume")
    for command in ("leave", "topup", "sit", "table close"):
        assert "tournament" in (await club.run(actor, command, thread)).lower()
    await club.confirm(director, "tournament remove", player=actor)
    await club.play_on(thread)
    assert await club.shown_in_standings(actor) == []
    assert [entry.user_id for entry in club.event().entries.values() if entry.out] == [actor.id]

    await club.wait(7)
    assert "next one is open" in await club.confirm(director, "tournament cancel")
    assert [await club.wallet(player) for player in players] == [10_000] * 4
    assert club.shown(thread).table.ending is Ending.CALLED_OFF
    assert club.public(thread)[-1] == club.waiting_message(thread)
    await club.run(director, "tournament cancel", stop_repeating=True)
    assert list(club.bot.director.views(club.guild.id)) == []
    log = await club.log(club.member("Admin", manage_guild=True))
    assert all(
        deed in log for deed in ("created", "edited", "removed", "started", "paused", "resumed", "cancelled")
    )


async def test_a_table_of_absent_players_floods_nothing_and_one_click_brings_a_player_back(club, director):
    players = await start(club, director, 3)
    thread = thread_of(club, club.event().tables[0])
    for player in players:
        await club.run(player, "sitout", thread)
    await club.wait(30)
    posted, hand = len(thread.history(viewer=director)), club.event().tables[0].hand.id
    await club.wait(200)
    assert club.event().tables[0].hand.id == hand + 10 and len(thread.history(viewer=director)) == posted
    await club.press(players[0], thread.history(viewer=director)[-1], "back")
    assert thread.mention in said(await club.press(players[1], club.lobby(), "mytable"))
    await club.wait(3)
    assert club.actor(thread) in players[:2] and club.shown(thread).table.hand.id == hand + 11


async def test_late_entry_is_seated_until_registration_closes(club, director):
    await start(club, director, 8, late_registration=1, turn_time=600)
    late, later = club.member("Late"), club.member("Later")
    await club.press(late, club.lobby(), "register")
    assert sorted(len(table.seats) for table in club.event().tables) == [4, 5]
    await club.wait(70)
    assert "has closed" in await club.run(later, "tournament register")
    assert not ids_of(club.lobby(), "register")


async def test_a_deleted_thread_is_replaced_and_its_hand_goes_on(club, director):
    await start(club, director, 3)
    await club.wait(5)
    before = club.event().tables[0]
    await club.delete_channel(before.channel_id)
    await club.wait(20)
    after = club.event().tables[0]
    assert after.channel_id != before.channel_id and after.hand == before.hand
    await club.act("fold", channel=thread_of(club, after))


async def test_a_tournament_whose_channel_is_deleted_is_refunded(club, director):
    (player, *_) = await start(club, director, 3, repeat="weekly")
    await club.delete_channel(club.event().tables[0].channel_id, club.channel.id)
    await club.wait(60)
    assert list(club.bot.director.views(club.guild.id)) == [] and await club.wallet(player) == 10_000


async def test_nobody_gets_a_seat_in_a_channel_that_they_cannot_see(club, director):
    outsider = club.member("Outsider")
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={outsider: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.run(director, "tournament create", hidden, name="Cup", start="20:00")
    assert "no tournament" in await club.run(outsider, "tournament register")
    assert not club.event().entries
    await club.run(director, "table open", hidden)
    await club.run(director, "table open")
    assert "no seat" in said(await club.press_id(outsider, club.public()[-1], "sit:1"))

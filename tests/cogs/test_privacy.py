import asyncio
import json
from unittest import mock

import pytest

from bot.errors import Refusal
from bot.storage import data_export, erasure, hands
from bot.study.phh import dumps, final_hand, loads
from bot.upkeep.erasure import Eraser
from tests.cogs.privacy_menu import download, erase, menu
from tests.harness import answer, buttons_of, ids_of, text_of
from tests.in_process import standing_in
from tests.storage.dump import in_bytes, query, tables_naming

DAY = 86_400


async def play_hands(club, count, *players):
    await club.run(players[0], "table open")
    for player in players:
        await club.run(player, "sit")
    await club.wait(3)
    for _ in range(count):
        await club.wait(7)
        await club.play_on()


async def play_tournament(club, organiser, *players):
    hall = club.guild.create_text_channel("hall")
    options = {"name": "Cup", "start": "when full", "max_players": len(players), "starting_stack": 200}
    await club.run(organiser, "tournament create", hall, **options)
    for player in players:
        await club.run(player, "tournament register", hall)
    await club.wait(30)
    (thread,) = hall.threads
    assert "Wait for it to end" in await erase(club, players[0])
    while view := club.view(thread):
        await (
            club.act("raise", "complete", "bet", "call", "bringin", channel=thread)
            if view.awaited
            else club.wait(7)
        )


async def test_an_erased_member_is_in_no_table_and_no_byte_and_others_keep_their_history(club):
    zed, yan = club.member("Zebedee", manage_guild=True), club.member("Yannick")
    bob = club.member("Bob", manage_guild=True)
    await club.run(zed, "daily")
    await club.run(zed, "settings", show_beaten=True)
    await club.run(bob, "razz-admin grant", player=zed.user, amount=77, reason="for Zebedee's birthday")
    await club.run(zed, "razz-admin grant", player=bob.user, amount=5)
    await club.run(bob, "razz-admin defaults", season_field=3)
    await play_tournament(club, zed, zed, yan, bob)
    await club.run(zed, "tournament create", name="Weekly", start="in 2 days", repeat="weekly")
    await club.run(zed, "tournament register")
    assert "Unregister first" in await erase(club, zed)
    await club.run(bob, "tournament remove", player=zed.user)

    invited, full = (club.guild.create_text_channel(name) for name in ("invited", "full"))
    await club.run(bob, "table open", invited, invite_only=True)
    await bob.slash(invited, "table invite", player=zed.user)
    await club.deal(2, full, seats=2, turn_time=3000)
    await club.press(zed, answer(await zed.slash(full, "sit")), "queue")
    other = club.env.create_guild("Other")
    await club.run(other.add_member(zed.user), "daily", other.create_text_channel("general"))
    await play_hands(club, 2, zed, yan, bob)
    assert "`/leave` it first" in await erase(club, zed)
    for player in (zed, yan):
        await club.run(player, "leave")

    traces = (zed.id, "Zebedee", yan.id, "Yannick")
    assert tables_naming(club.path, *traces) == {
        *("users", "accounts", "transfers", "journal", "tables", "hand_players", "tournaments"),
        *("tournament_entries", "results", "record_winnings", "record_totals", "record_curve"),
        *("standings", "invitations"),
    }
    assert in_bytes(club.path, *traces) == list(traces)
    before = await club.wallet(bob), await club.run(bob, "history"), await club.run(bob, "stats")
    for player in (zed, yan):
        assert "Your data is erased" in await erase(club, player)
    assert tables_naming(club.path, *traces) == set()
    assert in_bytes(club.path, *traces) == []

    assert (await club.wallet(bob), await club.run(bob, "history"), await club.run(bob, "stats")) == before
    assert (await club.run(bob, "hand")).count("Erased player ") >= 2
    places, podium = (await club.run(bob, "tournament standings", tournament="1")).split("The podium")
    assert places.count("Erased player") == podium.count("Erased player") == 2
    assert (await club.run(bob, "season standings")).count("Erased player") == 2
    assert "granted 77 chips" in await club.log(bob)
    async for hand in hands.every(club.bot.database.reader):
        (entry,) = loads(dumps(hand.history, 1))
        assert final_hand(entry.history).stacks == hand.record.finishing_stacks
        assert len(set(hand.user_ids)) == len(set(hand.names)) == len(hand.names)
        assert not set(hand.user_ids) & set(range(-7, 1))

    # Nothing that was in memory writes them back.
    await club.run(club.member("Cat"), "sit")
    await club.wait(10)
    await club.play_on()
    await club.run(bob, "table close")
    assert text_of(club.last_message()).count("Erased player") == 2
    await club.restart(down_for=3 * DAY)
    assert tables_naming(club.path, *traces) == set()


async def test_a_name_that_is_only_in_a_tables_news_goes_too(club):
    bob, zed = club.member("Bob"), club.member("Zebedee")
    practice = club.guild.create_text_channel("practice")
    for channel in (club.channel, practice):
        await club.run(bob, "table open", channel, practice=channel is practice)
        await club.run(zed, "sit", channel)
        await club.run(zed, "leave", channel)
    assert tables_naming(club.path, "Zebedee") == {"tables"}
    await erase(club, zed)
    assert tables_naming(club.path, "Zebedee", zed.id) == set()


async def test_an_id_in_a_tournaments_name_does_not_stop_an_erasure(club):
    zed, bob = club.member("Zebedee"), club.member("Bob", manage_guild=True)
    await club.run(zed, "daily")
    await club.run(bob, "tournament create", name=f"<@{zed.id}>'s cup", start="when full", max_players=2)
    for player in (bob, club.member("Cat")):
        await club.run(player, "tournament register")
    await club.wait(30)
    assert tables_naming(club.path, zed.id) >= {"accounts", "tables", "tournaments"}
    assert "Your data is erased" in await erase(club, zed)
    assert query(club.path, "SELECT 1 FROM accounts WHERE user_id = ?", zed.id) == []
    (view,) = club.bot.director.views(club.guild.id)
    assert (view.tournament.plan.name, view.tournament.organiser_id) == (f"<@{zed.id}>'s cup", bob.id)


async def test_an_id_in_a_nickname_does_not_stop_an_erasure(club):
    zed = club.member("Zebedee")
    await club.run(zed, "daily")
    await play_hands(club, 1, club.member(str(zed.id)), club.member("Bob"))
    assert "Your data is erased" in await erase(club, zed)
    assert query(club.path, "SELECT 1 FROM accounts WHERE user_id = ?", zed.id) == []
    assert [seat.name for seat in club.view().table.seats].count(str(zed.id)) == 1


async def test_an_id_within_a_longer_id_does_not_stop_an_erasure(club):
    bob = club.member("Bob", manage_guild=True)
    with mock.patch.object(club.env.backend, "snowflake", return_value=bob.id // 10):
        zed = club.member("Zebedee")
    assert str(zed.id) in str(bob.id)
    await club.run(zed, "daily")
    await club.run(bob, "tournament create", name="Cup", start="in 2 days")
    await play_hands(club, 1, bob, club.member("Cat"))
    assert "Your data is erased" in await erase(club, zed)
    assert query(club.path, "SELECT 1 FROM accounts WHERE user_id = ?", zed.id) == []
    assert club.view().table.opener_id == bob.id and club.view().table.is_seated(bob.id)


async def test_a_third_download_at_once_is_refused_and_can_be_tried_again(club):
    ann, release, part = club.member("Ann"), asyncio.Event(), data_export.part

    async def held(*arguments):
        while not release.is_set():
            await asyncio.sleep(0)
        return await part(*arguments)

    message = await menu(club, ann)
    with standing_in(data_export, "part", held):
        others = asyncio.gather(*(club.bot.privacy.download(user_id, 1, 1) for user_id in (1, 2)))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy"):
            await club.bot.privacy.download(ann.id, 1, 1)
        release.set()
        await others
    assert "data.json" in (await download(club, ann, message))[1]


async def test_erasure_takes_an_admins_reason_out_of_the_log_and_nothing_else(club):
    zed, bob = club.member("Zebedee"), club.member("Bob", manage_guild=True)
    await club.run(bob, "razz-admin grant", player=zed.user, amount=77, reason="prize: best hat")
    await club.run(bob, "tournament create", name="Cup: the final", start="in 2 days")
    await club.run(zed, "tournament register")
    await club.run(bob, "tournament remove", player=zed.user)
    assert r"granted 77 chips (Zebedee)\: prize\: best hat" in await club.log(bob)
    await erase(club, zed)
    log = await club.log(bob)
    assert "granted 77 chips" in log and r"Cup\: the final" in log
    assert "prize" not in log and in_bytes(club.path, "best hat") == []


async def test_erasing_takes_its_owners_confirmation(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    await club.run(ann, "daily")
    await club.press(ann, await menu(club, ann), "erase")
    warning = club.panel(ann)
    assert "cannot be undone" in text_of(warning)
    await menu(club, bob)
    forged = await club.press_id(bob, club.panel(bob), *ids_of(warning, "erase-now"))
    assert "someone else's" in text_of(answer(forged))
    await club.press(ann, warning, "erase-not")
    assert await club.wallet(ann) == 11_000


async def test_fresh_chips_by_erasure_come_once_in_thirty_days(club):
    ann = club.member("Ann")
    await club.run(ann, "daily")
    await erase(club, ann)
    assert await club.wallet(ann) == 10_000
    await club.wait(29 * DAY)
    assert "erased lately" in await erase(club, ann)
    await club.wait(2 * DAY)
    assert query(club.path, "SELECT * FROM erased") == []
    assert "Your data is erased" in await erase(club, ann)


async def test_an_erasure_that_is_cut_short_ends_after_a_restart_and_spares_later_hands(club):
    zed, bob = club.member("Zebedee"), club.member("Bob")
    await play_hands(club, 3, zed, bob)
    await club.run(zed, "leave")
    with mock.patch.object(Eraser, "finish_members", mock.AsyncMock(return_value=False)):
        await erase(club, zed)
    assert tables_naming(club.path, zed.id) == {"hand_players", "erasures"}
    await club.run(zed, "sit")
    await club.wait(10)
    await club.play_on()
    with (
        mock.patch.object(erasure, "HANDS_AT_ONCE", 2),
        mock.patch.object(erasure, "erase_some_hands", wraps=erasure.erase_some_hands) as step,
    ):
        await club.restart()
        await club.wait(0)
    assert step.call_count == 3 and query(club.path, "SELECT * FROM erasures") == []
    assert query(club.path, "SELECT hand_id FROM hand_players WHERE user_id = ?", zed.id) == [(4,)]


async def test_a_download_has_ones_own_data_and_only_the_cards_that_one_saw(club):
    club.stack_deck("As2s3s", "KhQhJh")
    first, second = await club.deal(2)
    await club.act("complete")
    await club.act("fold")
    await club.run(first, "daily")
    _, files = await download(club, first, await menu(club, first))
    data, played = json.loads(files["data.json"]), files[f"hands-in-server-{club.guild.id}.phhs"]
    assert "As2s3s" in played and "????Jh" in played and "Kh" not in played
    assert [(each["reason"], each["amounts"]) for each in data["transfers"]] == [
        ("daily", {"wallet": 1000}),
        ("hand", {"seat": 15}),
        ("buy-in", {"wallet": -1000, "seat": 1000}),
        ("welcome", {"wallet": 10_000}),
    ]
    assert data["winnings"][0]["net"] == 15 and str(second.id) not in "".join(files.values())


async def test_a_long_history_comes_in_parts_that_miss_and_repeat_nothing(club):
    ann = club.member("Ann")
    await play_hands(club, 5, ann, club.member("Bob"))
    hand_ids, transfers, message = [], [], await menu(club, ann)
    with mock.patch.multiple(data_export, HANDS_PER_PART=2, TRANSFERS_PER_PART=2):
        while buttons_of(message):
            message, files = await download(club, ann, message)
            transfers += [each["transfer_id"] for each in json.loads(files.pop("data.json"))["transfers"]]
            hand_ids += [entry.history.hand_id for text in files.values() for entry in loads(text)]
    assert hand_ids == [4, 5, 2, 3, 1]
    assert len(set(transfers)) == len(transfers) == 7

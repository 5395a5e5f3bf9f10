import re
import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from bot.engine.cards import labels
from bot.tables.play import turns
from bot.tables.state import Happening
from bot.ui.interactions.admission import A_MINUTE
from tests.cogs.tournaments import start
from tests.harness import (
    answer,
    cards_in,
    deeds,
    ids_of,
    news_of,
    said,
    showed_down,
    stop,
    text_of,
    won_uncalled,
)
from tests.simulation import full_disk_error

TIME = re.compile(r"<t:\d+:\w>")


def tamper(club, sql):
    with closing(sqlite3.connect(club.path)) as connection, connection:
        connection.execute(sql)


async def test_a_hand_resumes_with_the_same_cards_a_fresh_timer_and_its_old_buttons(club):
    await club.deal(3, game="super-2-7-razz")
    await club.play_on(until=lambda view: view.hand.street == 5)
    actor, message = club.actor(), club.hand_message()
    cards, letters = await club.run(actor, "cards"), len(club.dms(actor))
    (bet,) = ids_of(club.panel(actor), "act:...:bet")
    await club.wait(14)
    await club.restart(down_for=3_600)
    assert TIME.sub("", await club.run(actor, "cards")) == TIME.sub("", cards)
    assert len(club.dms(actor)) == letters
    assert club.hand_message().id == message.id
    await club.wait(44)
    await club.tap(actor, bet)
    assert deeds(club.shown())[-1] == f"{actor.name} bet 40"


async def test_commands_are_sent_to_discord_only_when_they_change(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    tamper(club, "UPDATE meta SET value = 'older' WHERE key = 'commands'")
    await club.restart()
    assert syncs() == 2


async def test_no_privileged_intent_is_asked_for(club):
    intents = club.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_a_hand_that_cannot_be_resumed_is_voided_and_refunded(club):
    await club.deal()
    await club.act("complete")
    tamper(club, "UPDATE tables SET play = '{}'")
    await club.restart()
    assert [seat.stack for seat in club.view().table.seats] == [1_000, 1_000]
    assert (Happening.VOIDED, "", 0) in news_of(
        club.shown()
    ) and club.last_message() == club.waiting_message()
    await club.wait(10)
    assert club.view().table.in_hand


@pytest.mark.parametrize("status", [403, 413, 500])
async def test_a_failed_picture_upload_leaves_a_playable_table(club, status):
    host, guest = club.member("Host"), club.member("Guest")
    await club.run(host, "table open")
    for player in (host, guest):
        await club.run(player, "sit")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=status)
    await club.wait(10)
    assert not club.hand_message().attachments and club.shown().hand.street == 3
    assert cards_in([club.hand_message()]) == {labels(player.board) for player in club.view().hand.players}
    await club.play_on()
    assert showed_down(club.shown())


async def test_a_failure_during_buy_in_leaves_a_seat_or_a_refund(club):
    ann = club.member("Ann")
    await club.run(ann, "table open")
    with mock.patch("bot.storage.tables.save", side_effect=full_disk_error()):
        assert "nothing was changed" in await club.run(ann, "sit")
    assert await club.wallet(ann) == 10_000 and not club.view().table.seats

    club.env.inject_error("*", "*", times=4)
    await ann.slash(club.channel, "sit")
    assert await club.wallet(ann) == 9_000 and club.view().table.seats[0].stack == 1_000
    await club.wait(30)
    assert club.shown().table.is_seated(ann.id) and club.public()[-1] == club.waiting_message()


async def test_the_clock_waits_until_the_turn_can_be_seen(club):
    await club.deal(3)
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.act("call")
    actor = club.actor()
    await club.wait(300)
    assert club.actor() is actor
    club.env.backend.faults.clear()
    await club.wait(44)
    assert club.shown().awaited == (actor.id,)
    await club.wait(31)
    assert f"{actor.name} fold" in deeds(club.shown())


async def test_a_deleted_table_message_is_posted_again(club):
    await club.deal()
    old = club.hand_message()
    await club.member("Mod", manage_messages=True).delete(old)
    assert club.hand_message().id != old.id and text_of(club.hand_message()) == text_of(old)


async def test_a_table_that_cannot_be_read_returns_its_chips_and_spares_the_others(club):
    second = club.guild.create_text_channel("second")
    player, _ = await club.deal()
    await club.deal(2, second)
    tamper(club, "UPDATE tables SET state = '{}' WHERE id = 1")
    await club.restart()
    assert club.view() is None and await club.wallet(player) == 10_000 and club.view(second).table.in_hand


async def test_a_tournament_that_has_lost_a_table_is_refunded(club):
    players = await start(club, club.member("Director", manage_events=True), 4, table_size=2)
    tamper(club, "UPDATE tables SET state = '{}' WHERE id = 1")
    await club.restart()
    assert [await club.wallet(player) for player in players] == [10_000] * 4


async def test_a_bug_at_one_table_voids_its_hand_and_touches_no_other(club, caplog):
    second = club.guild.create_text_channel("second")
    await club.deal()
    await club.deal(2, second)
    time_out = turns.time_out

    def faulty(change):
        if change.table.id == 1:
            raise RuntimeError("a bug")
        time_out(change)

    with mock.patch.object(turns, "time_out", faulty):
        await club.wait(35)
        assert (Happening.VOIDED, "", 0) in news_of(club.shown()) and club.public()[
            -1
        ] == club.waiting_message()
        assert [seat.stack for seat in club.view().table.seats] == [1_000, 1_000]
        await club.wait(10)
    assert club.view().table.in_hand and won_uncalled(club.shown(second))
    assert "a bug" in caplog.text
    caplog.clear()


async def test_a_table_says_when_nothing_can_be_saved_and_nobody_is_timed_out(club):
    await club.deal()
    actor = club.actor()
    with mock.patch("bot.storage.tables.save", side_effect=full_disk_error()):
        assert "nothing was changed" in said(await club.act("call"))
        await club.wait(200)
        assert club.shown().unsaved and club.view().hand.pot == 20
    await club.wait(5 + 39)
    assert club.actor() is actor and not club.shown().unsaved


async def test_an_outage_that_begins_after_the_ping_folds_nobody(club):
    await club.deal()
    actor = club.actor()
    await club.wait(40)
    club.env.inject_error("*", "*", status=503, times=None)
    await club.wait(600)
    club.env.backend.faults.clear()
    await club.wait(19)
    assert club.actor() is actor
    await club.wait(20)
    replay = answer(await actor.slash(club.channel, "hand", id=1))
    result = (await club.press(actor, replay, "step:1:1")).response
    assert (await club.shown_in_replay(result, 1, at=1, cards_of=actor)).own.me.folded
    assert ids_of(club.public()[0]) == ["hand:1:0", "why:1", "review:1"]


async def test_clocks_stop_while_the_gateway_is_down(club):
    await start(club, club.member("Director", manage_events=True), 2)
    await club.deal()
    actor, left = club.actor(), club.bot.director.view(1).tournament.step_seconds_left
    await club.dispatch("shard_disconnect", 0)
    await club.wait(3_000)
    await club.dispatch("shard_resumed", 0)
    event = club.bot.director.view(1).tournament
    assert (event.step_index, round(event.step_seconds_left)) == (0, round(left))
    await club.wait(44)
    assert club.actor() is actor


@pytest.mark.parametrize("restored", [True, False])
async def test_a_lost_permission_is_waited_for_and_then_the_chips_go_back(club, restored):
    player, _ = await club.deal()
    club.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await club.run(club.actor(), "complete")
    await club.wait(100)
    if restored:
        club.env.backend.faults.clear()
    await club.wait(40)
    assert (club.view() is not None and club.view().hand.pot == 40) == restored
    assert await club.wallet(player) == (9_000 if restored else 10_000)


async def test_a_deleted_channel_returns_the_chips_at_once(club):
    player, _ = await club.deal()
    await club.delete_channel(club.channel.id)
    assert club.view() is None and await club.wallet(player) == 10_000


async def test_a_flood_is_refused_and_others_are_served(club):
    flooder = club.member("Flooder")
    answers = [await club.run(flooder, "table list") for _ in range(A_MINUTE + 1)]
    assert "No table" in answers[-2] and "too much at once" in answers[-1]
    assert "No table" in await club.run(club.member("Other"), "table list")
    await club.wait(60)
    assert "No table" in await club.run(flooder, "table list")


async def test_a_press_while_the_bot_is_stopping_is_refused_kindly(club):
    await club.deal()
    await stop(club.env)
    assert "restarting" in said(await club.act("call"))
    await club.restart()
    assert club.view().hand.pot == 20


async def test_a_waiting_message_is_deleted_once_the_bot_is_let_back_in(club):
    club.env.inject_error("DELETE", f"/channels/{club.channel.id}/messages/*", status=403, code=50001)
    await club.deal(2)
    await club.wait(2)
    assert club.public() == [club.hand_message()]


async def test_a_message_that_can_never_be_deleted_is_given_up_and_play_goes_on(club):
    def tries():
        return sum(request.method == "DELETE" for request in club.env.http_requests)

    path = f"/channels/{club.channel.id}/messages/*"
    club.env.inject_error("DELETE", path, status=403, code=50013, times=None)
    await club.deal(2, turn_time=600)
    await club.wait(150)
    before = tries()
    await club.wait(100)
    assert 1 < before == tries()
    await club.act("call")
    assert club.view().hand.street == 4

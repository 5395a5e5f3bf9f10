import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from tests.harness import text_of


def tamper(club, sql):
    with closing(sqlite3.connect(club.path)) as connection, connection:
        connection.execute(sql)


async def test_a_hand_resumes_with_the_same_cards_a_fresh_timer_and_its_old_buttons(club):
    await club.deal(3, game="super-2-7-razz")
    await club.play_on(until=lambda view: view.hand.street == 5)
    actor, message = club.actor(), club.hand_message()
    cards, letters = await club.run(actor, "cards"), len(club.dms(actor))
    await club.wait(14)
    await club.restart(down_for=3_600)
    assert (await club.run(actor, "cards")).split("<t:")[0] == cards.split("<t:")[0]
    assert len(club.dms(actor)) == letters
    assert club.hand_message().id == message.id
    await club.wait(44)
    await club.press(actor, message, "Bet 40")
    assert f"{actor.name} bet 40" in text_of(club.hand_message())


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
    await club.act("Complete")
    tamper(club, "UPDATE tables SET play = '{}'")
    await club.restart()
    assert [seat.stack for seat in club.view().table.seats] == [1_000, 1_000]
    assert "every bet returned" in text_of(club.last_message())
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
    assert not club.hand_message().attachments and "Third street" in text_of(club.hand_message())
    await club.play_on()
    assert "Showdown" in text_of(club.hand_message())


async def test_a_failure_during_buy_in_leaves_a_seat_or_a_refund(club):
    ann = club.member("Ann")
    await club.run(ann, "table open")
    with mock.patch("bot.storage.tables.save", side_effect=sqlite3.OperationalError("disk I/O error")):
        assert "nothing was changed" in await club.run(ann, "sit")
    assert await club.wallet(ann) == 10_000 and not club.view().table.seats

    club.env.inject_error("*", "*", times=4)
    await ann.slash(club.channel, "sit")
    assert await club.wallet(ann) == 9_000 and club.view().table.seats[0].stack == 1_000
    await club.wait(30)
    assert "**Ann** · 1,000" in text_of(club.channel.history(viewer=club.member("Dan"))[-1])


async def test_the_clock_waits_until_the_turn_can_be_seen(club):
    await club.deal(3)
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.act("Call")
    actor = club.actor()
    await club.wait(300)
    assert club.actor() is actor
    club.env.backend.faults.clear()
    await club.wait(44)
    assert club.actor() is actor and f"**{actor.name}** to act" in text_of(club.hand_message())
    await club.wait(31)
    assert f"{actor.name} folded" in text_of(club.hand_message())


async def test_a_deleted_table_message_is_posted_again(club):
    await club.deal()
    old = club.hand_message()
    await club.member("Mod", manage_messages=True).delete(old)
    assert club.hand_message().id != old.id and text_of(club.hand_message()) == text_of(old)

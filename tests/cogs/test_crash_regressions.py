"""A send that lands while the bot never learns of it, as when it is killed a moment later."""

import asyncio
import json

import pytest
from discord.http import HTTPClient

from bot.ui.delivery.posted_messages import PostedMessages
from tests.harness import ids_of, text_of


@pytest.fixture(autouse=True)
def enforced_nonces(monkeypatch):
    """Discord answers a repeated nonce with the first message. SimCord does not."""
    send, sent = HTTPClient.send_message, {}

    async def send_once(http, channel_id, *, params):
        payload = params.payload or json.loads(params.multipart[0]["value"])
        if payload["nonce"] not in sent:
            sent[payload["nonce"]] = await send(http, channel_id, params=params)
        return sent[payload["nonce"]]

    monkeypatch.setattr(HTTPClient, "send_message", send_once)


def die_in_next_send(club, monkeypatch):
    """The message lands, but its sender never wakes and the bot notes nothing more."""
    http, send, save = club.bot.http, club.bot.http.send_message, PostedMessages.save
    database, dead = club.bot.database, []

    async def send_and_die(channel_id, **arguments):
        message = await send(channel_id, **arguments)
        if channel_id == club.channel.id and not dead:
            dead.append(message)
            raise asyncio.CancelledError
        return message

    async def save_while_alive(board):
        if not (dead and board._database is database):
            await save(board)

    monkeypatch.setattr(http, "send_message", send_and_die)
    monkeypatch.setattr(PostedMessages, "save", save_while_alive)


async def test_a_ping_that_is_no_longer_wanted_is_taken_back(club, monkeypatch):
    await club.deal(3, turn_time=20)
    die_in_next_send(club, monkeypatch)
    await club.wait(11)
    assert [ping.raw_mentions for ping in club.pings()] == [[club.actor().id]]
    await club.restart()
    await club.act("call", "bringin")
    assert club.public() == [club.hand_message()]


async def test_a_waiting_message_is_found_again(club, monkeypatch):
    first, _ = await club.deal(2)
    die_in_next_send(club, monkeypatch)
    await club.run(first, "leave")
    (waiting,) = [message for message in club.public() if ids_of(message, "sit")]
    await club.restart()
    await club.run(first, "sit")
    assert [message.id for message in club.public()] == [club.hand_message().id, waiting.id]
    assert club.waiting_message().id == waiting.id and len(club.shown().table.seats) == 2


async def test_a_send_that_never_landed_leaves_nothing_behind(club):
    await club.deal(3, turn_time=20)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.wait(10)
    assert not club.pings()
    await club.act("call", "bringin")
    await club.wait(2)
    assert club.public() == [club.hand_message()]


async def test_a_new_hand_is_posted_once_and_the_last_keeps_its_result(club, monkeypatch):
    await club.deal(2)
    await club.play_on()
    last = club.hand_message()
    result = text_of(last)
    die_in_next_send(club, monkeypatch)
    await club.wait(8)
    await club.restart()
    assert [message.id for message in club.public()] == [last.id, club.hand_message().id]
    assert text_of(club.public()[0]) == result

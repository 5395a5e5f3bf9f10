"""A send that lands while the bot never learns of it, as when it is killed a moment later."""

import asyncio
import json

import pytest
from discord.http import HTTPClient

from bot.ui.delivery.posted_messages import PostedMessages
from tests.harness import text_of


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


def showing(club, words):
    return [message for message in club.public() if words in text_of(message)]


async def test_a_ping_that_is_no_longer_wanted_is_taken_back(club, monkeypatch):
    await club.deal(3, turn_time=20)
    die_in_next_send(club, monkeypatch)
    await club.wait(11)
    assert len(showing(club, "it's your turn")) == 1
    await club.restart()
    await club.act("Call", "Bring")
    assert club.public() == [club.hand_message()]


async def test_a_waiting_message_is_found_again(club, monkeypatch):
    first, _ = await club.deal(2)
    die_in_next_send(club, monkeypatch)
    await club.run(first, "leave")
    (waiting,) = showing(club, "Waiting for a player")
    await club.restart()
    await club.run(first, "sit")
    assert [message.id for message in showing(club, "**Seats**")] == [waiting.id]
    assert showing(club, "**Seats** 2 of")


async def test_a_send_that_never_landed_leaves_nothing_behind(club):
    await club.deal(3, turn_time=20)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.wait(10)
    assert not showing(club, "it's your turn")
    await club.act("Call", "Bring")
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
    assert [message.id for message in showing(club, "· hand #")] == [last.id, club.hand_message().id]
    assert text_of(club.public()[0]) == result

"""The wire refuses what Discord refuses, and its checks can fail."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from tests.identity import CARD
from tests.wire.invariants import log_faults
from tests.wire.limits import Limits
from tests.wire.rig import open_rig
from tests.wire.server import TOKEN_PREFIX, Wire
from tests.wire.world import TOKEN, Message, until

HI = {"content": "hi"}


class Caller:
    """Plain HTTP, with none of discord.py's care for limits."""

    def __init__(self, wire, session):
        self.wire, self.session = wire, session
        self.channel, self.member = wire.add_channel(wire.add_guild()), wire.add_member()

    async def call(self, method, path, payload=None):
        async with self.session.request(method, f"{self.wire.url}/api/{path}", json=payload) as response:
            self.headers, self.body = response.headers, await response.json(content_type=None) or {}
            return response.status, self.body.get("code")

    def send(self, payload=HI, channel=None):
        return self.call("POST", f"channels/{(channel or self.channel).id}/messages", payload)

    def command(self):
        return self.wire.slash(self.member, self.channel, "chips")

    def acknowledge(self, interaction):
        path = f"interactions/{interaction.id}/{TOKEN_PREFIX}{interaction.id}/callback"
        return self.call("POST", path, {"type": 5, "data": {"flags": 64}})

    def answer(self, interaction):
        return self.call("PATCH", f"webhooks/1/{TOKEN_PREFIX}{interaction.id}/messages/@original", HI)


@pytest.fixture
async def caller():
    # Long windows, so that a slow machine cannot slip into the next one.
    limits = Limits(overall=(50, 600), channel=(5, 600), acknowledge_seconds=600)
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with Wire(limits=limits) as wire, aiohttp.ClientSession(headers=headers) as session:
        yield Caller(wire, session)
        assert not wire.own_errors


async def test_the_global_limit_spares_interactions(caller):
    assert [(await caller.call("GET", "users/@me"))[0] for _ in range(51)] == [200] * 50 + [429]
    assert caller.body["global"] and caller.body["retry_after"] > 0 and "Via" in caller.headers
    assert await caller.acknowledge(caller.command()) == (200, None)
    assert caller.wire.counts.too_many == {"global": 1}


async def test_sends_and_edits_share_their_channels_limit(caller):
    for left in "43210":
        await caller.send()
        assert caller.headers["X-RateLimit-Remaining"] == left
    path = f"channels/{caller.channel.id}/messages/{caller.body['id']}"
    assert (await caller.call("PATCH", path, HI))[0] == 429 and not caller.body["global"]
    assert await caller.send(channel=caller.wire.add_thread(caller.channel)) == (200, None)


async def test_an_interaction_is_acknowledged_once_and_in_time_and_its_token_expires(caller):
    prompt = caller.command()
    assert await caller.answer(prompt) == (404, 10015)
    assert [await caller.acknowledge(prompt) for _ in range(2)] == [(200, None), (400, 40060)]
    assert await caller.answer(prompt) == (200, None)
    assert (await prompt.answer()).reader is caller.member and caller.channel.seen_by() == []
    caller.wire.limits.token_seconds = 0
    assert await caller.answer(prompt) == (401, 50027)
    caller.wire.limits.acknowledge_seconds = 0
    late = caller.command()
    assert not await late.acknowledged()
    assert await caller.acknowledge(late) == (404, 10062)
    assert caller.wire.counts.missed == 1


async def test_a_lost_reply_leaves_the_write_and_a_nonce_finds_it(caller):
    payload = HI | {"nonce": "once", "enforce_nonce": True}
    for fault, written in (("drop", 0), ("lose_reply", 1)):
        caller.wire.outage = fault
        with pytest.raises(aiohttp.ClientError):
            await caller.send(payload)
        assert len(caller.channel.messages) == written
    caller.wire.outage = None
    await caller.send(payload)
    assert list(caller.channel.messages) == [int(caller.body["id"])]
    caller.wire.delete_message(caller.channel.seen_by()[0])
    assert await caller.send(payload) == (404, 10008)


async def test_archived_and_locked_threads(caller):
    thread = caller.wire.add_thread(caller.channel)
    await caller.send(channel=thread)
    caller.wire.archive(thread)
    assert await caller.call("PATCH", f"channels/{thread.id}/messages/{caller.body['id']}", HI) == (
        400,
        50083,
    )
    assert await caller.send(channel=thread) == (200, None) and not thread.archived
    caller.wire.archive(thread, locked=True)
    assert await caller.send(channel=thread) == (403, 160005)


async def test_permissions_and_closed_dms(caller):
    for permission, code in (("view_channel", 50001), ("send_messages", 50013), ("embed_links", 50013)):
        caller.wire.deny(caller.channel, permission)
        assert await caller.send({"embeds": [{"description": "hi"}]}) == (403, code)
    caller.member.dms_open = False
    assert await caller.call("POST", "users/@me/channels", {"recipient_id": caller.member.id}) == (200, None)
    assert await caller.send(channel=caller.member.dm) == (403, 50007)


@pytest.mark.parametrize(
    ("payload", "most"),
    [
        (lambda size: {"content": "x" * size}, 2000),
        (lambda size: {"embeds": [{"description": "x" * size}]}, 4096),
        (lambda size: {"embeds": [{"description": "x" * 3000}, {"description": "x" * size}]}, 3000),
        (lambda size: {"components": [{"components": [{"label": "x", "custom_id": "x" * size}]}]}, 100),
        (lambda size: HI | {"nonce": "x" * size}, 25),
    ],
)
async def test_lengths(caller, payload, most):
    assert [await caller.send(payload(size)) for size in (most, most + 1)] == [(200, None), (400, 50035)]


@pytest.mark.parametrize("line", ["dealt K♠", "d dh p1 AsKd2c", f"Bot {TOKEN}", "12:00 ERROR bot: oops"])
def test_the_log_is_checked(line):
    assert len(list(log_faults(f"12:00 INFO bot: Table 4 was updated\n{line}", errors_expected=False))) == 1


async def test_check_finds_each_kind_of_fault(tmp_path):
    async with open_rig(tmp_path) as rig:
        wire = rig.wire
        (channel, members), (other, _) = await asyncio.gather(
            *(rig.open_table(2, play=False, turn_time=600) for _ in range(2))
        )
        await until(lambda: channel.table and other.table and all(m.dm and m.dm.messages for m in members))
        actor = next(member for member in members if member.name == rig.to_act(channel))
        with closing(sqlite3.connect(rig.bot.database, isolation_level=None)) as database:
            sql = "SELECT play, channel_id FROM tables WHERE channel_id = ?"
            before_the_call = database.execute(sql, (channel.id,)).fetchone()
            await rig.run(actor, channel, "call")
            await rig.check()
            await rig.bot.kill()
            database.execute("UPDATE tables SET play = ? WHERE channel_id = ?", before_the_call)
            database.execute("UPDATE accounts SET balance = balance + 1 WHERE kind = 'wallet'")
        own_cards = set(CARD.findall(members[0].dm.seen_by(members[0])[0].text))
        hole_card, heading = (
            min(own_cards - set(CARD.findall(channel.table.text))),
            f"hand #{channel.table.hand_id}",
        )
        for place, reader in ((wire.add_channel(rig.guild), None), (members[1].dm, members[1])):
            wire.written(
                Message(wire.new_id(), place, reader, content=f"{heading} {hole_card}"), "MESSAGE_CREATE"
            )
        wire.written(Message(wire.new_id(), channel, content=heading), "MESSAGE_CREATE")  # an early result
        twin = Message(
            wire.new_id(), other, embeds=[{"description": "twin"}], components=other.table.components
        )
        wire.written(twin, "MESSAGE_CREATE")
        with pytest.raises(AssertionError) as found:
            await rig.check(patience=0.01)
    for fault in (
        "Audit: ",
        "showed play that is no longer stored",
        "showed play before it was stored",
        f"['{hole_card}'] to everyone",
        f"['{hole_card}'] to {members[1].id}",
        f"Stale: channel {channel.id}",
        f"Stale: channel {other.id} has a second live message",
    ):
        assert fault in str(found.value)

"""The bot never freezes, and nobody loses a hand to an outage.

Most of these run the bot in the test's own process, where its waits can be shortened and a turn made to run out.
"""

import asyncio
import logging
import signal
import ssl
import sys
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import discord
import pytest
import yarl

from bot.cli import run, status, watchdog
from bot.client import Razzbot
from bot.errors import Refusal
from bot.tables import opening
from bot.tables.assignment import DealMethod, Vote
from bot.ui.delivery import connection, first_response, gateway, reconciler
from bot.ui.interactions.permissions import invite_url
from bot.ui.pages import troubles
from tests.patience import PATIENCE_SECONDS
from tests.wire.process import BotProcess
from tests.wire.rest import GlobalLimit
from tests.wire.server import Wire
from tests.wire.world import APPLICATION_ID, HOST, LOADING, TOKEN, Channel, Rejected, until


class Scene:
    def __init__(self, wire, bot, connecting):
        self.wire, self.bot, self.connecting = wire, bot, connecting
        (self.guild,) = wire.guilds.values()

    async def until(self, condition):
        return await until(condition)

    async def say(self, command, channel=None, member=None, **options):
        channel = channel or self.wire.add_channel(self.guild)
        interaction = self.wire.slash(member or self.wire.add_member(), channel, command, **options)
        return (await interaction.answer()).text

    async def table(self, dealt=True):
        channel = self.wire.add_channel(self.guild)
        await self.say("table open", channel)
        await asyncio.gather(self.say("sit", channel), self.say("sit", channel))
        table_id = self.bot.tables.view_in(channel.id).table.id
        if dealt:
            await self.run_out(table_id)
            await self.until(lambda: channel.table)
        await self.running(table_id)
        return table_id

    async def running(self, table_id):
        await self.until(lambda: not self.is_stopped(table_id))

    def is_stopped(self, table_id):
        return self.bot.tables._keepers[table_id]._hidden_since is not None

    async def run_out(self, table_id):
        async with self.bot.tables.change(table_id) as change:
            change.table.deadline = change.now + 0.05
            for seat in change.table.seats:
                seat.bank = 0

    def state(self, table_id):
        return self.bot.tables.view(table_id).table

    def fail_once(self, kind, fault):
        faults = [fault]
        self.wire.sabotage = lambda each, _: faults.pop() if each == kind and faults else None


@asynccontextmanager
async def connected(folder, patch):
    async def no_pause(*_, **__):
        pass

    async with Wire() as wire:
        patch.setattr(discord.http.Route, "BASE", f"{wire.url}/api")
        patch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(wire.gateway_url))
        patch.setattr(Razzbot, "before_identify_hook", no_pause)
        patch.setattr("bot.client.STOP_GRACE_SECONDS", 0.3)
        patch.setattr("bot.ui.delivery.rate_limit.EDIT_GAP_SECONDS", 0)
        patch.setattr("bot.ui.delivery.rate_limit.CHANNEL_SECONDS", 0)
        patch.setattr(reconciler, "FIRST_RETRY_SECONDS", 0.05)
        wire.limits.channel, wire.limits.acknowledge_seconds = (100, 1.0), PATIENCE_SECONDS
        wire.add_guild()
        async with Razzbot(folder / "razzbot.sqlite3") as bot:
            await bot.login(TOKEN)
            connecting = asyncio.create_task(bot.connect())
            try:
                await until(lambda: bot.guilds and not bot.guilds[0].unavailable)
                yield Scene(wire, bot, connecting)
            finally:
                await run._until(SimpleNamespace(is_set=lambda: True), asyncio.wait_for(connecting, None))
    assert not wire.own_errors


@pytest.fixture
async def scene(tmp_path, monkeypatch):
    async with connected(tmp_path, monkeypatch) as scene:
        yield scene


async def test_a_global_limit_outlasts_the_probe_and_a_request_that_hangs_still_ends(scene, monkeypatch):
    link = scene.bot.publisher._services.connection
    monkeypatch.setattr(connection, "RECENT_SECONDS", 0)
    monkeypatch.setattr(connection, "PROBE_SECONDS", 0.2)
    scene.fail_once("login", GlobalLimit(0.6))
    assert not await link.answers()
    await asyncio.wait_for(scene.bot.application_info(), PATIENCE_SECONDS)

    monkeypatch.setattr(connection, "SILENT_SECONDS", 0.3)
    link.limit_attempts()
    scene.fail_once("send", "hang")
    channel = scene.wire.add_channel(scene.guild)
    await scene.say("table open", channel)
    await scene.until(channel.seen_by)
    assert scene.wire.counts.injected["hang"] == 1


async def test_a_503_and_then_a_close_before_hello_is_followed_by_another_try(scene, monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_RETRY_SECONDS", 0.1)
    scene.wire.gateway.mishaps += ["503", "close", "close"]
    began = time.monotonic()
    await scene.wire.gateway.cut()
    await scene.until(lambda: scene.wire.gateway.connected or scene.connecting.done())
    assert not scene.connecting.done() and not scene.wire.gateway.mishaps
    assert time.monotonic() - began >= 0.1 + 0.2 + 0.4
    assert await scene.say("chips")


async def test_sessions_that_keep_ending_stay_far_inside_the_days_logins(scene, monkeypatch, caplog):
    monkeypatch.setattr(gateway, "FIRST_RETRY_SECONDS", 0)
    link = scene.wire.gateway
    for _ in range(gateway.SPARE_IDENTIFIES + 1):
        await scene.until(lambda: link.connected)
        await link.cut(resumable=False)
    await scene.until(lambda: "The next login is in" in caplog.text)
    assert len(link.identifies) == 1 + gateway.SPARE_IDENTIFIES

    ration, now, logins = gateway.IdentifyRation(shard_count=2), 0, 0
    while (now := now + ration.wait(now)) < 86_400:
        ration.spend(now)
        logins += 2
    assert 300 < logins < 400


@pytest.mark.parametrize("outage", ["silent gateway", "unavailable server"])
async def test_nothing_lapses_while_no_press_can_arrive(scene, monkeypatch, outage):
    monkeypatch.setattr(gateway, "ACKNOWLEDGE_SECONDS", 0.5)
    link, tables = scene.wire.gateway, scene.bot.tables
    playing, voting = await asyncio.gather(scene.table(), scene.table(dealt=False))
    async with tables.change(voting) as change:
        change.table.vote = Vote(1, next(iter(DealMethod)), ())
    turn = scene.state(playing).hand.decision
    await asyncio.sleep(0.1)
    if outage == "silent gateway":
        link.go_silent()
    else:
        link.set_available(scene.guild, False)
        await scene.until(lambda: scene.bot.guilds[0].unavailable)
    await scene.run_out(voting)
    await scene.run_out(playing)

    def is_intact():
        return scene.state(voting).vote and scene.state(playing).hand.decision == turn

    # Level clocks stop on the same sign.
    monkeypatch.setattr("bot.tables.timekeeper.FORGIVEN_LAG_SECONDS", 0.3)
    await scene.until(lambda: (tables.is_cut_off(playing) and tables.is_cut_off(voting)) or not is_intact())
    assert is_intact()

    link.restore()
    link.set_available(scene.guild, True)
    await scene.until(
        lambda: all((scene.state(each).deadline or 0) > time.time() + 10 for each in (playing, voting))
    )
    assert is_intact() and len(link.identifies) == 1

    monkeypatch.setattr(gateway, "HEARTBEAT_GAP_SECONDS", 0.2)
    monkeypatch.setattr(gateway, "ACKNOWLEDGE_SECONDS", PATIENCE_SECONDS)
    await scene.run_out(playing)
    await scene.until(lambda: scene.state(playing).hand.decision != turn)


async def test_tables_share_heartbeats_and_they_are_spaced(scene, monkeypatch):
    monkeypatch.setattr(gateway, "HEARTBEAT_GAP_SECONDS", 0.3)
    before, began = scene.wire.gateway.heartbeats, time.monotonic()
    for _ in range(2):
        assert all(
            await asyncio.gather(*(scene.bot.connection.has_heard_all(scene.guild.id) for _ in range(50)))
        )
    assert scene.wire.gateway.heartbeats - before == 2 and time.monotonic() - began >= 0.3


async def test_every_deferred_command_is_answered(scene, monkeypatch, caplog):
    wire, taken = scene.wire, scene.wire.add_channel(scene.guild)
    opened = await scene.say("table open", taken)
    for code, reason in (
        (160006, "active threads"),
        (200001, "AutoMod"),
        (400001, "uploads"),
        (1234, "1234"),
    ):
        scene.fail_once("thread", Rejected(400, code))
        assert reason in await scene.say("practice", taken)
    for kind, fault in (("token edit", "drop"), ("callback", "lose_reply")):
        scene.fail_once(kind, fault)
        assert await scene.say("table open") == opened
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]

    async def loses_its_connection(*_, **__):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(opening, "open_table", loses_its_connection)
    assert await scene.say("table open") == troubles.NO_ANSWER.content

    monkeypatch.setattr(opening, "open_table", lambda *_, **__: asyncio.sleep(0))
    monkeypatch.setattr(sys.modules["cogs.table"], "reply", lambda *_: asyncio.sleep(0))
    assert await scene.say("table open") == troubles.BUG.content
    assert "without an answer: table open" in caplog.text

    monkeypatch.setattr(opening, "open_table", lambda *_, **__: asyncio.Event().wait())
    slow = wire.slash(wire.add_member(), wire.add_channel(scene.guild), "table open")
    assert await slow.acknowledged()
    await scene.bot.stop_dealing()
    assert (await slow.answer()).text == troubles.INTERRUPTED.content
    assert not [
        m for channel in wire.channels.values() for m in channel.messages.values() if m.flags & LOADING
    ]


class PrivateThread(Channel):
    def json(self):
        return super().json() | {"type": discord.ChannelType.private_thread.value}


@pytest.mark.parametrize(
    ("trouble", "requests"),
    [
        (None, {"callback": 1}),
        ("a slow commit", {"callback": 1, "token edit": 1}),
        ("drop", {"callback": 2, "token edit": 1}),
        ("lose_reply", {"callback": 2, "token edit": 1}),
        (Rejected(400, 400001), {"callback": 2, "token edit": 1}),
    ],
)
async def test_a_press_on_a_panel_takes_one_request_unless_there_is_trouble(
    scene, monkeypatch, trouble, requests
):
    is_slow = trouble == "a slow commit"
    monkeypatch.setattr(first_response, "HOLD_SECONDS", 0.01 if is_slow else PATIENCE_SECONDS)
    wire, view = scene.wire, scene.bot.tables.view(await scene.table())
    player, channel = wire.members[view.awaited[0]], wire.channels[view.table.channel_id]
    panel = await wire.slash(player, channel, "cards").answer()
    await asyncio.sleep(0.6)  # as long as a player takes to see the buttons
    (call,), before = panel.ids("act:...:call"), wire.counts.exempt.copy()
    if not is_slow:
        scene.fail_once("callback", trouble)
    async with scene.bot.tables.lock_of(view.table.id):
        press = wire.press_id(player, panel, call)
        assert not is_slow or (await press.acknowledged() and call in panel.ids())
    await until(
        lambda: call not in panel.ids() and (wire.counts.exempt - before).total() >= sum(requests.values())
    )
    await asyncio.sleep(0.1)
    assert wire.counts.exempt - before == requests and panel.attachments


async def test_no_table_opens_where_the_bot_is_not(scene):
    wire = scene.wire
    thread = PrivateThread(wire.new_id(), "secret", scene.guild, wire.add_channel(scene.guild))
    wire.channels[thread.id] = thread
    assert "Mention me here first" in await scene.say("table open", thread)
    assert not list(scene.bot.tables.views())
    wire.gateway.dispatch("THREAD_CREATE", thread.json())
    await scene.say("table open", thread)
    assert scene.bot.tables.view_in(thread.id)

    elsewhere = wire.add_channel(wire.add_guild())
    wire.remove_bot(elsewhere.guild)
    for command in ("table open", "practice"):
        assert invite_url(APPLICATION_ID) in await scene.say(command, elsewhere)


def test_missing_certificates_are_named(monkeypatch, tmp_path):
    async def login(*_):
        cause = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
        raise aiohttp.ClientConnectorCertificateError(
            SimpleNamespace(host=HOST, port=443, is_ssl=True), cause
        )

    monkeypatch.setattr(Razzbot, "login", login)
    monkeypatch.setattr(run, "set_up_logging", lambda _: None)
    with pytest.raises(Refusal, match=r"(?s)Install Certificates\.command.*local issuer"):
        run._run(SimpleNamespace(token=TOKEN, database=tmp_path / "razzbot.sqlite3"))


async def test_the_watchdog_tells_a_stuck_bot_from_an_outage(scene, monkeypatch, caplog, tmp_path):
    shortened = {"TICK_SECONDS": 0.01, "PROBE_TICKS": 3, "CONFIRMING_TICKS": 2, "LOOP_TICKS": 10**6}
    for name, value in (shortened | {"WORRYING_SECONDS": 0.1}).items():
        monkeypatch.setattr(watchdog, name, value)
    wire, bot = scene.wire, scene.bot

    async def verdict(seconds=PATIENCE_SECONDS):
        caplog.clear()
        with watchdog.Watchdog(bot) as dog:
            watching = asyncio.create_task(dog.watch())
            await asyncio.wait([watching], timeout=seconds)
            if watching.cancel():
                return status.read(tmp_path).troubles
        assert isinstance(watching.exception(), watchdog.Stuck)
        return next(record.getMessage() for record in caplog.records if record.levelno == logging.CRITICAL)

    table_id = await scene.table()
    monkeypatch.setattr(watchdog, "TABLE_SECONDS", 0.2)
    await scene.run_out(table_id)
    async with bot.tables.change(table_id):
        assert f"Table {table_id} is overdue" in await verdict()
    monkeypatch.setattr(watchdog, "TABLE_SECONDS", 60)

    await bot.connection.probe()
    scene.fail_once("login", GlobalLimit(1))
    limited = bot.connection.probe()
    await scene.until(lambda: not bot.http._global_over.is_set())
    monkeypatch.setattr(watchdog, "REQUEST_SECONDS", 0.2)
    assert not isinstance(await verdict(0.6), str)
    await limited
    bot.http._global_over.clear()
    assert "requests to Discord are not going out" in await verdict()
    bot.http._global_over.set()
    monkeypatch.setattr(watchdog, "REQUEST_SECONDS", 60)
    await bot.connection.probe()

    # No turn is near its end, so only the watchdog can find this silence.
    monkeypatch.setattr(connection, "QUIET_SECONDS", 0)
    monkeypatch.setattr(gateway, "HEARTBEAT_GAP_SECONDS", 0)
    monkeypatch.setattr(gateway, "ACKNOWLEDGE_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "GATEWAY_SECONDS", 0.2)
    wire.gateway.go_silent()
    assert "not connected" in await verdict()
    await bot.connection.probe()
    wire.outage = "503"
    await bot.connection.probe()
    assert (await verdict(0.6))[:2] == (
        "It is not connected to Discord's gateway.",
        "Discord is not answering its requests.",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals")
async def test_the_doctor_sees_a_running_bot_and_a_stuck_one_exits(tmp_path):
    async def finding():
        _, printed = await bot.command("doctor")
        return next(line for line in printed.splitlines() if line[4:].startswith("Bot "))

    def troubles_are(count):
        return lambda: (present := status.read(bot.data_dir)) and len(present.troubles) == count

    async with Wire() as wire:
        bot = BotProcess(wire, tmp_path)
        try:
            await bot.start(constants={"bot.cli.watchdog:TICK_SECONDS": 0.05})
            await until(troubles_are(0))
            assert (await finding()).startswith("ok  Bot          Connected and dealing")
            await wire.gateway.cut(stay_down=True)
            await until(troubles_are(1))
            assert (await finding()).startswith("FIX Bot          It is not connected")
            await bot.stop(signal.SIGUSR1)
        finally:
            await bot.kill()
        assert await bot.stop() == 1
        assert "Razzbot is stuck" in bot.log and "in block_the_loop" in bot.log
        assert "Not running" in await finding()

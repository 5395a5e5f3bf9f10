"""The wire: a Discord on loopback, and what its users and moderators can do. `rig.py` shows how to use it."""

import asyncio
import time
from collections import OrderedDict
from random import Random

from aiohttp import web

from tests.wire.gateway import DIRECT_MESSAGES, GUILD_MESSAGES, GUILDS, Gateway
from tests.wire.limits import UPLOAD_BYTES, Limits
from tests.wire.rest import Counts, Rest
from tests.wire.world import (
    APPLICATION_ID,
    EPHEMERAL,
    HOST,
    Channel,
    Guild,
    Interaction,
    Member,
    Message,
    Snowflakes,
    Upload,
    permissions,
)

TOKEN_PREFIX = "interaction-token-"
KEPT_MESSAGES, KEPT_DMS, KEPT_TOKENS = 100, 4, 100_000
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Member: 6, float: 10, Upload: 11}


class Wire:
    def __init__(self, *, latency=0.0, seed=1, limits=None, seconds=600):
        self.latency = latency
        """A round trip, in seconds. Each request, reply and gateway event takes half of it."""
        self.seconds = seconds
        """How long anything started against this wire may live."""
        self.limits, self.rng, self.counts = limits or Limits(), Random(seed), Counts()
        self.faults = {}
        """The chance of each of `limits.FAULTS`, for every request but logging in."""
        self.outage = None
        """A fault for every request: one of `limits.FAULTS`, any status as text, or "hang"."""
        self.sabotage = None
        """A function of a request's kind and path that gives its fault, if any."""
        self.new_dms_refused = None
        """The code with which opening a DM channel fails: 20026 for a quarantine, or 40003 for too many."""
        self.on_write = []
        """Each is called with a message that the bot has just sent or edited."""
        self.on_verdict = []
        """Each is called with an interaction that has just been acknowledged or missed."""
        self.own_errors = []
        self.guilds, self.channels, self.members, self.tokens = {}, {}, {}, OrderedDict()
        self.new_id, self.gateway, self._files = Snowflakes(), Gateway(self), {}

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_route("*", "/api/{path:.*}", Rest(self).serve)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/files/{id}", self._download)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url, self.gateway_url = f"http://{HOST}:{self.port}", f"ws://{HOST}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _download(self, request):
        return web.Response(body=self._files.get(request.match_info["id"], b""))

    def add_guild(self):
        guild = Guild(self.new_id())
        self.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", guild.json(), GUILDS)
        return guild

    def add_channel(self, guild, name="poker"):
        return self._add(Channel(self.new_id(), name, guild), "CHANNEL_CREATE")

    def add_thread(self, parent, name="thread"):
        return self._add(Channel(self.new_id(), name, parent.guild, parent), "THREAD_CREATE")

    def _add(self, channel, event):
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self.gateway.dispatch(event, channel.json() | {"newly_created": True}, GUILDS)
        return channel

    def add_member(self, *, admin=False):
        """A member of every server, with a name that nobody else has."""
        member = Member(self.new_id(), f"Player{len(self.members) + 1}", admin)
        self.members[member.id] = member
        return member

    def delete_message(self, message):
        del message.channel.messages[message.id]
        self._tell_of(message, "MESSAGE_DELETE")

    def delete_channel(self, channel):
        """A channel takes its threads with it, and only its own deletion is announced."""
        for each in [each for each in channel.guild.channels.values() if channel in (each, each.parent)]:
            del self.channels[each.id], channel.guild.channels[each.id]
            each.messages.clear()
        self.gateway.dispatch("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.json(), GUILDS)

    def archive(self, thread, *, archived=True, locked=False):
        thread.archived, thread.locked = archived, locked
        self.gateway.dispatch("THREAD_UPDATE", thread.json(), GUILDS)

    def deny(self, channel, *names):
        """Takes these permissions from the bot in a channel and its threads, and gives back all others."""
        channel.denied = permissions(*names)
        self.gateway.dispatch("CHANNEL_UPDATE", channel.json(), GUILDS)

    def remove_bot(self, guild):
        guild.has_bot = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)}, GUILDS)

    def chat(self, member, channel):
        """Without the privileged intent, the bot gets no content."""
        self.written(Message(self.new_id(), channel, author=member), "MESSAGE_CREATE")

    def written(self, message, event):
        messages = message.channel.messages
        messages.pop(message.id, None)
        messages[message.id] = message
        if len(messages) > (KEPT_MESSAGES if message.channel.guild else KEPT_DMS):
            # Private answers go first, so that a flood of them cannot push a table out.
            private = [each for each in messages.values() if each.reader]
            del messages[private[0].id if len(private) > len(messages) // 2 else next(iter(messages))]
        self._tell_of(message, event)
        if message.author is None and not message.is_notice:
            for hook in self.on_write:
                hook(message)

    def _tell_of(self, message, event):
        channel = message.channel
        if not message.flags & EPHEMERAL and not (channel.parent or channel).denied & _VIEW:
            self.gateway.dispatch(event, message.json(), GUILD_MESSAGES if channel.guild else DIRECT_MESSAGES)

    def slash(self, member, channel, command, /, **options):
        """Sends a command such as "table open", and returns its `Interaction` at once."""
        name, *subcommands = command.split()
        resolved = {"users": {}, "members": {}, "attachments": {}}
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": self._resolve(value, resolved)}
            for key, value in options.items()
        ]
        for depth, word in enumerate(reversed(subcommands), start=1):
            given = [{"name": word, "type": depth, "options": given}]
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return self._interact(member, channel, command, data, None)

    def _resolve(self, value, resolved):
        if isinstance(value, Member):
            key = str(value.id)
            resolved["users"][key], resolved["members"][key] = value.json(), value.membership()
            return key
        if isinstance(value, Upload):
            key = str(self.new_id())
            self._files[key], url = value.data, f"{self.url}/files/{key}"
            described = {"id": key, "filename": value.name, "size": len(value.data)}
            resolved["attachments"][key] = described | {"url": url, "proxy_url": url}
            return key
        return value

    def press(self, member, message, pattern):
        """Presses the first button whose id fits, as in `identity.matching`."""
        found = message.ids(pattern)
        assert found, f"no {pattern!r} among {message.ids()}"
        return self.press_id(member, message, found[0])

    def press_id(self, member, message, custom_id):
        """The id need not be on the message, as with a late or a forged press."""
        assert message.reader in (None, member), "they cannot see that message"
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interact(member, message.channel, custom_id, data, message)

    def _interact(self, member, channel, what, data, message):
        now = time.monotonic()
        interaction = Interaction(self.new_id(), member, channel, what, message and message.id, now)
        token = f"{TOKEN_PREFIX}{interaction.id}"
        self.tokens[token] = interaction
        expired = now - self.limits.token_seconds
        while len(self.tokens) > KEPT_TOKENS or next(iter(self.tokens.values())).sent_at < expired:
            self.tokens.popitem(last=False)
        payload = {
            "id": str(interaction.id),
            "application_id": str(APPLICATION_ID),
            "type": 3 if message else 2,
            "token": token,
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "app_permissions": str(channel.allowed),
            "attachment_size_limit": UPLOAD_BYTES,
            "authorizing_integration_owners": {},
            "context": 0 if channel.guild else 1,
            "locale": "en-GB",
        }
        if message:
            payload["message"] = message.json()
        if channel.guild:
            payload |= {"guild_id": str(channel.guild.id), "member": member.membership()}
        else:
            payload["user"] = member.json()
        self.counts.interactions += 1
        self.gateway.dispatch("INTERACTION_CREATE", payload)
        asyncio.get_running_loop().call_later(self.limits.acknowledge_seconds, self._expire, interaction)
        return interaction

    def _expire(self, interaction):
        if interaction.acknowledged_at is None:
            interaction.missed = True
            self.counts.missed += 1
            for hook in self.on_verdict:
                hook(interaction)


_VIEW = permissions("view_channel")

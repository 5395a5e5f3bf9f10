"""What each REST route does, once a request has got past the rate limits and the faults."""

import time
from functools import partial

from tests.wire.gateway import GUILDS, SCHEDULED_EVENTS
from tests.wire.limits import Buckets, TooMany, check_sizes
from tests.wire.world import APPLICATION_ID, BOT, EPHEMERAL, LOADING, Channel, Message, Rejected, permissions

VIEW, SEND, SEND_IN_THREADS, EMBED, ATTACH, MAKE_THREADS = map(
    permissions,
    (
        *("view_channel", "send_messages", "send_messages_in_threads"),
        *("embed_links", "attach_files", "create_public_threads"),
    ),
)
REPLY, THINK, DEFER_UPDATE, UPDATE = 4, 5, 6, 7
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Razzbot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT,
    "verify_key": "",
    "flags": 0,
}


class Routes:
    def __init__(self, wire):
        self._wire = wire
        self._nonces, self._buckets = {}, Buckets()

    def find(self, method, path):
        """The request's kind, its bucket if it has one, and its handler, which takes a payload and uploads."""
        match method, path:
            case "POST", ["interactions", _, token, "callback"]:
                return "callback", None, partial(self._callback, token)
            case "POST", ["webhooks", _, token]:
                return "follow-up", ("webhook", token), partial(self._follow_up, token)
            case _, ["webhooks", _, token, "messages", which]:
                handler = partial(self._through_token, method, token, which)
                return f"token {_VERBS[method]}", ("webhook", token), handler
            case "POST", ["channels", channel_id, "messages"]:
                channel = self._wire.channels.get(int(channel_id))
                kind = "dm" if channel and channel.recipient else "send"
                return kind, ("write", channel_id), partial(self._send, channel_id)
            case _, ["channels", channel_id, "messages", message_id]:
                bucket = {"PATCH": ("write", channel_id), "DELETE": ("delete", channel_id)}.get(method)
                return _VERBS[method], bucket, partial(self._through_channel, method, channel_id, message_id)
            case "POST", ["channels", channel_id, "threads"]:
                return "thread", None, partial(self._make_thread, channel_id)
            case "GET" | "PATCH", ["channels", channel_id]:
                return "channel", None, partial(self._amend_channel, channel_id)
            case "POST", ["users", "@me", "channels"]:
                return "open dm", None, self._open_dm
            case _, ["guilds", guild_id, "scheduled-events", *event_id]:
                return "event", None, partial(self._event, method, guild_id, event_id)
            case "PUT", ["applications", _, "commands"]:
                return "sync", None, lambda *_: []
            case "GET", ["users", "@me"]:
                return "login", None, lambda *_: BOT
            case "GET", ["oauth2", "applications", "@me"]:
                return "login", None, lambda *_: APPLICATION
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                answer = {"url": self._wire.gateway_url, "shards": 1, "session_start_limit": limit}
                return "login", None, lambda *_: answer
        raise NotImplementedError(f"The wire has no route for {method} {'/'.join(path)}")

    def _channel(self, channel_id, needed=0):
        channel = self._wire.channels.get(int(channel_id))
        if channel is None:
            raise Rejected(404, 10003)
        if channel.guild and not (channel.guild.has_bot and channel.allowed & VIEW):
            raise Rejected(403, 50001)
        if channel.allowed & needed != needed:
            raise Rejected(403, 50013)
        return channel

    def _send(self, channel_id, payload, uploads):
        sending = SEND_IN_THREADS if self._channel(channel_id).parent else SEND
        channel = self._channel(channel_id, sending | _needs(payload, uploads))
        if channel.recipient and not channel.recipient.dms_open:
            raise Rejected(403, 50007)
        now, key = time.monotonic(), payload.get("enforce_nonce") and payload.get("nonce")
        while self._nonces and self._nonces[oldest := next(iter(self._nonces))][0] < now:
            del self._nonces[oldest]
        if key in self._nonces:
            _, first_channel, first_id = self._nonces[key]
            return _message(first_channel, first_id).json()
        message = self._post(channel, channel.recipient, payload, uploads)
        if key:
            self._nonces[key] = now + self._wire.limits.nonce_seconds, channel, message.id
        return message.json()

    def _post(self, channel, reader, payload, uploads):
        check_sizes(payload, uploads)
        flags = payload.get("flags") or 0
        if not (uploads or flags & LOADING or any(map(payload.get, ("content", "embeds", "components")))):
            raise Rejected(400, 50006)
        if channel.locked:
            raise Rejected(403, 160005)
        if channel.archived:
            self._wire.archive(channel, archived=False)
        message = Message(self._wire.new_id(), channel, reader, flags=flags)
        self._fill(message, payload, uploads)
        self._wire.written(message, "MESSAGE_CREATE")
        return message

    def _edit(self, message, payload, uploads):
        check_sizes(payload, uploads)
        if message.channel.archived:
            raise Rejected(400, 50083)
        message.flags &= ~LOADING
        self._fill(message, payload, uploads)
        self._wire.written(message, "MESSAGE_UPDATE")

    def _fill(self, message, payload, uploads):
        for name, empty in (("content", ""), ("embeds", []), ("components", [])):
            if name in payload:
                setattr(message, name, payload[name] or empty)
        if "attachments" in payload:
            kept, url = {each["id"]: each for each in message.attachments}, f"{self._wire.url}/files/0"
            message.attachments = [
                kept.get(str(each["id"]))
                or each
                | {"id": str(self._wire.new_id()), "size": uploads[each["id"]], "url": url, "proxy_url": url}
                for each in payload["attachments"] or ()
            ]

    def _amend(self, method, message, payload, uploads):
        if method == "DELETE":
            if message.channel.locked:
                raise Rejected(400, 50083)
            self._wire.delete_message(message)
            return None
        if method == "PATCH":
            self._edit(message, payload, uploads)
        return message.json()

    def _through_channel(self, method, channel_id, message_id, payload, uploads):
        message = _message(self._channel(channel_id, _needs(payload, uploads)), int(message_id))
        if message.flags & EPHEMERAL:
            raise Rejected(404, 10008)
        return self._amend(method, message, payload, uploads)

    def _callback(self, token, payload, uploads):
        interaction, kind, data = self._wire.tokens.get(token), payload["type"], payload.get("data") or {}
        now = time.monotonic()
        if interaction and interaction.acknowledged_at:
            raise Rejected(400, 40060)
        if not interaction or interaction.missed:
            raise Rejected(404, 10062)
        answer = {"interaction": {"id": str(interaction.id), "type": 3 if interaction.pressed_id else 2}}
        if kind in (REPLY, THINK):
            flags = (data.get("flags") or 0) | (LOADING if kind == THINK else 0)
            message = self._answer(interaction, data | {"flags": flags}, uploads)
            interaction.original_id = message.id
            answer["interaction"]["response_message_id"] = str(message.id)
            answer["resource"] = {"type": kind, "message": message.json()}
        elif kind in (DEFER_UPDATE, UPDATE):
            interaction.original_id = interaction.pressed_id
            if kind == UPDATE:
                self._edit(_message(interaction.channel, interaction.pressed_id), data, uploads)
        interaction.acknowledged_at = now
        for hook in self._wire.on_verdict:
            hook(interaction)
        return answer

    def _answer(self, interaction, payload, uploads):
        channel, flags = interaction.channel, payload.get("flags") or 0
        if channel.id not in self._wire.channels:
            raise Rejected(404, 10003)
        reader = interaction.member if flags & EPHEMERAL else channel.recipient
        message = self._post(channel, reader, payload, uploads)
        if not flags & LOADING:
            interaction.answer_id = message.id
        return message

    def _holder(self, token):
        interaction = self._wire.tokens.get(token)
        if not interaction or time.monotonic() - interaction.sent_at > self._wire.limits.token_seconds:
            raise Rejected(401, 50027)
        guild = interaction.channel.guild
        if not interaction.acknowledged_at or (guild and not guild.has_bot):
            raise Rejected(404, 10015)
        return interaction

    def _follow_up(self, token, payload, uploads):
        interaction = self._holder(token)
        original = interaction.channel.messages.get(interaction.original_id)
        if original and original.flags & LOADING:
            return self._through_token("PATCH", token, "@original", payload, uploads)
        return self._answer(interaction, payload, uploads).json()

    def _through_token(self, method, token, which, payload, uploads):
        interaction = self._holder(token)
        message = _message(interaction.channel, int(which) if which.isdigit() else interaction.original_id)
        answer = self._amend(method, message, payload, uploads)
        if method == "PATCH" and message.id != interaction.pressed_id:
            interaction.answer_id = message.id
        return answer

    def _make_thread(self, channel_id, payload, _):
        parent = self._channel(channel_id, MAKE_THREADS)
        if parent.parent or not parent.guild:
            raise Rejected(400, 50024)
        if not 1 <= len(payload["name"]) <= 100:
            raise Rejected(400, 50035)
        self._ration("threads", parent.guild.id)
        thread = self._wire.add_thread(parent, payload["name"])
        notice = Message(self._wire.new_id(), parent, content=thread.name, is_notice=True)
        self._wire.written(notice, "MESSAGE_CREATE")
        return thread.json()

    def _ration(self, limit, place_id):
        left, wait = self._buckets.take((limit, place_id), getattr(self._wire.limits, limit))
        if left < 0:
            raise TooMany(limit, wait)

    def _amend_channel(self, channel_id, payload, _):
        channel = self._channel(channel_id)
        if payload:
            if channel.locked:
                raise Rejected(403, 160005)
            if payload.get("name", channel.name) != channel.name:
                self._ration("renames", channel.id)
            channel.name = payload.get("name", channel.name)
            channel.archived = payload.get("archived", channel.archived)
            self._wire.gateway.dispatch("THREAD_UPDATE", channel.json(), GUILDS)
        return channel.json()

    def _open_dm(self, payload, _):
        member = self._wire.members.get(int(payload["recipient_id"]))
        if member is None:
            raise Rejected(400, 50033)
        if member.dm is None:
            if code := self._wire.new_dms_refused:
                raise Rejected(403 if code == 20026 else 400, code)
            member.dm = Channel(self._wire.new_id(), member.name, recipient=member)
            self._wire.channels[member.dm.id] = member.dm
        return member.dm.json()

    def _event(self, method, guild_id, event_id, payload, _):
        guild = self._wire.guilds.get(int(guild_id))
        if not (guild and guild.has_bot):
            raise Rejected(404, 10004)
        if method == "POST":
            if len(guild.events) >= 100:
                raise Rejected(400, 30038)
            event_id = [str(self._wire.new_id())]
            guild.events[event_id[0]] = {"id": event_id[0], "guild_id": guild_id, "status": 1}
        if (event := guild.events.get(event_id[0])) is None:
            raise Rejected(404, 10070)
        event |= payload
        name = {"POST": "CREATE", "DELETE": "DELETE"}.get(method, "UPDATE")
        self._wire.gateway.dispatch(f"GUILD_SCHEDULED_EVENT_{name}", event, SCHEDULED_EVENTS)
        if method == "DELETE":
            del guild.events[event_id[0]]
            return None
        return event


_VERBS = {"GET": "fetch", "PATCH": "edit", "DELETE": "delete"}


def _needs(payload, uploads):
    return (EMBED if payload.get("embeds") else 0) | (ATTACH if uploads else 0)


def _message(channel, message_id):
    if message_id not in channel.messages:
        raise Rejected(404, 10008)
    return channel.messages[message_id]

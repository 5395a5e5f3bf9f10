"""What Discord keeps: servers, channels, members, messages and interactions, and their JSON."""

import asyncio
import re
import time
from dataclasses import dataclass, field

import discord

from tests.identity import matching
from tests.patience import PATIENCE_SECONDS

HOST = "127.0.0.1"
TOKEN = "good.loopback-token_1"
APPLICATION_ID = 4242
BOT = {"id": str(APPLICATION_ID), "username": "Razzbot", "discriminator": "0", "avatar": None, "bot": True}
TEXT, DM, THREAD = 0, 1, 11
EPHEMERAL, LOADING = 64, 128
LONG_AGO = "2024-01-01T00:00:00+00:00"
_HAND = re.compile(r"\bhand #(\d+)", re.IGNORECASE)
_MEMBERSHIP = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}


def permissions(*names):
    return discord.Permissions(**dict.fromkeys(names, True)).value


EVERYONE = permissions(
    *("view_channel", "send_messages", "send_messages_in_threads", "embed_links", "attach_files"),
    *("create_public_threads", "create_events", "use_application_commands"),
)


class Rejected(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class Snowflakes:
    """Ids that rise and carry the time, from which the bot works out a token's age."""

    _last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22)
        return self._last


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    has_bot: bool = True
    channels: dict = field(default_factory=dict, repr=False)
    events: dict = field(default_factory=dict, repr=False)

    def json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE), "position": 0}
        return {
            "id": str(self.id),
            "name": "Club",
            "owner_id": "1",
            "unavailable": False,
            "member_count": 2,
            "roles": [everyone],
            "members": [{"user": BOT, **_MEMBERSHIP}],
            "channels": [each.json() for each in self.channels.values() if not each.parent],
            "threads": [each.json() for each in self.channels.values() if each.parent and not each.archived],
        }


@dataclass(eq=False, slots=True)
class Member:
    id: int
    name: str
    admin: bool = False
    dms_open: bool = True
    dm: "Channel | None" = field(default=None, repr=False)

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def membership(self):
        held = discord.Permissions.all().value if self.admin else EVERYONE
        return {"user": self.json(), "permissions": str(held), **_MEMBERSHIP}


@dataclass(eq=False, slots=True)
class Channel:
    id: int
    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: Member | None = None
    denied: int = 0
    """The permissions taken from the bot here."""
    archived: bool = False
    locked: bool = False
    messages: dict = field(default_factory=dict, repr=False)
    """The most recently written, last. Older ones are forgotten, so that memory stays bounded."""

    @property
    def allowed(self):
        return EVERYONE & ~(self.parent or self).denied

    def seen_by(self, member=None):
        """Oldest first: the public messages, and those for this member alone."""
        return sorted((m for m in self.messages.values() if m.reader in (None, member)), key=lambda m: m.id)

    @property
    def table(self):
        """The newest public message that shows a hand."""
        return next((m for m in reversed(self.seen_by()) if m.hand_id), None)

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.json()]}
        common = {"id": str(self.id), "name": self.name, "guild_id": str(self.guild.id)}
        if not self.parent:
            denial = {"id": str(APPLICATION_ID), "type": 1, "allow": "0", "deny": str(self.denied)}
            return common | {"type": TEXT, "position": 0, "permission_overwrites": [denial]}
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 1440}
        return common | {
            "type": THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(APPLICATION_ID),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"archive_timestamp": LONG_AGO},
        }


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: Channel
    reader: Member | None = None
    """Who alone can see it: set for a DM or an ephemeral message."""
    author: Member | None = None
    """None for the bot."""
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    flags: int = 0
    is_notice: bool = False
    """Discord's own line about a new thread. Its author is whoever made the thread."""

    @property
    def body(self):
        return "".join(embed.get("description", "") for embed in self.embeds).replace("\ufe0e", "")

    @property
    def buttons(self):
        """The labels and ids of those that can be pressed."""
        return {
            item["label"].replace("\ufe0e", ""): item["custom_id"]
            for row in self.components
            for item in row["components"]
            if "label" in item and "custom_id" in item and not item.get("disabled")
        }

    def ids(self, *patterns):
        """Of the buttons that can be pressed: all, or those that fit a pattern of `identity.matching`."""
        ids = list(self.buttons.values())
        return matching(ids, *patterns) if patterns else ids

    @property
    def hand_id(self):
        """The hand that it is about. A body does not count, since its news can name an earlier one."""
        margins = [(each.get("title", ""), each.get("footer", {}).get("text", "")) for each in self.embeds]
        found = _HAND.search("\n".join([self.content, *(text for pair in margins for text in pair)]))
        return found and int(found[1])

    @property
    def is_ping(self):
        return bool(re.search(r"<@\d+>", self.content))

    @property
    def is_greeting(self):
        """Whether it calls players to the thread that it is in."""
        return self.is_ping and f"<#{self.channel.id}>" in self.content

    @property
    def is_farewell(self):
        """Whether it tells a tournament's player how they did."""
        return self.is_ping and bool(self.ids("places", "stayout"))

    @property
    def text(self):
        """Everything that can be read, buttons and alt text included."""
        parts = [self.content, *(text for embed in self.embeds for text in embed_texts(embed))]
        parts += [each.get("description") for each in self.attachments]
        return "\n".join(filter(None, [*parts, *self.buttons])).replace("\ufe0e", "")

    def json(self):
        guild = self.channel.guild
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            **({"guild_id": str(guild.id)} if guild else {}),
            "author": self.author.json() if self.author else BOT,
            "type": 18 if self.is_notice else 0,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


def embed_texts(embed):
    fields = [each[part] for each in embed.get("fields", ()) for part in ("name", "value")]
    return [
        embed.get("title", ""),
        embed.get("description", ""),
        embed.get("footer", {}).get("text", ""),
        *fields,
    ]


@dataclass(slots=True)
class Upload:
    """A file given as a command's option."""

    name: str
    data: bytes


@dataclass(eq=False, slots=True)
class Interaction:
    """A command or a press. Times are `time.monotonic()`, as at Discord's end."""

    id: int
    member: Member
    channel: Channel
    what: str
    """The command's name or the button's id."""
    pressed_id: int | None
    sent_at: float
    acknowledged_at: float | None = None
    missed: bool = False
    original_id: int | None = None
    answer_id: int | None = None
    """The last message written for it, other than the one pressed."""

    async def acknowledged(self):
        """Whether it was, in time."""
        await until(lambda: self.acknowledged_at or self.missed, f"a verdict on {self.what}")
        return not self.missed

    async def answer(self, patience=None):
        """The message that answers it."""
        assert await self.acknowledged(), f"{self.what} was not acknowledged"
        return await until(
            lambda: self.channel.messages.get(self.answer_id), f"an answer to {self.what}", patience
        )


async def until(condition, what="the condition", patience=None):
    """Waits for `condition()` to give something, and returns it."""
    patience = patience or PATIENCE_SECONDS
    deadline, pause = time.monotonic() + patience, 0.005
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {patience} s for {what}")
        await asyncio.sleep(pause := min(pause * 1.5, 0.1))
    return result

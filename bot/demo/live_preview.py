"""SimCord's Preview, which shows a still of a test, made to run in real time.

Every use of SimCord's private names outside the tests is in this file, and is why its version is pinned.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from simcord import actors
from simcord.backend.errors import SetupError
from simcord.components import walk_components
from simcord.env import Env
from simcord.preview import Preview

from bot.errors import Refusal

KEPT_MESSAGES = 16
"""The whole channel is sent to the page several times a second, so older messages are deleted."""

_KEPT_REVISIONS = 64
_LONGEST_STEP_SECONDS = 30.0
_TOKEN_LIFE = timedelta(minutes=16)
_KEPT_PICTURES = 128
_ADDITIONS = {
    "/app.js": ("page.js", "pictures.js", "channels.js", "connection.js"),
    "/preview.css": ("page.css",),
}
_MENTION = 'target.append(node("span", token.type === "mention" ? "mention" : "command-mention", token.label || ""));'
_REPLACEMENTS = {
    "/session.js": ("interval = 500", "interval = 200"),
    "/text.js": (
        _MENTION,
        _MENTION + 'if (token.kind === "channel") target.lastChild.dataset.channelId = token.id;',
    ),
}


@asynccontextmanager
async def simulate(bot: discord.Client, name: str) -> AsyncIterator[Env]:
    """Logs the bot in to a simulated Discord, whose clock starts now and is moved by `LivePreview.tick`."""
    with (
        # Otherwise a click is not over until every timer of the next few seconds has fired.
        patch.object(Env, "_schedule_timer", lambda *_: None),
        patch.dict(Env._settle_internal.__kwdefaults__, idle=0.002),
    ):
        session = simcord.run(bot, shard_count=1, settle_timeout=60, check_errors=False)
        session._env.backend.bot_user.name = name
        session._env.backend.clock._epoch = datetime.now(UTC)
        async with session as env:
            yield env


class LivePreview:
    """One member's view of a channel, a thread or their DMs. The page can switch to another member."""

    def __init__(self, env: Env, preview: Preview, members: Sequence[simcord.MemberActor]) -> None:
        self._env, self._preview, self._members = env, preview, members
        self.member = members[0]
        """Whose view is on show."""
        self._read: dict[int, int] = {}
        """By member, the newest DM that has been on show."""
        self.turn = asyncio.Lock()
        """SimCord refuses overlapping operations, so ticks, clicks and commands queue here."""
        self._buttons_seen: deque[tuple[str, int, dict[str, str]]] = deque(maxlen=_KEPT_REVISIONS)
        self._pressed: str | None = None
        self._plain_publish, self._plain_action = preview._publish, preview._action
        self._plain_prepare, self._plain_static = preview._prepare_action, preview._server._static
        self._plain_asset = preview._prepare_asset
        self._pictures: dict[str, tuple[str, bytes, str]] = {}
        self._home: simcord.ChannelHandle = preview.channel
        self._listed: set[int] = set()
        self._outdated = False

    @classmethod
    @asynccontextmanager
    async def serve(
        cls,
        env: Env,
        channel: simcord.ChannelHandle,
        viewer: simcord.MemberActor,
        port: int,
        others: Sequence[simcord.MemberActor] = (),
    ) -> AsyncIterator["LivePreview"]:
        preview = env.preview(channel, viewers=[viewer], layout="channel", port=port)
        live = cls(env, preview, [viewer, *others])
        with live._installed():
            try:
                await preview.__aenter__()
            except SetupError as error:
                if isinstance(error.__cause__, OSError):
                    raise Refusal(
                        f"Cannot listen on port {port}. Choose another, or leave --port out."
                    ) from None
                raise
            try:
                yield live
            finally:
                await preview.close()

    @property
    def url(self) -> str:
        return self._preview.url

    @property
    def is_watched(self) -> bool:
        return any(page is not self._preview._python for page in self._preview._pages.values())

    @property
    def channel(self) -> simcord.ChannelHandle:
        """The channel, thread or DM on show, where commands are typed."""
        return self._preview.channel

    def show_channel(self, channel_id: int) -> None:
        """Takes every open page there. The caller holds `turn`."""
        channel = self._env.backend.get_channel(channel_id)
        guild = self._home.guild if channel.guild_id else None
        viewer = self.member if guild else self.member.user
        self._preview.channel = simcord.ChannelHandle(self._env, guild, channel)
        self._preview.viewers = (viewer,)
        for page in self._preview._pages.values():
            page.channel_id, page.viewer = channel_id, viewer
        self._outdated = True

    @property
    def shows_dms(self) -> bool:
        return self.channel.guild is None

    def _switch_to(self, member: simcord.MemberActor) -> None:
        self.member = member
        for page in self._preview._pages.values():
            page.modal = page.modal_handle = None
        self.show_channel(member.user.dm_channel.id if self.shows_dms else self.channel.id)

    def list_threads(self, channel_ids: Iterable[int]) -> None:
        """Sets which threads have a tab, besides the one on show."""
        listed = set(channel_ids)
        self._outdated |= listed != self._listed
        self._listed = listed

    async def tick(self) -> None:
        """Brings the bot up to the wall clock, and shows the page whatever that changed."""
        async with self.turn:
            behind = time.time() - self._env.now().timestamp()
            await self._env.advance_time(min(max(behind, 0), _LONGEST_STEP_SECONDS))
            if self._env.backend.transcript or self._outdated:
                await self.refresh()

    async def refresh(self) -> None:
        """Shows the page the present, without moving the clock. The caller holds `turn`."""
        self._outdated = False
        self._forget_the_past()
        await self._preview.refresh()

    @contextmanager
    def _installed(self) -> Iterator[None]:
        hooks: dict[str, Any] = {
            "_publish": self._publish,
            "_action": self._action,
            "_prepare_action": self._prepare,
            "_prepare_asset": self._asset,
            # A page polled in the middle of an edit would lose the picture that is being replaced.
            "_filter_dependencies": lambda *_: False,
        }
        with (
            patch.multiple(self._preview, **hooks),
            patch.object(self._preview._server, "_static", self._static),
        ):
            yield

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        # With no message in focus, a page shows the foot of the channel.
        page.target_id = page.window_end_id = None
        if page is self._preview._python:
            return
        self._preview._advance_presentation_time()
        self._plain_publish(page, reason=reason)
        page.snapshot["tabs"] = self._tabs()
        page.snapshot["member"] = self._member_tabs()
        self._keep_pictures(page)
        buttons = {
            component["control_key"]: component["custom_id"]
            for message in page.snapshot["messages"].values()
            for component in walk_components(message["components"])
            if "control_key" in component and "custom_id" in component and not component.get("disabled")
        }
        self._buttons_seen.append((page.id, page.revision, buttons))

    def _tabs(self) -> list[dict[str, str]]:
        channels = self._env.backend.channels
        wanted = sorted({self._home.id, self.channel.id, *self._listed} & channels.keys())
        return [
            {"id": str(each), "name": channels[each].name or ""} for each in wanted if channels[each].guild_id
        ]

    def _member_tabs(self) -> dict[str, Any]:
        member, dms_id = self.member, self.member.user.dm_channel.id
        letters = self._env.backend.messages.get(dms_id, {})
        if self.shows_dms:
            self._read[member.id] = max(letters, default=0)
        return {
            "dms": str(dms_id),
            "unread": sum(each > self._read.get(member.id, 0) for each in letters),
            "all": [
                {"id": str(each.id), "name": each.name, "shown": each is member} for each in self._members
            ],
        }

    def _keep_pictures(self, page: Any) -> None:
        """Preview forgets a picture once it is replaced, when a page that is a moment behind still wants it."""
        for asset in page.assets.values():
            if asset.available and asset.contentType == "image/png":
                self._pictures.pop(asset.id, None)
                content = self._preview._blobs[asset.digest].data
                self._pictures[asset.id] = asset.contentType, content, asset.filename
        for asset_id in list(self._pictures)[:-_KEPT_PICTURES]:
            del self._pictures[asset_id]

    async def _asset(self, context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        return self._pictures.get(asset_id) or await self._plain_asset(context_id, asset_id, **options)

    async def _action(self, context_id: str | None, body: Any) -> dict[str, Any]:
        """Preview drops whatever was sent from a page that is a moment out of date. Discord does not."""
        async with self.turn:
            if isinstance(body, Mapping):
                page = self._preview._get_page(context_id)
                if page.latest_action and page.latest_action.request_id == body.get("request_id"):
                    # Sent again, because the connection was cut before the answer arrived.
                    return self._preview._replay_response(page, page.latest_action)
                for member in self._members:
                    if str(member.id) == body.get("show_member"):
                        self._switch_to(member)
                for channel_id, channel in list(self._env.backend.channels.items()):
                    is_open = channel.guild_id or self.member.id in channel.recipient_ids
                    if is_open and str(channel_id) == body.get("show_channel"):
                        self.show_channel(channel_id)
                seen = context_id, body.get("published_revision")
                self._pressed = next(
                    (
                        ids.get(str(body.get("control_key")))
                        for *at, ids in self._buttons_seen
                        if (*at,) == seen
                    ),
                    None,
                )
                if body.get("kind") != "click" or self._pressed:
                    body = {**body, "published_revision": page.revision}
            return await self._plain_action(context_id, body)

    def _prepare(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Preview names a button by its place, where Fold may stand by now. The bot gets the one that was seen."""
        if kind != "click" or not self._pressed:
            return self._plain_prepare(page, kind, body)
        message = self._preview._target_message(
            page, self._preview._target_id(body["target_id"], page.viewer)
        )
        data = {"custom_id": self._pressed, "component_type": discord.ComponentType.button.value}
        return lambda action, cursor: self._preview._run_interaction_action(
            page, action, cursor, actors._component_interaction(page.viewer, message, data)
        )

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await self._plain_static(request)
        for addition in _ADDITIONS.get(request.path, ()):
            response.text = f"{response.text}\n{files(__package__).joinpath(addition).read_text('utf-8')}"
        if replacement := _REPLACEMENTS.get(request.path):
            response.text = str(response.text).replace(*replacement)
        return response

    def _forget_the_past(self) -> None:
        """SimCord keeps every request and picture for a test to look at. An evening's would fill the memory."""
        backend = self._env.backend
        with self._env._bot_scope():
            for channel_id, messages in backend.messages.items():
                for message_id in sorted(messages)[:-KEPT_MESSAGES]:
                    backend.delete_message(channel_id, message_id)
        attached = {
            attachment["url"]
            for messages in backend.messages.values()
            for message in messages.values()
            for attachment in message.attachments
        }
        for url in [url for url in backend.cdn._blobs if "/attachments/" in url and url not in attached]:
            del backend.cdn._blobs[url]
        expired = discord.utils.time_snowflake(self._env.now() - _TOKEN_LIFE)
        for token, interaction_id in list(backend.interaction_tokens.items()):
            if interaction_id < expired:
                del backend.interaction_tokens[token], backend.interactions[interaction_id]
        backend.transcript.clear()
        backend.http_requests.clear()

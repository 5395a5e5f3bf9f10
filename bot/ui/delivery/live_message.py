"""One public message, kept equal to a page with as few requests as possible."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.clock import Clock
from bot.render.table import Scene
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.pictures import PICTURE, picture_of
from bot.ui.pages.page import Page
from bot.ui.pages.text import text_suits

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
"""An interaction's token lasts 15 minutes."""
FRESH_SECONDS = 59 * 60
PICTURE_REST_SECONDS = 5 * 60

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, OLD_MESSAGE_EDITS, ARCHIVED_THREAD = 10003, 10008, 30046, 50083


def nonce(*parts: object) -> str:
    """Discord answers a repeated send with the first message, so a retry cannot post twice."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:25]


async def delete_message(channel: discord.PartialMessageable, message_id: int) -> None:
    try:
        await channel.get_partial_message(message_id).delete()
    except discord.HTTPException as error:
        if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
            raise


class LiveMessage:
    def __init__(self, clock: Clock, channel: discord.PartialMessageable, message_id: int | None) -> None:
        self._clock, self._channel = clock, channel
        self.id = message_id
        self._page: Page | None = None
        self._scene: Scene | None = None
        self._press: discord.Interaction | None = None
        self._no_pictures_until = 0.0

    def lend(self, press: discord.Interaction) -> None:
        """Edits made through a press on this message are outside Discord's global rate limit."""
        if press.message and press.message.id == self.id and press.response.is_done():
            self._press = press

    def let_go(self) -> None:
        """Stops following the message, and leaves it in the channel."""
        self.id = self._page = self._scene = self._press = None

    async def edit(self, page: Page, scene: Scene | None = None) -> bool:
        """False if there is no message that can be edited, so that one must be posted."""
        if self.id is None:
            return False
        if page == self._page and (scene == self._scene or self._resting):
            return True
        try:
            # A write that fails may still have landed.
            self._page = None
            if scene == self._scene and scene is not None:
                await self._edit(page, None)
            else:
                await self._with_picture(scene, partial(self._edit, page))
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, OLD_MESSAGE_EDITS, ARCHIVED_THREAD):
                return False
            raise
        self._page = page
        return True

    async def post(self, page: Page, scene: Scene | None, key: str, **extra: Any) -> None:
        """Sends a new message, which this object follows from now on."""

        async def send(files: list[discord.File]) -> None:
            arguments = page.arguments(PICTURE if files else None) | extra
            message = await self._channel.send(**arguments, files=files, nonce=key)
            self.id, self._press = message.id, None
            # An earlier try whose reply was lost may have posted an older page under this nonce.
            body = "".join(embed.description or "" for embed in message.embeds)
            self._page = page if body == text_suits(page.body) else None

        await self._with_picture(scene, send)
        if self._page is None:
            self._scene = None
            await self.edit(page, scene)

    @property
    def has_token(self) -> bool:
        return (
            self._press is not None and self._clock.now() - self._press.created_at.timestamp() < TOKEN_SECONDS
        )

    def is_worn(self, page: Page) -> bool:
        """Whether showing this page would take one of the few edits that an old message is allowed."""
        if self.id is None or self._page in (None, page) or self.has_token:
            return False
        return self._clock.now() - discord.utils.snowflake_time(self.id).timestamp() > FRESH_SECONDS

    def doubt(self) -> None:
        """Forgets what the message shows, so that the next edit is sent even if the page is unchanged."""
        self._page = None

    @property
    def _resting(self) -> bool:
        return self._clock.now() < self._no_pictures_until

    async def _with_picture(
        self, scene: Scene | None, write: Callable[[list[discord.File]], Awaitable[None]]
    ) -> None:
        """The text is complete by itself, so a picture that fails is simply left out."""
        self._scene = None
        trouble: Exception | None = None
        if scene is not None and not self._resting:
            try:
                await write([await picture_of(scene)])
                self._scene = scene
                return
            except DISCORD_FAILURES as error:
                if getattr(error, "code", 0) in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE):
                    raise
                trouble = error
            except Exception as error:
                log.exception("A picture could not be drawn")
                trouble = error
        await write([])
        if trouble:
            log.warning(
                "A picture was left out in channel %d: %s", self._channel.id, describe_failure(trouble)
            )
            if isinstance(trouble, discord.HTTPException) and trouble.status in (400, 403, 413):
                self._no_pictures_until = self._clock.now() + PICTURE_REST_SECONDS

    async def _edit(self, page: Page, files: list[discord.File] | None) -> None:
        """With `files` as None, the message keeps the picture that it has."""
        arguments = page.arguments(PICTURE if files is None or files else None)
        if files is not None:
            arguments["attachments"] = files
        press = self._press
        if press and self.has_token:
            try:
                await press.edit_original_response(**arguments)
                return
            except discord.HTTPException as error:
                if error.status not in (401, 404):
                    raise
                # Using a dead token again counts against the bot.
                self._press = None
                for file in files or ():
                    file.reset()
        assert self.id is not None
        await self._channel.get_partial_message(self.id).edit(**arguments)

"""One public message, kept equal to a page with as few requests as possible."""

import hashlib
from typing import Any

import discord
from discord.http import handle_message_parameters
from msgspec.structs import replace

from bot.clock import Clock
from bot.render.picture import Picture
from bot.ui.delivery.pictures import PageWriter, attaching
from bot.ui.delivery.token_edits import Token, edit_with_token
from bot.ui.pages.page import Page

TOKEN_SECONDS = 14 * 60
"""An interaction's token lasts 15 minutes."""
FRESH_SECONDS = 59 * 60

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
        self._writer = PageWriter(clock, in_thread=False)
        self.button_ages = self._writer.button_ages
        self._press: discord.Interaction | None = None

    def lend(self, press: discord.Interaction) -> None:
        """Edits made through a press on this message are outside Discord's global rate limit."""
        if press.message and press.message.id == self.id and press.response.is_done():
            self._press = press

    def let_go(self) -> None:
        """Stops following the message, and leaves it in the channel."""
        self.id = self._press = None
        self._writer.forget()

    async def edit(self, page: Page, scene: Picture | None = None) -> bool:
        """False if there is no message that can be edited. A `scene` takes the place of the page's picture."""
        page = replace(page, picture=scene) if scene else page
        if self.id is None:
            return False
        try:
            if not self._writer.shows(page):
                await self._writer.write(page, self._edit)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, OLD_MESSAGE_EDITS, ARCHIVED_THREAD):
                return False
            raise
        return True

    async def post(self, page: Page, scene: Picture | None, key: str, **extra: Any) -> None:
        """Sends a new message, which this object follows from now on."""
        page, is_older = replace(page, picture=scene) if scene else page, False

        async def send(arguments: dict[str, Any], files: list[discord.File] | None) -> None:
            nonlocal is_older
            message = await self._channel.send(**arguments | extra, files=files or [], nonce=key)
            self.id, self._press = message.id, None
            # An earlier try whose reply was lost may have posted an older page under this nonce.
            is_older = _bodies(message.embeds) != _bodies(arguments["embeds"])

        self._writer.forget()
        await self._writer.write(page, send)
        if is_older:
            self._writer.forget()
            await self.edit(page)

    @property
    def has_token(self) -> bool:
        return (
            self._press is not None
            and self._clock.discord_now() - self._press.created_at.timestamp() < TOKEN_SECONDS
        )

    def is_worn(self, page: Page) -> bool:
        """Whether showing this page would take one of the few edits that an old message is allowed."""
        if self.id is None or not self._writer.knows_message or self._writer.shows(page) or self.has_token:
            return False
        return self._clock.discord_now() - discord.utils.snowflake_time(self.id).timestamp() > FRESH_SECONDS

    def doubt(self) -> None:
        """Forgets what the message shows, so that the next edit is sent even if the page is unchanged."""
        self._writer.doubt()

    async def _edit(self, arguments: dict[str, Any], files: list[discord.File] | None) -> None:
        press = self._press
        if press and self.has_token:
            try:
                await edit_with_token(Token.of(press), arguments, files)
                return
            except discord.HTTPException as error:
                if error.status not in (401, 404):
                    raise
                # Using a dead token again counts against the bot.
                self._press = None
                for file in files or ():
                    file.reset()
        assert self.id is not None
        # As `PartialMessage.edit`, but builds no `Message` from the reply.
        with handle_message_parameters(**arguments, **attaching(files)) as body:
            await self._channel._state.http.edit_message(self._channel.id, self.id, params=body)


def _bodies(embeds: list[discord.Embed]) -> list[str | None]:
    return [embed.description for embed in embeds]

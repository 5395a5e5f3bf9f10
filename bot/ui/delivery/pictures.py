"""Uploads a page's picture when it has changed, and puts its cards in the text when it cannot."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.clock import Clock
from bot.render.cache import SizedCache
from bot.render.picture import Picture
from bot.ui.delivery.button_ages import ButtonAges
from bot.ui.delivery.failures import CLOSED_DMS, DISCORD_FAILURES, describe_failure
from bot.ui.pages.page import Page
from bot.work import Busy, WorkQueue

log = logging.getLogger(__name__)

PICTURE = "table.png"
PICTURE_REST_SECONDS = 5 * 60
"""Refused requests count toward a ban, so after one refused upload no other is tried for this long."""

Request = Callable[[dict[str, Any], list[discord.File] | None], Awaitable[object]]
"""Makes one send or edit, from a page's arguments and its files. With None, the message keeps its files."""
Draw = Callable[[Picture], Awaitable[discord.File]]
_REMEMBERED: SizedCache[bytes] = SizedCache(16_000_000, len)


async def picture_of(scene: Picture) -> discord.File:
    """Drawn in a thread, for a picture that may be slow. A file can be sent only once."""
    return await asyncio.to_thread(_as_file, scene)


async def remembered_picture(picture: Picture) -> discord.File:
    """For a panel that many members will see. It is mostly cached bands, so it is drawn here and now."""
    return _as_file(picture, _REMEMBERED.get(picture, picture.png))


def drawing_for(work: WorkQueue, user_id: int) -> Draw:
    """Draws a picture that a member asked for, as their work in a worker."""

    async def draw(picture: Picture) -> discord.File:
        return _as_file(picture, await work.run(user_id, picture.png))

    return draw


def _as_file(picture: Picture, png: bytes | None = None) -> discord.File:
    return discord.File(io.BytesIO(png or picture.png()), PICTURE, description=picture.alt_text())


def attaching(files: list[discord.File] | None) -> dict[str, Any]:
    """An edit's argument for a `Request`'s files."""
    return {} if files is None else {"attachments": files}


class PageWriter:
    """Writes pages to one message, or to a series of messages that replace each other."""

    def __init__(self, clock: Clock, *, in_thread: bool = True, draw: Draw = picture_of) -> None:
        """A live table's pictures are mostly cached bands, and cost less than a trip to a thread."""
        self._clock, self._in_thread, self._draw = clock, in_thread, draw
        self._written: Page | None = None
        self._attached: Picture | None = None
        self._alt_text: str | None = None
        self._rest_until = 0.0
        self.button_ages = ButtonAges(clock)

    @property
    def knows_message(self) -> bool:
        return self._written is not None

    def shows(self, page: Page) -> bool:
        return self._written == self._as_possible(page)

    def doubt(self) -> None:
        """Forgets the text, so that the next write is made even if the page is unchanged."""
        self._written = None

    def forget(self) -> None:
        """The next write is to another message, or to one whose picture is unknown."""
        self._written = self._attached = None
        self.button_ages.forget()

    async def write(self, page: Page, request: Request) -> Page:
        """Returns the page as it was written, which is in words if the picture failed."""
        page, attached = self._as_possible(page), self._attached
        # A write that fails may still have landed.
        self._written = None
        if page.picture is not None and page.picture == attached:
            await request(page.arguments(PICTURE, self._alt_text), None)
        else:
            self._attached = None
            page = await self._replace_picture(page, request)
        self._written, self._attached = page, page.picture
        self.button_ages.drawn(page.rows)
        return page

    def _as_possible(self, page: Page) -> Page:
        return page.in_words() if self._clock.steady() < self._rest_until else page

    async def _replace_picture(self, page: Page, request: Request) -> Page:
        trouble: Exception | None = None
        if page.picture is not None:
            try:
                file = await self._draw(page.picture) if self._in_thread else _as_file(page.picture)
                self._alt_text = file.description
                await request(page.arguments(PICTURE, self._alt_text), [file])
                return page
            except Busy:
                pass  # The page may report something that has been done, so it is sent all the same.
            except DISCORD_FAILURES as error:
                if _would_fail_anyway(error):
                    raise
                trouble = error
            except Exception as error:
                log.exception("A picture could not be drawn")
                trouble = error
        page = page.in_words()
        await request(page.arguments(), [])
        if trouble:
            log.warning("A picture was left out: %s", describe_failure(trouble))
            if isinstance(trouble, discord.HTTPException) and trouble.status in (400, 403, 413):
                self._rest_until = self._clock.steady() + PICTURE_REST_SECONDS
        return page


def _would_fail_anyway(error: Exception) -> bool:
    """The token, the message or the reader is out of reach, with a picture or without."""
    return isinstance(error, discord.HTTPException) and (
        error.status in (401, 404) or error.code in CLOSED_DMS
    )

"""Answering the person who used a command or a button."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, cast

import discord
from discord import InteractionResponseType, app_commands

from bot.errors import Refusal
from bot.storage import users
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.panels import is_private
from bot.ui.delivery.pictures import PageWriter, Request, drawing_for
from bot.ui.interactions.app import App
from bot.ui.pages.page import Page

log = logging.getLogger(__name__)


ACKNOWLEDGE_SECONDS = 3
_deferring: set[asyncio.Task[None]] = set()


class Question(Refusal):
    """Nothing was done, because the member must choose first. Its page has the buttons."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.content)
        self.page = page


async def defer_private(interaction: discord.Interaction) -> None:
    """Acknowledges within Discord's three seconds, ahead of work that ends in a private `reply`."""
    await _defer(interaction, thinking=True)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Acknowledges a press that will be answered by a change to its own message."""
    await _defer(interaction, thinking=False)


async def _defer(interaction: discord.Interaction, thinking: bool) -> None:
    """discord.py retries a failing acknowledgement for many seconds, which a player's turn cannot wait for."""
    task = asyncio.create_task(_try_to_defer(interaction, thinking))
    _deferring.add(task)
    task.add_done_callback(_deferring.discard)
    await asyncio.wait([task], timeout=ACKNOWLEDGE_SECONDS)


async def _try_to_defer(interaction: discord.Interaction, thinking: bool) -> None:
    try:
        await interaction.response.defer(ephemeral=thinking, thinking=thinking)
    except DISCORD_FAILURES as error:
        # The user did ask, and may be on the clock, so the work goes ahead without an answer.
        log.warning("Could not acknowledge an interaction: %s", describe_failure(error))


async def reply(
    interaction: discord.Interaction,
    page: Page | str,
    *,
    files: Sequence[discord.File] = (),
    public: bool = False,
) -> None:
    """Answers privately, unless `public`, which an earlier `defer_private` rules out."""

    async def send(arguments: dict[str, Any], uploads: list[discord.File] | None) -> None:
        if not interaction.response.is_done():
            await interaction.response.send_message(**arguments, files=uploads or [], ephemeral=not public)
        elif interaction.response.type is InteractionResponseType.deferred_channel_message:
            await interaction.edit_original_response(**arguments, attachments=uploads or [])
        else:
            await interaction.followup.send(**arguments, files=uploads or [], ephemeral=not public)

    await _write(interaction, page, files, public, send)


async def amend(
    press: discord.Interaction, page: Page | str, *, files: Sequence[discord.File] = (), public: bool = False
) -> None:
    """Replaces the message of an acknowledged press.

    A forged id could sit on any message, so a private page never replaces one that others can see.
    """

    async def edit(arguments: dict[str, Any], uploads: list[discord.File] | None) -> None:
        await press.edit_original_response(**arguments, attachments=uploads or [])

    if public or is_private(press):
        await _write(press, page, files, public, edit)
    else:
        await reply(press, page, files=files)


async def _write(
    interaction: discord.Interaction,
    page: Page | str,
    files: Sequence[discord.File],
    public: bool,
    request: Request,
) -> None:
    page, bot = Page(page) if isinstance(page, str) else page, cast(App, interaction.client)
    if files:
        image = next((file.filename for file in files if file.filename.endswith(".png")), None)
        await request(page.arguments(image), list(files))
        return
    if page.picture and not public:
        preferences = await users.preferences(bot.database.reader, interaction.user.id)
        page = page.in_words() if preferences.cards_as_text else page
    await PageWriter(bot.clock, draw=drawing_for(bot.work, interaction.user.id)).write(page, request)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """The one error handler, for commands and buttons alike."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, DISCORD_FAILURES):
        log.warning("Could not answer an interaction: %s", describe_failure(error))
        return
    message: Page | str
    if isinstance(error, Refusal):
        message = error.page if isinstance(error, Question) else str(error)
    elif isinstance(error, app_commands.TransformerError):
        message = "One of those options is not a value that I know. Pick it from the list."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        message = "That command has changed. Type it again in a moment."
    else:
        log.error("An interaction failed", exc_info=error)
        message = "Something went wrong on my side. Your chips are safe; please try again."
    try:
        await reply(interaction, message)
    except DISCORD_FAILURES as failure:
        log.warning("Could not answer an interaction: %s", describe_failure(failure))
    except RuntimeError:
        # The connection closed under this reply, as the bot stopped.
        if not interaction.client.is_closed():
            raise

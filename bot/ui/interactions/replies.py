"""Answering the person who used a command or a button."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import Any, cast

import discord
from discord import InteractionResponseType, app_commands

from bot.errors import Refusal
from bot.storage import users
from bot.study.typed_cards import Ambiguous
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.first_response import ALREADY_ACKNOWLEDGED, FirstResponse
from bot.ui.delivery.live_message import TOKEN_SECONDS
from bot.ui.delivery.panels import ANSWERED, is_private
from bot.ui.delivery.pictures import Draw, PageWriter, Request, drawing_for
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.interactions.app import App
from bot.ui.pages import troubles
from bot.ui.pages.page import Page
from bot.ui.pages.readings import readings_page

log = logging.getLogger(__name__)


_OWED = "owed"
"""In an interaction's `extras`: the last page that was meant as its answer."""
_NOWHERE_TO_ANSWER = (10003, 10008, 10015, 10062, 50027)
"""The channel, the message or the token has gone."""


class Question(Refusal):
    """Nothing was done, because the member must choose first. Its page has the buttons."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.content)
        self.page = page


class _LateAnswer(Reconciler):
    """Replaces a "Thinking…" that its command left behind, trying for as long as the token lasts."""

    def __init__(self, interaction: discord.Interaction, page: Page) -> None:
        super().__init__(cast(App, interaction.client).clock)
        self._interaction, self._page = interaction, page

    def __repr__(self) -> str:
        return "An answer"

    async def reconcile(self) -> None:
        await self._interaction.edit_original_response(**self._page.in_words().arguments())

    async def failed(self, error: Exception) -> bool:
        age = self.clock.discord_now() - self._interaction.created_at.timestamp()
        return _may_pass(error) and age < TOKEN_SECONDS


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == ALREADY_ACKNOWLEDGED
    return isinstance(error, DISCORD_FAILURES)


def _answer_if_unanswered(interaction: discord.Interaction, work: asyncio.Task[object]) -> None:
    if interaction.extras.get(ANSWERED):
        return
    page = interaction.extras.get(_OWED) or (troubles.INTERRUPTED if work.cancelled() else None)
    if page is None:
        log.error("An interaction ended without an answer: %s", _name_of(interaction))
    _LateAnswer(interaction, page or troubles.BUG).refresh()


def _name_of(interaction: discord.Interaction) -> str:
    if interaction.command:
        return interaction.command.qualified_name
    return str(cast(Any, interaction.data).get("custom_id")).partition(":")[0]


async def defer_private(interaction: discord.Interaction) -> None:
    """Acknowledges within Discord's three seconds, ahead of work that ends in a private `reply`.

    However the current task ends, the member is not left with "Thinking…".
    """
    work = asyncio.current_task()
    assert work is not None
    work.add_done_callback(partial(_answer_if_unanswered, interaction))
    await FirstResponse.of(interaction).acknowledge(thinking=True)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Acknowledges a press that will be answered by a change to its own message."""
    await FirstResponse.of(interaction).acknowledge()


def hold(press: discord.Interaction) -> None:
    """In place of `acknowledge`, ahead of quick work that ends in `amend`. Slow work is still acknowledged in time."""
    FirstResponse.of(press).hold()


async def reply(
    interaction: discord.Interaction,
    page: Page | str,
    *,
    files: Sequence[discord.File] = (),
    public: bool = False,
    draw: Draw | None = None,
) -> None:
    """Answers privately, unless `public`, which an earlier `defer_private` rules out.

    A worker draws the picture, unless `draw` is given.
    """

    async def send(arguments: dict[str, Any], uploads: list[discord.File] | None) -> None:
        await FirstResponse.of(interaction).sent()
        if not interaction.response.is_done():
            await interaction.response.send_message(**arguments, files=uploads or [], ephemeral=not public)
        elif interaction.response.type is InteractionResponseType.deferred_channel_message:
            await interaction.edit_original_response(**arguments, attachments=uploads or [])
        else:
            await interaction.followup.send(**arguments, files=uploads or [], ephemeral=not public)

    await _write(interaction, page, files, public, send, draw)


async def amend(
    press: discord.Interaction,
    page: Page | str,
    *,
    files: Sequence[discord.File] = (),
    draw: Draw | None = None,
) -> None:
    """Replaces the pressed message, picture included: in one request, unless the press has been acknowledged.

    A forged id could sit on any message, so a private page never replaces one that others can see.
    """
    if is_private(press):
        hold(press)
        await _write(press, page, files, False, FirstResponse.of(press).update, draw)
    else:
        await reply(press, page, files=files, draw=draw)


async def _write(
    interaction: discord.Interaction,
    page: Page | str,
    files: Sequence[discord.File],
    public: bool,
    request: Request,
    draw: Draw | None,
) -> None:
    page, bot = Page(page) if isinstance(page, str) else page, cast(App, interaction.client)
    if files:
        image = next((file for file in files if file.filename.endswith(".png")), None)
        arguments = page.arguments(image.filename, image.description) if image else page.arguments()
        await request(arguments, list(files))
    else:
        interaction.extras[_OWED] = page
        if page.picture and not public:
            preferences = await users.preferences(bot.database.reader, interaction.user.id)
            page = page.in_words() if preferences.cards_as_text else page
        await PageWriter(bot.clock, draw=draw or drawing_for(bot.work, interaction.user.id)).write(
            page, request
        )
    interaction.extras[ANSWERED] = True


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """The one error handler, for commands and buttons alike."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    message: Page | str
    if isinstance(error, DISCORD_FAILURES):
        log.warning("Could not answer an interaction: %s", describe_failure(error))
        code = error.code if isinstance(error, discord.HTTPException) else 0
        if interaction.extras.get(ANSWERED) or code in _NOWHERE_TO_ANSWER:
            interaction.extras[ANSWERED] = True
            return
        if (
            _may_pass(error)
            and interaction.response.type is not InteractionResponseType.deferred_message_update
        ):
            # If it was the answer itself that failed, the work is done, and that answer is still the true one.
            interaction.extras.setdefault(_OWED, troubles.NO_ANSWER)
            return
        message = troubles.NO_ANSWER if _may_pass(error) else troubles.refused_by_discord(code)
    elif isinstance(error, Ambiguous):
        message = readings_page(error, _name_of(interaction))
    elif isinstance(error, Refusal):
        message = error.page if isinstance(error, Question) else str(error)
    elif isinstance(error, app_commands.TransformerError):
        message = "One of those options is not a value that I know. Pick it from the list."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        message = "That command has changed. Type it again in a moment."
    else:
        log.error("An interaction failed", exc_info=error)
        message = troubles.BUG
    try:
        await reply(interaction, message)
    except DISCORD_FAILURES as failure:
        log.warning("Could not answer an interaction: %s", describe_failure(failure))
    except RuntimeError:
        # The connection closed under this reply, as the bot stopped.
        if not interaction.client.is_closed():
            raise

"""The one first response that Discord allows an interaction, and wants within three seconds."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.token_edits import Token, edit_with_token, mark_acknowledged, respond_with_edit

log = logging.getLogger(__name__)

ACKNOWLEDGE_SECONDS = 3
HOLD_SECONDS = 0.15
"""How long a press waits for its new page, before it is acknowledged without one."""
ALREADY_ACKNOWLEDGED = 40060
_KEY = "first response"
_sending: set[asyncio.Task[Any]] = set()


class FirstResponse:
    """The pressed message's new page if that is ready in time, which saves a request, or else an acknowledgement."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._request: asyncio.Task[bool] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._ripe = asyncio.Event()
        self._is_handed_over = False

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "FirstResponse":
        """Everyone who works on an interaction shares one, until it has been sent."""
        response: FirstResponse = interaction.extras.get(_KEY) or cls(interaction)
        return response

    @property
    def is_held(self) -> bool:
        return self._timer is not None and self._request is None

    def hold(self) -> None:
        """Waits for `update`, but no longer than `HOLD_SECONDS` or the current task."""
        if self._timer or self._request or self.interaction.response.is_done():
            return
        self.interaction.extras[_KEY] = self
        self._timer = asyncio.get_running_loop().call_later(HOLD_SECONDS, self._start_deferring)
        handler = asyncio.current_task()
        assert handler is not None
        handler.add_done_callback(self._handled)

    def hand_over(self) -> None:
        """Another task will await `ripe`, and then `update` or `acknowledge`."""
        self.hold()
        self._is_handed_over = True

    async def ripe(self) -> None:
        """Waits until the press has had its effect, or has been acknowledged."""
        await self._ripe.wait()

    async def acknowledge(self, thinking: bool = False) -> None:
        """discord.py retries a failing acknowledgement for many seconds, which a player's turn cannot wait for."""
        self._start_deferring(thinking)
        await self.sent()

    async def sent(self) -> None:
        """Waits for a response that is on its way. One that is being held goes now, as an acknowledgement."""
        if self.is_held:
            self._start_deferring()
        if self._request and not self._request.done():
            await asyncio.wait([self._request], timeout=ACKNOWLEDGE_SECONDS)

    async def update(self, arguments: dict[str, Any], files: list[discord.File] | None) -> None:
        """A `Request` that edits the pressed message."""
        press = self.interaction
        if press.message and press.message.flags.suppress_embeds:
            arguments = arguments | {"flags": discord.MessageFlags()}  # or the page's embed stays hidden
        if self._is_unsent() and await asyncio.shield(self._start(self._edit(arguments, files))):
            return
        await self.sent()
        for file in files or ():
            file.reset()
        await edit_with_token(Token.of(press), arguments, files)

    def _is_unsent(self) -> bool:
        return self._request is None and not self.interaction.response.is_done()

    def _handled(self, _: object) -> None:
        self._ripe.set()
        if not self._is_handed_over:
            self._start_deferring()

    def _start_deferring(self, thinking: bool = False) -> None:
        if self._is_unsent():
            self._start(self._defer(thinking))
        self._ripe.set()

    def _start(self, request: Coroutine[Any, Any, bool]) -> asyncio.Task[bool]:
        if self._timer:
            self._timer.cancel()
        self._ripe.set()
        self.interaction.extras[_KEY] = self
        self._request = asyncio.create_task(request)
        _sending.add(self._request)
        self._request.add_done_callback(self._finished)
        return self._request

    def _finished(self, request: asyncio.Task[bool]) -> None:
        _sending.discard(request)
        del self.interaction.extras[
            _KEY
        ]  # a cycle would keep the whole interaction until the next collection

    async def _edit(self, arguments: dict[str, Any], files: list[discord.File] | None) -> bool:
        """Whether the message is known to have been edited."""
        try:
            await respond_with_edit(self.interaction, arguments, files)
        except DISCORD_FAILURES as error:
            log.warning("Could not answer a press with its page: %s", describe_failure(error))
            return await self._defer(False)
        return True

    async def _defer(self, thinking: bool) -> bool:
        try:
            await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
        except DISCORD_FAILURES as error:
            if self._timer and getattr(error, "code", 0) == ALREADY_ACKNOWLEDGED:
                mark_acknowledged(self.interaction)  # the edit landed, and only its reply was lost
            else:
                # The user did ask, and may be on the clock, so the work goes ahead without an answer.
                log.warning("Could not acknowledge an interaction: %s", describe_failure(error))
        return False

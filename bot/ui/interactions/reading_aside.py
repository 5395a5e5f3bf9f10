"""Keeps a private page in view for a member who reads it between two practice hands.

The table does not wait, and its next hand would push the page off a phone's screen. So the page is posted again,
once, under that hand. With other people at the table it is not, since their game matters more.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from discord import Interaction

from bot.engine.actions import Move
from bot.engine.events import Acted
from bot.engine.view import OwnView
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.interactions.replies import repost
from bot.ui.pages.page import Page

SETTLING_SECONDS = 2
"""For the new hand's message and panel to be posted first."""
_EARLY_SECONDS = 0.1


@dataclass(eq=False)
class _Reading:
    interaction: Interaction
    table: Table
    """As last seen before the deal."""
    page: Page | None = None
    """None while it is being worked out."""
    buried: bool = False


class ReadingAside:
    def __init__(self, tables: TableManager) -> None:
        self._tables, self._clock = tables, tables.clock
        self._awaiting_deal: dict[int, _Reading] = {}
        """By table."""
        tables.observers.append(self._watch)

    async def show(
        self,
        interaction: Interaction,
        making: Awaitable[Page],
        send: Callable[[Interaction, Page], Awaitable[None]],
    ) -> None:
        reading = self._begin(interaction)
        page = await making
        await send(interaction, page)
        if reading:
            reading.page = page
            await self._bring_down(reading)

    def _begin(self, interaction: Interaction) -> _Reading | None:
        view = self._tables.view_in(interaction.channel_id or 0)
        if view is None or not view.table.kind.free_chips:
            return None
        table, user_id = view.table, interaction.user.id
        own = self._tables.own_view(table.id, user_id)
        is_in_play = table.in_hand and own is not None and not own.me.folded
        if is_in_play or table.deadline is None or [seat.user_id for seat in table.people] != [user_id]:
            return None
        reading = self._awaiting_deal[table.id] = _Reading(interaction, table)
        return reading

    def _watch(self, view: TableView) -> None:
        table, now = view.table, self._clock.now()
        if (reading := self._awaiting_deal.pop(table.id, None)) is None or table.closed or table.hurried:
            return
        before = reading.table
        if not table.in_hand or before.in_hand:
            reading.table, self._awaiting_deal[table.id] = table, reading
        elif now >= (before.deadline or now) - _EARLY_SECONDS:  # or else the reader pressed Next hand
            self._clock.at(now + SETTLING_SECONDS, partial(self._bury, reading))

    async def _bury(self, reading: _Reading) -> None:
        reading.buried = True
        await self._bring_down(reading)

    async def _bring_down(self, reading: _Reading) -> None:
        view = self._tables.view_in(reading.table.channel_id)
        own = view and self._tables.own_view(view.table.id, reading.interaction.user.id)
        if reading.page and reading.buried and own and not _has_played_on(own):
            await repost(reading.interaction, reading.page)


def _has_played_on(own: OwnView) -> bool:
    moves = [each.move for each in own.public.events if isinstance(each, Acted) and each.player == own.player]
    return any(move is not Move.BRING_IN for move in moves)

"""Showing a member where they stand in a set."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import cast

from discord import Interaction

from bot.sets.scorecard import scorecard
from bot.storage import users
from bot.storage.sets import Entry, HandSet
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.pictures import remembered_picture
from bot.ui.interactions.app import App
from bot.ui.interactions.replies import amend, defer_private, reply
from bot.ui.pages.sets.finish import finish_page
from bot.ui.pages.sets.playing import turn_page

Answer = Callable[..., Awaitable[None]]


async def open_set(interaction: Interaction, hand_set: HandSet) -> None:
    """Answers with a new private message: the member's turn, or their score. It starts their try if need be."""
    bot, user = cast(App, interaction.client), interaction.user
    if not interaction.response.is_done():
        await defer_private(interaction)
    await show_entry(interaction, hand_set, await bot.sets.enter(hand_set, user.id, user.display_name), reply)


async def show_entry(
    press: Interaction, hand_set: HandSet, entry: Entry, answer: Answer = amend, picked: int | None = None
) -> None:
    bot = cast(App, press.client)
    if entry.is_finished:
        await _show_score(press, hand_set, entry, answer)
    else:
        own = (await bot.sets.positions.at(hand_set, len(entry.nets), entry.paths[-1])).own
        outs = (await users.preferences(bot.database.reader, entry.user_id)).outs
        await answer(press, turn_page(hand_set, entry, own, outs, picked), draw=remembered_picture)


async def _show_score(press: Interaction, hand_set: HandSet, entry: Entry, answer: Answer) -> None:
    bot = cast(App, press.client)
    card = await scorecard(bot.database.reader, hand_set, entry)
    if None in card.marks:
        bot.awaiting_marks[entry.user_id] = press.id
    try:
        await answer(press, finish_page(card, bot.clock.now()))
    finally:
        if None in card.marks:
            bot.clock.spawn(partial(_add_marks, press, hand_set, entry, answer))


async def _add_marks(press: Interaction, hand_set: HandSet, entry: Entry, answer: Answer) -> None:
    """Redraws the score, unless the member has pressed on: their message may show something else by now."""
    bot = cast(App, press.client)
    try:
        await bot.sets.marker.mark(hand_set, entry)
        card = await scorecard(bot.database.reader, hand_set, entry)
        if bot.awaiting_marks.get(entry.user_id) == press.id:
            with suppress(*DISCORD_FAILURES):
                await answer(press, finish_page(card, bot.clock.now()))
    finally:
        if bot.awaiting_marks.get(entry.user_id) == press.id:
            del bot.awaiting_marks[entry.user_id]

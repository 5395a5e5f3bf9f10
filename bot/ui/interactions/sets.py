"""Showing a member where they stand in a set."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import cast

from discord import Interaction

from bot.errors import Refusal
from bot.sets import play
from bot.sets.scorecard import scorecard
from bot.storage import users
from bot.storage.sets import Entry, HandSet
from bot.study.phh import History
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.pictures import remembered_picture
from bot.ui.interactions.app import App
from bot.ui.interactions.replies import amend, defer_private, reply
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.sets.finish import finish_page
from bot.ui.pages.sets.playing import seat_names, turn_page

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


async def finished_entry(press: Interaction, set_id: int, number: int = 0) -> tuple[HandSet, Entry]:
    """Refuses a member who has not finished the set, and a hand that it does not have."""
    bot = cast(App, press.client)
    hand_set = await bot.sets.find(guild_of(press), set_id)
    entry = await bot.sets.entry(hand_set, press.user.id)
    if not entry.is_finished:
        raise Refusal("Finish all the hands first. Then you can see what the others did.")
    if number >= hand_set.size:
        raise Refusal(f"There are only {hand_set.size} hands. Press **Compare hands** to see them.")
    return hand_set, entry


async def history_of(bot: App, hand_set: HandSet, entry: Entry, number: int) -> History:
    position, own = await bot.sets.positions.at(hand_set, number, entry.paths[number])
    return play.history(hand_set.pack, position, seat_names(own.player, entry.name))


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

"""/history and /hand: looking back, explaining, sharing and downloading."""

import io
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.storage import hands
from bot.storage.database import Connection
from bot.storage.hand_export import hand_file
from bot.storage.hands import FinishedHand, HandFilter
from bot.study.phh import IllegalLine, as_seen_by, dumps
from bot.study.recap.retelling import retell
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.hand_lookup import NO_HANDS, HandId, find_hand, find_shared_hand, suggest_hands
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sharing import sharing
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.buttons import button
from bot.ui.pages.hand_filters import FILTER_NAMES
from bot.ui.pages.history import (
    HANDS_LISTED,
    download_page,
    hand_download_page,
    history_page,
    no_match_page,
    result_page,
    share_buttons,
    terms_of,
)
from bot.ui.pages.page import Page
from bot.ui.pages.pagination import page_at
from bot.ui.pages.replay import Replay, replay_pages, shared_by, still_shared
from bot.ui.pages.table.hand import review_button, why_button
from bot.ui.pages.why import why_pages
from bot.work import Lane

HANDS_PER_FILE = 2_000
"""At most about 5 MB, where Discord takes 10."""
_NOBODY = 9
"""In a shared hand's buttons, in place of the position whose cards are shown."""


def _choices(field: str) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for value, name in FILTER_NAMES[field].items() if value]


class History(AppCog):
    @app_commands.command(description="Page through your hands, filter them, or download them")
    @app_commands.describe(
        game="All games, unless you pick one",
        table="Cash, tournament or practice. All three, unless you pick one",
        pot="The size of the pot, in big bets. Any size, unless you pick one",
    )
    @app_commands.choices(game=_choices("game"), table=_choices("purse"), pot=_choices("pot"))
    async def history(self, interaction: Interaction, game: str = "", table: str = "", pot: str = "") -> None:
        await defer_private(interaction)
        user_id, only = interaction.user.id, HandFilter(game, table, pot)
        await reply(
            interaction, await self.bot.read(user_id, _list, guild_of(interaction), user_id, only, {})
        )

    @control("history")
    async def page_pressed(
        self, press: Interaction, side: str, hand_id: int, game: str = "", purse: str = "", pot: str = ""
    ) -> None:
        """A `hand_id` of 0 asks for the newest hands."""
        await acknowledge(press)
        bounds = {"after" if side == "after" else "before": hand_id} if hand_id else {}
        user_id, only = press.user.id, HandFilter(game, purse, pot)
        await amend(press, await self.bot.read(user_id, _list, guild_of(press), user_id, only, bounds))

    @app_commands.command(description="Step through a hand, street by street")
    @app_commands.rename(hand_id="id")
    @app_commands.describe(hand_id="The number on the hand's message. Leave it out for your last hand")
    @app_commands.autocomplete(hand_id=suggest_hands)
    async def hand(self, interaction: Interaction, hand_id: HandId | None = None) -> None:
        await defer_private(interaction)
        page = await self._own_step(interaction, hand_id, 0)
        await reply(interaction, page)

    @control("hand")
    async def open_pressed(self, press: Interaction, hand_id: int, at: int) -> None:
        await defer_private(press)
        page = await self._own_step(press, hand_id, at)
        await reply(press, page)

    @control("step")
    async def step_pressed(self, press: Interaction, hand_id: int, at: int, page: int = 0) -> None:
        await acknowledge(press)
        await amend(press, await self._own_step(press, hand_id, at, page))

    @control("why")
    async def why_pressed(self, press: Interaction, hand_id: int) -> None:
        await defer_private(press)
        await reply(press, await self._why(press, hand_id, 0, "shared"))

    @control("explain")
    async def why_page_pressed(self, press: Interaction, hand_id: int, at: int) -> None:
        await acknowledge(press)
        await amend(press, await self._why(press, hand_id, at, "explain"))

    @control("retell")
    async def share_pressed(self, press: Interaction, hand_id: int, with_cards: int) -> None:
        async with sharing(press, hand_id):
            hand = await find_hand(self.bot, press, hand_id)
            database = self.bot.database
            position = await hands.reveal_cards_of(database, hand, press.user.id) if with_cards else None
            page = await self.bot.work.run(press.user.id, _shared_step, hand, position, 0)
            await reply(press, shared_by(page, press.user.display_name), public=True)

    @control("shared")
    async def shared_step_pressed(
        self, press: Interaction, hand_id: int, position: int, at: int, page: int = 0
    ) -> None:
        """The channel's post never moves. A press on it opens a private copy, which then does."""
        await acknowledge(press)
        hand = await find_shared_hand(self.bot, press, hand_id)
        if hand is None or press.message is None:
            raise Refusal("That hand is no longer kept.")
        # The id alone is no proof that this player chose to show their cards.
        revealed = await hands.is_revealed(self.bot.database.reader, hand_id, position)
        step = await self.bot.work.run(
            press.user.id, _shared_step, hand, position if revealed else None, at, page
        )
        await amend(press, still_shared(step, press.message.content))

    @control("download")
    async def download_pressed(
        self, press: Interaction, before: int, game: str = "", purse: str = "", pot: str = ""
    ) -> None:
        await defer_private(press)
        user_id, only = press.user.id, HandFilter(game, purse, pot)
        made = await self.bot.read(
            user_id, hand_file, guild_of(press), user_id, only, before, HANDS_PER_FILE, lane=Lane.LONG
        )
        file = discord.File(io.BytesIO(made.content), f"hands-{made.oldest}-to-{made.newest}.phhs")
        await reply(
            press, download_page(made.hands, made.oldest if made.has_older else None, only), files=[file]
        )

    @control("handfile")
    async def download_hand_pressed(self, press: Interaction, hand_id: int) -> None:
        await defer_private(press)
        hand = await find_hand(self.bot, press, hand_id)
        text = dumps(as_seen_by(hand.history, hand.index_of(press.user.id)), 1)
        file = discord.File(io.BytesIO(text.encode()), f"hand-{hand.id}.phhs")
        await reply(press, hand_download_page(hand.id), files=[file])

    async def _own_step(self, interaction: Interaction, hand_id: int | None, at: int, page: int = 0) -> Page:
        hand, user_id = await find_hand(self.bot, interaction, hand_id), interaction.user.id
        return await self.bot.work.run(user_id, _own_step, hand, hand.index_of(user_id), at, page)

    async def _why(self, press: Interaction, hand_id: int, at: int, opened_by: str) -> Page:
        hand = await find_shared_hand(self.bot, press, hand_id, opened_by)
        hand = hand or await find_hand(self.bot, press, hand_id)
        return await self.bot.work.run(press.user.id, _why, hand, hand.index_of(press.user.id), at)


def _own_step(hand: FinishedHand, position: int | None, at: int, page: int) -> Page:
    played = position is not None
    return _step(
        hand,
        position,
        at,
        page,
        partial(
            Replay,
            route=("step", hand.id),
            actions=[review_button(hand.id)] * played + [button("Download", "handfile", hand.id)],
            behind_more=share_buttons(hand.id, played),
        ),
    )


def _shared_step(hand: FinishedHand, position: int | None, at: int, page: int = 0) -> Page:
    route = ("shared", hand.id, _NOBODY if position is None else position)
    return _step(hand, position, at, page, partial(Replay, route=route, shared=True))


def _step(hand: FinishedHand, position: int | None, at: int, page: int, replay: partial[Replay]) -> Page:
    try:
        stops = retell(hand.history, position)
    except IllegalLine:
        return result_page(hand)
    pages = replay_pages(replay(hand.history, stops, terms=terms_of(hand), why=[why_button(hand.id)]), at)
    return page_at(pages, page)


def _why(hand: FinishedHand, position: int | None, at: int) -> Page:
    try:
        pages = why_pages(hand.history, position, ("explain", hand.id))
    except IllegalLine:
        return result_page(hand)
    return page_at(pages, at)


async def _list(
    reader: Connection, guild_id: int, user_id: int, only: HandFilter, bounds: dict[str, int]
) -> Page:
    matching = partial(hands.of_player, reader, guild_id, user_id, only=only)
    found = await hands.of_player(reader, guild_id, user_id, HANDS_LISTED, only=only, **bounds)
    if not found:
        if bounds:  # the hands that the button led to are no longer kept
            return await _list(reader, guild_id, user_id, only, {})
        if await hands.of_player(reader, guild_id, user_id, 1):
            return no_match_page(only)
        raise Refusal(NO_HANDS)
    newer, older = await matching(1, after=found[0].id), await matching(1, before=found[-1].id)
    return history_page(found, user_id, bool(newer), bool(older), only)


async def setup(bot: App) -> None:
    await bot.add_cog(History(bot))

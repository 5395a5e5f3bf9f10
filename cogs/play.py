"""Playing a hand, by command or by button."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import combinations

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.engine.actions import Move
from bot.engine.cards import labels
from bot.engine.events import Acted
from bot.engine.view import OwnView
from bot.errors import IllegalAction, Refusal
from bot.tables.play import turns
from bot.tables.showing import show_cards
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import ShortText
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import own_table, pressed_change, take_press
from bot.ui.interactions.table_options import read_discards
from bot.ui.pages.page import Page
from bot.ui.pages.table import answers
from bot.ui.pages.table.cards import cards_page

in_dms_too = app_commands.allowed_contexts(guilds=True, dms=True)


class Play(AppCog):
    @app_commands.command(description="Give up this hand")
    @in_dms_too
    async def fold(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.FOLD)

    @app_commands.command(description="Stay in without betting")
    @in_dms_too
    async def check(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.CHECK)

    @app_commands.command(description="Match the bet")
    @in_dms_too
    async def call(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.CALL)

    @app_commands.command(description="Post the bring-in")
    @in_dms_too
    async def bringin(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.BRING_IN)

    @app_commands.command(description="Lift the bring-in to a full bet")
    @in_dms_too
    async def complete(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.COMPLETE)

    @app_commands.command(description="Make the round's first bet")
    @in_dms_too
    async def bet(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.BET)

    @app_commands.command(name="raise", description="Raise by one bet")
    @in_dms_too
    async def raise_(self, interaction: Interaction) -> None:
        await self._typed(interaction, Move.RAISE)

    @control("act", costly=True)
    async def pressed(
        self, press: Interaction, table_id: int, hand_id: int, decision: int, move: Move
    ) -> None:
        with self._explaining(table_id, press.user.id):
            async with pressed_change(self.bot, press, table_id) as change:
                turns.act(change, press.user.id, move, (hand_id, decision))

    @control("confirm", costly=True)
    async def confirmed(
        self, press: Interaction, table_id: int, hand_id: int, decision: int, move: Move
    ) -> None:
        await acknowledge(press)
        acted = await self._act(press, table_id, move, (hand_id, decision))
        await amend(press, answers.acted(acted))

    @app_commands.command(description="Show your cards after winning a hand uncalled")
    @in_dms_too
    async def show(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction)
        await defer_private(interaction)
        await show_cards(self.bot.tables, view.table.id, interaction.user.id)
        await reply(interaction, answers.shown(view.table, interaction.channel_id))

    @control("show")
    async def show_pressed(self, press: Interaction, table_id: int, hand_id: int) -> None:
        await take_press(self.bot, press, table_id)
        await show_cards(self.bot.tables, table_id, press.user.id, hand_id)

    @app_commands.command(description="Super games: throw away two of your four down cards")
    @app_commands.describe(cards="The two to throw away, such as K♠ Qd. Leave it out to choose by button")
    @in_dms_too
    async def discard(self, interaction: Interaction, cards: ShortText | None = None) -> None:
        view = own_table(self.bot.tables, interaction, to_act=True)
        own = self._own(interaction, view.table.id)
        if not own.public.rules.game.is_super:
            raise Refusal("Only Super Razz and Super 2-7 Razz have a discard.")
        if cards is not None:
            assert view.table.hand
            places = read_discards(own, cards)
            await defer_private(interaction)
            async with self.bot.tables.change(view.table.id) as change:
                turns.discard(change, interaction.user.id, view.table.hand.id, places)
        await reply(interaction, self._cards(interaction, view.table.id))

    @discard.autocomplete("cards")
    async def suggest_discards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with suppress(Refusal):
            own = self._own(interaction, own_table(self.bot.tables, interaction, to_act=True).table.id)
            if len(own.down) == 4 and not typed:
                return [Choice(name=labels(pair), value=labels(pair)) for pair in combinations(own.down, 2)]
        return []

    @control("discard", costly=True)
    async def discard_pressed(
        self, press: Interaction, table_id: int, hand_id: int, one: int, two: int
    ) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            turns.discard(change, press.user.id, hand_id, (one, two))

    async def _typed(self, interaction: Interaction, move: Move) -> None:
        view = own_table(self.bot.tables, interaction, to_act=True)
        await defer_private(interaction)
        try:
            acted = await self._act(interaction, view.table.id, move, None)
        except turns.NothingToCall as slip:
            await reply(interaction, answers.really_fold(str(slip), view.table.id, slip.meant_for))
        else:
            await reply(interaction, answers.acted(acted, answers.where(view.table, interaction.channel_id)))

    async def _act(
        self, interaction: Interaction, table_id: int, move: Move, meant_for: tuple[int, int] | None
    ) -> Acted:
        with self._explaining(table_id, interaction.user.id):
            async with self.bot.tables.change(table_id) as change:
                return turns.act(change, interaction.user.id, move, meant_for)

    @contextmanager
    def _explaining(self, table_id: int, user_id: int) -> Iterator[None]:
        try:
            yield
        except IllegalAction as illegal:
            raise Refusal(f"{illegal} {answers.what_now(self.bot.tables.view(table_id), user_id)}") from None

    def _own(self, interaction: Interaction, table_id: int) -> OwnView:
        if own := self.bot.tables.own_view(table_id, interaction.user.id):
            return own
        raise Refusal("You have no cards just now. Once you are seated, you are dealt into the next hand.")

    def _cards(self, interaction: Interaction, table_id: int) -> Page:
        own, table = self._own(interaction, table_id), self.bot.tables.view(table_id).table
        return cards_page(table, own, self.bot.publisher.message_id(table_id), in_dm=False)


async def setup(bot: App) -> None:
    await bot.add_cog(Play(bot))

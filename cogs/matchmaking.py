"""Play and /play, answering the call when a second player comes, and Notify me."""

from functools import partial

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.storage import alerts, guilds
from bot.tables import matchmaking
from bot.tables.play import lone_player, seating
from bot.tables.stakes import MIN_BUY_IN_BETS, usual_buy_in
from bot.tables.state import Table
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.new_seat import seat_taken
from bot.ui.interactions.permissions import can_see, require_table_permissions
from bot.ui.interactions.replies import Question, amend, defer_private, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import channel_of, guild_of, new_thread, person, pressed_table
from bot.ui.pages.table import play


class Matchmaking(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._matchmaker = matchmaking.Matchmaker(bot.tables, bot.cashier)

    @app_commands.command(name="play", description="Sit at this server's usual game, with 25 big bets")
    async def play_command(self, interaction: Interaction) -> None:
        await self._play(interaction, None, None)

    @control("play", costly=True)
    async def play_pressed(self, press: Interaction, chips: int, usual: int = 0) -> None:
        """`usual` is the usual buy-in when the button was drawn, if it names less than that."""
        await self._play(press, chips, usual or chips)

    @control("move", costly=True)
    async def move_pressed(self, press: Interaction, from_id: int, to_id: int, chips: int) -> None:
        if not any(table.id == to_id for table in self._visible(press)):
            raise Refusal("That table is no longer open. `/table list` shows those that are.")
        await defer_private(press)
        await self._matchmaker.move(from_id, to_id, person(press), chips)
        await self._show_seat(press, to_id)

    @control("here")
    async def here_pressed(self, press: Interaction, table_id: int) -> None:
        pressed_table(self.bot.tables, press, table_id)
        await defer_private(press)
        async with self.bot.tables.change(table_id) as change:
            lone_player.answer(change, press.user.id)
        self.bot.publisher.panels.open(press, table_id)

    @control("notify")
    async def notify_pressed(self, press: Interaction) -> None:
        guild_id = guild_of(press)
        hold(press)
        await self.bot.cashier.admit(guild_id, press.user.id)
        async with self.bot.database.transaction() as tx:
            await alerts.subscribe(tx, guild_id, press.user.id)
        await amend(press, play.NOTIFYING)

    @control("unnotify")
    async def unnotify_pressed(self, press: Interaction) -> None:
        guild_id = guild_of(press)
        hold(press)
        async with self.bot.database.transaction() as tx:
            await alerts.unsubscribe(tx, guild_id, press.user.id)
        await amend(press, play.not_notifying())

    async def _play(self, interaction: Interaction, named: int | None, usual_then: int | None) -> None:
        guild_id, me = guild_of(interaction), person(interaction)
        await defer_private(interaction)
        async with self._matchmaker.lock(guild_id):
            visible = self._visible(interaction)
            table_id = await self._matchmaker.return_to_seat(visible, me.user_id)
            if table_id is None:
                settings = await guilds.settings(self.bot.database.reader, guild_id)
                if usual_then not in (None, usual_buy_in(settings.stakes)):
                    raise Question(play.stakes_changed(settings))
                chips = await self._buy_in(interaction, settings, named)
                channel = partial(self._free_channel, interaction, settings)
                table_id = await self._matchmaker.seat(visible, guild_id, settings, me, chips, channel)
        await self._show_seat(interaction, table_id)

    async def _buy_in(
        self, interaction: Interaction, settings: guilds.GuildSettings, named: int | None
    ) -> int:
        usual, least = usual_buy_in(settings.stakes), MIN_BUY_IN_BETS * settings.stakes.big_bet
        held = await self.bot.cashier.wallet(guild_of(interaction), interaction.user.id)
        chips = usual if named is None else min(named, usual)
        seating.require_funds(least, held)
        if held < chips:
            raise Question(play.smaller_buy_in(usual, held))
        return chips

    async def _free_channel(self, interaction: Interaction, settings: guilds.GuildSettings) -> int:
        require_table_permissions(interaction)
        if self.bot.tables.view_in(channel_of(interaction)):
            return await new_thread(interaction, play.thread_name(settings))
        return channel_of(interaction)

    def _visible(self, interaction: Interaction) -> list[Table]:
        return matchmaking.cash_tables(self.bot.tables, guild_of(interaction), partial(can_see, interaction))

    async def _show_seat(self, interaction: Interaction, table_id: int) -> None:
        table = self.bot.tables.view(table_id).table
        others = [
            other
            for other in self._visible(interaction)
            if table.lone_seat and other.ready_seats and matchmaking.has_room_for(other, interaction.user.id)
        ]
        if page := play.whereabouts(table, interaction.channel_id, others):
            # Discord would put a follow-up in the place of a "Thinking…" that is still there.
            await reply(interaction, play.SEATED)
            await interaction.followup.send(**page.arguments(), ephemeral=True)
        self.bot.publisher.panels.open(interaction, table_id)
        await seat_taken(self.bot, interaction, table_id)


async def setup(bot: App) -> None:
    await bot.add_cog(Matchmaking(bot))

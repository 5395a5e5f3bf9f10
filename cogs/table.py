"""/table: opening tables and running them."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage import guilds
from bot.tables import flow
from bot.tables import stakes as stake_names
from bot.tables.state import Ending, Terms
from bot.ui.app import App, AppCog
from bot.ui.permissions import is_moderator, require_table_permissions
from bot.ui.replies import reply, think
from bot.ui.text import plain
from cogs.options import GAME_CHOICES, ShortText, TurnSeconds, suggest_stakes
from cogs.whereabouts import channel_of, guild_of, table_here

LISTED_TABLES = 20


class Tables(AppCog):
    table = app_commands.Group(name="table", description="Open and run a poker table")

    @table.command(name="open", description="Open a table in this channel")
    @app_commands.describe(
        game="Razz, unless this server has another default",
        stakes="A preset, or your own: 30/60, or 30/60 ante 5 bring-in 10",
        seats="As many as the game allows, unless you say fewer",
        turn_time="Seconds for each decision",
        raises="Raises allowed in a round (4)",
        bring_in_suit="Which suit brings it in between equal door cards: high is ♠ first, low is ♣ first",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(stakes=suggest_stakes)
    async def open(
        self,
        interaction: Interaction,
        game: str | None = None,
        stakes: ShortText | None = None,
        seats: Range[int, 2, 8] | None = None,
        turn_time: TurnSeconds | None = None,
        raises: Literal[3, 4] = 4,
        bring_in_suit: Literal["high", "low"] = "high",
    ) -> None:
        guild_id = guild_of(interaction)
        require_table_permissions(interaction)
        await think(interaction)
        defaults = await guilds.settings(self.bot.database.reader, guild_id)
        chosen = GAMES[game or defaults.game_key]
        if seats and seats > chosen.max_seats:
            raise Refusal(f"{chosen.name} seats at most {chosen.max_seats}.")
        rules = Rules(
            chosen.key, stake_names.parse(stakes) if stakes else defaults.stakes, raises, bring_in_suit
        )
        terms = Terms(rules, seats or chosen.max_seats, turn_time or defaults.turn_seconds)
        await self.bot.tables.open(guild_id, channel_of(interaction), interaction.user.id, terms)
        await reply(interaction, "Your table is open. Press **Sit down** to play.")

    @table.command(name="list", description="See this server's tables")
    async def list_tables(self, interaction: Interaction) -> None:
        guild_id = guild_of(interaction)
        lines = [
            f"<#{table.channel_id}> · {table.terms.rules.game.name} {stake_names.limits(table.terms.rules.stakes)}"
            f" · {len(table.seats)} of {table.terms.seats} seats{' · paused' if table.paused_at else ''}"
            for table in (view.table for view in self.bot.tables.views())
            if table.guild_id == guild_id and not table.assignment
        ]
        if len(lines) > LISTED_TABLES:
            lines[LISTED_TABLES:] = [f"…and {len(lines) - LISTED_TABLES} more."]
        await reply(interaction, "\n".join(lines) or "No table is open. `/table open` starts one here.")

    @table.command(description="Close this table after the hand in play, and return everyone's chips")
    async def close(self, interaction: Interaction) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            flow.close(change, Ending.ASKED)
        await reply(
            interaction, "Closed." if change.table.closed else "The table will close after this hand."
        )

    @table.command(description="Stop this table's clock and its dealing")
    async def pause(self, interaction: Interaction) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            flow.pause(change)
        await reply(interaction, "Paused. `/table resume` goes on; after an hour's pause the table closes.")

    @table.command(description="Go on after a pause")
    async def resume(self, interaction: Interaction) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            flow.resume(change)
        await reply(interaction, "The table is running again.")

    @table.command(description="Remove a player from this table. They keep their chips")
    @app_commands.describe(player="Who to remove")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            gone = flow.kick(change, player.id)
        when = "has been removed" if gone else "will be removed when this hand ends"
        await reply(interaction, f"{plain(player.display_name)} {when}.")

    async def _own_table(self, interaction: Interaction) -> int:
        table = table_here(self.bot.tables, interaction).table
        if table.assignment:
            raise Refusal("This is a tournament's table. Directors run it with `/tournament`.")
        if interaction.user.id != table.opener_id and not is_moderator(interaction):
            raise Refusal(f"Only <@{table.opener_id}>, who opened this table, or a moderator can do that.")
        await think(interaction)
        return table.id


async def setup(bot: App) -> None:
    await bot.add_cog(Tables(bot))

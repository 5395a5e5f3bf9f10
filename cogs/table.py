"""/table: opening tables and running them."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.errors import Refusal
from bot.tables import hosting, opening
from bot.tables import stakes as stake_names
from bot.tables.play import flow, mixing
from bot.tables.state import Ending, Table
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director
from bot.ui.interactions.options import GAME_CHOICES, ShortText, suggest_stakes
from bot.ui.interactions.permissions import can_see, is_moderator, require_table_permissions, require_voice
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import (
    channel_of,
    guild_of,
    person,
    pressed_change,
    pressed_table,
    require_opener,
    runs_table,
    table_here,
)
from bot.ui.interactions.table_options import read_mix, suggest_mixes
from bot.ui.pages.table import answers


class Tables(AppCog):
    table = app_commands.Group(name="table", description="Open and run a poker table")

    @table.command(name="open", description="Open a table in this channel")
    @app_commands.describe(
        game="Razz, unless this server has another default",
        stakes="A preset, or your own: 30/60, or 30/60 ante 5 bring-in 10",
        seats="As many as the game allows, unless you say fewer",
        turn_time="Seconds for each decision, in place of a speed",
        raises="Raises allowed in a round (4)",
        bring_in_suit="Which suit brings it in between equal door cards: high is ♠ first, low is ♣ first",
        speed="fast: 15 s a turn. slow: a day a turn, played from DMs",
        mix="Games to rotate, with commas between; all; or dealer's choice",
        aids="Show folded cards, unseen ranks and draws (on)",
        invite_only="Only those that you /table invite may sit",
        practice="Play for practice chips, which never touch wallets or records",
        house_players="How many house players join a practice table",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(stakes=suggest_stakes, mix=suggest_mixes)
    async def open(
        self,
        interaction: Interaction,
        game: str | None = None,
        stakes: ShortText | None = None,
        seats: Range[int, 2, 8] | None = None,
        turn_time: Range[int, 10, 86_400] | None = None,
        raises: Literal[3, 4] = 4,
        bring_in_suit: Literal["high", "low"] = "high",
        speed: Literal["fast", "normal", "slow"] | None = None,
        mix: ShortText | None = None,
        aids: bool = True,
        invite_only: bool = False,
        practice: bool = False,
        house_players: Range[int, 0, 7] = 0,
    ) -> None:
        guild_id = guild_of(interaction)
        require_table_permissions(interaction)
        await defer_private(interaction)
        games, dealers_choice = read_mix(mix)
        choices = opening.TableChoices(
            game_key=game,
            stakes=stake_names.parse(stakes) if stakes else None,
            seats=seats,
            turn_seconds=turn_time or (opening.SPEEDS[speed] if speed else None),
            max_raises=raises,
            bring_in_suit=bring_in_suit,
            mix=games,
            dealers_choice=dealers_choice,
            aids=aids,
            invite_only=invite_only,
            practice=practice,
            house_players=house_players,
        )
        await opening.open_table(
            self.bot.tables,
            guild_id,
            channel_of(interaction),
            interaction.user.id,
            choices,
            trusted=await self._is_trusted(interaction),
        )
        await reply(interaction, answers.opened(invite_only))

    @control("open")
    async def open_pressed(self, press: Interaction) -> None:
        guild_id = guild_of(press)
        require_table_permissions(press)
        await defer_private(press)
        await opening.open_table(
            self.bot.tables,
            guild_id,
            channel_of(press),
            press.user.id,
            opening.TableChoices(),
            trusted=await self._is_trusted(press),
        )
        await reply(press, answers.opened(invite_only=False))

    @table.command(description="Call a friend to this table. Its opener can also let in someone shut out")
    @app_commands.describe(player="Who to invite")
    async def invite(self, interaction: Interaction, player: discord.User) -> None:
        table, host = table_here(self.bot.tables, interaction).table, person(interaction)
        if player.bot:
            raise Refusal("A bot cannot play. Choose a member to invite.")
        require_voice(interaction)
        await defer_private(interaction)
        obstacle = await hosting.invite(
            self.bot.tables, table.id, host.user_id, player.id, runs_table=runs_table(interaction, table)
        )
        await reply(interaction, answers.invited(player.display_name, obstacle))
        if obstacle is None:
            await interaction.followup.send(**answers.invitation(player.id, table.id, host.name).arguments())

    @control("game")
    async def game_pressed(self, press: Interaction, table_id: int, game_key: str) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            mixing.choose(change, press.user.id, game_key)

    @table.command(name="list", description="See this server's tables")
    async def list_tables(self, interaction: Interaction) -> None:
        guild_id = guild_of(interaction)
        tables = [view.table for view in self.bot.tables.views() if view.table.guild_id == guild_id]
        seen = [
            table for table in tables if table.kind.open_seating and can_see(interaction, table.channel_id)
        ]
        await reply(interaction, answers.table_list(seen))

    @table.command(description="Close this table after the hand in play, and return everyone's chips")
    async def close(self, interaction: Interaction) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            flow.close(change, Ending.ASKED)
        await reply(interaction, answers.closing(change.table))

    @table.command(description="Stop this table's clock and its dealing")
    async def pause(self, interaction: Interaction) -> None:
        table_id = await self._own_table(interaction)
        await hosting.pause(self.bot.tables, table_id, interaction.user.id, trusted=is_moderator(interaction))
        await reply(interaction, answers.PAUSED)

    @table.command(description="Go on after a pause")
    async def resume(self, interaction: Interaction) -> None:
        await self._resume(interaction, table_here(self.bot.tables, interaction).table)

    @control("unpause")
    async def resume_pressed(self, press: Interaction, table_id: int) -> None:
        await self._resume(press, pressed_table(self.bot.tables, press, table_id).table)

    async def _resume(self, interaction: Interaction, table: Table) -> None:
        await defer_private(interaction)
        async with self.bot.tables.change(table.id) as change:
            flow.resume(change, None if runs_table(interaction, table) else interaction.user.id)
        await reply(interaction, answers.RESUMED)

    @table.command(description="Remove a player from this table. They keep their chips")
    @app_commands.describe(player="Who to remove")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            gone = flow.kick(change, player.id)
        await reply(interaction, answers.kicked(player.display_name, gone))

    async def _is_trusted(self, interaction: Interaction) -> bool:
        return is_moderator(interaction) or await is_director(self.bot, interaction)

    async def _own_table(self, interaction: Interaction) -> int:
        table = table_here(self.bot.tables, interaction).table
        require_opener(interaction, table)
        await defer_private(interaction)
        return table.id


async def setup(bot: App) -> None:
    await bot.add_cog(Tables(bot))

"""/table: opening tables and running them."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage import guilds
from bot.study.strategy import Strength
from bot.tables import stakes as stake_names
from bot.tables.house import seat_house_players
from bot.tables.play import flow, mixing, waiting_list
from bot.tables.state import Ending, Terms
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES, ShortText, read_games, suggest_games, suggest_stakes
from bot.ui.interactions.permissions import is_moderator, require_table_permissions
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import channel_of, guild_of, pressed_change, table_here
from bot.ui.pages.page import mentioning
from bot.ui.pages.text import plain

LISTED_TABLES = 20
SPEEDS = {"fast": 15, "normal": 45, "slow": 8 * 3600}


async def _suggest_mixes(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    choice = [] if "," in typed else [app_commands.Choice(name="Dealer's choice", value="dealer's choice")]
    return choice + await suggest_games(interaction, typed)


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
        speed="fast: 15 s a turn. slow: 8 hours a turn, played from DMs",
        mix="Games to rotate, with commas between; all; or dealer's choice",
        aids="Show folded cards, unseen ranks and draws (on)",
        invite_only="Only those that you /table invite may sit",
        practice="Play for practice chips, which never touch wallets or records",
        house_players="How many house players join a practice table",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(stakes=suggest_stakes, mix=_suggest_mixes)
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
        defaults = await guilds.settings(self.bot.database.reader, guild_id)
        dealers_choice = mix is not None and "choice" in mix.lower()
        games = tuple(GAMES) if dealers_choice else read_games(mix) if mix else ()
        if games and not dealers_choice:
            if game and game not in games:
                raise Refusal(f"{GAMES[game].name} is not in that mix. Add it, or leave `game` out.")
            first = games.index(game or games[0])
            games, game = games[first:] + games[:first], games[first]
        chosen = GAMES[game or defaults.game_key]
        smallest = min([chosen, *(GAMES[key] for key in games)], key=lambda each: each.max_seats)
        seats = seats or smallest.max_seats
        if seats > smallest.max_seats:
            raise Refusal(f"{smallest.name} seats at most {smallest.max_seats}.")
        if house_players and not practice:
            raise Refusal("House players play only for practice chips. Add `practice:True`.")
        if house_players >= seats:
            raise Refusal(f"Leave a seat for yourself: at most {seats - 1} house players fit.")
        rules = Rules(
            chosen.key, stake_names.parse(stakes) if stakes else defaults.stakes, raises, bring_in_suit
        )
        turn_seconds = turn_time or (SPEEDS[speed] if speed else defaults.turn_seconds)
        terms = Terms(rules, seats, turn_seconds, games, dealers_choice, aids, practice, invite_only)
        async with self.bot.tables.open(
            guild_id, channel_of(interaction), interaction.user.id, terms
        ) as change:
            seat_house_players(change, house_players, Strength.STRONG)
        guests = " `/table invite` lets a friend in." if invite_only else ""
        await reply(interaction, f"Your table is open. Press **Sit down** to play.{guests}")

    @table.command(description="Let someone sit at this invite-only table")
    @app_commands.describe(player="Who to invite")
    async def invite(self, interaction: Interaction, player: discord.User) -> None:
        async with self.bot.tables.change(await self._own_table(interaction)) as change:
            waiting_list.invite(change, player.id)
        await reply(interaction, f"{plain(player.display_name)} is invited.")
        await interaction.followup.send(
            **mentioning([player.id], "you are invited to this table. `/sit` joins it.")
        )

    @control("game")
    async def game_pressed(self, press: Interaction, table_id: int, game_key: str) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            mixing.choose(change, press.user.id, game_key)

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
            raise Refusal("Only this table's opener or a moderator can do that.")
        await defer_private(interaction)
        return table.id


async def setup(bot: App) -> None:
    await bot.add_cog(Tables(bot))

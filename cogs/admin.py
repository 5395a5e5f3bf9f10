"""/razz-admin: a server's chips and defaults."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage import guilds
from bot.tables import stakes as stake_names
from bot.tournaments.scheduling import zones
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES, Chips, ShortText, TurnSeconds, suggest_stakes
from bot.ui.interactions.permissions import require_manage_server
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.page import Page
from bot.ui.pages.text import duration, plain

JOURNAL_PAGE = 10


async def _suggest_zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=zone, value=zone) for zone in zones.suggest_zones(typed)]


class Admin(AppCog):
    admin = app_commands.Group(
        name="razz-admin",
        description="Manage this server's chips and defaults",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @admin.command(description="Give a member chips. This is recorded")
    @app_commands.describe(player="Who gets them", amount="How many", reason="For the record")
    async def grant(
        self, interaction: Interaction, player: discord.User, amount: Chips, reason: ShortText | None = None
    ) -> None:
        await self._adjust(interaction, player, amount, reason)

    @admin.command(description="Take chips from a member's wallet. This is recorded")
    @app_commands.describe(player="Whose wallet", amount="How many", reason="For the record")
    async def take(
        self, interaction: Interaction, player: discord.User, amount: Chips, reason: ShortText | None = None
    ) -> None:
        await self._adjust(interaction, player, -amount, reason)

    @admin.command(description="See or set this server's defaults")
    @app_commands.describe(
        game="What /table open deals",
        stakes="What /table open plays for",
        turn_time="Seconds for each decision",
        starting_chips="What a newcomer's wallet holds",
        daily_chips="What /daily gives",
        time_zone="The zone that tournament times are typed in, such as Europe/London",
        director_role="A role that may run tournaments. Choose @everyone to have none",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(stakes=suggest_stakes, time_zone=_suggest_zones)
    async def defaults(
        self,
        interaction: Interaction,
        game: str | None = None,
        stakes: ShortText | None = None,
        turn_time: TurnSeconds | None = None,
        starting_chips: Chips | None = None,
        daily_chips: Chips | None = None,
        time_zone: ShortText | None = None,
        director_role: discord.Role | None = None,
    ) -> None:
        guild_id = await self._admit(interaction)
        given: dict[str, Any] = {
            "game_key": game,
            "stakes": stakes and stake_names.parse(stakes),
            "turn_seconds": turn_time,
            "starting_chips": starting_chips,
            "daily_chips": daily_chips,
            "time_zone": time_zone and zones.read_zone(time_zone),
            "director_role_id": director_role and (0 if director_role.is_default() else director_role.id),
        }
        async with self.bot.database.transaction() as tx:
            before = await guilds.settings(tx, guild_id)
            after = replace(before, **{name: value for name, value in given.items() if value is not None})
            if changes := [line for line in _describe(after) if line not in _describe(before)]:
                await guilds.save_settings(tx, guild_id, after)
                deed = f"set {'; '.join(changes)}"
                entry = guilds.JournalEntry(self.bot.clock.now(), interaction.user.id, None, deed)
                await guilds.record(tx, guild_id, entry)
        await reply(interaction, "\n".join(["**Saved.**" if changes else "**Defaults**", *_describe(after)]))

    @admin.command(description="See what admins have done, newest first")
    @app_commands.describe(page="Older entries are on later pages")
    async def log(self, interaction: Interaction, page: Range[int, 1, 100_000] = 1) -> None:
        guild_id = await self._admit(interaction)
        entries = await guilds.journal(
            self.bot.database.reader, guild_id, JOURNAL_PAGE, JOURNAL_PAGE * (page - 1)
        )

        def who(user_id: int) -> str:
            return f"<@{user_id}>" if user_id > 0 else "an erased member"

        lines = [
            f"<t:{int(entry.at)}:f> {who(entry.actor_id)} {plain(entry.deed)}"
            + (f" ({who(entry.subject_id)})" if entry.subject_id is not None else "")
            for entry in entries
        ]
        await reply(interaction, Page(body="\n".join(lines) or "Nothing is recorded here."))

    async def _admit(self, interaction: Interaction) -> int:
        require_manage_server(interaction)
        await defer_private(interaction)
        return guild_of(interaction)

    async def _adjust(
        self, interaction: Interaction, player: discord.User, chips: int, why: str | None
    ) -> None:
        guild_id = await self._admit(interaction)
        if player.bot:
            raise Refusal("Bots have no wallets. Choose a member.")
        key = f"admin.{interaction.id}"
        held = await self.bot.cashier.adjust(key, guild_id, interaction.user.id, player.id, chips, why or "")
        await reply(
            interaction, f"Done, and recorded. {plain(player.display_name)} now has **{held:,}** chips."
        )


def _describe(settings: guilds.GuildSettings) -> list[str]:
    return [
        f"Game: {GAMES[settings.game_key].name}",
        f"Stakes: {stake_names.describe(settings.stakes)}",
        f"Turn time: {duration(settings.turn_seconds)}",
        f"Starting chips: {settings.starting_chips:,}",
        f"Daily chips: {settings.daily_chips:,}",
        f"Time zone: {settings.time_zone or 'not set, so UTC'}",
        f"Director role: {f'<@&{settings.director_role_id}>' if settings.director_role_id else 'none'}",
    ]


async def setup(bot: App) -> None:
    await bot.add_cog(Admin(bot))

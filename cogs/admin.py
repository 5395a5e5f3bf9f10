"""/razz-admin: a server's chips and defaults."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.errors import Refusal
from bot.storage import guilds
from bot.tables import stakes as stake_names
from bot.tournaments import limits
from bot.ui.delivery import champion_roles
from bot.ui.delivery.home_channel import missing_permissions
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.names import member_names, role_and_channel_names
from bot.ui.interactions.options import (
    GAME_CHOICES,
    Chips,
    ShortText,
    TurnSeconds,
    suggest_stakes,
    suggest_zones,
)
from bot.ui.interactions.permissions import require_manage_server
from bot.ui.interactions.replies import acknowledge, amend, defer_private, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament.lookup import visible
from bot.ui.pages.admin import (
    HOME_IS_GONE,
    adjusted_page,
    defaults_page,
    home_is_forbidden,
    journal_page,
    setting_lines,
)
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import rezoning
from bot.ui.pages.tournament.champions import with_role_warning
from bot.upkeep import server_defaults

JOURNAL_PAGE, LAST_PAGE = 5, 100_000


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
        time_zone="The zone in which days turn and times are typed, such as Europe/London",
        home_channel="Where I show what is on, and post each day's results",
        director_role="A role that may run tournaments. Choose @everyone to have none",
        season_field="The fewest people with whom a tournament earns season points (4)",
        champion_role="A role that passes to each season's champion. Choose @everyone to have none",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(stakes=suggest_stakes, time_zone=suggest_zones)
    async def defaults(
        self,
        interaction: Interaction,
        game: str | None = None,
        stakes: ShortText | None = None,
        turn_time: TurnSeconds | None = None,
        starting_chips: Chips | None = None,
        daily_chips: Chips | None = None,
        time_zone: ShortText | None = None,
        home_channel: discord.TextChannel | None = None,
        director_role: discord.Role | None = None,
        season_field: Range[int, limits.FIELD_SIZE.low, limits.FIELD_SIZE.high] | None = None,
        champion_role: discord.Role | None = None,
    ) -> None:
        await self._admit(interaction)
        crown = champion_role if _role_id(champion_role) else None
        if crown:
            champion_roles.require_right_to_choose(interaction, crown)
        if home_channel and (trouble := self._home_trouble(home_channel.id)):
            raise Refusal(trouble)
        choices = server_defaults.Choices(
            game_key=game,
            stakes=stake_names.parse(stakes) if stakes else None,
            turn_seconds=turn_time,
            starting_chips=starting_chips,
            daily_chips=daily_chips,
            time_zone=time_zone,
            home_channel_id=home_channel.id if home_channel else None,
            director_role_id=_role_id(director_role),
            season_field=season_field,
            champion_role_id=_role_id(champion_role),
        )
        settings, page = await self._change(interaction, choices)
        if crown and (obstacle := champion_roles.obstacle(crown)):
            page = with_role_warning(page, obstacle)
        new_zone = settings.time_zone if time_zone else None
        await reply(interaction, rezoning.offer(page, visible(self.bot, interaction), new_zone))

    @control("home-clear")
    async def clear_home_pressed(self, press: Interaction) -> None:
        require_manage_server(press)
        hold(press)
        _, page = await self._change(
            press, server_defaults.Choices(home_channel_id=server_defaults.NO_CHANNEL)
        )
        await amend(press, page)

    @admin.command(description="See what admins have done, newest first")
    @app_commands.describe(page="Older entries are on later pages")
    async def log(self, interaction: Interaction, page: Range[int, 1, LAST_PAGE] = 1) -> None:
        await self._admit(interaction)
        await reply(interaction, await self._journal(interaction, page))

    @control("journal")
    async def journal_turned(self, press: Interaction, page: int) -> None:
        require_manage_server(press)
        await acknowledge(press)
        await amend(press, await self._journal(press, min(max(page, 1), LAST_PAGE)))

    @control("defaults")
    async def all_defaults_pressed(self, press: Interaction) -> None:
        require_manage_server(press)
        await acknowledge(press)
        _, page = await self._change(press, server_defaults.Choices())
        await amend(press, page)

    async def _journal(self, interaction: Interaction, page: int) -> Page:
        found = await guilds.journal(
            self.bot.database.reader, guild_of(interaction), JOURNAL_PAGE + 1, JOURNAL_PAGE * (page - 1)
        )
        shown = found[:JOURNAL_PAGE]
        people = [each for entry in shown for each in (entry.actor_id, entry.subject_id)]
        names = role_and_channel_names(interaction) | await member_names(interaction, people)
        return journal_page(shown, names, page, has_older=len(found) > JOURNAL_PAGE)

    async def _change(
        self, interaction: Interaction, choices: server_defaults.Choices
    ) -> tuple[guilds.GuildSettings, Page]:
        guild_id, now = guild_of(interaction), self.bot.clock.now()
        settings, changed = await server_defaults.change(
            self.bot.database, guild_id, interaction.user.id, choices, now, setting_lines
        )
        if choices.home_channel_id is not None:
            self.bot.homes.chosen(guild_id)
        trouble = self._home_trouble(settings.home_channel_id) if settings.home_channel_id else ""
        return settings, defaults_page(settings, changed, role_and_channel_names(interaction), trouble)

    def _home_trouble(self, channel_id: int) -> str:
        channel = self.bot.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return HOME_IS_GONE
        missing = missing_permissions(channel)
        return home_is_forbidden(channel_id, missing) if missing else ""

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
        await reply(interaction, adjusted_page(player.display_name, held))


def _role_id(role: discord.Role | None) -> int | None:
    if role is None:
        return None
    return server_defaults.NO_ROLE if role.is_default() else role.id


async def setup(bot: App) -> None:
    await bot.add_cog(Admin(bot))

"""/bar: keeping a member out of a server's games."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.storage.bars import Bar
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.names import member_names
from bot.ui.interactions.options import ShortText
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.bars import barred_page, list_page
from bot.ui.pages.page import Page
from bot.upkeep import barring

_MODERATING = discord.Permissions(
    manage_guild=True, manage_channels=True, manage_messages=True, moderate_members=True
)


class Bars(AppCog):
    @app_commands.command(
        description="Bar a member from this server's games, or list and lift bars. For moderators"
    )
    @app_commands.describe(
        player="Whom to bar. Leave it out to see who is barred",
        length="How long (until lifted)",
        reason="For the record",
    )
    @app_commands.choices(
        length=[Choice(name=each, value=each) for each in (*barring.HOURS, barring.UNTIL_LIFTED)]
    )
    async def bar(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        length: str | None = None,
        reason: ShortText | None = None,
    ) -> None:
        guild_id = _admit(interaction)
        await defer_private(interaction)
        if player is None:
            if length or reason:
                raise Refusal("Choose the `player` to bar.")
            await reply(interaction, await self._list(interaction, 1))
            return
        if player.bot:
            raise Refusal("Bots do not play. Choose a member.")
        if player != interaction.user and _rank(await _as_member(interaction, player)) >= _rank(
            interaction.user
        ):
            raise Refusal("You can bar only members who rank below you. Ask an admin, or the server's owner.")
        done = await barring.impose(
            self.bot.tables,
            self.bot.director,
            guild_id,
            interaction.user.id,
            player.id,
            length or barring.UNTIL_LIFTED,
            reason or "",
        )
        await reply(interaction, barred_page(done, player.display_name))

    @control("bars")
    async def page_pressed(self, press: Interaction, page: int) -> None:
        _admit(press)
        await acknowledge(press)
        await amend(press, await self._list(press, page))

    @control("unbar")
    async def lift_pressed(self, press: Interaction, whose: str) -> None:
        guild_id = _admit(press)
        try:
            fingerprint = bytes.fromhex(whose)
        except ValueError:
            raise Refusal("That button is not one of mine. `/bar` lists the bars in force.") from None
        await acknowledge(press)
        lifted = await barring.lift(
            self.bot.database, guild_id, press.user.id, fingerprint, self.bot.clock.now()
        )
        await amend(press, await self._list(press, 1, lifted))

    async def _list(self, interaction: Interaction, page: int, lifted: Bar | None = None) -> Page:
        found = await barring.look_up(
            self.bot.database.reader, guild_of(interaction), page, self.bot.clock.now()
        )
        shown = [bar.user_id for bar in (*found.listed, lifted) if bar]
        return list_page(found, lifted, await member_names(interaction, shown))


def _admit(interaction: Interaction) -> int:
    """A bar covers the whole server, so the right to moderate one channel is not enough."""
    guild_id, member = guild_of(interaction), interaction.user
    if not (isinstance(member, discord.Member) and member.guild_permissions.value & _MODERATING.value):
        raise Refusal(
            "That needs **Manage Messages**, **Timeout Members**, **Manage Channels** or **Manage Server**, "
            "for the whole server."
        )
    return guild_id


async def _as_member(interaction: Interaction, user: discord.User) -> discord.User | discord.Member:
    assert interaction.guild
    try:
        return await interaction.guild.fetch_member(user.id)
    except discord.NotFound:
        return user


def _rank(user: discord.User | discord.Member) -> int:
    """From 0 for an ordinary member, or one who has left, up to 4 for the server's owner."""
    if not isinstance(user, discord.Member):
        return 0
    held = user.guild_permissions
    is_owner, moderates = user.id == user.guild.owner_id, bool(held.value & _MODERATING.value)
    return 4 if is_owner else 3 if held.administrator else 2 if held.manage_guild else int(moderates)


async def setup(bot: App) -> None:
    await bot.add_cog(Bars(bot))

"""Moves a server's champion role from the last champions to the new ones."""

import logging
from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.storage import guilds, role_holders
from bot.storage.database import Database
from bot.storage.results import Standing
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.members import find_member
from bot.ui.pages.tournament.champions import Obstacle, RoleMove

log = logging.getLogger(__name__)

_POWERS = discord.Permissions.elevated() | discord.Permissions(manage_events=True)
"""A director can decide who is champion, so the role must not be a way to gain these."""
_WHY = "A season has ended"


def require_right_to_choose(interaction: discord.Interaction, role: discord.Role) -> None:
    """Nobody may have the bot give out a role that they could not give out themselves."""
    if _is_powerful(role):
        raise Refusal("That role belongs to an app or carries a moderator's powers. Choose a plain one.")
    member = interaction.user
    assert isinstance(member, discord.Member)
    if member.id != role.guild.owner_id and not (
        member.guild_permissions.manage_roles and role < member.top_role
    ):
        raise Refusal("Choosing the champion role needs **Manage Roles**, and a role of your own above it.")


def obstacle(role: discord.Role) -> Obstacle | None:
    me = role.guild.me
    if _is_powerful(role):
        return Obstacle.POWERFUL
    if not me.guild_permissions.manage_roles:
        return Obstacle.NO_PERMISSION
    return None if role < me.top_role else Obstacle.TOO_HIGH


async def move(database: Database, guild: discord.Guild, champions: Sequence[Standing]) -> RoleMove | None:
    """None if the server has no such role. It is safe to repeat after a failure."""
    role_id = (await guilds.settings(database.reader, guild.id)).champion_role_id
    if not role_id:
        return None
    role = guild.get_role(role_id)
    if role is None or obstacle(role):
        return RoleMove(role_id, obstacle=obstacle(role) if role else Obstacle.DELETED)
    wanted, holders = [each.user_id for each in champions if each.user_id > 0], []
    try:
        for user_id in wanted:
            if member := await find_member(guild, user_id):
                # Noted first, so that a stop between the two cannot leave a holder unknown.
                await role_holders.add(database, guild.id, user_id, role_id)
                await member.add_roles(role, reason=_WHY)
                holders.append(user_id)
        for user_id, held_id in await role_holders.of_server(database.reader, guild.id):
            if held_id != role_id or user_id not in wanted:
                # A role that is no longer the champion's may have another use by now, and stays.
                if held_id == role_id and (member := await find_member(guild, user_id)):
                    await member.remove_roles(role, reason=_WHY)
                await role_holders.remove(database, guild.id, user_id, held_id)
    except DISCORD_FAILURES as error:
        log.warning("Could not move a champion role: %s", describe_failure(error))
        return RoleMove(role_id, obstacle=Obstacle.FAILED)
    return RoleMove(role_id, tuple(holders))


def _is_powerful(role: discord.Role) -> bool:
    return role.managed or bool(role.permissions.value & _POWERS.value)

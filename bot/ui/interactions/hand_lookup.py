"""Finds the finished hand that a command or a button names."""

from discord import ActionRow, Forbidden, Interaction, NotFound, Thread
from discord.app_commands import Choice, Range

from bot.errors import Refusal
from bot.storage import hands
from bot.storage.hands import FinishedHand
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import can_see
from bot.ui.interactions.table_lookup import guild_of

HandId = Range[int, 1, 2**53 - 1]


async def find_hand(bot: App, interaction: Interaction, hand_id: int) -> FinishedHand:
    """Refuses unless the member played the hand, or can see the channel in which it was played."""
    hand = await hands.load(bot.database.reader, guild_of(interaction), hand_id)
    if hand is None:
        raise Refusal(f"This server has no finished hand #{hand_id}. `/history` lists yours.")
    if interaction.user.id not in hand.user_ids and not await _could_watch(interaction, hand.channel_id):
        raise Refusal(
            "That hand was played in a channel that you cannot see. One of its players can share it."
        )
    return hand


async def _could_watch(interaction: Interaction, channel_id: int) -> bool:
    if can_see(interaction, channel_id):
        return True
    guild = interaction.guild
    if guild is None or guild.get_channel_or_thread(channel_id):
        return False
    # discord.py forgets a thread once it is archived. A public one is open to all who see its channel.
    try:
        thread = await guild.fetch_channel(channel_id)
    except (NotFound, Forbidden):
        return False
    return isinstance(thread, Thread) and not thread.is_private() and can_see(interaction, thread.parent_id)


def shared_text(press: Interaction, hand_id: int) -> str | None:
    """The text of the pressed message, if it really is a shared replay of this hand. An id can be forged.

    Any of its steps will do, since another reader may have just moved it on.
    """
    if press.message is None:
        return None
    rows = [row for row in press.message.components if isinstance(row, ActionRow)]
    ids = [item.custom_id or "" for row in rows for item in row.children]
    return press.message.content if any(each.startswith(f"shared:{hand_id}:") for each in ids) else None


async def suggest_hands(interaction: Interaction[App], typed: str) -> list[Choice[int]]:
    mine = await hands.of_player(
        interaction.client.database.reader, guild_of(interaction), interaction.user.id, 25
    )
    choices = []
    for hand in mine:
        index, record = hand.user_ids.index(interaction.user.id), hand.record
        net = record.finishing_stacks[index] - record.starting_stacks[index]
        if str(typed).lstrip("#") in str(hand.id):
            choices.append(Choice(name=f"#{hand.id} · {record.rules.game.name} · {net:+,}", value=hand.id))
    return choices

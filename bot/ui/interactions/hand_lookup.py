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
NO_HANDS = "You have no finished hands in this server yet. `/table open` starts a game."
_UNSEEN = "That hand was played in a channel that you cannot see. One of its players can share it."


async def find_hand(bot: App, interaction: Interaction, hand_id: int | None) -> FinishedHand:
    """By default the member's last. Refuses unless they played the hand, or can see the channel of its table."""
    user_id = interaction.user.id
    if interaction.guild_id is None and hand_id:
        # A press in a DM names no server, so only the member's own hands are found.
        if own := await hands.load_own(bot.database.reader, user_id, hand_id):
            return own
        raise Refusal(f"You have no finished hand #{hand_id}. `/history`, in a server, lists yours.")
    guild_id = guild_of(interaction)
    # Taken before the read, so that a hand which ends meanwhile is found by one or the other.
    tables = [view.table for view in bot.tables.views() if view.table.guild_id == guild_id]
    live = {table.hand.id: table for table in tables if table.hand and table.in_hand}
    if hand_id is None:
        if last := await hands.of_player(bot.database.reader, guild_id, user_id, 1):
            return last[0]
        mine = next((number for number, table in live.items() if table.is_playing(user_id)), None)
        raise Refusal(_in_play(mine) if mine else NO_HANDS)
    if hand := await hands.load(bot.database.reader, guild_id, hand_id):
        if user_id in hand.user_ids or await _could_watch(interaction, hand.channel_id):
            return hand
    elif table := live.get(hand_id):
        if table.is_playing(user_id) or await _could_watch(interaction, table.home_channel_id):
            raise Refusal(_in_play(hand_id))
    else:
        raise Refusal(f"This server has no finished hand #{hand_id}. `/history` lists yours.")
    raise Refusal(_UNSEEN)


def _in_play(hand_id: int) -> str:
    return f"Hand #{hand_id} is still being played. Wait until it ends, then ask again."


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


async def find_shared_hand(
    bot: App, press: Interaction, hand_id: int, kind: str = "shared"
) -> FinishedHand | None:
    """The hand, if the pressed message really is a shared replay of it, which is open to all. An id can be forged.

    Any of its steps will do, since an earlier press may have just moved it on. `kind` is that of the
    buttons that turn the message's pages.
    """
    if press.guild_id is None:
        return None
    rows = [row for row in press.message.components if isinstance(row, ActionRow)] if press.message else []
    if any((item.custom_id or "").startswith(f"{kind}:{hand_id}:") for row in rows for item in row.children):
        return await hands.load(bot.database.reader, guild_of(press), hand_id)
    return None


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

"""Which server, table and seat a command is about."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.errors import Refusal
from bot.render.captions import is_drawable
from bot.tables.change import Change
from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Person, Table
from bot.tables.views import TableView
from bot.ui.delivery.panels import Panel
from bot.ui.delivery.threads import make_thread
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import is_moderator, require_table_permissions
from bot.ui.interactions.replies import Question, acknowledge, amend, hold
from bot.ui.pages.table import answers
from bot.ui.pages.table.panel import private_page


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Use that in a server: chips and tables belong to one.")
    return interaction.guild_id


def channel_of(interaction: discord.Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def person(interaction: discord.Interaction) -> Person:
    return person_of(interaction.user)


def person_of(user: discord.User | discord.Member) -> Person:
    """A member whose display name the pictures cannot draw goes by their username, in the text as well."""
    return Person(user.id, user.display_name if is_drawable(user.display_name) else user.name)


def table_here(tables: TableManager, interaction: discord.Interaction) -> TableView:
    if view := tables.view_in(channel_of(interaction)):
        return view
    raise Refusal(
        "There is no table in this channel. `/table open` starts one, and `/table list` finds others."
    )


async def new_thread(interaction: discord.Interaction, name: str) -> int:
    """For a new table, where the channel has one already."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        raise Refusal("This channel has a table, and cannot have threads. Try again in another.")
    require_table_permissions(interaction, "create_public_threads", "send_messages_in_threads")
    return await make_thread(interaction.client, parent.id, name)


def seats_of(tables: TableManager, interaction: discord.Interaction) -> list[TableView]:
    """The user's tables in this server or, from a DM, anywhere."""
    return [
        view
        for view in tables.views()
        if interaction.guild_id in (None, view.table.guild_id) and view.table.is_seated(interaction.user.id)
    ]


def table_in_mind(tables: TableManager, interaction: discord.Interaction, table_id: int) -> TableView | None:
    """The table that a question is likeliest to be about: this channel's, the user's, or the one above this thread.

    `table_id` comes from a button, and chooses only among those.
    """
    seats = sorted(
        (view for view in seats_of(tables, interaction) if view.table.channel_id > 0),
        key=lambda view: (interaction.user.id not in view.awaited, -view.table.active_at),
    )
    channel = interaction.channel
    above = tables.view_in(channel.parent_id) if isinstance(channel, discord.Thread) else None
    candidates = [view for view in (tables.view_in(channel_of(interaction)), *seats, above) if view]
    return min(candidates, key=lambda view: view.table.id != table_id, default=None)


def own_table(
    tables: TableManager,
    interaction: discord.Interaction,
    *,
    to_act: bool = False,
    asking: tuple[str, *tuple[int, ...]] = ("cards",),
) -> TableView:
    """The seat in this channel, or the only one, or (`to_act`) the only one that is waiting for the user.

    With several, it asks which. `asking` is the kind of button that each gets, and its arguments after the table.
    """
    user_id = interaction.user.id
    here = tables.view_in(channel_of(interaction))
    if here and here.table.is_seated(user_id):
        return here
    seated = seats_of(tables, interaction)
    if not seated:
        raise Refusal(
            "You have no seat. `/sit` takes one at this channel's table, and `/table open` starts one."
        )
    waiting = [view for view in seated if user_id in view.awaited] if to_act else []
    for candidates in (seated, waiting):
        if len(candidates) == 1:
            return candidates[0]
    raise Question(answers.which_table([view.table for view in seated], user_id, *asking))


def runs_table(interaction: discord.Interaction, table: Table) -> bool:
    return interaction.user.id == table.opener_id or (
        interaction.guild_id == table.guild_id and is_moderator(interaction)
    )


def require_opener(interaction: discord.Interaction, table: Table) -> None:
    flow.check_run_by_opener(table)
    if not runs_table(interaction, table):
        raise Refusal("Only this table's opener or a moderator can do that.")


def pressed_table(tables: TableManager, press: discord.Interaction, table_id: int) -> TableView:
    """A button's table. Away from its channel, an id is honoured only for those who sit there."""
    view = tables.view(table_id)
    if press.channel_id != view.table.channel_id and not view.table.is_seated(press.user.id):
        raise Refusal("That button belongs to a table where you have no seat.")
    return view


@asynccontextmanager
async def pressed_change(bot: App, press: discord.Interaction, table_id: int) -> AsyncIterator[Change]:
    """For a button whose only answer is the change itself, which its message will show."""
    await take_press(bot, press, table_id)
    view = bot.tables.view(table_id)
    async with bot.tables.change(table_id) as change:
        yield change
    await redraw_dm(bot, press, view)


async def redraw_dm(bot: App, press: discord.Interaction, view: TableView) -> None:
    """A slow table keeps its own DMs up to date. Any other that was pressed is redrawn this once."""
    if press.guild_id is not None:
        return
    messages = bot.publisher.messages_in(view.table.channel_id)
    if (
        messages
        and messages.keeps_dm_of(press.user.id)
        and press.message
        and not press.message.flags.ephemeral
    ):
        await acknowledge(press)
    else:
        await amend(press, private_page(bot.tables.private_view(view, press.user.id), in_dm=True))


async def take_press(bot: App, press: discord.Interaction, table_id: int) -> Panel | None:
    """Sees that it is answered in time, and returns the panel that it was made on, if any.

    A live panel answers its own press once the current task ends, and a DM's is answered by `redraw_dm`.
    """
    pressed_table(bot.tables, press, table_id)
    if press.guild_id is None:
        hold(press)
        return None
    if panel := bot.publisher.panels.answering(press, table_id):
        return panel
    await acknowledge(press)
    return bot.publisher.lend(table_id, press)

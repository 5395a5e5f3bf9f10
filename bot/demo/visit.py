"""One visitor's evening, as either of two members. It starts at a practice table."""

import asyncio
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord

from bot.client import Razzbot
from bot.demo.following import Follower
from bot.demo.live_preview import LivePreview, simulate

_TICK_SECONDS = 0.1


async def host(
    *,
    port: int,
    rng: Random | None,
    practice: Mapping[str, str | int],
    on_ready: Callable[[str], None],
    stopping: threading.Event,
) -> None:
    """Serves the page until `stopping` is set. `practice` holds the options of `/practice`."""
    with TemporaryDirectory(prefix="razzbot-demo-") as folder:
        bot = Razzbot(Path(folder) / "razzbot.sqlite3", rng)
        async with simulate(bot, "Razzbot") as env:
            try:
                guild = env.create_guild("Razzbot demo")
                channel = guild.create_text_channel("razz")
                # So that the commands for a server's admins can be tried too.
                admins = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
                visitor = guild.add_member(env.create_user("Visitor"), roles=[admins])
                friend = guild.add_member(env.create_user("Friend"))
                async with LivePreview.serve(env, channel, visitor, port, [friend]) as preview:
                    on_ready(preview.url)
                    seated, followed, follower = False, visitor, Follower(channel.id)
                    while not stopping.is_set():
                        await preview.tick()
                        # No sooner, or the first turn's clock would run while the browser starts.
                        if not seated and preview.is_watched:
                            async with preview.turn:
                                await visitor.slash(channel, "practice", **practice)
                            seated = True
                        async with preview.turn:
                            if switched := preview.member is not followed:
                                followed, follower = preview.member, Follower(channel.id)
                            await _follow(bot, preview, follower, switched)
                        await asyncio.sleep(_TICK_SECONDS)
            finally:
                await bot.stop_dealing()


async def _follow(bot: Razzbot, preview: LivePreview, follower: Follower, switched: bool) -> None:
    """A member who has just been `switched` to is shown their panel, unless their DMs are being read."""
    member = preview.member
    tables = [
        view.table for view in bot.tables.views() if view.table.channel_id > 0 and not view.table.closed
    ]
    preview.list_threads(table.channel_id for table in tables)
    seats = {table.channel_id for table in tables if table.is_seated(member.id)}
    channel_id = follower.destination(seats, preview.channel.id, bot.clock.now())
    if switched and preview.shows_dms:
        return
    if channel_id:
        preview.show_channel(channel_id)
    if (channel_id or switched) and preview.channel.id in seats:
        await member.slash(preview.channel, "cards")

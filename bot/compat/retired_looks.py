"""The first release's functions that gave a page and its picture apart. A page now carries its picture."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.render.scene import Scene, scene
from bot.storage.database import Connection
from bot.storage.hands import FinishedHand
from bot.study.retelling import Stop
from bot.tables.state import Person
from bot.ui.delivery.pictures import picture_of
from bot.ui.interactions.record_lookup import look_up_player
from bot.ui.pages.buttons import Rows
from bot.ui.pages.history import replay_page
from bot.ui.pages.page import Page


def stop_page(
    hand: FinishedHand, stops: Sequence[Stop], at: int, rows: Rows, shared: bool
) -> tuple[Page, Scene]:
    view, players = stops[at].view, list(stops[at].view.players)
    if own := stops[at].own:
        me = own.me
        players[own.player] = replace(
            me, shown=own.down[: me.first_down] + me.board + own.down[me.first_down :]
        )
    page = replay_page(hand, stops, at, rows, shared).in_words()
    return page, scene(replace(view, players=tuple(players)), hand.names)


async def look_up_stats(
    reader: Connection, guild_id: int, player: Person, own: bool, game_key: str
) -> tuple[Page, list[discord.File]]:
    page = await look_up_player(reader, guild_id, player, own, game_key)
    if page.picture is None:
        return page, []
    file = await picture_of(page.picture)
    file.filename = "winnings.png"
    return replace(page, picture=None, picture_in_words=""), [file]

"""A table as the bot has stored it. The bot stores before it shows, so this is never behind a message."""

import sqlite3
from contextlib import closing
from functools import lru_cache

import msgspec
from msgspec import Struct

from bot.engine import dealer
from bot.engine.view import public_view
from bot.tables.change import StoredPlay
from bot.tables.state import Table
from bot.tables.views import TableView, public_table


class Stored(Struct):
    table: Table
    play: dealer.Play | None

    @property
    def view(self):
        return TableView(
            public_table(self.table), self.play and public_view(self.play.hand, self.play.events)
        )


@lru_cache(1000)
def decode(state, play):
    kept = play and msgspec.json.decode(play, type=StoredPlay)
    return Stored(msgspec.json.decode(state, type=Table), kept and dealer.resume(kept.setup, kept.decisions))


def first_row(database, sql, *parameters):
    """It holds no connection open, so that a killed bot still has to recover its own file."""
    with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, parameters).fetchone()


def table_in(database, channel_id):
    """The channel's newest table, even if it has closed."""
    row = first_row(
        database, "SELECT state, play FROM tables WHERE channel_id = ? ORDER BY id DESC", channel_id
    )
    return row and decode(*row)

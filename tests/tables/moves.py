"""Opening a table and acting at it, below Discord."""

from bot.engine.games import GAMES, Rules, Stakes
from bot.tables.play import turns
from bot.tables.state import Person, Terms

GUILD = 1


async def open_table(room, channel=1, game="razz", players=()):
    terms = Terms(Rules(game, Stakes(5, 10, 20, 40)), GAMES[game].max_seats, 45)
    async with room.tables.open(GUILD, channel, 1, terms) as change:
        table = change.table
    for user in players:
        await room.cashier.sit(table.id, Person(user, f"P{user}"))
    return table.id


async def act(room, table_id, user, move, meant_for=None):
    async with room.tables.change(table_id) as change:
        turns.act(change, user, move, meant_for)

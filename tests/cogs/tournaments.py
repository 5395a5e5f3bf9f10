"""Tournaments that are scheduled, started or finished in one call."""

from bot.storage import results
from bot.storage.results import Result
from bot.tournaments.seasons.results import points


def thread_of(club, table):
    return next(thread for thread in club.channel.threads if thread.id == table.channel_id)


async def start(club, director, count, **options):
    await club.run(director, "tournament create", name="Cup", start="in 5 minutes", **options)
    players = [club.member(f"Player{number}") for number in range(count)]
    for player in players:
        await club.press(player, club.lobby(), "register")
    await club.wait(300)
    return players


async def finish(club, tournament_id, *players, guild_id=None):
    """Players are (id, name), winner first."""
    field = len(players)
    rows = [
        Result(user_id, name, place, field, 1, 100, 100 * field * (place == 1), points(place, field))
        for place, (user_id, name) in enumerate(players, 1)
    ]
    async with club.bot.database.transaction() as tx:
        await results.save(tx, guild_id or club.guild.id, tournament_id, float(tournament_id), reversed(rows))
    return rows


def current(club):
    return [view.tournament.id for view in club.bot.director.views(club.guild.id)]


async def create(club, director, name, channel=None, players=0, **options):
    """Gives the members who registered."""
    options = {"start": "in 2 hours", "late_registration": 0} | options
    await club.run(director, "tournament create", channel, name=name, **options)
    entrants = [club.member(f"Player{len(club.members)}") for _ in range(players)]
    for entrant in entrants:
        await club.run(entrant, "tournament register", channel, tournament=str(current(club)[-1]))
    return entrants

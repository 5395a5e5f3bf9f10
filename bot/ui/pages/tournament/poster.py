"""What a lobby's poster says."""

from bot.engine.games import GAMES
from bot.render.posters.tournament import Figure, TournamentPoster
from bot.tournaments.scheduling.schedule import players_needed
from bot.tournaments.state import Status, Tournament
from bot.ui.pages.text import counted, listed

_GAMES_NAMED = 2


def poster(tournament: Tournament, entries: int, regulars: int) -> TournamentPoster:
    plan = tournament.plan
    names = list(dict.fromkeys(GAMES[key].name for key in plan.games))
    game = listed(names) if len(names) <= _GAMES_NAMED else f"A mix of {len(names)} games"
    bounty = f"{plan.bounty:,} is a bounty" * bool(plan.bounty and plan.price)
    price = Figure("Buy-in", f"{plan.price:,}" if plan.price else "Free", bounty)
    return TournamentPoster(game, price, _prize(tournament, entries, regulars))


def sure_prizes(tournament: Tournament, entries: int) -> tuple[int, ...]:
    """By place. There are none to show until the field is big enough to start, and to fill the paid places."""
    fewest = max(players_needed(tournament), len(tournament.plan.shares))
    return () if tournament.status is Status.REGISTERING and entries < fewest else tournament.prizes(entries)


def _prize(tournament: Tournament, entries: int, regulars: int) -> Figure:
    plan = tournament.plan
    field = min(max(entries + regulars, players_needed(tournament)), plan.max_players)
    if plan.practice:
        return Figure("No chips at stake", "Practice", "house players fill in")
    if not tournament.pool(field):
        return Figure("Play for", "Bounties" if plan.bounty else "Glory")
    prizes = sure_prizes(tournament, entries) if entries == field else ()
    note = f"{prizes[0]:,} to the winner" if prizes else f"with {counted(field, 'player')}"
    return Figure("Prize pool", f"{tournament.pool(field):,}", note)

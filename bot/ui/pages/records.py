"""A player's statistics and the leaderboards, as messages."""

from datetime import UTC, datetime, tzinfo

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.render.posters.graph import Graph
from bot.storage.records import Career, Leaderboard, Period, Rank, Totals, TournamentRecord, bounds
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import countdown, counted, ordinal, plain

PERIOD_NAMES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
FEW_HANDS = 100
_TERMS = "A bring-in alone is not playing. A steal is completing, first in, from the last two seats."
_WHAT_COUNTS = "Chips won less chips lost at cash tables. Daily chips, grants and tournaments do not count."


def stats_page(
    name: str,
    own: bool,
    game_key: str,
    totals: Totals | None,
    games: dict[str, int],
    tournaments: TournamentRecord | None,
) -> Page:
    """`game_key` is empty for all games. `games` counts the player's hands of each, whatever was asked for."""
    lines = _cash_lines(totals) if totals else [_no_hands(name, own, game_key, bool(games))]
    if not (games or tournaments):
        return Page(lines[0])
    if games and not (totals and game_key):
        counts = ", ".join(f"{GAMES[key].name} ({hands:,})" for key, hands in games.items())
        lines.append(f"Games: {counts}")
    if tournaments:
        lines += ["", *_tournament_lines(tournaments, game_key)]
    title = f"**{plain(name)}** · {GAMES[game_key].name if game_key else 'all games'}"
    return Page(content=title, body="\n".join(lines), footer=_TERMS if totals else "")


def with_graph(page: Page, career: Career, zone: tzinfo) -> Page:
    nets = [point.net for point in career.curve]
    return replace(
        page,
        picture=Graph(tuple(career.curve), zone, describe_graph(career)),
        picture_in_words=f"Winnings have ranged from {_signed(min(nets))} to {_signed(max(nets))}.",
    )


def describe_graph(career: Career) -> str:
    """The graph's alt text."""
    nets = [point.net for point in career.curve]
    return (
        f"Graph of winnings over {counted(career.totals.hands, 'hand')}. It starts at 0, ranges from "
        f"{_signed(min(nets))} to {_signed(max(nets))} chips, and ends at {_signed(nets[-1])}."
    )


def leaderboard_page(board: Leaderboard, period: Period, now: float) -> Page:
    title = f"**Leaderboard · {PERIOD_NAMES[period].lower()}**"
    lines = [title, _period_line(period, now), ""]
    if board.leaders:
        lines += [_rank_line(rank, rank == board.own) for rank in board.leaders]
        lines += ["", _own_line(board)]
    else:
        lines.append("Nobody has played a cash hand in this time. `/table open` starts a table.")
    switches = [
        button(
            name, "leaderboard", each, style=ButtonStyle.primary if each is period else ButtonStyle.secondary
        )
        for each, name in PERIOD_NAMES.items()
    ]
    return Page(body="\n".join(lines), footer=_WHAT_COUNTS, colour=GOLD, rows=[switches])


def _no_hands(name: str, own: bool, game_key: str, played_others: bool) -> str:
    game = f" of {GAMES[game_key].name}" if game_key else ""
    line = f"{'You have' if own else f'**{plain(name)}** has'} not played a cash hand{game} here yet."
    if played_others:
        return f"{line} Leave `game` out to see the others."
    return f"{line} `/sit` takes a seat, and `/table open` starts a table." if own else line


def _cash_lines(totals: Totals) -> list[str]:
    rate = round(100 * totals.big_bets / totals.hands, 1)
    pot = f"**{totals.biggest_pot:,}** in hand #{totals.biggest_pot_hand}"
    return [
        f"**{_chips(totals.net)}** in **{counted(totals.hands, 'cash hand')}**",
        f"**{_signed(rate)}** big bets per 100 hands" + " (early days)" * (totals.hands < FEW_HANDS),
        "",
        f"Plays third street: {_share(totals.played, totals.hands)}",
        f"Steals: {_share(totals.steals, totals.steal_chances) or 'no chance yet'}",
        f"Reaches showdown: {_share(totals.showdowns, totals.hands)}",
        f"Wins at showdown: {_share(totals.showdowns_won, totals.showdowns) or 'none reached'}",
        f"Biggest pot: {pot if totals.biggest_pot else 'none won yet'}",
    ]


def _tournament_lines(record: TournamentRecord, game_key: str) -> list[str]:
    return [
        f"**Tournaments**{' (all games)' if game_key else ''}",
        f"{record.played:,} played · {record.wins:,} won · {record.cashes:,} in the prizes",
        f"Best finish: {ordinal(record.best_place)} of {record.best_field:,}",
        f"Prizes {record.prizes:,} − buy-ins {record.paid:,} = **{_signed(record.prizes - record.paid)}**",
    ]


def _period_line(period: Period, now: float) -> str:
    if period is Period.ALL:
        return "Every cash hand played in this server."
    start, end = bounds(period, now)
    day = datetime.fromtimestamp(start, UTC)
    return f"Since {day:%A} {day.day} {day:%B}, 00:00 UTC. Starts afresh {countdown(end)}."


def _rank_line(rank: Rank, own: bool) -> str:
    # As code, because Discord would renumber "1." as a list and so hide ties.
    name = f"{plain(rank.name)}{' (you)' if own else ''}"
    return f"`{rank.rank:>2}` {name} · **{_signed(rank.net)}** · {counted(rank.hands, 'hand')}"


def _own_line(board: Leaderboard) -> str:
    if not (own := board.own):
        return f"{counted(board.players, 'player')}. Play a cash hand to join them."
    return (
        f"You are **{ordinal(own.rank)}** of {board.players:,}, "
        f"with **{_chips(own.net)}** in {counted(own.hands, 'hand')}."
    )


def _share(times: int, chances: int) -> str:
    return f"**{times / chances:.0%}** ({times:,} of {chances:,})" if chances else ""


def _chips(net: int) -> str:
    return f"{_signed(net)} chip{'s' * (abs(net) != 1)}"


def _signed(number: float) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"

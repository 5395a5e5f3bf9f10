"""A player's statistics and the leaderboards, as messages."""

from datetime import UTC, datetime, tzinfo
from math import ceil

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.render.posters.graph import Graph
from bot.storage.hands import HandFilter, Purse
from bot.storage.records import Career, Leaderboard, Period, Rank, Totals, TournamentRecord, bounds
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.days import record_button, standings_button
from bot.ui.pages.hand_filters import newest_button
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import countdown, counted, ordinal, plain, signed

PERIOD_NAMES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
FEW_HANDS = 100
_TERMS = "A bring-in alone is not playing. A steal is completing, first in, from the last two seats."
_PRACTICE_TERMS = "Only you see these figures, and they count toward nothing else."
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
        lines.append(_games_line(games))
    if tournaments:
        lines += ["", *_tournament_lines(tournaments, game_key)]
    title = f"**{plain(name)}** · {GAMES[game_key].name if game_key else 'all games'}"
    return Page(content=title, body="\n".join(lines), footer=_TERMS if totals else "")


def offering_practice(page: Page, game_key: str, practised: bool) -> Page:
    practice = [button("Practice figures", "stats", Purse.PRACTICE, game_key)] * practised
    return replace(page, rows=[[*practice, _drills(game_key)]])


def offering_drills(page: Page, game_key: str) -> Page:
    return replace(page, rows=[*page.rows, [_drills(game_key)]])


def offering_record(page: Page, user_id: int) -> Page:
    """It joins the last row, which a phone wraps only if it must."""
    *above, last = page.rows or [[]]
    return replace(page, rows=[*above, [*last, record_button(user_id)]])


def _drills(game_key: str) -> Button:
    return button("Drills", "drills", game_key)


def practice_page(
    game_key: str,
    totals: Totals | None,
    margin: float,
    games: dict[str, int],
    tournaments: TournamentRecord | None,
    has_others: bool,
) -> Page:
    """The reader's own. `margin` is that of their rate, and `has_others` says that they play for chips too."""
    if totals:
        lines = [
            f"**{signed(_rate(totals))}** big bets per 100 hands, over **{counted(totals.hands, 'practice hand')}**",
            _luck_line(totals, margin),
            "",
            *_habit_lines(totals),
        ]
    else:
        game = f" of {GAMES[game_key].name}" if game_key else ""
        lines = [f"You have not played a hand{game} at a practice table here yet. `/practice` deals one."]
    if games and not (totals and game_key):
        lines.append(_games_line(games))
    if tournaments:
        lines += [
            "",
            f"**Practice tournaments**{' (all games)' if game_key else ''}",
            *_finish_lines(tournaments),
            *["Their hands are not in the figures above."] * bool(totals),
        ]
    others = [button("Cash and tournaments", "stats", Purse.CASH, game_key)] if has_others else []
    listing = newest_button("Hands", HandFilter(game_key if totals else "", Purse.PRACTICE))
    return Page(
        content=f"**Your practice** · {GAMES[game_key].name if game_key else 'all games'}",
        body="\n".join(lines),
        footer=f"{_PRACTICE_TERMS} {_TERMS}" if totals else _PRACTICE_TERMS,
        rows=[[*others, *[listing] * bool(games or tournaments), _drills(game_key)]],
    )


def with_graph(page: Page, career: Career, zone: tzinfo) -> Page:
    nets = [point.net for point in career.curve]
    return replace(
        page,
        picture=Graph(tuple(career.curve), zone, describe_graph(career)),
        picture_in_words=f"Winnings have ranged from {signed(min(nets))} to {signed(max(nets))}.",
    )


def describe_graph(career: Career) -> str:
    """The graph's alt text."""
    nets = [point.net for point in career.curve]
    return (
        f"Graph of winnings over {counted(career.totals.hands, 'hand')}. It starts at 0, ranges from "
        f"{signed(min(nets))} to {signed(max(nets))} chips, and ends at {signed(nets[-1])}."
    )


def leaderboard_page(board: Leaderboard, period: Period, now: float, of_tournaments: bool = False) -> Page:
    unit = "tournament" if of_tournaments else "hand"
    title = f"**Leaderboard · {PERIOD_NAMES[period].lower()}**"
    lines = [title, _period_line(period, now), ""]
    if board.leaders:
        lines += [_rank_line(rank, rank == board.own, unit) for rank in board.leaders]
        lines += ["", _own_line(board, unit)]
    else:
        lines.append("Nobody has played a cash hand in this time. `/table open` starts a table.")
    switches = [
        button(
            name, "leaderboard", each, style=ButtonStyle.primary if each is period else ButtonStyle.secondary
        )
        for each, name in PERIOD_NAMES.items()
    ]
    daily = standings_button("Standings in today's hands")
    season = [button("Season", "season", 0, 1)] * of_tournaments
    footer = "Prizes less buy-ins, since no cash hand was played." if of_tournaments else _WHAT_COUNTS
    return Page(body="\n".join(lines), footer=footer, colour=GOLD, rows=[switches, [*season, daily]])


def _no_hands(name: str, own: bool, game_key: str, played_others: bool) -> str:
    game = f" of {GAMES[game_key].name}" if game_key else ""
    line = f"{'You have' if own else f'**{plain(name)}** has'} not played a cash hand{game} here yet."
    if played_others:
        return f"{line} Leave `game` out to see the others."
    return f"{line} `/sit` takes a seat, and `/table open` starts a table." if own else line


def _cash_lines(totals: Totals) -> list[str]:
    return [
        f"**{_chips(totals.net)}** in **{counted(totals.hands, 'cash hand')}**",
        f"**{signed(_rate(totals))}** big bets per 100 hands" + " (early days)" * (totals.hands < FEW_HANDS),
        "",
        *_habit_lines(totals),
    ]


def _rate(totals: Totals) -> float:
    return round(100 * totals.big_bets / totals.hands, 1)


def _luck_line(totals: Totals, margin: float) -> str:
    # A few hands may hold no big pot at all, and would give a margin that is far too narrow.
    if totals.hands < FEW_HANDS:
        return "So few hands show mostly luck. Your habits below settle sooner."
    rate, shown = _rate(totals), max(ceil(margin), 1)
    verdict = (
        "too close to tell from luck"
        if abs(rate) <= shown
        else f"you are very likely {'winning' if rate > 0 else 'losing'}, luck aside"
    )
    return f"Give or take {shown:,}: {verdict}."


def _games_line(games: dict[str, int]) -> str:
    return "Games: " + ", ".join(f"{GAMES[key].name} ({hands:,})" for key, hands in games.items())


def _habit_lines(totals: Totals) -> list[str]:
    pot = f"**{totals.biggest_pot:,}** in hand #{totals.biggest_pot_hand}"
    return [
        f"Plays third street: {_share(totals.played, totals.hands)}",
        f"Steals: {_share(totals.steals, totals.steal_chances) or 'no chance yet'}",
        f"Reaches showdown: {_share(totals.showdowns, totals.hands)}",
        f"Wins at showdown: {_share(totals.showdowns_won, totals.showdowns) or 'none reached'}",
        f"Biggest pot: {pot if totals.biggest_pot else 'none won yet'}",
    ]


def _tournament_lines(record: TournamentRecord, game_key: str) -> list[str]:
    return [
        f"**Tournaments**{' (all games)' if game_key else ''}",
        *_finish_lines(record),
        f"Prizes {record.prizes:,} − buy-ins {record.paid:,} = **{signed(record.prizes - record.paid)}**",
    ]


def _finish_lines(record: TournamentRecord) -> list[str]:
    return [
        f"{record.played:,} played · {record.wins:,} won · {record.cashes:,} in the prizes",
        f"Best finish: {ordinal(record.best_place)} of {record.best_field:,}",
    ]


def _period_line(period: Period, now: float) -> str:
    if period is Period.ALL:
        return "Every cash hand played in this server."
    start, end = bounds(period, now)
    day = datetime.fromtimestamp(start, UTC)
    return f"Since {day:%A} {day.day} {day:%B}, 00:00 UTC. Starts afresh {countdown(end)}."


def _rank_line(rank: Rank, own: bool, unit: str) -> str:
    # As code, because Discord would renumber "1." as a list and so hide ties.
    name = f"{plain(rank.name)}{' (you)' if own else ''}"
    return f"`{rank.rank:>2}` {name} · **{signed(rank.net)}** · {counted(rank.hands, unit)}"


def _own_line(board: Leaderboard, unit: str) -> str:
    if not (own := board.own):
        return f"{counted(board.players, 'player')}. Play a {'cash hand' if unit == 'hand' else unit} to join them."
    return (
        f"You are **{ordinal(own.rank)}** of {board.players:,}, "
        f"with **{_chips(own.net)}** in {counted(own.hands, unit)}."
    )


def _share(times: int, chances: int) -> str:
    return f"**{times / chances:.0%}** ({times:,} of {chances:,})" if chances else ""


def _chips(net: int) -> str:
    return f"{signed(net)} chip{'s' * (abs(net) != 1)}"

"""A server's home message. Nothing in it depends on the time at which it is drawn."""

from collections.abc import Sequence

from bot.engine.games import GAMES
from bot.storage.guilds import GuildSettings
from bot.tournaments.scheduling import series
from bot.tournaments.state import Status, Tournament
from bot.ui.pages.buttons import laid_out
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.table.play import notify_button, play_button
from bot.ui.pages.text import countdown, listed, plain, shortened
from bot.upkeep.whats_on import ListedTable, WhatsOn

TITLE = "On now"
MAX_TABLES, MAX_NAMES, NAME_LENGTH = 3, 3, 16


def home_page(on: WhatsOn, settings: GuildSettings) -> Page:
    tables = [_table(each, settings) for each in on.tables[:MAX_TABLES]] or [
        "Nobody is at a table. Be the first."
    ]
    if len(on.tables) > MAX_TABLES:
        tables.append(f"`/table list` has {len(on.tables) - MAX_TABLES:,} more.")
    events = [_event(each, settings) for each in (on.running, on.next_event) if each]
    leaders = " · ".join(f"{_name(each.name)} {each.points:,}" for each in on.season_leaders)
    return Page(
        title=TITLE,
        body=paragraphs([tables, [_today(on)], events, [f"**Season:** {leaders}"] * bool(leaders)]),
        rows=laid_out([play_button(settings)], [TODAY, notify_button()]),
    )


def _place(channel_id: int, settings: GuildSettings) -> str:
    return "this channel" if channel_id == settings.home_channel_id else f"<#{channel_id}>"


def _table(table: ListedTable, settings: GuildSettings) -> str:
    rules, place = table.terms.rules, _place(table.channel_id, settings)
    name = "Mixed games" if table.terms.mix else GAMES[rules.game_key].name
    game = f"{name} {rules.stakes.small_bet:,}/{rules.stakes.big_bet:,}"
    if table.wants_game:
        return f"**{_name(table.names[0])} wants a game** of {game} in {place}"
    if table.terms.invite_only:
        return f"**{game}** in {place}, by invitation: {_names(table.names)}"
    return f"**{game}** in {place}: {_names(table.names)}"


def _today(on: WhatsOn) -> str:
    if not on.finishers:
        return "**Today's hands:** five deals, the same for everyone."
    if on.finishers == 1:
        return f"**Today's hands:** {_names(on.day_leaders)} has set the score to beat."
    return f"**Today's hands:** {on.finishers:,} have played, led by {_names(on.day_leaders)}."


def _event(tournament: Tournament, settings: GuildSettings) -> str:
    title, place = plain(series.title(tournament)), _place(tournament.channel_id, settings)
    if tournament.status is Status.RUNNING:
        return f"**{title}** is being played in {place}."
    if tournament.starts_at is None:
        return f"**{title}** starts when it is full. Register in {place}."
    return f"**{title}** starts {countdown(tournament.starts_at)}. Register in {place}."


def _names(names: Sequence[str]) -> str:
    more = len(names) - MAX_NAMES
    return listed([*map(_name, names[:MAX_NAMES]), *[f"{more:,} more"] * (more > 0)])


def _name(name: str) -> str:
    return plain(shortened(name, NAME_LENGTH))

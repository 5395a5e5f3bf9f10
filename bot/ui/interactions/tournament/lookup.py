"""Which tournament a member means."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.storage import tournaments
from bot.tournaments.scheduling import series
from bot.tournaments.state import decode
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import can_see
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.lobby import summary

Fit = Callable[[TournamentView], bool]

WHICH = "Which one. Leave it out if only one fits"
_ENDED_SEARCHED = 1_000
_LISTED = 8
# A member who picks a suggestion and then edits it sends its label, which ends in "(#4)".
_NUMBER = re.compile(r"#? ?([0-9]{1,18})|.*\(#([0-9]{1,18})\)")


async def choose(
    bot: App,
    interaction: Interaction,
    typed: str | None,
    fits: Fit = lambda view: True,
    *,
    past_too: bool = False,
) -> TournamentView:
    """The tournament with that number, else that exact name, else a name that contains the text.

    Among several it prefers those that fit, then this channel's. One that is over is refused unless `past_too`.
    """
    wanted = _folded(typed or "")
    number = _number(wanted)
    if number is not None and not wanted.isdigit():
        return await numbered(bot, interaction, number, past_too=past_too)
    current = visible(bot, interaction)
    past = await _ended(bot, interaction) if wanted or past_too else []
    exact = [view for view in current if _is_called(view, wanted)]
    exact_past = [row for row in past if wanted in (_folded(row.name), _folded(_title(row)))]
    if number is not None:
        called = {view.tournament.id for view in exact} | {row.id for row in exact_past}
        if not called or number in called:
            return await numbered(bot, interaction, number, past_too=past_too)
        if number in {view.tournament.id for view in current} | {row.id for row in past}:
            raise Refusal(
                f"That is one tournament's number and another's name. Give `#{number}` for the first, "
                f"or `#{max(called)}` for the second."
            )
    if exact or exact_past:
        current, past = exact, exact_past
    else:
        current = [view for view in current if wanted in _folded(view.title)]
        past = [row for row in past if wanted in _folded(_title(row)) and (wanted or row.finished)]
    fitting, finished = [view for view in current if fits(view)], [row for row in past if row.finished]
    if (past and not current) or (past_too and finished and not fitting):
        past = finished or past
        latest = next((row for row in past if row.channel_id == interaction.channel_id), past[0])
        return await numbered(bot, interaction, latest.id, past_too=past_too)
    found = fitting or current
    found = [view for view in found if _is_here(view, interaction)] or found
    if len(found) > 1:
        lines = "\n".join(summary(view) for view in found[:_LISTED])
        raise Refusal(f"Say which tournament, with the `tournament` option:\n{lines}")
    if not found:
        raise Refusal(
            f"There is no {'such ' if wanted else ''}tournament now. `/tournament list` shows what there is."
        )
    return found[0]


async def numbered(
    bot: App, interaction: Interaction, number: int, *, past_too: bool = False
) -> TournamentView:
    """The tournament with that number, if it is this server's and the member can see its channel."""
    guild_id = guild_of(interaction)
    view = next((view for view in bot.director.views(guild_id) if view.tournament.id == number), None)
    view = view or await stored(bot, guild_id, number)
    if view is None or not _can_see(view, interaction):
        raise Refusal(f"There is no such tournament as #{number}. `/tournament list` shows what there is.")
    if view.tournament.over and not past_too:
        raise Refusal(replies.is_over(view.tournament))
    return view


def visible(bot: App, interaction: Interaction) -> list[TournamentView]:
    """The server's current tournaments, less those in channels that the member cannot see."""
    return [view for view in bot.director.views(guild_of(interaction)) if _can_see(view, interaction)]


def is_inferred(view: TournamentView, interaction: Interaction, typed: str | None) -> bool:
    """Whether the chosen tournament is in another channel, and the member gave neither its number nor name."""
    wanted = _folded(typed or "")
    return _number(wanted) is None and not _is_called(view, wanted) and not _is_here(view, interaction)


async def stored(bot: App, guild_id: int, tournament_id: int) -> TournamentView | None:
    row = await tournaments.load(bot.database.reader, guild_id, tournament_id)
    try:
        return TournamentView(*decode(row)) if row else None
    except msgspec.DecodeError:
        raise Refusal(f"The record of tournament #{tournament_id} is damaged, so I cannot show it.") from None


async def _ended(bot: App, interaction: Interaction) -> list[tournaments.EndedRow]:
    found = await tournaments.ended(bot.database.reader, guild_of(interaction), _ENDED_SEARCHED)
    seen = {channel for channel in {row.channel_id for row in found} if can_see(interaction, channel)}
    return [row for row in found if row.channel_id in seen]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _number(wanted: str) -> int | None:
    match = _NUMBER.fullmatch(wanted)
    return int(match[1] or match[2]) if match else None


def _title(row: tournaments.EndedRow) -> str:
    return series.numbered_title(row.name, row.night)


def _is_called(view: TournamentView, wanted: str) -> bool:
    return wanted in (_folded(view.tournament.plan.name), _folded(view.title))


def _can_see(view: TournamentView, interaction: Interaction) -> bool:
    return _is_here(view, interaction) or can_see(interaction, view.tournament.channel_id)


def _is_here(view: TournamentView, interaction: Interaction) -> bool:
    return interaction.channel_id in (
        view.tournament.channel_id,
        *(table.channel_id for table in view.tables),
    )


async def suggest_tournaments(interaction: Interaction[App], typed: str) -> list[Choice[str]]:
    bot = interaction.client
    known = [(view.tournament.id, view.title) for view in visible(bot, interaction)]
    if interaction.command and interaction.command.name in ("info", "standings"):
        known += [(row.id, _title(row)) for row in await _ended(bot, interaction) if row.finished]
    choices = [Choice(name=f"{name} (#{number})", value=str(number)) for number, name in known]
    return [choice for choice in choices if typed.casefold() in choice.name.casefold()][:25]


def which(command: Any) -> Any:
    """Describes and completes a command's `tournament` option."""
    completed = app_commands.autocomplete(tournament=suggest_tournaments)(command)
    return app_commands.describe(tournament=WHICH)(completed)

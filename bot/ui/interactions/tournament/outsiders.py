"""Entrants whom a tightened rule on who may enter would have kept out. A director chooses whether they play."""

from zlib import crc32

from discord import Interaction
from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments import registration
from bot.tournaments.seasons import eligibility
from bot.tournaments.state import Entry, Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.delivery.announcements import tell_members
from bot.ui.interactions.app import App
from bot.ui.interactions.directors import require_director
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import outsiders as pages


async def ask_after_edit(bot: App, before: Tournament, after: Tournament, edited: Page) -> Page:
    """Adds the question to an edit's reply, if there is one to ask. Until it is answered, they stay in."""
    if _rule(before) == _rule(after) or not (outside := await _outside(bot, bot.director.view(after.id))):
        return edited
    async with bot.director.change(after.id) as draft:
        for number in draft.entries.keys() & {entry.number for entry in outside}:
            draft.entries[number] = replace(draft.entries[number], excused=True)
    return pages.question(edited, after, outside, _checksum(outside))


async def withdraw(bot: App, press: Interaction, view: TournamentView, checksum: int) -> Page:
    await require_director(bot, press)
    outside = await _outside(bot, view)
    if not outside:
        raise Refusal("There is nobody to withdraw now: it has started, or every entrant may enter.")
    if _checksum(outside) != checksum:
        return pages.question(pages.CHANGED, view.tournament, outside, _checksum(outside))
    async with bot.director.change(view.tournament.id) as draft:
        for entry in outside:
            registration.unregister(draft, entry.user_id)
            draft.record(press.user.id, "withdrew a player from", entry.user_id)
    await tell_members(
        bot, view.tournament, [entry.user_id for entry in outside], pages.notice(view.tournament)
    )
    return pages.withdrawn(outside)


async def _outside(bot: App, view: TournamentView) -> list[Entry]:
    tournament, entries = view.tournament, list(view.entries.values())
    if tournament.status is not Status.REGISTERING:
        return []
    outside = set(
        await eligibility.outside_top(bot.database.reader, tournament, [e.user_id for e in entries])
    )
    if role_id := tournament.plan.entry_role_id:
        for entry in entries:
            roles = await bot.lobbies.roles_of(tournament.guild_id, entry.user_id)
            if roles is not None and role_id not in roles:
                outside.add(entry.user_id)
    return [entry for entry in entries if entry.user_id in outside]


def _rule(tournament: Tournament) -> tuple[int, int | None]:
    return tournament.plan.entry_top, tournament.plan.entry_role_id


def _checksum(entries: list[Entry]) -> int:
    return crc32(repr(sorted(entry.number for entry in entries)).encode())

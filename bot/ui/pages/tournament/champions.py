"""The end of a season: the question, the announcement, and the champion's role."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from bot.render.posters.podium import Finisher, Podium
from bot.storage.results import Standing
from bot.storage.season_rules import SeasonRules
from bot.tournaments.seasons.calendar import Outcome, title
from bot.tournaments.state import Tournament
from bot.ui.pages.buttons import ButtonStyle, button, laid_out
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import counted, listed, ordinal, plain, timestamp
from bot.ui.pages.tournament.phrases import register_button
from bot.ui.pages.tournament.seasons import with_table

_NAMED = 8
_PINGED = 70


class Obstacle(Enum):
    """Why the champion's role cannot be moved, with what to do about it."""

    NO_PERMISSION = (
        "I lack the **Manage Roles** permission, which my invite link does not ask for. "
        "An admin can give it to my role under Server Settings, Roles."
    )
    TOO_HIGH = "It is not below my own role. An admin can drag mine above it under Server Settings, Roles."
    POWERFUL = (
        "It belongs to an app or carries a moderator's powers. Choose a plain one in `/razz-admin defaults`."
    )
    DELETED = "It has been deleted. Choose another in `/razz-admin defaults`."
    FAILED = "Discord did not take the change."


class RoleMove(Struct, frozen=True):
    role_id: int
    holders: tuple[int, ...] = ()
    obstacle: Obstacle | None = None


def ask_to_end_page(outcome: Outcome, unfinished: int, has_final: bool) -> Page:
    """`unfinished` is how many of the server's tournaments are being played."""
    number, shared = outcome.season.number, len(outcome.champions) > 1
    lines = [
        f"{_names(outcome.champions)} will {'share the title' if shared else 'be champion'}, "
        f"with {counted(outcome.champions[0].points, 'point')}. I will announce it in this channel.",
        f"**{plain(title(outcome.following))}** then starts from zero. This cannot be undone.",
    ]
    if has_final:
        lines.append("⚠️ Ending it now skips its final.")
    if unfinished:
        lines.append(f"⚠️ {counted(unfinished, 'tournament')} still in play will not count in this season.")
    choices = [
        button("End the season", "season-end", number, outcome.facts, style=ButtonStyle.danger),
        button("Not yet", "season", number, 1),
    ]
    return Page(f"**End {plain(title(outcome.season))}?**", "\n\n".join(lines), colour=GOLD, rows=[choices])


def asked_again(question: Page) -> Page:
    return replace(question, content=f"The season has changed since I asked. {question.content}")


def final_page(final: Tournament, seated: Sequence[Standing], rules: SeasonRules, moved: bool) -> Page:
    when, number = timestamp(final.starts_at or 0, "F"), final.season
    if moved:
        news = f"The final of **Season {number}** could not be played, so it has moved."
        note = "It moves only once. If it is not played then, the table decides the title."
    else:
        news = f"**Season {number}** has closed, and you are in its final!"
        note = f"Other nights now count toward Season {number + 1}."
    stake = (
        "Its winner is champion." if rules.final and rules.final.decides else "The table decides the title."
    )
    page = Page(
        f"🏆 {news}",
        f"**{when}**\n{stake} Register to take your seat.",
        note,
        GOLD,
        laid_out([register_button(final)], [button("Standings", "season-open", number)]),
    )
    return with_table(page, seated[:_NAMED]).pinging(
        [each.user_id for each in seated[:_PINGED] if each.user_id > 0]
    )


def hall_page(outcomes: Sequence[Outcome], page: int, pages: int) -> Page:
    def entry(outcome: Outcome) -> str:
        how = "won the final" if outcome.by_final else counted(outcome.champions[0].points, "point")
        return f"👑 {_names(outcome.champions)}\n{plain(title(outcome.season))} · {how}"

    turning = [
        button("Newer", "season-hall", page - 1, disabled=page == 1),
        button("Older", "season-hall", page + 1, disabled=page == pages),
    ]
    body = "\n\n".join(map(entry, outcomes)) or "No season has a champion yet."
    return Page(
        "🏆 **Hall of fame**",
        body,
        colour=GOLD,
        rows=[turning * (pages > 1) + [button("Standings", "season", 0, 1)]],
    )


def champion_page(outcome: Outcome, final_unplayed: bool = False) -> Page:
    verb = "share the title of" if len(outcome.champions) > 1 else "is the champion of"
    places = [
        f"{ordinal(each.rank)} {plain(each.name)}"
        + (" in the final" if outcome.by_final else f" · **{counted(each.points, 'point')}**")
        for each in outcome.podium
    ]
    places += ["The final was not played, so the table decides."] * final_unplayed
    steps = tuple([Finisher(each.rank, each.name, each.points) for each in outcome.podium])
    page = Page(
        f"🏆 {_names(outcome.champions)} {verb} **{plain(title(outcome.season))}**!",
        "\n".join(places),
        f"{title(outcome.following)} has begun",
        GOLD,
        [[button("Final standings", "season-open", outcome.season.number)]],
        picture=Podium(steps, "points"),
    )
    return page.pinging([each.user_id for each in outcome.champions[:_NAMED] if each.user_id > 0])


def ended_page(outcome: Outcome, move: RoleMove | None) -> Page:
    begun = (
        f"**{plain(title(outcome.following))}** has begun. Tournaments that finish from now count toward it. "
        f"The last one's table stays at `/season standings season: {outcome.season.number}`."
    )
    if move is None:
        return Page(begun)
    told = role_page(outcome.season.number, move)
    return replace(told, content=f"{begun}\n{told.content}")


def role_page(number: int, move: RoleMove) -> Page:
    role = f"<@&{move.role_id}>"
    if move.obstacle:
        again = button("Try again", "season-role", number)
        return Page(f"⚠️ I could not move the {role} role. {move.obstacle.value}", rows=[[again]])
    if not move.holders:
        return Page(f"The champion is no longer here, so I gave the {role} role to nobody.")
    return Page(f"The {role} role is now with {listed([f'<@{each}>' for each in move.holders[:_NAMED]])}.")


def with_role_warning(page: Page, obstacle: Obstacle) -> Page:
    return replace(page, content=f"{page.content}\n\n⚠️ I cannot give the champion role yet. {obstacle.value}")


def _names(champions: Sequence[Standing]) -> str:
    names = [f"**{plain(each.name)}**" for each in champions[:_NAMED]]
    return listed(names + [counted(len(champions) - _NAMED, "other")] * (len(champions) > _NAMED))

"""/season: tournament points, added up over a run of events."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.errors import Refusal
from bot.storage import guilds, results
from bot.storage.results import Season, Standing
from bot.tournaments.seasons.results import points
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import counted, plain

PAGE = 10
HOW_POINTS_ARE_EARNED = (
    "Each tournament earns 10 × √(field ÷ place) − 9 points, for your best finish in it. "
    f"Last place earns {points(8, 8)}; a win earns {points(1, 8)} in a field of 8 and {points(1, 100)} in one of 100."
)


class Seasons(AppCog):
    season = app_commands.Group(name="season", description="Tournament points and standings")

    @season.command(description="See who leads on tournament points, and where you stand")
    @app_commands.describe(season="An earlier season's number", page="Lower ranks are on later pages")
    async def standings(
        self,
        interaction: Interaction,
        season: Range[int, 1, 100_000] | None = None,
        page: Range[int, 1, 100_000] = 1,
    ) -> None:
        await defer_private(interaction)
        guild_id, reader = guild_of(interaction), self.bot.database.reader
        seasons = await results.seasons(reader, guild_id)
        current = seasons[0]
        shown = next((each for each in seasons if season in (None, each.number)), None)
        if not shown:
            raise Refusal(f"There is no season {season} yet. This server is in season {current.number}.")
        turnout = await results.turnout(reader, guild_id, shown.number)
        pages = max(1, -(-turnout.players // PAGE))
        if page > pages:
            raise Refusal(f"Those standings have only {counted(pages, 'page')}.")
        lines = [f"**{plain(_title(shown))}**{'' if shown == current else ' (final)'}"]
        if turnout.players:
            listed = await results.standings(reader, guild_id, shown.number, PAGE, PAGE * (page - 1))
            mine = await results.standing_of(reader, guild_id, shown.number, interaction.user.id)
            lines += [
                f"{counted(turnout.tournaments, 'tournament')} · {counted(turnout.players, 'player')}",
                "",
            ]
            lines += [*(_line(each, each == mine) for each in listed), "", _own_line(mine)]
        else:
            lines.append("No tournament has finished this season. `/tournament list` shows what is coming.")
        if pages > 1:
            lines.append(f"Page {page} of {pages}. The `page` option shows the others.")
        await reply(interaction, Page(body="\n".join(lines), footer=HOW_POINTS_ARE_EARNED, colour=GOLD))

    @standings.autocomplete("season")
    async def suggest_seasons(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        seasons = await results.seasons(self.bot.database.reader, interaction.guild_id or 0)
        fitting = [each for each in seasons if str(typed).casefold() in _title(each).casefold()]
        return [Choice(name=_title(each), value=each.number) for each in fitting[:25]]

    @season.command(description="Close this season and start the next from zero. For directors")
    @app_commands.describe(name="What to call the new season")
    async def new(self, interaction: Interaction, name: Range[str, 1, 60] | None = None) -> None:
        await defer_private(interaction)
        await require_director(self.bot, interaction)
        guild_id, now = guild_of(interaction), self.bot.clock.now()
        name = " ".join((name or "").split())
        async with self.bot.database.transaction() as tx:
            old = await results.current_season(tx, guild_id)
            # An empty season is never closed, so a command sent twice cannot skip a number.
            if (await results.turnout(tx, guild_id, old.number)).players:
                new = Season(old.number + 1, name)
                deed = f"started {_title(new)}"
                answer = (
                    f"**{plain(_title(new))}** has begun. Tournaments that finish from now count toward it. "
                    f"The last one's table stays at `/season standings season: {old.number}`."
                )
            elif name and name != old.name:
                new = Season(old.number, name)
                deed = f"named {_title(new)}"
                answer = f"This season has no results yet, so it carries on as **{plain(_title(new))}**."
            else:
                raise Refusal(
                    f"Season {old.number} has no results yet, so it is as good as new. Give a `name` to rename it."
                )
            await results.save_season(tx, guild_id, new, now)
            await guilds.record(tx, guild_id, guilds.JournalEntry(now, interaction.user.id, None, deed))
        await reply(interaction, answer)


def _title(season: Season) -> str:
    return f"Season {season.number}" + (f" · {season.name}" if season.name else "")


def _line(standing: Standing, mine: bool) -> str:
    # As code, because Discord would renumber "1." as a list and so hide ties.
    name = f"{plain(standing.name)}{' (you)' if mine else ''}"
    return f"`{standing.rank:>2}` {name} · **{standing.points:,}** · {standing.played:,} played"


def _own_line(mine: Standing | None) -> str:
    if not mine:
        return "You have no points in this season."
    return (
        f"You rank **{mine.rank:,}** with **{counted(mine.points, 'point')}**: {mine.played:,} played, "
        f"{mine.wins:,} won, {counted(mine.prizes, 'chip')} in prizes."
    )


async def setup(bot: App) -> None:
    await bot.add_cog(Seasons(bot))

"""Drills: rounds of spots of one theme, in one private message."""

import secrets
from collections.abc import Awaitable

from discord import Interaction

from bot.engine.actions import Move
from bot.engine.games import GAMES
from bot.engine.view import OwnView
from bot.errors import Refusal
from bot.storage import drills
from bot.storage.drills import SPOTS, Drill
from bot.study.review import Moment
from bot.study.review.drills import bold_answers, clear_deal, spot_of
from bot.study.review.themes import Theme, either_or
from bot.study.review.verdict_cache import Judging
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages import drills as pages
from bot.ui.pages.page import Page
from bot.work import Lane


class Drills(AppCog):
    """A round lives in storage. A button names its spot, and one that is out of date shows the round as it stands.

    An answer and Next spot take each other's place, so both are guarded against the second half of a double tap.
    """

    @control("drills")
    async def drills_pressed(self, press: Interaction, game: str = "") -> None:
        """Answered by a new message, which leaves a panel or a review as it was."""
        await defer_private(press)
        await reply(press, await self._themes(press, game))

    @control("themes")
    async def themes_pressed(self, press: Interaction, game: str) -> None:
        await self._turn_to(press, self._themes(press, game))

    @control("drillgames")
    async def games_pressed(self, press: Interaction, game: str) -> None:
        await amend(press, pages.games_page(_known(game)))

    @control("drill")
    async def theme_pressed(self, press: Interaction, theme: Theme, game: str) -> None:
        await self._turn_to(press, self._begin(press, theme, _known(game)))

    @control("drillmove", costly=True)
    async def move_pressed(self, press: Interaction, theme: Theme, game: str, deal: int, move: Move) -> None:
        await self._turn_to(press, self._answer(press, theme, game, deal, move))

    @control("drillnext", costly=True)
    async def next_pressed(self, press: Interaction, theme: Theme, game: str, deal: int) -> None:
        await self._turn_to(press, self._advance(press, theme, game, deal))

    async def _turn_to(self, press: Interaction, making: Awaitable[Page]) -> None:
        await acknowledge(press)
        await amend(press, await making)

    async def _themes(self, press: Interaction, game: str) -> Page:
        return pages.themes_page((await self._stored(press)).values(), game and _known(game))

    async def _begin(self, press: Interaction, theme: Theme, game: str) -> Page:
        drill = (await self._stored(press)).get((theme, game))
        if drill is None or drill.is_over:
            seed = secrets.randbits(48)
            deal = await self._deal(press, theme, game, seed, 1)
            async with self.bot.database.transaction() as tx:
                await drills.begin(tx, guild_of(press), press.user.id, theme, game, seed, deal)
        return await self._as_it_stands(press, theme, game)

    async def _answer(self, press: Interaction, theme: Theme, game: str, deal: int, move: Move) -> Page:
        drill = (await self._stored(press)).get((theme, game))
        if drill and drill.deal == deal and drill.answer is None:
            own = await self._spot(press, drill)
            if move not in either_or(own):
                raise Refusal("That is not one of this spot's answers. Press one of its buttons.")
            right = not (await self._judging(press).weigh(Moment(own, move))).worth.is_mistake
            async with self.bot.database.transaction() as tx:
                await drills.answer(tx, guild_of(press), press.user.id, drill, move, right)
        return await self._as_it_stands(press, theme, game)

    async def _advance(self, press: Interaction, theme: Theme, game: str, deal: int) -> Page:
        drill = (await self._stored(press)).get((theme, game))
        if drill and drill.is_over:
            return pages.score_page(drill)
        if drill and drill.deal == deal and drill.answer:
            following = await self._deal(press, theme, game, drill.seed, drill.number + 1)
            async with self.bot.database.transaction() as tx:
                await drills.advance(tx, guild_of(press), press.user.id, drill, following)
        return await self._as_it_stands(press, theme, game)

    async def _as_it_stands(self, press: Interaction, theme: Theme, game: str) -> Page:
        drill = (await self._stored(press)).get((theme, game))
        if drill is None:
            return await self._themes(press, game)
        own = await self._spot(press, drill)
        if drill.answer is None:
            return pages.question_page(drill, own)
        return pages.answer_page(drill, await self._judging(press).weigh(Moment(own, Move(drill.answer))))

    async def _deal(self, press: Interaction, theme: Theme, game: str, seed: int, number: int) -> int:
        bold = bold_answers(seed, SPOTS)[number - 1]
        return await clear_deal(theme, game, bold, secrets.randbits(48), self._judging(press))

    async def _spot(self, press: Interaction, drill: Drill) -> OwnView:
        return await self.bot.work.run(
            press.user.id, spot_of, Theme(drill.theme), drill.game, drill.deal, lane=Lane.LONG
        )

    def _judging(self, press: Interaction) -> Judging:
        return self.bot.verdicts.asked_by(press.user.id)

    async def _stored(self, press: Interaction) -> dict[tuple[str, str], Drill]:
        return await drills.of_member(self.bot.database.reader, guild_of(press), press.user.id)


def _known(game: str) -> str:
    if game not in GAMES:
        raise Refusal("That is not a game that I know. Press **Drills** in `/help` to start afresh.")
    return game


async def setup(bot: App) -> None:
    await bot.add_cog(Drills(bot))

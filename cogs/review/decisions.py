"""The Review button: what each of a member's own decisions in one hand was worth."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from discord import Interaction

from bot.engine.view import OwnView
from bot.study.review import Moment
from bot.study.review.decisions import choices, decisions, down_cards, one_of
from bot.study.review.drills import spot_like
from bot.study.review.habits import cost, worth_a_look
from bot.study.review.verdict_cache import Judging
from bot.tables.state import Table
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.played_lookup import find_played, seat_here
from bot.ui.interactions.replies import amend, defer_private, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.pages import review as pages
from bot.ui.pages.page import Page
from bot.ui.pages.played import Played


@dataclass(frozen=True)
class _OwnHand:
    """Makes the pages of one member's hand."""

    hand: Played
    moments: Sequence[Moment]
    seated_at: Table | None
    judging: Judging
    listed: int
    """1 if the reader came from the list of `/review`."""

    async def costliest(self) -> Page:
        costs = {at: cost(await self.judging.weigh(self.moments[at])) for at in worth_a_look(self.moments)}
        if not costs:
            return pages.no_decision_page(self.hand, self.seated_at)
        return await self.decision(max(costs, key=costs.__getitem__), showing=False)

    async def decision(self, at: int, showing: bool) -> Page:
        hand, reviewed = self.hand, await self.judging.weigh(one_of(self.moments, at))
        held = down_cards(hand.history, reviewed.own, hand.house_seats) if showing else {}
        return pages.decision_page(hand, reviewed, at, len(self.moments), held, self.listed)

    async def more(self, at: int, showing: int) -> Page:
        reviewed = await self.judging.weigh(one_of(self.moments, at))
        return pages.more_page(self.hand, reviewed, at, showing, self.listed, self.seated_at)

    async def question(self, at: int, deal: int) -> Page:
        return pages.question_page(self.hand, at, deal, await self._spot(at, deal), self.listed)

    async def answer(self, at: int, deal: int, choice: int) -> Page:
        own = await self._spot(at, deal)
        reviewed = await self.judging.weigh(Moment(own, one_of(choices(own), choice)))
        return pages.answer_page(self.hand, at, deal, reviewed, self.listed, self.seated_at)

    async def _spot(self, at: int, deal: int) -> OwnView:
        moment = one_of(self.moments, at)
        if not deal:
            return moment.own
        return await spot_like(await self.judging.weigh(moment), f"{self.hand.key} {at} {deal}", self.judging)


_PageMaker = Callable[[_OwnHand], Coroutine[Any, Any, Page]]


class Review(AppCog):
    """Every press reads its hand from storage again, so nothing is served once a member has been erased."""

    @control("review")
    async def review_pressed(self, press: Interaction, key: str) -> None:
        await defer_private(press)
        await reply(press, await self._of_hand(press, key, _OwnHand.costliest))

    @control("weighworst")
    async def costliest_pressed(self, press: Interaction, key: str) -> None:
        await self._turn_to(press, key, _OwnHand.costliest, 0)

    @control("weigh")
    async def step_pressed(
        self, press: Interaction, key: str, at: int, showing: int, listed: int = 0
    ) -> None:
        await self._turn_to(press, key, lambda hand: hand.decision(at, bool(showing)), listed)

    @control("weighmore")
    async def more_pressed(self, press: Interaction, key: str, at: int, showing: int, listed: int) -> None:
        await self._turn_to(press, key, lambda hand: hand.more(at, showing), listed)

    @control("retry")
    async def retry_pressed(self, press: Interaction, key: str, at: int, deal: int, listed: int = 0) -> None:
        await self._turn_to(press, key, lambda hand: hand.question(at, deal), listed)

    @control("guess")
    async def guess_pressed(
        self, press: Interaction, key: str, at: int, deal: int, choice: int, listed: int = 0
    ) -> None:
        await self._turn_to(press, key, lambda hand: hand.answer(at, deal, choice), listed)

    async def _turn_to(self, press: Interaction, key: str, make: _PageMaker, listed: int) -> None:
        hold(press)
        await amend(press, await self._of_hand(press, key, make, listed))

    async def _of_hand(self, press: Interaction, key: str, make: _PageMaker, listed: int = 0) -> Page:
        bot, user_id = self.bot, press.user.id
        hand = await find_played(bot, press, key)
        moments = await bot.work.run(user_id, decisions, hand.history, hand.player)
        page = await make(
            _OwnHand(hand, moments, seat_here(bot, press), bot.verdicts.asked_by(user_id), listed)
        )
        return page if press.guild_id else pages.for_a_dm(page)


async def setup(bot: App) -> None:
    await bot.add_cog(Review(bot))

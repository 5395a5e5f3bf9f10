"""/review, and the Review button: what a member's own decisions were worth."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import Interaction, app_commands

from bot.engine.view import OwnView
from bot.errors import Refusal
from bot.storage import hands
from bot.storage.hands import FinishedHand
from bot.study.review import Moment
from bot.study.review.decisions import choices, decisions, down_cards
from bot.study.review.drills import spot_like
from bot.study.review.habits import HANDS, cost, review_run, worth_a_look
from bot.study.review.verdict_cache import Judging
from bot.tables.state import Table
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.hand_lookup import find_hand
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import channel_of, guild_of
from bot.ui.pages import review as pages
from bot.ui.pages.page import Page

T = TypeVar("T")

_HANDS_READ = 3 * HANDS
"""Some may hold no decision of the member's."""


@dataclass(frozen=True)
class _OwnHand:
    """Makes the pages of one member's hand."""

    hand: FinishedHand
    moments: Sequence[Moment]
    seated_at: Table | None
    judging: Judging
    listed: int
    """1 if the reader came from the list of `/review`."""

    async def costliest(self) -> Page:
        costs = {at: cost(await self.judging.weigh(self.moments[at])) for at in worth_a_look(self.moments)}
        if not costs:
            return pages.no_decision_page(self.hand.id, self.seated_at)
        return await self.decision(max(costs, key=costs.__getitem__), showing=False)

    async def decision(self, at: int, showing: bool) -> Page:
        hand, reviewed = self.hand, await self.judging.weigh(_one_of(self.moments, at))
        held = down_cards(hand.history, reviewed.own, pages.house_seats(hand)) if showing else {}
        return pages.decision_page(hand, reviewed, at, len(self.moments), held, self.listed)

    async def more(self, at: int, showing: int) -> Page:
        reviewed = await self.judging.weigh(_one_of(self.moments, at))
        return pages.more_page(self.hand, reviewed, at, showing, self.listed, self.seated_at)

    async def question(self, at: int, deal: int) -> Page:
        return pages.question_page(self.hand, at, deal, await self._spot(at, deal), self.listed)

    async def answer(self, at: int, deal: int, choice: int) -> Page:
        own = await self._spot(at, deal)
        reviewed = await self.judging.weigh(Moment(own, _one_of(choices(own), choice)))
        return pages.answer_page(self.hand, at, deal, reviewed, self.listed, self.seated_at)

    async def _spot(self, at: int, deal: int) -> OwnView:
        moment = _one_of(self.moments, at)
        if not deal:
            return moment.own
        return await spot_like(await self.judging.weigh(moment), f"{self.hand.id} {at} {deal}", self.judging)


_PageMaker = Callable[[_OwnHand], Coroutine[Any, Any, Page]]


def _one_of(items: Sequence[T], place: int) -> T:
    if place >= len(items):
        raise Refusal("That hand has no such decision of yours. `/review` starts afresh.")
    return items[place]


class Review(AppCog):
    """Every press reads its hand from storage again, so nothing is served once a member has been erased."""

    @app_commands.command(
        description="Find the costliest decisions of your last ten hands, and try them again"
    )
    async def review(self, interaction: Interaction) -> None:
        await defer_private(interaction)
        await reply(interaction, await self._run(interaction))

    @control("leaks")
    async def leaks_pressed(self, press: Interaction) -> None:
        """Answered by a new message, since only that can say "Thinking…" for the seconds that this may take."""
        await defer_private(press)
        await reply(press, await self._run(press))

    @control("review")
    async def review_pressed(self, press: Interaction, hand_id: int) -> None:
        """Hand 0 is the member's last."""
        await defer_private(press)
        await reply(press, await self._of_hand(press, hand_id, _OwnHand.costliest))

    @control("leaklist")
    async def list_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, await self._run(press))

    @control("weigh")
    async def step_pressed(
        self, press: Interaction, hand_id: int, at: int, showing: int, listed: int = 0
    ) -> None:
        await self._turn_to(press, hand_id, lambda hand: hand.decision(at, bool(showing)), listed)

    @control("weighmore")
    async def more_pressed(
        self, press: Interaction, hand_id: int, at: int, showing: int, listed: int
    ) -> None:
        await self._turn_to(press, hand_id, lambda hand: hand.more(at, showing), listed)

    @control("retry")
    async def retry_pressed(
        self, press: Interaction, hand_id: int, at: int, deal: int, listed: int = 0
    ) -> None:
        await self._turn_to(press, hand_id, lambda hand: hand.question(at, deal), listed)

    @control("guess")
    async def guess_pressed(
        self, press: Interaction, hand_id: int, at: int, deal: int, choice: int, listed: int = 0
    ) -> None:
        await self._turn_to(press, hand_id, lambda hand: hand.answer(at, deal, choice), listed)

    async def _turn_to(self, press: Interaction, hand_id: int, make: _PageMaker, listed: int) -> None:
        await acknowledge(press)
        await amend(press, await self._of_hand(press, hand_id, make, listed))

    async def _run(self, interaction: Interaction) -> Page:
        user_id = interaction.user.id
        latest = await hands.of_player(self.bot.database.reader, guild_of(interaction), user_id, _HANDS_READ)
        played = {hand.id: (hand.history, hand.user_ids.index(user_id)) for hand in latest}
        run = await review_run(played, self.bot.verdicts.asked_by(user_id))
        if not run.costliest:
            return pages.nothing_to_review_page(self._seat(interaction))
        return pages.run_page(run, {hand.id: hand for hand in latest}, self._seat(interaction))

    async def _of_hand(self, press: Interaction, hand_id: int, make: _PageMaker, listed: int = 0) -> Page:
        hand = await find_hand(self.bot, press, hand_id or None)
        player = hand.index_of(press.user.id)
        if player is None:
            return pages.not_yours_page(hand.id)
        moments = await self.bot.work.run(press.user.id, decisions, hand.history, player)
        page = await make(
            _OwnHand(hand, moments, self._seat(press), self.bot.verdicts.asked_by(press.user.id), listed)
        )
        return page if press.guild_id else pages.for_a_dm(page)

    def _seat(self, interaction: Interaction) -> Table | None:
        """This channel's table, if the member sits at it."""
        view = self.bot.tables.view_in(channel_of(interaction))
        return view.table if view and view.table.is_seated(interaction.user.id) else None


async def setup(bot: App) -> None:
    await bot.add_cog(Review(bot))

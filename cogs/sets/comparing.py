"""Looking back at a set that the member has finished, and sharing its score."""

from discord import Interaction

from bot.errors import Refusal
from bot.sets import play
from bot.sets.comparing import best_at
from bot.sets.scorecard import scorecard
from bot.storage import sets
from bot.storage.sets import Entry, HandSet
from bot.study.phh import History
from bot.study.review.decisions import decisions
from bot.study.review.habits import cost, worth_a_look
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import amend, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sharing import sharing
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.sets import hands as pages
from bot.ui.pages.sets.finish import shared_page
from bot.ui.pages.sets.playing import seat_names


class SetComparison(AppCog):
    """Every press goes through `_finished`, which keeps a set's cards and play from all who have not finished it."""

    @control("sethand")
    async def hand_pressed(self, press: Interaction, set_id: int, number: int) -> None:
        hold(press)
        hand_set, entry = await self._finished(press, set_id, number)
        everyone = await sets.entries(self.bot.database.reader, set_id)
        await amend(press, pages.hand_page(hand_set, number, entry, everyone))

    @control("setreplay")
    async def replay_pressed(
        self, press: Interaction, set_id: int, number: int, best: int, stop: int = 0, page: int = 0
    ) -> None:
        hold(press)
        hand_set, entry = await self._finished(press, set_id, number)
        if best:
            entry = best_at(await sets.entries(self.bot.database.reader, set_id), number)[0]
        history = await self._history(hand_set, entry, number)
        await amend(press, pages.replay_page(hand_set, number, history, bool(best), stop, page))

    @control("setreview")
    async def review_pressed(self, press: Interaction, set_id: int, number: int) -> None:
        await self._review(press, set_id, number, None)

    @control("setweigh")
    async def step_pressed(self, press: Interaction, set_id: int, number: int, at: int) -> None:
        await self._review(press, set_id, number, at)

    @control("setshare")
    async def share_pressed(self, press: Interaction, set_id: int) -> None:
        async with sharing(press, set_id):
            card = await scorecard(self.bot.database.reader, *await self._finished(press, set_id))
            await reply(press, shared_page(card, press.user.display_name), public=True)

    async def _review(self, press: Interaction, set_id: int, number: int, at: int | None) -> None:
        """By default, of the costliest decision."""
        hold(press)
        hand_set, entry = await self._finished(press, set_id, number)
        moments = decisions(await self._history(hand_set, entry, number), hand_set.pack.deals[number].seat)
        if (at or 0) >= len(moments):
            raise Refusal("That hand has no such decision of yours. Press **Review** to start afresh.")
        judging = self.bot.verdicts.asked_by(press.user.id)
        if at is None:
            costs = {place: cost(await judging.weigh(moments[place])) for place in worth_a_look(moments)}
            at = max(costs, key=costs.__getitem__)
        await amend(
            press, pages.review_page(hand_set, number, await judging.weigh(moments[at]), at, len(moments))
        )

    async def _finished(self, press: Interaction, set_id: int, number: int = 0) -> tuple[HandSet, Entry]:
        hand_set = await self.bot.sets.find(guild_of(press), set_id)
        entry = await self.bot.sets.entry(hand_set, press.user.id)
        if not entry.is_finished:
            raise Refusal("Finish all the hands first. Then you can see what the others did.")
        if number >= hand_set.size:
            raise Refusal(f"There are only {hand_set.size} hands. Press **Compare hands** to see them.")
        return hand_set, entry

    async def _history(self, hand_set: HandSet, entry: Entry, number: int) -> History:
        position, own = await self.bot.sets.positions.at(hand_set, number, entry.paths[number])
        return play.history(hand_set.pack, position, seat_names(own.player, entry.name))


async def setup(bot: App) -> None:
    await bot.add_cog(SetComparison(bot))

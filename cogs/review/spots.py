"""What would you do? A member posts one decision of theirs, or a hand that they brought, and others answer."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from discord import Interaction

from bot.errors import Refusal
from bot.storage import hand_copies
from bot.storage.hand_copies import Post
from bot.study.phh import as_seen_by
from bot.study.review import Moment
from bot.study.review.decisions import choices, decisions, one_of
from bot.study.review.uploads import by_seat
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.played_lookup import find_played
from bot.ui.interactions.pressed_message import reword, rows_of
from bot.ui.interactions.replies import acknowledge, amend, defer_private, hold, reply
from bot.ui.interactions.routing import control, pressed_id
from bot.ui.interactions.sharing import sharing
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages import spots as pages
from bot.ui.pages.page import Page
from bot.ui.pages.played import Played
from bot.ui.pages.replay import shared_by


class Spots(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._counting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @control("ask")
    async def ask_pressed(self, press: Interaction, key: str, at: int, listed: int) -> None:
        hold(press)
        played = await find_played(self.bot, press, key)
        post = _post_of(played, at)
        await amend(press, pages.preview_page(played, post, (await self._moment(press, post)).own, listed))

    @control("postspot")
    async def post_spot_pressed(self, press: Interaction, key: str, at: int) -> None:
        async with sharing(press, key):
            post = _post_of(await find_played(self.bot, press, key), at)
            own = (await self._moment(press, post)).own
            await self._publish(press, post, pages.spot_page(press.id, post, own, press.user.display_name))

    @control("posthand")
    async def post_hand_pressed(self, press: Interaction, key: str) -> None:
        async with sharing(press, key):
            post = _post_of(await find_played(self.bot, press, key), None)
            page = await self.bot.work.run(press.user.id, pages.replay_page, press.id, post, 0)
            await self._publish(press, post, shared_by(page, press.user.display_name))

    @control("spot")
    async def answered(self, press: Interaction, post_id: int, choice: int) -> None:
        """Whoever posted it knows what happened, so they see the answers without giving one."""
        hold(press)
        database, user_id, message = self.bot.database, press.user.id, press.message
        # An id can be forged, and the pressed message is about to be changed.
        if not (message and any(each.id == pressed_id(press) for row in rows_of(message) for each in row)):
            raise Refusal("Answer with the buttons under the spot.")
        post, poster_id = await hand_copies.post(database.reader, guild_of(press), post_id)
        moment = await self._moment(press, post)
        pressed = one_of(choices(moment.own), choice)
        # One at a time, so that an older count never lands after a newer one.
        async with self._counting.setdefault(post_id, asyncio.Lock()):
            if user_id != poster_id:
                async with database.transaction() as tx:
                    await hand_copies.answer(tx, post_id, user_id, choice)
            answers = await hand_copies.answers(database.reader, post_id)
            with suppress(*DISCORD_FAILURES):
                await reword(
                    press, Page(pages.with_count(message.content, len(answers)), rows=rows_of(message))
                )
        mine = choices(moment.own)[answers[user_id]] if user_id in answers else moment.choice
        reviewed = await self.bot.verdicts.asked_by(user_id).weigh(Moment(moment.own, mine))
        page = pages.answer_page(
            post_id, post, reviewed, moment.choice, list(answers.values()), mine != pressed
        )
        await reply(press, page)

    @control("poststep")
    async def step_pressed(self, press: Interaction, post_id: int, at: int, page: int = 0) -> None:
        hold(press)
        post = await self._revealed(press, post_id)
        await amend(press, await self.bot.work.run(press.user.id, pages.replay_page, post_id, post, at, page))

    @control("postwhy")
    async def why_pressed(self, press: Interaction, post_id: int, at: int = -1) -> None:
        """Without a page, it opens in a message of its own."""
        await (defer_private if at < 0 else acknowledge)(press)
        post = await self._revealed(press, post_id)
        page = await self.bot.work.run(press.user.id, pages.why_page, post_id, post, max(at, 0))
        await (reply if at < 0 else amend)(press, page)

    async def _publish(self, press: Interaction, post: Post, page: Page) -> None:
        async with self.bot.database.transaction() as tx:
            await hand_copies.add_post(
                tx, press.id, guild_of(press), press.user.id, post, self.bot.clock.now()
            )
        await reply(press, page, public=True)

    async def _moment(self, press: Interaction, post: Post) -> Moment:
        return one_of(
            await self.bot.work.run(press.user.id, decisions, post.history, post.player), post.decision or 0
        )

    async def _revealed(self, press: Interaction, post_id: int) -> Post:
        reader = self.bot.database.reader
        post, poster_id = await hand_copies.post(reader, guild_of(press), post_id)
        if post.decision is None or press.user.id in (poster_id, *await hand_copies.answers(reader, post_id)):
            return post
        raise Refusal("Say what you would do first. Then you can see the hand.")


def _post_of(played: Played, decision: int | None) -> Post:
    if played.private_because:
        raise Refusal(played.private_because)
    history = played.history if played.is_brought else by_seat(as_seen_by(played.history, played.player))
    return Post(history, played.player, played.in_tournament, decision)


async def setup(bot: App) -> None:
    await bot.add_cog(Spots(bot))

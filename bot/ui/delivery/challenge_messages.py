"""Keeps each challenge's one message up to date, until the channel has had its result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.challenges.progress import ChallengeView, bring_up_to_date
from bot.clock import Alarm, Clock
from bot.errors import StorageFailure
from bot.storage import challenges
from bot.storage.database import Database
from bot.ui.delivery.live_message import UNKNOWN_MESSAGE, LiveMessage, delete_message, nonce
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.challenges import challenge_page, invitation_page

REPOSTS = 2
"""A message that is deleted more often than this comes back only with news, so as not to fight a moderator."""


class ChallengeMessages:
    def __init__(self, client: discord.Client, database: Database, clock: Clock) -> None:
        self._client, self._database, self._clock = client, database, clock
        self._followed: dict[int, _ChallengeMessage] = {}
        clock.on_jump.append(self._refresh_followed)

    async def load(self) -> None:
        """After any time offline, in which a message may have been deleted."""
        for challenge_id in await challenges.unannounced(self._database.reader):
            self.refresh(challenge_id)
            self._followed[challenge_id].doubt()

    def refresh(self, challenge_id: int) -> None:
        if challenge_id not in self._followed:
            done = partial(self._followed.pop, challenge_id)
            self._followed[challenge_id] = _ChallengeMessage(
                self._client, self._database, self._clock, challenge_id, done
            )
        self._followed[challenge_id].refresh()

    async def deleted(self, message_ids: set[int]) -> None:
        for each in [each for each in self._followed.values() if each.message_id in message_ids]:
            await each.deleted()

    async def _refresh_followed(self) -> None:
        for each in self._followed.values():
            each.refresh()


class _ChallengeMessage(Reconciler):
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        clock: Clock,
        challenge_id: int,
        done: Callable[[], object],
    ) -> None:
        super().__init__(clock)
        self._client, self._database, self._id, self._done = client, database, challenge_id, done
        self._message: LiveMessage | None = None
        self._view: ChallengeView | None = None
        self._closing = Alarm(clock, self._refresh_now)

    def __repr__(self) -> str:
        return f"The message of challenge {self._id}"

    @property
    def message_id(self) -> int | None:
        return self._message.id if self._message else None

    def doubt(self) -> None:
        if self._message:
            self._message.doubt()

    async def deleted(self) -> None:
        assert self._message and self._view
        self._message.let_go()
        deletions = self._view.challenge.deletions
        with suppress(StorageFailure):
            async with self._database.transaction() as tx:
                await challenges.note_deletion(tx, self._id)
        if deletions < REPOSTS:
            self.refresh()

    async def reconcile(self) -> None:
        view = self._view = await bring_up_to_date(self._database, self._id, self.clock.now())
        self._closing.set(view.closes_at if view and not view.result else None)
        if view:
            with urgency(Urgency.COSMETIC):
                await self._show(view)
        await self._retire_if_over()

    async def failed(self, error: Exception) -> bool:
        """A channel that is out of reach is tried again at the next news. The challenge goes on meanwhile."""
        if isinstance(error, discord.HTTPException) and error.code == UNKNOWN_MESSAGE:
            # A post whose reply was lost has been deleted, so the next needs another nonce.
            await self.deleted()
        if not self.is_hopeless(error):
            return True
        with suppress(StorageFailure):
            await self._retire_if_over()
        return False

    async def _show(self, view: ChallengeView) -> None:
        challenge, page = view.challenge, challenge_page(view)
        channel = self._client.get_partial_messageable(challenge.channel_id, guild_id=challenge.guild_id)
        message = self._message = self._message or LiveMessage(self.clock, channel, challenge.message_id)
        if not await message.edit(page):
            key = nonce("challenge", challenge.channel_id, self._id, challenge.posts, challenge.deletions)
            invites = challenge.friend_ids and not (challenge.posts or challenge.deletions or view.result)
            await message.post(invitation_page(view) if invites else page, None, key)
        if message.id not in (None, challenge.message_id):
            # The old one goes before the new one is stored, so that no failure in between leaves both.
            if challenge.message_id:
                await delete_message(channel, challenge.message_id)
            async with self._database.transaction() as tx:
                await challenges.note_post(tx, self._id, message.id)

    async def _retire_if_over(self) -> None:
        if self._view is None or self._view.result:
            async with self._database.transaction() as tx:
                await challenges.note_announced(tx, self._id)
            if not self._stale:
                self.retire()
                self._done()

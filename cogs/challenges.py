"""/challenge, and the buttons and events of a challenge's message."""

from functools import partial

import discord
from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.challenges import issuing, progress
from bot.challenges.issuing import Hindered, Issued, Request, Unfit
from bot.errors import Refusal
from bot.storage import challenges, guilds
from bot.storage.sets import Entry, HandSet
from bot.ui.delivery.challenge_messages import ChallengeMessages
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.permissions import require_table_permissions, require_voice
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import channel_of, guild_of, person, person_of
from bot.ui.pages import challenges as pages

_MORE_FRIENDS = {f"friend{number}": "Another friend" for number in range(2, issuing.MAX_FRIENDS + 1)}


class Challenges(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._messages = ChallengeMessages(bot, bot.database, bot.clock)
        bot.sets.gates.append(partial(progress.require_named, bot.database.reader))
        bot.sets.on_finish.append(self._finished)

    @app_commands.command(description="Play friends over the same ten hands, each in your own time")
    @app_commands.describe(
        friend="Who to challenge. Name nobody, and anyone in the channel can play",
        game="The server's usual game, unless you choose another",
        **_MORE_FRIENDS,
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        friend: User | None = None,
        game: str | None = None,
        friend2: User | None = None,
        friend3: User | None = None,
        friend4: User | None = None,
        friend5: User | None = None,
        friend6: User | None = None,
        friend7: User | None = None,
    ) -> None:
        await defer_private(interaction)
        named = [each for each in (friend, friend2, friend3, friend4, friend5, friend6, friend7) if each]
        if unfit := {person_of(each): why for each in named if (why := _unfitness(interaction, each))}:
            await reply(interaction, pages.outcome_page(Hindered(unfit)))
            return
        guild_id, friends = guild_of(interaction), tuple(map(person_of, named))
        game = game or (await guilds.settings(self.bot.database.reader, guild_id)).game_key
        await self._issue(
            interaction, Request(guild_id, channel_of(interaction), person(interaction), friends, game)
        )

    @control("rematch")
    async def rematch_pressed(self, press: Interaction, challenge_id: int) -> None:
        await defer_private(press)
        request = await issuing.rematch_request(
            self.bot.database.reader, guild_of(press), challenge_id, person(press), self.bot.clock.now()
        )
        if request is None or request.channel_id != press.channel_id:
            raise Refusal(pages.NO_REMATCH)
        await self._issue(press, request)

    @control("rivals")
    async def records_pressed(self, press: Interaction) -> None:
        await defer_private(press)
        reader, now = self.bot.database.reader, self.bot.clock.now()
        await reply(
            press, pages.rivals_page(await challenges.rivalries(reader, guild_of(press), press.user.id, now))
        )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._messages.load()

    @commands.Cog.listener()
    async def on_invitations_declined(self, user_id: int) -> None:
        for challenge in await challenges.open_with(self.bot.database.reader, user_id, self.bot.clock.now()):
            self._messages.refresh(challenge.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages.deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages.deleted(event.message_ids)

    async def _issue(self, interaction: Interaction, request: Request) -> None:
        require_table_permissions(interaction)
        require_voice(interaction)
        outcome = await issuing.issue(self.bot.database, self.bot.sets, self.bot.clock, request)
        if isinstance(outcome, Issued):
            self._messages.refresh(outcome.id)
        await reply(interaction, pages.outcome_page(outcome))

    async def _finished(self, hand_set: HandSet, entry: Entry) -> None:
        if hand_set.day is None:
            self._messages.refresh(hand_set.id)


def _unfitness(interaction: Interaction, user: User | discord.Member) -> Unfit | None:
    if user.bot:
        return Unfit.BOT
    channel = interaction.channel
    if isinstance(user, discord.Member) and channel and channel.permissions_for(user).view_channel:
        return None
    return Unfit.OUTSIDER


async def setup(bot: App) -> None:
    await bot.add_cog(Challenges(bot))

"""/verify: checks that the cards somebody saw were dealt from the deck that was shuffled before the betting."""

import io

import discord
from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.storage.hands import FinishedHand
from bot.study import fairness
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.hand_lookup import HandId, find_hand, suggest_hands
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.pages.page import Page
from bot.ui.pages.proofs import failed_page, file_name, proof_pages


class Proofs(AppCog):
    @app_commands.command(description="Check that no card of a hand was changed after the shuffle")
    @app_commands.rename(hand_id="id")
    @app_commands.describe(hand_id="The number on the hand's message. Leave it out for your last hand")
    @app_commands.autocomplete(hand_id=suggest_hands)
    async def verify(self, interaction: Interaction, hand_id: HandId | None = None) -> None:
        await defer_private(interaction)
        page, files = await self._checked(interaction, hand_id, 0)
        await reply(interaction, page, files=files)

    @control("proof")
    async def page_pressed(self, press: Interaction, hand_id: int, at: int) -> None:
        await acknowledge(press)
        page, files = await self._checked(press, hand_id, at)
        await amend(press, page, files=files)

    async def _checked(
        self, interaction: Interaction, hand_id: int | None, at: int
    ) -> tuple[Page, list[discord.File]]:
        hand, user_id = await find_hand(self.bot, interaction, hand_id), interaction.user.id
        page, proof = await self.bot.work.run(user_id, _check, hand, hand.index_of(user_id), at)
        return page, [discord.File(io.BytesIO(proof), file_name(hand.id))] if proof else []


def _check(hand: FinishedHand, player: int | None, at: int) -> tuple[Page, bytes | None]:
    """It is the file that is checked, just as `razzbot verify` would read it."""
    proof = fairness.prove(hand.history, hand.shuffle, player)
    content = fairness.dumps(proof).encode()
    try:
        order = fairness.check(fairness.loads(content))
    except Refusal:
        # Such a proof opens places in the deck whose cards the reader never saw, so it is not sent.
        return failed_page(hand.id), None
    result, how_to_check = proof_pages(hand, proof, order, player)
    return how_to_check if at else result, content


async def setup(bot: App) -> None:
    await bot.add_cog(Proofs(bot))

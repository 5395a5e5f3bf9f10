"""/verify: a proof that the cards somebody saw were fixed before the betting."""

import io

import discord
from discord import Interaction, app_commands

from bot.study import fairness
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.hand_lookup import HandId, find_hand, suggest_hands
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.pages.proofs import proof_page


class Proofs(AppCog):
    @app_commands.command(description="Get proof that a hand's cards were fixed before the betting")
    @app_commands.rename(hand_id="id")
    @app_commands.describe(hand_id="The number on the hand's message")
    @app_commands.autocomplete(hand_id=suggest_hands)
    async def verify(self, interaction: Interaction, hand_id: HandId) -> None:
        await defer_private(interaction)
        hand = await find_hand(self.bot, interaction, hand_id)
        player = hand.index_of(interaction.user.id)
        proof = await self.bot.work.run(
            interaction.user.id, fairness.prove, hand.history, hand.shuffle, player
        )
        name = f"hand-{hand.id}-proof.json"
        file = discord.File(io.BytesIO(fairness.dumps(proof).encode()), name)
        await reply(interaction, proof_page(hand.id, proof, player, name), files=[file])


async def setup(bot: App) -> None:
    await bot.add_cog(Proofs(bot))

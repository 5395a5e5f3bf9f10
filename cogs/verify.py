"""/verify: a proof that the cards somebody saw were fixed before the betting."""

import io

import discord
from discord import Interaction, app_commands

from bot.study import fairness
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.pages.text import counted
from cogs.history import HandId, find_hand, suggest_hands


class Proofs(AppCog):
    @app_commands.command(description="Get proof that a hand's cards were fixed before the betting")
    @app_commands.rename(hand_id="id")
    @app_commands.describe(hand_id="The number on the hand's message")
    @app_commands.autocomplete(hand_id=suggest_hands)
    async def verify(self, interaction: Interaction, hand_id: HandId) -> None:
        await defer_private(interaction)
        hand = await find_hand(self.bot, interaction, hand_id)
        player = hand.index_of(interaction.user.id)
        proof = fairness.prove(hand.history, hand.shuffle, player)
        name = f"hand-{hand.id}-proof.json"
        cards = counted(len(proof.openings), "card")
        lines = [
            f"**Proof for hand #{hand.id}**",
            f"It covers the {cards} that everyone saw, and gives away no other."
            if player is None
            else f"It covers the {cards} that you saw as p{player + 1}. Whoever reads it sees your hand.",
            "\nWith Razzbot installed on your own computer, run:",
            f"`razzbot verify {name}`",
            '\nIt must print the fingerprint that the hand\'s message had from the start, after "Deck":',
            f"`{proof.fingerprint}`",
        ]
        file = discord.File(io.BytesIO(fairness.dumps(proof).encode()), name)
        await reply(interaction, "\n".join(lines), files=[file])


async def setup(bot: App) -> None:
    await bot.add_cog(Proofs(bot))

"""A message as a plain value, so that two can be compared before a request is spent."""

from collections.abc import Sequence
from typing import Any

import discord
from msgspec import Struct

from bot.ui.controls import Rows, as_view
from bot.ui.text import text_suits

FELT, GOLD, GREY, RED = 0x1F8B4C, 0xF1C40F, 0x747F8D, 0xED4245


class Page(Struct, frozen=True):
    content: str = ""
    body: str = ""
    """Shown in an embed, below any picture and just above the buttons."""
    footer: str = ""
    colour: int = FELT
    rows: Rows = ()

    def arguments(self, picture: str | None = None) -> dict[str, Any]:
        """For any of discord.py's sends and edits. `picture` names a file that the message has attached."""
        embeds = []
        if picture:
            embeds.append(discord.Embed(colour=self.colour).set_image(url=f"attachment://{picture}"))
        if self.body:
            embed = discord.Embed(description=text_suits(self.body)[:4096], colour=self.colour)
            embeds.append(embed.set_footer(text=self.footer) if self.footer else embed)
        return {
            "content": text_suits(self.content)[:2000] or None,
            "embeds": embeds,
            "view": as_view(self.rows),
            # Some edits ignore the client's default.
            "allowed_mentions": discord.AllowedMentions.none(),
        }


def paragraphs(blocks: Sequence[Sequence[str]]) -> str:
    """Blocks of lines, less the empty ones."""
    return "\n\n".join("\n".join(block) for block in blocks if block)


def mentioning(user_ids: Sequence[int], text: str, role_id: int | None = None) -> dict[str, Any]:
    """For a send that notifies these people, and nobody else."""
    mentions = [f"<@&{role_id}>"] * bool(role_id) + [f"<@{user_id}>" for user_id in user_ids]
    allowed = discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user_id) for user_id in user_ids],
        roles=[discord.Object(role_id)] if role_id else False,
    )
    return {"content": " ".join([*mentions, text]), "allowed_mentions": allowed}

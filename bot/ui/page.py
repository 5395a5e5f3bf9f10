"""A message as a plain value, so that two can be compared before a request is spent."""

from typing import Any

import discord
from msgspec import Struct

from bot.ui.controls import Rows, as_view

FELT, GOLD, GREY, RED = 0x1F8B4C, 0xF1C40F, 0x747F8D, 0xED4245


class Page(Struct, frozen=True):
    content: str = ""
    body: str = ""
    """Shown in an embed, which Discord puts below any picture and just above the buttons."""
    footer: str = ""
    colour: int = FELT
    rows: Rows = ()

    def arguments(self) -> dict[str, Any]:
        """For any of discord.py's sends and edits."""
        embeds = []
        if self.body:
            embed = discord.Embed(description=self.body[:4096], colour=self.colour)
            embeds.append(embed.set_footer(text=self.footer) if self.footer else embed)
        return {
            "content": self.content[:2000] or None,
            "embeds": embeds,
            "view": as_view(self.rows),
            # Some edits ignore the client's default.
            "allowed_mentions": discord.AllowedMentions.none(),
        }

"""A message as a plain value, so that two can be compared before a request is spent."""

from collections.abc import Sequence
from typing import Any

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.render.picture import Picture
from bot.ui.pages.buttons import DrawnView, Dropdown, Rows
from bot.ui.pages.text import text_suits

FELT, GOLD, GREY, RED = 0x1F8B4C, 0xF1C40F, 0x747F8D, 0xED4245


class Page(Struct, frozen=True):
    content: str = ""
    body: str = ""
    """Shown in an embed."""
    footer: str = ""
    colour: int = FELT
    rows: Rows = ()
    title: str = ""
    fields: tuple[tuple[str, str], ...] = ()
    """Headed sections under the body."""
    notifies: tuple[int, ...] = ()
    """The only users that a mention may ping. `pinging` sets it."""
    notifies_role: int | None = None
    picture: Picture | None = None
    """Shown in the embed, between the body and the footer."""
    picture_in_words: str = ""
    """What the picture adds to the text. It takes the picture's place where that cannot be shown."""
    dropdowns: tuple[Dropdown, ...] = ()
    """Under the rows of buttons. A message holds five of the two together."""

    def in_words(self) -> "Page":
        """The same page for a reader who gets no picture."""
        if self.picture is None:
            return self
        body = f"{self.body}\n\n{self.picture_in_words}".strip()
        return replace(self, body=body, picture=None, picture_in_words="")

    def arguments(self, picture: str | None = None, alt_text: str | None = None) -> dict[str, Any]:
        """For any of discord.py's sends and edits. `picture` names a file that the message has attached."""
        embeds = []
        if self.body or picture:
            body = text_suits(self.body)[:4096] or None
            # An embed's image has alt text of its own, which `set_image` cannot give.
            image = {"url": f"attachment://{picture}", "description": alt_text}
            embed = discord.Embed.from_dict({"type": "rich"} | ({"image": image} if picture else {}))
            embed.title, embed.description, embed.colour = self.title or None, body, self.colour
            for name, text in self.fields:
                embed.add_field(name=name, value=text_suits(text), inline=False)
            embeds.append(embed.set_footer(text=self.footer) if self.footer else embed)
        return {
            "content": text_suits(self.content)[:2000] or None,
            "embeds": embeds,
            "view": DrawnView(self.rows, self.dropdowns),
            # Always given, because some edits ignore the client's default.
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user_id) for user_id in self.notifies] or False,
                roles=[discord.Object(self.notifies_role)] if self.notifies_role else False,
                replied_user=False,
            ),
        }

    def pinging(self, user_ids: Sequence[int], role_id: int | None = None) -> "Page":
        """The same page, led by mentions that notify these people and nobody else."""
        # House players and erased members have ids below 1, for which Discord refuses the whole message.
        user_ids = [user_id for user_id in user_ids if user_id > 0]
        mentions = [f"<@&{role_id}>"] * bool(role_id) + [f"<@{user_id}>" for user_id in user_ids]
        content = " ".join([*mentions, self.content])
        return replace(self, content=content, notifies=tuple(user_ids), notifies_role=role_id)


def paragraphs(blocks: Sequence[Sequence[str]]) -> str:
    """Blocks of lines, less the empty ones."""
    return "\n\n".join("\n".join(block) for block in blocks if block)

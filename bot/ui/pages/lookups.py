"""What the answers to lookups have in common: the question above them, cards as a picture, and Share."""

import re

from msgspec.structs import replace

from bot.render.posters.card_rows import CardRows
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import Page
from bot.ui.pages.text import plain

SHARE = button("Share", "share", style=ButtonStyle.primary)
"""Reposts the message's text. A page with a picture needs a button that can draw it again."""

_QUOTE = "> "


def repeating(question: str) -> str:
    """A page's `content`. The message is the only place where a question is kept."""
    return plain(question) and _QUOTE + plain(question)


def repeated_in(content: str) -> str:
    """The question that `repeating` wrote, if it wrote this."""
    if not content.startswith(_QUOTE):
        return ""
    return re.sub(r"\\(.)|[\u200b\u200e\ufe0e]", r"\1", content.removeprefix(_QUOTE))


def illustrated(page: Page, picture: CardRows) -> Page:
    lines = []
    for group in picture.groups:
        lines.append(f"__{group.title}__ · {group.note}")
        lines += [f"**{row.label}**, {picture.told(row, '`')}" for row in group.rows]
    return replace(page, picture=picture, picture_in_words="\n".join(lines))


def shared_by(user_id: int) -> Page:
    return Page(f"Shared by <@{user_id}>")


def for_everyone(page: Page, user_id: int) -> Page:
    """Without the question, so that nobody can have the bot post words of their own."""
    return replace(page, content=shared_by(user_id).content, rows=())

"""Consent to DMs: the notice before the first, and the button on each that stops them."""

from msgspec.structs import replace

from bot.ui.pages.buttons import Button, Rows, button
from bot.ui.pages.page import Page

_STOP = "stopdms"
DM_NOTICE = "Cards also come by DM. One tap stops it."
_STOPPED = "-# **My cards** still shows your hand. `/settings` turns DMs back on."


def with_dm_notice(page: Page, gets_dms: bool) -> Page:
    return replace(page, content=f"{page.content}\n-# {DM_NOTICE}".lstrip()) if gets_dms else page


def stop_dms_button(gets_dms: bool = True) -> Button:
    """Once taken it is greyed, so that a double tap cannot undo it."""
    return button("Stop these DMs" if gets_dms else "✓ DMs stopped", _STOP, disabled=not gets_dms)


def dms_stopped(content: str, rows: Rows) -> Page:
    """A DM's text and buttons after that press. Its cards and its decisions stay."""
    return Page(
        f"{content.removesuffix(_STOPPED).rstrip()}\n{_STOPPED}",
        rows=[[stop_dms_button(False) if each.id == _STOP else each for each in row] for row in rows],
    )

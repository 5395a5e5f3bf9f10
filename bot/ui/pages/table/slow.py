"""A slow table's DM: the panel, led by whatever its notification must say."""

from enum import StrEnum

from msgspec.structs import replace

from bot.tables.state import Table
from bot.tables.views import PrivateView
from bot.ui.pages.page import Page
from bot.ui.pages.table import answers, phrases
from bot.ui.pages.table.dms import dms_stopped, stop_dms_button
from bot.ui.pages.table.panel import private_page


class Notice(StrEnum):
    REMINDER = "reminder"
    FOLDED = "folded"
    PLAYED_FOR = "played for"
    SAT_OUT = "sat out"


_NOTICES = {
    Notice.REMINDER: "⏰ It is still your turn, and time is running out.",
    Notice.FOLDED: "You ran out of time, so your hand was folded.",
    Notice.PLAYED_FOR: "You ran out of time, so the table made your move.",
    Notice.SAT_OUT: "You ran out of time twice, so you are sitting out.",
}


def slow_page(reader: PrivateView, notice: Notice | None) -> Page:
    page = private_page(reader, in_dm=True)
    if notice:
        page = replace(page, content=f"{_NOTICES[notice]}\n{page.content}".strip())
    if reader.seat and not reader.seat.preferences.dms:
        page = replace(page, content=dms_stopped(page.content, ()).content)
    return page


def unseated_page(table: Table, user_id: int) -> Page:
    opening = "Your table has closed." if table.closed else "You no longer have your seat."
    told = answers.parting(table, user_id, opening).content
    return Page(f"{told}\n-# [Go to the channel](<{phrases.link(table)}>)", rows=[[stop_dms_button()]])

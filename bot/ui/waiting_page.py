"""The public message for a table that is not dealing: waiting, paused or closed."""

from bot.tables import stakes
from bot.tables.state import Ending, Happening, Hold, Table
from bot.tables.views import TableView
from bot.ui import phrases
from bot.ui.controls import button
from bot.ui.hand_page import RECENT_NEWS, UNSAVED, seat_buttons
from bot.ui.page import GREY, Page
from bot.ui.text import countdown, duration, plain

_ENDINGS = {
    Ending.ASKED: "This table is closed.",
    Ending.IDLE: "This table closed because nobody was playing.",
    Ending.UNREACHABLE: "This table closed because I could not post here.",
    Ending.BROKEN: "This table has broken up.",
    Ending.WON: "The tournament is over.",
    Ending.CALLED_OFF: "The tournament was cancelled, and every buy-in refunded.",
}
_HOLDS = {
    Hold.BREAK: "☕ A break starts when every table has finished its hand.",
    Hold.HAND_FOR_HAND: "**Hand for hand**, one place from the prizes: waiting for the other tables.",
    Hold.FINAL_TABLE: "The **final table** is drawn when the other table finishes its hand.",
}


def waiting_page(view: TableView) -> Page | None:
    table, rules = view.table, view.table.terms.rules
    heading = f"**{rules.game.name} {stakes.limits(rules.stakes)}**"
    news = [f"*{phrases.news(item)}*" for item in table.news if item.what is not Happening.SAT]
    if table.assignment:
        heading = f"**{plain(table.assignment.event)}** · {table.assignment.title} · {heading}"
    if table.closed and table.ending and table.assignment:
        lobby = f"{_ENDINGS[table.ending]} The lobby is in <#{table.assignment.lobby_channel_id}>."
        return Page(heading, "\n".join([*news, lobby]), colour=GREY)
    if table.closed and table.ending:
        body = f"{_ENDINGS[table.ending]} Every chip is back in its owner's wallet. `/table open` starts another."
        return Page(heading, body, colour=GREY)
    if table.in_hand or (table.rolling and not view.unsaved and not (table.hand and table.hand.unattended)):
        return None
    seats = [
        f"**{plain(seat.name)}** · {seat.stack:,}" + (" · away" if seat.away else "") for seat in table.seats
    ]
    blocks = [
        [describe_terms(table)],
        [f"**Seats** {len(table.seats)} of {table.terms.seats}", *seats],
        [*news[-RECENT_NEWS:], _status(view)],
    ]
    leave = [button("Leave", "leave", table.id)] if table.seats and not table.assignment else []
    return Page(
        content=heading,
        body="\n\n".join("\n".join(block) for block in blocks),
        footer=phrases.reminder(rules.game),
        rows=[[*seat_buttons(table), *leave]],
    )


def describe_terms(table: Table) -> str:
    rules = table.terms.rules
    terms = [
        f"Ante {rules.stakes.ante:,}",
        f"bring-in {rules.stakes.bring_in:,}",
        f"{duration(table.terms.turn_seconds)} a turn",
        f"{rules.max_raises} raises a round",
    ]
    if rules.bring_in_suit == "low":
        terms.append("the lowest suit brings in")
    return " · ".join(terms)


def _status(view: TableView) -> str:
    table = view.table
    if view.unsaved:
        return UNSAVED
    if table.paused_at is not None:
        return (
            "⏸️ A director has paused play." if table.assignment else "⏸️ Paused. `/table resume` deals again."
        )
    if assignment := table.assignment:
        if assignment.resumes_at:
            return f"☕ **Break.** Play resumes {countdown(assignment.resumes_at)}."
        if assignment.hold:
            return _HOLDS[assignment.hold]
        if table.deadline is None:
            return "Waiting for a player from another table."
        if table.unattended:
            return "Everyone here is away. Hands are still being dealt, and antes paid."
        return f"**Dealing {countdown(table.deadline)}.**"
    if table.deadline is not None:
        return f"**Dealing {countdown(table.deadline)}.** There is still time to sit down."
    return (
        "Waiting for one more player." if table.ready_seats else "Waiting for two players. New here? `/help`"
    )

"""The public message for a table that is not dealing: waiting, paused or closed."""

from bot.tables import stakes
from bot.tables.state import Ending, Happening, Table
from bot.tables.views import TableView
from bot.ui import phrases
from bot.ui.controls import button
from bot.ui.hand_page import UNSAVED, seat_buttons
from bot.ui.page import GREY, Page
from bot.ui.text import countdown, duration, plain

_ENDINGS = {
    Ending.ASKED: "This table is closed.",
    Ending.IDLE: "This table closed because nobody was playing.",
    Ending.UNREACHABLE: "This table closed because I could not post here.",
}


def waiting_page(view: TableView) -> Page | None:
    table, rules = view.table, view.table.terms.rules
    heading = f"**{rules.game.name} {stakes.limits(rules.stakes)}**"
    if table.closed and table.ending:
        body = f"{_ENDINGS[table.ending]} Every chip is back in its owner's wallet. `/table open` starts another."
        return Page(heading, body, colour=GREY)
    if table.in_hand or (table.rolling and not view.unsaved):
        return None
    seats = [
        f"**{plain(seat.name)}** · {seat.stack:,}" + ("" if seat.out_since is None else " · sitting out")
        for seat in table.seats
    ]
    blocks = [
        [describe_terms(table)],
        [f"**Seats** {len(table.seats)} of {table.terms.seats}", *seats],
        [
            *(f"*{phrases.news(item)}*" for item in table.news if item.what is not Happening.SAT),
            _status(view),
        ],
    ]
    leave = [button("Leave", "leave", table.id)] if table.seats else []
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
        return "⏸️ Paused. `/table resume` deals again."
    if table.deadline is not None:
        return f"**Dealing {countdown(table.deadline)}.** There is still time to sit down."
    return (
        "Waiting for one more player." if table.ready_seats else "Waiting for two players. New here? `/help`"
    )

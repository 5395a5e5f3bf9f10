"""Who is wanted at a table, and what their ping says."""

from collections.abc import Iterator

from msgspec import Struct

from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import ButtonStyle, Rows, button
from bot.ui.pages.page import Page
from bot.ui.pages.table.phrases import link
from bot.ui.pages.text import countdown, plain

PING_SECONDS = 15


class Ping(Struct, frozen=True):
    key: str
    user_ids: tuple[int, ...]
    text: str
    after_seconds: float = 0
    rows: Rows = ()


def thread_name(table: Table) -> str:
    assignment = table.assignment
    assert assignment
    return f"Table {assignment.number} · {assignment.event[:70]} #{assignment.tournament_id}"


def greeting(table: Table) -> str:
    return f"your seat in {thread_of(table)}."


def moved_page(table: Table) -> Page:
    return Page(f"You have been moved. Your new seat in {thread_of(table)}: {link(table)}")


def thread_of(table: Table) -> str:
    assert table.assignment
    return f"**{plain(table.assignment.event)}** is at <#{table.channel_id}>"


def wanted_pings(view: TableView) -> Iterator[Ping]:
    table, terms = view.table, view.table.terms
    people = tuple([user_id for user_id in view.awaited if user_id > 0])
    if people and table.hand and table.deadline:
        delay = (
            terms.turn_seconds / 2
            if terms.slow or table.kind.house_players
            else min(terms.turn_seconds / 2, PING_SECONDS)
        )
        yield Ping(f"turn {table.hand.id} {table.hand.decision}", people, "it's your turn.", delay)
    if table.chooser_id:
        yield Ping(
            f"choice {table.mix_round} {table.chooser_id}", (table.chooser_id,), "it's your choice of game."
        )
    for waiter in table.waiting_list:
        if waiter.offer_until:
            text = f"a seat is free for you. The offer ends {countdown(waiter.offer_until)}."
            row = [
                button("Take the seat", "sit", table.id, style=ButtonStyle.success),
                button("No thanks", "leave", table.id),
            ]
            yield Ping(f"seat {waiter.user_id} {waiter.offer_until}", (waiter.user_id,), text, rows=[row])

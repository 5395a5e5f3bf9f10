"""Who is wanted at a table, and what their ping says."""

import re
from collections.abc import Iterator

from msgspec import Struct

from bot.tables.stakes import usual_buy_in
from bot.tables.state import Seat, Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import ButtonStyle, Rows, button, laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.table.answers import sit_button
from bot.ui.pages.table.dms import stop_dms_button
from bot.ui.pages.table.hand import action_rows
from bot.ui.pages.table.phrases import link, price
from bot.ui.pages.text import duration, plain, roughly

PING_SECONDS = 15
BURIED_PING_SECONDS = 6


class Ping(Struct, frozen=True):
    key: str
    user_ids: tuple[int, ...]
    text: str
    after_seconds: float = 0
    rows: Rows = ()


def thread_name(table: Table) -> str:
    assignment = table.assignment
    assert assignment
    return numbered_thread_name(assignment.number, assignment.event, assignment.tournament_id)


def numbered_thread_name(number: int, event: str, tournament_id: int) -> str:
    return f"Table {number} · {event[:70]} #{tournament_id}"


def tournament_in_thread_name(name: str) -> int | None:
    found = re.fullmatch(r"Table \d+ · .* #(\d+)", name)
    return int(found[1]) if found else None


def no_dms_ping(table: Table, user_ids: tuple[int, ...]) -> Ping:
    text = "Discord is not letting me send DMs just now. Press **My cards** to see your hand."
    return Ping(f"no dms {user_ids}", user_ids, text, rows=[[button("My cards", "cards", table.id)]])


def greeting(table: Table) -> str:
    return f"your seat in {thread_of(table)}."


def moved_page(table: Table) -> Page:
    return Page(
        f"You have been moved. Your new seat in {thread_of(table)}: <{link(table)}>",
        rows=[[stop_dms_button()]],
    )


def thread_of(table: Table) -> str:
    assert table.assignment
    return f"**{plain(table.assignment.event)}** is at <#{table.channel_id}>"


def wanted_pings(view: TableView, now: float, buried: bool = False) -> Iterator[Ping]:
    """Once chat has `buried` the table, a turn's ping carries its buttons, so that nobody has to scroll."""
    table, terms, hand = view.table, view.table.terms, view.hand
    people = tuple([user_id for user_id in view.awaited if user_id > 0])
    if people and hand and table.hand and table.deadline:
        delay = terms.turn_seconds / 2
        if not terms.slow and (buried or not table.kind.house_players):
            delay = min(delay, BURIED_PING_SECONDS if buried else PING_SECONDS)
        what = "discard two" if hand.actor is None else price(hand)
        text = f"your turn: {what}. {_left(table.deadline, now)}"
        cards = [button("My cards", "cards", table.id)]
        rows = action_rows(table, table.hand, hand, cards) if buried else []
        yield Ping(f"turn {table.hand.id} {table.hand.decision}", people, text, delay, rows)
    if table.chooser_id and table.deadline:
        text = f"choose the next game. {_left(table.deadline, now)}"
        yield Ping(f"choice {table.mix_round} {table.chooser_id}", (table.chooser_id,), text)
    if table.vote and table.deadline:
        voters = tuple([share.user_id for share in table.vote.shares if share.user_id > 0])
        yield Ping(f"vote {table.vote.id}", voters, f"a deal is proposed. {_left(table.deadline, now)}")
    for seat in table.seats:
        if seat.called:
            yield _company_ping(table, seat)
    for waiter in table.waiting_list:
        if waiter.offer_until:
            text = f"a seat is free for you. {_left(waiter.offer_until, now)}"
            sit = sit_button(table.id, usual_buy_in(terms.rules.stakes))
            rows = laid_out([sit], [button("No thanks", "unqueue", table.id)])
            yield Ping(f"seat {waiter.user_id} {waiter.offer_until}", (waiter.user_id,), text, rows=rows)


def _company_ping(table: Table, seat: Seat) -> Ping:
    text, label = "someone has come to play. Cards are on their way.", "My cards"
    if seat.away:
        text, label = "someone has come to play. Are you still up for a game?", "Deal me in"
    here = button(label, "here", table.id, style=ButtonStyle.success)
    return Ping(f"company {seat.user_id} {seat.away}", (seat.user_id,), text, rows=[[here]])


def _left(deadline: float, now: float) -> str:
    """In words, because Discord's countdowns do not tick on a phone."""
    seconds = max(round(deadline - now), 1)
    return f"{duration(seconds) if seconds <= 120 else roughly(seconds)} left."

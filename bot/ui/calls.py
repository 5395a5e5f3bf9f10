"""Pings. An edit notifies nobody, so whoever is wanted at the table gets a message of their own."""

from collections.abc import Iterator

from discord import ButtonStyle
from msgspec import Struct

from bot.clock import Alarm, Clock
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.controls import Rows, button
from bot.ui.noticeboard import Noticeboard
from bot.ui.text import countdown, plain

PING_SECONDS = 15


class Call(Struct, frozen=True):
    key: str
    user_ids: tuple[int, ...]
    text: str
    after_seconds: float = 0
    rows: Rows = ()


class Calls:
    """Each is deleted once it no longer applies."""

    def __init__(self, clock: Clock, board: Noticeboard, wake: Alarm) -> None:
        self._clock, self._board, self._wake = clock, board, wake
        self._due: dict[str, float] = {}

    async def greet(self, table: Table) -> None:
        """A mention adds its player to a tournament table's thread. This one stays."""
        posted = self._board.posted
        if table.assignment:
            if new := [seat.user_id for seat in table.seats if seat.user_id not in posted.greeted]:
                await self._board.mention(new, f"your seat in {whereabouts(table)}.", "greeting")
            posted.greeted = tuple([seat.user_id for seat in table.seats])

    async def update(self, view: TableView, unreachable: bool) -> None:
        """`unreachable`: this turn could not be sent by DM, so its ping does not wait."""
        now, board = self._clock.now(), self._board
        wanted = {call.key: call for call in _wanted(view)}
        for key in board.posted.calls.keys() - wanted.keys():
            board.discard(board.posted.calls.pop(key))
        self._due = {key: self._due.get(key, now + call.after_seconds) for key, call in wanted.items()}
        for key, call in wanted.items():
            if key not in board.posted.calls and (unreachable or now + 0.01 >= self._due[key]):
                board.posted.calls[key] = await board.mention(call.user_ids, call.text, key, call.rows)
        self._wake.set(
            min((when for key, when in self._due.items() if key not in board.posted.calls), default=None)
        )


def whereabouts(table: Table) -> str:
    assert table.assignment
    return f"**{plain(table.assignment.event)}** is at <#{table.channel_id}>"


def _wanted(view: TableView) -> Iterator[Call]:
    table, terms = view.table, view.table.terms
    people = tuple([user_id for user_id in view.awaited if user_id > 0])
    if people and table.hand and table.deadline:
        delay = (
            terms.turn_seconds / 2
            if terms.slow or terms.practice
            else min(terms.turn_seconds / 2, PING_SECONDS)
        )
        yield Call(f"turn {table.hand.id} {table.hand.decision}", people, "it's your turn.", delay)
    if table.chooser_id:
        yield Call(f"choice {table.mix_round}", (table.chooser_id,), "it's your choice of game.")
    for waiter in table.waiting_list:
        if waiter.offer_until:
            text = f"a seat is free for you. The offer ends {countdown(waiter.offer_until)}."
            row = [
                button("Take the seat", "sit", table.id, style=ButtonStyle.success),
                button("No thanks", "leave", table.id),
            ]
            yield Call(f"seat {waiter.user_id} {waiter.offer_until}", (waiter.user_id,), text, rows=[row])

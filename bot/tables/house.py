"""House players. They get a player's view, think in a worker thread, and enter at the lock like anyone."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

from bot.engine.view import OwnView
from bot.errors import Refusal
from bot.storage.users import Preferences
from bot.study.review import Verdict, hint
from bot.study.strategy import Advice, Strength, advise
from bot.tables.change import Change
from bot.tables.manager import TableManager
from bot.tables.play import seating, turns
from bot.tables.state import Person, Terms
from bot.tables.views import TableView
from bot.work import Lane, WorkQueue

NAMES = ("Wheel", "Brick", "Smooth", "Rough", "Scoop", "Steal", "Muck")
PREFERENCES = Preferences(dms=False)
THINK_SECONDS = 1.0
ALONE_SECONDS = 0.3
"""With no person left in the hand, there is no reason to keep them waiting."""


def house_player(number: int) -> Person:
    """From 1. Their ids are negative."""
    round_, place = divmod(number - 1, len(NAMES))
    return Person(-number, f"{NAMES[place]}{f' {round_ + 1}' * bool(round_)} (bot)")


def check_house_players(terms: Terms, count: int) -> None:
    if count and not terms.practice:
        raise Refusal("House players play only for practice chips. Add `practice:True`.")
    if not 0 <= count < terms.seats:
        raise Refusal(f"Leave a seat for yourself: at most {terms.seats - 1} house players fit.")


def seat_house_players(change: Change, count: int, strength: Strength) -> None:
    check_house_players(change.table.terms, count)
    for number in range(1, count + 1):
        seat = seating.take_seat(change, house_player(number), PREFERENCES)
        seat.house = strength
        seating.refill_practice_stack(change, seat)


class HousePlayers:
    def __init__(self, tables: TableManager, work: WorkQueue) -> None:
        self._work = work
        self._tables, self._clock = tables, tables.clock
        self._thinker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="house")
        self._thinking: set[tuple[int, int, int]] = set()
        tables.observers.append(self._watch)

    async def hint(self, table_id: int, user_id: int) -> tuple[OwnView, Verdict]:
        view, own = self._tables.view(table_id), self._tables.own_view(table_id, user_id)
        if not view.table.kind.house_players:
            raise Refusal("Hints are for practice tables. `/practice` starts one.")
        if not (own and view.table.hand and user_id in view.awaited):
            raise Refusal("Ask for a hint when it is your turn.")
        return own, await self._work.run(user_id, hint, own, lane=Lane.HINT)

    def _watch(self, view: TableView) -> None:
        table, current = view.table, view.table.hand
        if not (table.kind.house_players and current and view.hand) or table.paused_at is not None:
            return
        people = [seat.user_id for seat in table.seats if not (seat.house or seat.gone)]
        playing = any(
            who.user_id in people and not p.folded
            for who, p in zip(current.players, view.hand.players, strict=True)
        )
        pause = THINK_SECONDS if playing else 0 if table.hurried or not people else ALONE_SECONDS
        for user_id in view.awaited:
            seat, turn = table.seat_of(user_id), (current.id, current.decision, user_id)
            if seat and seat.house and turn not in self._thinking:
                self._thinking.add(turn)
                self._clock.at(self._clock.now() + pause, partial(self._play, table.id, turn, seat.house))

    async def _play(self, table_id: int, turn: tuple[int, int, int], strength: Strength) -> None:
        hand_id, decision, user_id = turn
        try:
            own = self._tables.own_view(table_id, user_id)
            if own is None or own.player not in own.public.deciding:
                return
            advice = await self._think(own, strength, Random(self._tables.rng.getrandbits(128)))
            with suppress(Refusal):
                async with self._tables.change(table_id) as change:
                    if advice.move:
                        turns.act(change, user_id, advice.move, (hand_id, decision))
                    else:
                        turns.discard(
                            change, user_id, hand_id, [own.down.index(card) for card in advice.discards]
                        )
        finally:
            self._thinking.discard(turn)

    async def _think(self, own: OwnView, strength: Strength, rng: Random) -> Advice:
        return await asyncio.get_running_loop().run_in_executor(self._thinker, advise, own, strength, rng)

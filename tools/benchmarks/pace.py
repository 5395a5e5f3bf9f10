"""Clicks and seconds for a six-handed hand, with players who take 3 s to decide. On a virtual clock."""

import asyncio
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import value
from bot.engine.games import Rules, Stakes
from bot.engine.phases import Phase
from bot.errors import Refusal
from bot.tables.play import pre_actions, turns
from bot.tables.state import Person, PreAction, PreActionKind, Terms
from tests.simulation import open_room

HANDS, PLAYERS, THINK_SECONDS = 1_000, 6, 3


def intention(own, hand_id):
    """The same whether it is asked ahead of the turn or at it, so that both runs play the same hands."""
    hand = own.public
    missing = min(hand.street, 5) - len({rank for card in own.cards if (rank := value(card, True)) <= 9})
    luck = Random(f"{hand_id} {own.player} {hand.street}").random()
    if missing <= 0 and luck < 0.7 and hand.price < hand.rules.stakes.small_bet:
        return "bet"
    return "stay" if missing <= 0 or (missing == 1 and luck < 0.5) else "give up"


class Players:
    def __init__(self, room, table_id, choose_ahead):
        self.room, self.table_id, self.choose_ahead = room, table_id, choose_ahead
        self.clicks, self.turn, self.thinking = 0, None, {}

    def watch(self, view):
        table, hand, clock = view.table, view.hand, self.room.clock
        if not table.in_hand or hand.phase is not Phase.BET:
            return
        turn = (table.hand.id, table.hand.decision)
        if turn != self.turn:
            self.turn = turn
            clock.at(clock.now() + THINK_SECONDS, partial(self.act, view.awaited[0], turn))
        for index in hand.waiting[1:] if self.choose_ahead else ():
            user, spot = table.hand.players[index].user_id, (table.hand.id, hand.street, hand.price)
            if self.thinking.get(user) != spot:
                self.thinking[user] = spot
                clock.at(clock.now() + THINK_SECONDS, partial(self.choose, user, spot))

    async def act(self, user, turn):
        own = self.room.tables.own_view(self.table_id, user)
        wants = {
            "bet": (*AGGRESSIVE, Move.CALL),
            "stay": (Move.CHECK, Move.CALL),
            "give up": (Move.CHECK, Move.FOLD),
        }
        if self.room.tables.view(self.table_id).awaited == (user,) and turn == self.turn:
            move = next(m for m in (*wants[intention(own, turn[0])], Move.CHECK) if m in own.public.options)
            await self.click(lambda change: turns.act(change, user, move, turn))

    async def choose(self, user, spot):
        own, table = (
            self.room.tables.own_view(self.table_id, user),
            self.room.tables.view(self.table_id).table,
        )
        hand, wanted = own.public, intention(own, spot[0])
        if spot != (table.hand.id, hand.street, hand.price) or own.player not in hand.waiting:
            return
        if wanted != "bet" and not table.seat_of(user).pre_action:
            wish = (
                PreActionKind.CHECK_FOLD
                if wanted == "give up"
                else PreActionKind.CALL
                if hand.price > own.me.bet
                else PreActionKind.CHECK
            )
            await self.click(lambda change: pre_actions.choose(change, user, PreAction(wish, *spot)))

    async def click(self, deed):
        self.clicks += 1
        with suppress(Refusal):
            async with self.room.tables.change(self.table_id) as change:
                deed(change)


async def measure(turn_seconds, choose_ahead):
    with tempfile.TemporaryDirectory() as folder:
        async with open_room(Path(folder) / "db") as room:
            terms = Terms(Rules("razz", Stakes(5, 10, 20, 40)), PLAYERS, turn_seconds, practice=True)
            async with room.tables.open(1, 1, 1, terms) as change:
                table_id = change.table.id
            players = Players(room, table_id, choose_ahead)
            room.watchers.append(players.watch)
            for user in range(1, PLAYERS + 1):
                await room.cashier.sit(table_id, Person(user, f"P{user}"), 10_000)
            await room.clock.advance(10)
            began = room.clock.now()
            while room.tables.view(table_id).table.hand.id <= HANDS:
                await room.clock.advance(1)
            return players.clicks / HANDS / PLAYERS, (room.clock.now() - began) / HANDS


async def main():
    print("| Speed | Pre-actions | Clicks per player per hand | Seconds per hand |\n|---|---|---|---|")
    for speed, turn_seconds in (("normal", 45), ("fast", 15)):
        for choose_ahead in (False, True):
            clicks, seconds = await measure(turn_seconds, choose_ahead)
            print(f"| {speed} | {'with' if choose_ahead else 'without'} | {clicks:.2f} | {seconds:.1f} |")


if __name__ == "__main__":
    asyncio.run(main())

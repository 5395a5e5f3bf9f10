"""Whole tournaments under the real director, on a virtual clock, with every invariant checked as they run."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import ceil
from random import Random

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import value
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage import results, tournaments
from bot.tables.play import seating, turns
from bot.tables.state import Person
from bot.tournaments import ending
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, decode
from bot.tournaments.terms import Plan
from tests.simulation import open_room

GUILD = 1


@dataclass
class Outcome:
    seconds: float
    hands: int
    entries: int
    restarts: int
    seen: Counter
    """How often tables were held, and for what; and how many hands each game had."""
    results: list


def choose(own, rng):
    """A loose, simple player: goes on with enough low ranks, and with anything when short."""
    hand, options = own.public, own.public.options
    lows = len({rank for card in own.cards if (rank := value(card, hand.rules.game.aces_low)) <= 9})
    missing = min(hand.street, 5) - lows
    raising = [move for move in options if move in AGGRESSIVE]
    if raising and rng.random() < (0.6 if missing <= 0 else 0.1):
        return raising[0]
    if Move.CALL not in options:
        return Move.CHECK if Move.CHECK in options else Move.BRING_IN
    short = own.me.stack < hand.rules.stakes.big_bet
    return (
        Move.CALL
        if short or rng.random() < (1 if missing <= 0 else 0.45 if missing == 1 else 0.08)
        else Move.FOLD
    )


class Field:
    def __init__(self, room, seed, absences, think_seconds):
        self.room, self.rng, self.absences, self.think_seconds = room, Random(seed), absences, think_seconds
        self.hands, self.seen, self.asked, self.sleepers = set(), Counter(), {}, set()
        self.tournament_id = None

    def watch(self, view):
        table, clock = view.table, self.room.clock
        if table.assignment.hold:
            self.seen[table.assignment.hold] += 1
        if table.hand and table.hand.id not in self.hands:
            self.hands.add(table.hand.id)
            self.seen[view.hand.rules.game_key] += 1
            self.check(view)
        turn = view.awaited and (table.hand.id, table.hand.decision)
        if turn and self.asked.get(table.id) != turn:
            self.asked[table.id] = turn
            for user in set(view.awaited) - self.sleepers:
                delay = self.think_seconds * self.rng.uniform(0.25, 1.75)
                clock.at(clock.now() + delay, partial(self.decide, table.id, user, turn))

    def check(self, dealt):
        """Run as each hand is dealt."""
        view = self.room.director.view(self.tournament_id)
        event, seats = view.tournament, [seat for table in view.tables for seat in table.seats]
        if event.over:
            return
        assert sum(seat.stack for seat in seats) == len(view.entries) * event.plan.starting_stack
        assert len({seat.user_id for seat in seats}) == len(seats)
        assert {seat.user_id for seat in seats} == {e.user_id for e in view.entries.values() if not e.out}
        if dealt.table.in_hand:
            assert event.step.stakes == dealt.hand.rules.stakes
            assert dealt.hand.rules.uncapped_heads_up == (len(seats) == 2)
        if dealt.table.in_hand and not event.owed:
            sizes, size = [len(table.seats) for table in view.tables], len(dealt.table.seats)
            assert len(sizes) == ceil(len(seats) / event.plan.table_size)
            # Only a table that is in the middle of a hand can keep the others uneven.
            assert size <= ceil(len(seats) / len(sizes)) and (size - min(sizes) <= 1 or size < max(sizes))

    async def decide(self, table_id, user, turn):
        with suppress(Refusal):
            own = self.room.tables.own_view(table_id, user)
            async with self.room.tables.change(table_id) as change:
                if own and own.public.actor is None:
                    turns.discard(change, user, turn[0], self.rng.sample(range(4), 2))
                elif own and own.public.actor == own.player:
                    turns.act(change, user, choose(own, self.rng), turn)

    async def come_and_go(self, users):
        """Once a minute."""
        view = self.room.director.view(self.tournament_id)
        for user in users:
            if user not in self.sleepers:
                if self.rng.random() < self.absences:
                    self.sleepers.add(user)
            elif self.rng.random() < 0.1:
                self.sleepers.remove(user)
                if table := view.table_of(user):
                    with suppress(Refusal):
                        async with self.room.tables.change(table.id) as change:
                            seating.come_back(change, user)
        if view.tournament.late_seconds_left(self.room.clock.now()) > 0:
            for user in set(users) - {entry.user_id for entry in view.entries.values() if not entry.out}:
                if self.rng.random() < 0.5:
                    with suppress(Refusal):
                        await self.room.director.register(self.tournament_id, Person(user, f"P{user}"))


async def run_event(
    path, players, *, structure, seed, absences=0.0, restarts=0.0, late=0, think_seconds=4, **plan
):
    """`absences` is each player's chance, and `restarts` the bot's, in each minute. `late` players enter late."""
    size = min(GAMES[key].max_seats for key in plan.get("games", ["razz"]))
    plan = Plan("Test", structure, **{"starting_stack": structure.starting_stack, "table_size": size} | plan)
    users = range(1, players + 1)
    async with open_room(path, seed) as room:
        field, began, restarted = Field(room, seed, absences, think_seconds), room.clock.now() + 1, 0
        room.watchers.append(field.watch)
        field.tournament_id = (await room.director.create(GUILD, 1, 1, plan, Start(began, ""))).id
        for user in users[late:]:
            await room.director.register(field.tournament_id, Person(user, f"P{user}"))
        while not (event := room.director.view(field.tournament_id).tournament).over:
            assert room.clock.now() - began < 48 * 3600, "the event does not end"
            await field.come_and_go(users)
            if field.rng.random() < restarts:
                field.asked.clear()
                await room.restart(down_for=120)
                restarted += 1
                assert await room.faults() == []
            await room.clock.advance(60)

        assert event.status is Status.FINISHED and await room.faults() == []
        _, entries = decode(await tournaments.load(room.database.reader, GUILD, event.id))
        places = sorted(ending.places(entries).values())
        assert len(places) == len(entries) and places[:2] == [1, 2]
        assert all(place == places.index(place) + 1 for place in places)
        paid = await results.of_tournament(room.database.reader, event.id)
        assert sum(result.prize for result in paid) == plan.buy_in * len(entries) + plan.added
        for result in paid:
            assert await room.cashier.wallet(GUILD, result.user_id) == 10_000 - result.paid + result.prize
        seconds = event.ended_at - began - 120 * restarted
        return Outcome(seconds, len(field.hands), len(entries), restarted, field.seen, paid)

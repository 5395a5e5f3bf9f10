"""Small tournaments with set stacks, under the real director on a virtual clock."""

from bot.engine.actions import Move
from bot.engine.cards import DECK, from_codes
from bot.engine.games import Stakes
from bot.storage import results
from bot.tables.play import turns
from bot.tables.state import Person
from bot.tournaments.scheduling.times import Start
from bot.tournaments.structures.structure import Step, Structure
from bot.tournaments.terms import Plan

ONE, TWO = Stakes(5, 10, 20, 40), Stakes(10, 20, 40, 80)
STRUCTURE = Structure("test", (Step(2, ONE), Step(1), Step(60, TWO)), 1_000)


async def schedule(room, players, wait=60, **plan):
    plan = Plan("Test", STRUCTURE, 1_000, **{"turn_seconds": 600} | plan)
    event = await room.director.create(1, 1, 1, plan, Start(room.clock.now() + wait, ""))
    for user in range(1, players + 1):
        await room.director.register(event.id, Person(user, f"P{user}"))
    return lambda: room.director.view(event.id)


async def fold_out(room, table):
    while (view := room.tables.view_in(table.channel_id)) and view.awaited:
        async with room.tables.change(table.id) as change:
            turns.act(change, view.awaited[0], Move.FOLD, None)


async def set_stacks(room, view, *stacks_by_table):
    """Before the first deal, in that hand's seat order. Returns the users likewise."""
    users = []
    async with room.director.change(view().tournament.id) as draft:
        for table, stacks in zip(draft.tables, stacks_by_table, strict=True):
            first, *others = draft.change(table).table.seats
            for seat, stack in zip([*others, first], stacks, strict=True):
                draft.tournament.chips_removed += seat.stack - stack
                seat.stack = stack
                users.append(seat.user_id)
    return users


def stack_hands(room, *hands):
    """Seven cards for each player in seat order, with a card that nobody holds for each burn."""
    hands = [from_codes(hand) for hand in hands]
    spare = [card for card in DECK if all(card not in hand for hand in hands)]
    later = [card for street in range(3, 7) for card in (spare.pop(), *(hand[street] for hand in hands))]
    room.rng.tops.append([*(card for hand in hands for card in hand[:3]), *later])


async def call_down(room, table):
    """Everyone checks and calls, to the end of the hand."""
    while (view := room.tables.view_in(table.channel_id)) and view.table.in_hand:
        if not view.awaited:
            await room.clock.advance(3)
            continue
        move = next(move for move in (Move.CHECK, Move.CALL, Move.BRING_IN) if move in view.hand.options)
        async with room.tables.change(table.id) as change:
            turns.act(change, view.awaited[0], move, (view.table.hand.id, view.table.hand.decision))


async def placings(room, number=1):
    """By user: (place, prize)."""
    placed = await results.of_tournament(room.database.reader, number)
    return {result.user_id: (result.place, result.prize) for result in placed}

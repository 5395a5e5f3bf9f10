"""The `club` fixture fails these on a logged error or a failed audit. For a longer run, set the two variables."""

import os

import pytest

from bot.engine.games import GAMES
from bot.storage import meta
from tests.monkey import Monkey

STEPS = int(os.environ.get("MONKEY_STEPS", 250))


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 2))))
async def test_whatever_members_do_is_answered_and_breaks_nothing(club, seed):
    monkey = Monkey(club, seed)
    opener, rng = monkey.members[0], monkey.rng
    mix = rng.choice([{}, {"mix": "all"}, {"mix": "dealer's choice"}])
    await club.run(opener, "table open", game=rng.choice(list(GAMES)), seats=3, **mix)
    terms = {
        "starting_stack": 300,
        "table_size": rng.choice((2, 3)),
        "bounty": 101,
        "late_registration": seed % 2,
    }
    await club.run(opener, "tournament create", name="Cup", start="in 1 minute", re_entries=seed % 2, **terms)
    for member in monkey.members[:3]:
        await club.run(member, "sit")
        await club.run(member, "tournament register")
    await club.wait(10)
    for step in range(STEPS):
        await monkey.step()
        if step % 50 == 0:
            assert await club.faults() == []
    assert await meta.get(club.bot.database.reader, "last_hand_id")
    while monkey.typed < monkey.commands().keys():
        await monkey.type_next(opener, club.channel)
    while not monkey.pressed >= monkey.controls().keys():
        await monkey.press_made_up(opener, club.channel)

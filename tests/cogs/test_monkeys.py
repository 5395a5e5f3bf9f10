"""Members who press any button that they can see, stale ones too, and type any command.

The `club` fixture fails the test on a logged error or a stray chip.
"""

import os
from random import Random

import pytest

from bot.engine.games import GAMES
from bot.storage import meta
from tests.harness import answer, ids_of, text_of

STEPS = int(os.environ.get("MONKEY_STEPS", 250))
PLAIN = [
    *(
        "sit",
        "sit",
        "sit",
        "sit",
        "cards",
        "cards",
        "leave",
        "sitout",
        "back",
        "back",
        "topup",
        "show",
        "discard",
    ),
    *(
        "fold",
        "check",
        "call",
        "bringin",
        "complete",
        "bet",
        "raise",
        "chips",
        "daily",
        "history",
        "hand",
        "stats",
    ),
    *(
        "table list",
        "table pause",
        "table resume",
        "table resume",
        "tournament register",
        "tournament register",
    ),
    *(
        "tournament unregister",
        "tournament info",
        "tournament standings",
        "tournament start",
        "tournament resume",
    ),
]


def command(rng, members):
    game, anyone = rng.choice(list(GAMES)), rng.choice(members)
    kind = rng.choice([{}, {"mix": "all"}, {"mix": "dealer's choice"}, {"speed": "slow"}, {"aids": False}])
    rare = [
        ("table open", {"seats": rng.randint(2, 4), "game": game, **kind}),
        ("table open", {"practice": True, "house_players": 2, **kind}),
        ("practice", {"game": game}),
        ("table close", {}),
        ("table kick", {"player": anyone}),
        (
            "settings",
            {rng.choice(["auto_bring_in", "dms", "show_beaten", "auto_top_up"]): rng.random() < 0.5},
        ),
        (
            "tournament create",
            {
                "name": "Cup",
                "start": "in 2 minutes",
                "game": game,
                "table_size": 2,
                "starting_stack": 300,
                "re_entries": 1,
            },
        ),
        (rng.choice(["tournament pause", "tournament cancel"]), {}),
        ("tournament remove", {"player": anyone}),
    ]
    return rng.choice(rare) if rng.random() < 0.2 else (rng.choice(PLAIN), {})


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 2))))
async def test_whatever_members_do_is_answered_and_breaks_nothing(club, seed):
    rng, stale = Random(seed), []
    members = [club.member(f"Monkey{number}", manage_guild=True) for number in range(4)]
    await club.run(members[0], "table open", game=rng.choice(list(GAMES)), seats=3)
    for member in members[:3]:
        await club.run(member, "sit")
    for _ in range(STEPS):
        member, channel, roll = (
            rng.choice(members),
            rng.choice([club.channel, *club.channel.threads[-3:]]),
            rng.random(),
        )
        if (view := club.view(channel)) and view.awaited and roll < 0.45:
            member = club.members.get(view.awaited[0], member)
        offered = [(member, m, each) for m in channel.history(viewer=member)[-4:] for each in ids_of(m)]
        if roll < 0.6 and offered:
            stale.append(rng.choice(offered))
            member, message, custom_id = rng.choice(stale[-9:]) if roll < 0.08 else stale[-1]
            if message.id not in [each.id for each in channel.history(viewer=member)]:
                continue
            result = await club.press_id(member, message, custom_id)
        elif roll < 0.85:
            name, options = command(rng, members)
            result = await member.slash(channel, name, **options)
        else:
            await (club.restart(60) if roll > 0.99 else club.wait(rng.choice([1, 3, 10, 60])))
            continue
        assert not answer(result) or "went wrong" not in text_of(answer(result))
    assert await meta.get(club.bot.database.reader, "last_hand_id")

"""How often the table and the panels are posted while friends talk: `python -m tools.benchmarks.chat`.

Four players check and call to each showdown, on a virtual clock. Two of them play from panels.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from tests.harness import buttons_of, open_club

HANDS, LINES_A_HAND, TURNS_A_HAND = 10, 16, 19


def passive(message):
    ids = buttons_of(message).values()
    return next(each for each in ids if each.startswith("act:") and each.endswith((":check", ":call")))


async def evening(club):
    rng, players = Random(1), await club.deal(4)
    on_panels, tables, panels, pings, timeouts = players[:2], set(), set(), set(), 0
    for player in on_panels:
        await club.run(player, "cards")

    def look():
        tables.add(club.hand_message().id)
        panels.update(club.panel(player).id for player in on_panels)
        pings.update(message.id for message in club.public() if message.raw_mentions)

    for hand in range(HANDS):
        talk = rng.sample(range(TURNS_A_HAND), LINES_A_HAND)
        for turn in range(TURNS_A_HAND):
            actor = club.actor()
            if turn in talk:
                await rng.choice(players).send(club.channel, "chat")
            await club.wait(rng.uniform(1, 8))
            look()
            timeouts += club.actor() is not actor
            message = club.panel(actor) if actor in on_panels else club.hand_message()
            await actor.click(message, custom_id=passive(message))
            look()
        if hand < HANDS - 1:
            await club.wait(7)
    print(
        f"A hand: the table is posted {len(tables) / HANDS:.1f} times, each panel {len(panels) / 2 / HANDS:.1f} times,"
        f" and {len(pings) / HANDS:.1f} pings are sent. Turns missed: {timeouts}."
    )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "razzbot.sqlite3") as club:
            await evening(club)


if __name__ == "__main__":
    asyncio.run(main())

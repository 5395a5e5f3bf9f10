"""What the bot holds follows the tables in play, and not the hands or the tables that are over."""

import gc
from collections import Counter, deque
from unittest import mock

from bot.render.cache import KEPT_SHARE, UNUSED_SECONDS, SizedCache
from bot.ui.delivery.panels import Panel

CONTAINERS = (dict, list, set, frozenset, tuple, deque)


def held_by(bot):
    """Counts the objects of ours and of discord.py's that the bot can reach, and the items of their containers."""
    counts, seen, waiting = Counter(), {id(bot)}, [bot]
    while waiting:
        each = waiting.pop()
        if isinstance(each, CONTAINERS):
            counts["items"] += len(each)
        elif type(each).__module__.partition(".")[0] in ("bot", "cogs", "discord"):
            counts[type(each)] += 1
        else:
            continue
        fresh = {id(other): other for other in gc.get_referents(each) if id(other) not in seen}
        seen |= fresh.keys()
        waiting += fresh.values()
    return counts


async def test_hands_and_tables_that_are_over_leave_nothing_behind(club):
    players = [club.member(name) for name in ("Ann", "Bob")]

    async def evening(hands):
        await club.run(players[0], "table open")
        for player in players:
            await club.run(player, "sit")
        await club.wait(10)
        for player in players:
            await club.run(player, "cards")
        counts = []
        for _ in range(hands):
            await club.act("fold")
            await club.wait(3)
            counts.append(held_by(club.bot))
        await club.run(players[0], "table close")
        await club.play_on()
        await club.wait(1000)
        return counts, held_by(club.bot)

    _, first = await evening(1)
    counts, second = await evening(6)
    assert counts[0][Panel] == 2 and not first[Panel]
    assert counts[5] - counts[1] == Counter()
    assert second - first == Counter()


def test_pictures_that_lie_unused_are_dropped_long_before_the_limit():
    cache, made = SizedCache(10_000, lambda _: 1), Counter()

    def use(key):
        cache.get(key, lambda: made.update([key]) or "picture")

    now = 0.0
    with mock.patch("bot.render.cache.time", mock.NonCallableMock(monotonic=lambda: now)):
        for hand in range(8_000):
            now += 1
            use("ace of spades")
            use(hand)
        assert cache.size == 10_000 * KEPT_SHARE and made["ace of spades"] == 1
        # A busy bot may still fill it.
        for hand in range(8_000, 20_000):
            now += UNUSED_SECONDS / 20_000
            use(hand)
        assert cache.size == 10_000

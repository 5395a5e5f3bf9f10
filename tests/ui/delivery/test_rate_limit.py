"""On an event loop whose time jumps to each timer, so that nothing here depends on the machine's speed."""

import asyncio
import selectors
from types import SimpleNamespace

import pytest

from bot.ui.delivery import rate_limit as module
from bot.ui.delivery.rate_limit import RateLimiter, Urgency, urgency


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        loop, self.now = self, 0.0

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                loop.now += timeout + 1e-9
                return super().select(0)

        super().__init__(Selector())

    def time(self):
        return self.now


@pytest.fixture
def send(monkeypatch):
    """Makes requests, each a (delay, urgency, path), and gives the time at which each was let through."""

    def send(requests):
        async def one(delay, level, path):
            await asyncio.sleep(delay)
            with urgency(level):
                await rate_limiter.admit("POST", path)
            return loop.now

        async def every():
            return await asyncio.gather(*(one(*request) for request in requests))

        loop, rate_limiter = JumpingLoop(), RateLimiter()
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=loop.time))
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(every())

    return send


def most_within(times, seconds):
    return max(sum(start <= each < start + seconds for each in times) for start in times)


def test_no_second_holds_more_than_fifty_requests_and_little_is_wasted(send):
    times = send([(0, Urgency.TURN, f"/channels/{number}/messages") for number in range(450)])
    assert most_within(times, 1) < 50 and max(times) < 10


def test_a_channel_gets_five_writes_in_five_seconds(send):
    times = send([(0, Urgency.TURN, "/api/v10/channels/1/messages/2")] * 16)
    assert most_within(times, 5) == 5 and max(times) < 16


def test_interactions_never_wait(send):
    assert (
        max(send([(0, Urgency.TURN, "/interactions/1/t/callback"), (0, Urgency.TURN, "/webhooks/1/t")] * 200))
        < 0.01
    )


def test_turns_go_before_cards_and_cards_before_cosmetics(send):
    levels = [Urgency.TURN] * 10 + [Urgency.COSMETIC, Urgency.CARDS, Urgency.TURN]
    *_, cosmetic, cards, turn = send([(0, level, "/users/@me/channels") for level in levels])
    assert turn < cards < cosmetic


def test_cosmetics_are_not_starved(send):
    busy = [(number / 60, Urgency.TURN, "/x") for number in range(6_000)]
    assert 30 < send([*busy, (1, Urgency.COSMETIC, "/x")])[-1] < 45

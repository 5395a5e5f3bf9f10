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


def hammer(monkeypatch, path_of, status):
    """Fifty loops are refused for ten minutes. Gives the requests, the count, and a healthy request's wait."""
    loop, limiter, sent = JumpingLoop(), RateLimiter(), []
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=loop.time))

    async def refused():
        while loop.now < 590 and len(sent) < 10_000:
            await limiter.admit("PATCH", path := path_of(len(sent)))
            sent.append(loop.now)
            limiter.refusals.note("PATCH", path, status, None)
            await asyncio.sleep(0.5)

    async def healthy():
        await asyncio.sleep(300)
        await limiter.admit("POST", "/channels/1/messages")
        return loop.now - 300

    async def every():
        return await asyncio.gather(healthy(), *(refused() for _ in range(50)))

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        wait = runner.run(every())[0]
    return len(sent), limiter.refusals.count, wait


def test_refusals_in_a_few_places_slow_only_those_places(monkeypatch):
    sent, _, wait = hammer(monkeypatch, lambda number: f"/channels/{2 + number % 40}/messages/{number}", 403)
    assert sent < 1_200 and wait < 0.1


@pytest.mark.parametrize("status", [401, 403, 429])
def test_refusals_everywhere_stay_far_below_the_ban(monkeypatch, status):
    sent, count, _ = hammer(monkeypatch, lambda number: f"/webhooks/1/token{number}/messages/1", status)
    assert count > 2_000 and sent < 4_000


def test_a_shared_limit_is_no_refusal():
    limiter = RateLimiter()
    for status, scope in ((429, "shared"), (404, None), (429, "user"), (403, None)):
        limiter.refusals.note("POST", "/channels/1/messages", status, scope)
    assert limiter.refusals.count == 2

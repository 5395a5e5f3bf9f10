"""A clumsy thumb plays twenty hands, tapping places on the screen, and makes only the moves that it means.

The bot's clock is the test's, so a slow machine cannot turn a double tap into a considered one.
"""

from collections import Counter
from itertools import cycle

from bot.demo.live_preview import LivePreview
from bot.engine.actions import Move
from bot.engine.events import Acted
from tests.cli.visitor import STAYING_IN, panel_of, phone
from tests.harness import buttons_of, ids_of
from tests.identity import is_costly

HANDS = 20
DOUBLE_TAP_SECONDS, LATE_SECONDS, STEP_SECONDS = 0.2, 2, 0.25
_IS_SHOWN = """revision => {
    const { ready, pendingAction, publishedRevision } = window.simcordPreview;
    return ready && !pendingAction && publishedRevision >= revision;
}"""
_POLL_OFTEN = """{
    const later = window.setTimeout;
    window.setTimeout = (call, ms, ...rest) => later(call, call.name === "poll" ? 40 : ms, ...rest);
}"""
_LABEL_AT = "([x, y]) => document.elementFromPoint(x, y).closest('.component-button:enabled')?.textContent"


class Thumb:
    def __init__(self, club, member, preview, page):
        self._club, self._member, self._preview, self._page = club, member, preview, page
        self.strays = Counter()
        """How many stray taps landed on a costly button, on a harmless one, and on none."""

    def offered(self, *patterns):
        return ids_of(self._club.panel(self._member), *patterns)

    def stakes(self):
        """Everything that a slip could change. A check costs nothing."""
        view, user_id = self._club.view(), self._member.id
        seat = self._club.bot.tables.private_view(view, user_id).seat
        me = view.table.hand.index_of(user_id)
        acts = [e for e in view.hand.events if isinstance(e, Acted) and e.player == me]
        ahead = seat.pre_action and seat.pre_action.wish != "check"
        return [act.move for act in acts if act.move is not Move.CHECK], bool(ahead), seat.gone

    async def wait(self, seconds):
        async with self._preview.turn:
            await self._club.wait(seconds)

    async def wait_for(self, *patterns):
        for _ in range(200):
            if self.offered(*patterns):
                return
            await self.wait(STEP_SECONDS)
        raise AssertionError(f"no {patterns} among {self.offered()}")

    async def look(self):
        """Waits until the page shows the present."""
        async with self._preview.turn:
            await self._preview.refresh()
        asked = await self._page.wait_for_event("request", lambda request: "/api/state" in request.url)
        state = await (await asked.response()).json()
        await self._page.wait_for_function(_IS_SHOWN, arg=state["publishedRevision"])

    async def place_of(self, *patterns):
        labels = {each: label for label, each in buttons_of(self._club.panel(self._member)).items()}
        button = panel_of(self._page).get_by_role(
            "button", name=labels[self.offered(*patterns)[0]], exact=True
        )
        box = await button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, place):
        async with self._page.expect_response("**/api/action") as click:
            await self._page.mouse.click(*place)
        assert not (await (await click.value).json())["rejected"]

    async def stray(self, place):
        """A tap that was meant for an earlier screen."""
        await self.look()
        label = await self._page.evaluate(_LABEL_AT, place)
        if not label:
            self.strays["none"] += 1
            return
        hit = buttons_of(self._club.panel(self._member))[label]
        self.strays["costly" if is_costly(hit) else "harmless"] += 1
        before, hand_id = self.stakes(), self._club.view().table.hand.id
        await self.tap(place)
        if self._club.view().table.hand.id == hand_id:
            assert self.stakes() == before, f"a stray tap on {label} counted"
        if self.offered("more:...:none"):
            async with self._preview.turn:
                await self._club.tap(self._member, "more:...:none")

    async def move(self, *patterns):
        """Thinks, and double-taps. The first tap must count."""
        await self.wait(1)
        await self.look()
        place, decision = await self.place_of(*patterns), self._club.view().table.hand.decision
        await self.tap(place)
        table = self._club.view().table
        assert table.hand.decision > decision or not table.in_hand
        await self.wait(DOUBLE_TAP_SECONDS)
        await self.stray(place)
        return place


async def test_twenty_hands_of_double_taps_and_late_taps(club, monkeypatch):
    # Each look sends the browser every message that is kept.
    monkeypatch.setattr("bot.demo.live_preview.KEPT_MESSAGES", 5)
    ann = club.member("Ann")
    await ann.slash(club.channel, "practice", opponents=1, strength="casual")
    late_for = cycle(("review", "next", "why", "more:...:games", "more:...:seat"))
    async with phone() as page, LivePreview.serve(club.env, club.channel, ann, 0) as preview:
        await page.add_init_script(_POLL_OFTEN)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        thumb = Thumb(club, ann, preview, page)
        with club.in_real_time():
            await thumb.wait_for("act", "next")
            for number in range(1, HANDS + 1):
                assert club.view().table.hand.id == number
                for _ in range(2 * (number % 4 == 0)):
                    if thumb.offered("act"):
                        place = await thumb.move(*STAYING_IN)
                        await thumb.wait_for("act", "next")
                        if thumb.offered("act"):
                            # Call after Call: the same place again, just as the next turn is drawn.
                            await thumb.stray(place)
                            await thumb.wait_for("act", "next")
                while thumb.offered("act"):
                    await thumb.move("act:...:fold", *STAYING_IN)
                    await thumb.wait_for("act", "next")

                await thumb.look()
                onward, late = await thumb.place_of("next"), await thumb.place_of(next(late_for))
                await thumb.tap(onward)
                await thumb.wait(DOUBLE_TAP_SECONDS)
                await thumb.stray(onward)
                await thumb.wait_for("act", "next")
                if thumb.offered("act"):
                    await thumb.wait(LATE_SECONDS)
                    await thumb.stray(late)
                    await thumb.wait_for("act", "next")
    assert thumb.strays["costly"] >= 3 and thumb.strays["harmless"] >= 5, thumb.strays

"""`razzbot demo` as a visitor meets it: a process of its own, in a real browser."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import Error, async_playwright, expect

from bot.cli import main
from bot.engine.ranking import describe
from bot.storage import hands
from bot.storage.database import snapshot
from tests.camera import PHONE_WIDTH, launch_chromium
from tests.identity import matching
from tests.wire.stored import decode, first_row
from tests.wire.world import until

PATIENCE_SECONDS = 60
STAYING_IN = ("act:...:check", "act:...:call", "act:...:bringin")
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@asynccontextmanager
async def demo(folder, *arguments, stop_with=signal.SIGTERM):
    """Yields the address. The demo must then stop cleanly, having logged nothing and left nothing."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *arguments),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(folder), "RAZZBOT_DATA_DIR": str(folder / "real")},
    )
    try:
        greeting = await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), PATIENCE_SECONDS)
        assert list(folder.glob("*/razzbot.sqlite3"))
        yield re.search(r"http://127\.0\.0\.1:\d+/\S+", greeting.decode())[0]
        process.send_signal(stop_with)
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        assert (process.returncode, errors.decode(), list(folder.iterdir())) == (0, "", [])
    finally:
        if process.returncode is None:
            process.kill()
            print((await process.communicate())[1].decode())


@asynccontextmanager
async def phone():
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on the PATH. On Debian: apt-get install chromium")
    async with async_playwright() as playwright, await launch_chromium(playwright.chromium) as browser:
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": 844})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page


def panel_of(page):
    return page.get_by_role("article").filter(has_text="Only you can see this").last


class Visitor:
    """Finds the panel's buttons by their ids. The page holds none, but the state that it polls does."""

    def __init__(self, page, folder):
        self._page, self._buttons, self._played = page, {}, set()
        (self.database,) = folder.glob("*/razzbot.sqlite3")
        page.on("response", self._note)

    async def _note(self, response):
        if response.url.endswith("/api/state") and response.ok:
            with suppress(Error):  # the page has closed
                messages = (await response.json())["messages"].values()
                self._buttons = {
                    each["custom_id"]: each
                    for message in messages
                    for row in message["components"]
                    for each in row["components"]
                    if message["ephemeral"] and not each.get("disabled")
                }

    def view(self):
        return decode(*first_row(self.database, "SELECT state, play FROM tables")).view

    async def offered(self, *patterns):
        """Waits for such a button. Preview may redraw a turn that has been played, which does not count."""
        found = await until(lambda: matching([i for i in self._buttons if i not in self._played], *patterns))
        button = self._buttons[found[0]]
        # Its label too, since the page can be a moment behind with another button in that place.
        place = self._page.locator(f'button[data-control-key="{button["control_key"]}"]')
        return found[0], place.filter(has_text=button["label"])

    async def stay_in(self):
        """Checks or calls with one click, waits until that turn is off the panel, and gives its street."""
        custom_id, button = await self.offered(*STAYING_IN)
        street = self.view().hand.street
        async with self._page.expect_response("**/api/action") as click:
            await button.click()
        assert not (await (await click.value).json())["rejected"]
        self._played.add(custom_id)
        await until(lambda: custom_id not in self._buttons, "the turn to leave the panel")
        return street


async def test_a_visitor_plays_a_whole_hand_and_is_dealt_the_next(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        my_turn = panel_of(page)
        await expect(my_turn).to_contain_text("Razzbot")
        streets = []
        while await visitor.offered(*STAYING_IN) and visitor.view().table.hand.id == 1:
            streets.append(await visitor.stay_in())
        assert list(dict.fromkeys(streets)) == [3, 4, 5, 6, 7]
        async with snapshot(visitor.database) as connection:
            (first,) = [hand async for hand in hands.every(connection)]
        award = first.record.awards[0]
        result = page.get_by_role("article").filter(has_text=re.compile(r"hand #1\b", re.IGNORECASE))
        await expect(result).to_contain_text(describe(award.made))
        assert (visitor.view().table.hand.id, visitor.view().hand.street) == (2, 3)
        await expect((await visitor.offered(*STAYING_IN))[1]).to_be_visible()
        await expect(my_turn.get_by_role("button").last).to_be_in_viewport()

        # Nothing is published while the visitor thinks, yet the countdown runs.
        await page.clock.set_fixed_time(
            await my_turn.locator("time.discord-timestamp").evaluate(
                "time => Date.parse(time.dateTime) / 1000 - 7"
            )
        )
        await expect(my_turn).to_contain_text("in 7 seconds")


async def test_a_click_from_a_page_that_is_behind_presses_the_button_that_was_seen(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        await visitor.offered(*STAYING_IN)
        _, hint = await visitor.offered("hint")
        await expect(hint).to_be_visible()
        async with page.expect_request("**/api/action") as asked:
            await hint.click()
        await expect(panel_of(page)).to_contain_text("A house player would")

        # The table's picture stays up, however long the next one takes to load.
        await expect(page.locator("img.embed-image[src]:visible")).to_have_count(1)
        await page.route("**/api/assets/*", lambda route: None)
        await visitor.stay_in()
        await expect(page.locator("img.embed-image:not([src])").first).to_be_attached()
        await expect(page.locator("img.embed-image:visible")).to_have_count(1)
        assert await page.locator("img.embed-image:visible").evaluate("picture => picture.naturalWidth")

        # The first click again, as if the page had seen nothing since. Another button has its place by now.
        request = await asked.value
        late = request.post_data_json | {
            "request_id": "late",
            "sequence": request.post_data_json["sequence"] + 2,
        }
        headers = {name: text for name, text in request.headers.items() if name.startswith("x-simcord")}
        receipt = await (await page.request.post(request.url, headers=headers, data=late)).json()
        assert (receipt["rejected"], receipt["settlement"]) == (False, "settled")
        # A refusal, unless the house players were so quick that it is the visitor's turn again.
        await expect(panel_of(page)).to_contain_text(re.compile("Ask for a hint|A house player would"))


async def test_ctrl_c_stops_it_before_anyone_has_come(tmp_path):
    async with demo(tmp_path, stop_with=signal.SIGINT) as url:
        assert "#" in url


async def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "demo", "--no-browser", "--port", str(port)),
            stderr=asyncio.subprocess.PIPE,
        )
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
    assert process.returncode == 1
    assert errors.decode() == f"Cannot listen on port {port}. Choose another, or leave --port out.\n"


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 1
    assert "pip install '.[demo]'" in capsys.readouterr().err

"""Runs `razzbot demo` as a process of its own, and plays it in a real browser the size of a phone."""

import asyncio
import os
import re
import shutil
import signal
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import Error, async_playwright, expect

from tests.camera import PHONE_WIDTH, launch_chromium
from tests.identity import is_guarded, matching
from tests.patience import PATIENCE_SECONDS
from tests.wire.stored import decode, first_row
from tests.wire.world import until

PHONE_HEIGHT = 640
THINK_SECONDS = 0.7
"""Long enough that the bot takes a press as meant, though the demo's clock moves in steps."""
PICTURE = "img:is(.embed-image, .attachment-image)"
STAYING_IN = ("act:...:check", "act:...:call", "act:...:bringin")
_WITHOUT_PAUSES = """
import runpy
from unittest.mock import patch

patch.multiple("bot.tables.house", THINK_SECONDS=0.05, ALONE_SECONDS=0.05).start()
patch.multiple("bot.demo.following", LINGER_SECONDS=0.5).start()
runpy.run_module("bot", run_name="__main__")
"""
"""`python -m bot`, with the pauses that let a person keep up cut short."""
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@asynccontextmanager
async def demo(folder, *arguments, stop_with=signal.SIGTERM):
    """Yields the address. The demo must then stop cleanly, having logged nothing and left nothing."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _WITHOUT_PAUSES, "demo", "--no-browser"),
        # So that a seed's hands do not change with the expert's training. `arguments` may name another.
        *("--strength", "strong", *arguments),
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
async def phone(**options):
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on the PATH. On Debian: apt-get install chromium")
    async with async_playwright() as playwright, await launch_chromium(playwright.chromium) as browser:
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": PHONE_HEIGHT}, **options)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page


def panel_of(page):
    return page.get_by_role("article").filter(has_text="Only you can see this").last


async def tap(control):
    """Clicks a control that is wholly in view already. Playwright's own click would scroll to it."""
    await expect(control).to_be_in_viewport(ratio=0.99)
    await control.click()


def _turn_of(custom_id):
    """What the buttons of one turn have in common."""
    return custom_id.rpartition(":")[0]


class Visitor:
    """Finds private messages' buttons by their ids. The page holds none, but the state that it polls does."""

    def __init__(self, page, folder):
        self._page, self._buttons, self._played = page, {}, set()
        self.alt_texts = {}
        """By message id. Preview does not put an embedded picture's own alt text on the page."""
        (self.database,) = folder.glob("*/razzbot.sqlite3")
        page.on("response", self._note)

    async def _note(self, response):
        if response.url.endswith("/api/state") and response.ok:
            with suppress(Error):  # the page has closed
                messages = (await response.json())["messages"].values()
                self.alt_texts = {m["id"]: each["description"] for m in messages for each in m["attachments"]}
                self._buttons = {
                    each["custom_id"]: each
                    for message in messages
                    for row in message["components"]
                    for each in row["components"]
                    if message["ephemeral"] and "custom_id" in each and not each.get("disabled")
                }

    def view(self):
        return decode(*first_row(self.database, "SELECT state, play FROM tables")).view

    def open_tables(self):
        return first_row(self.database, "SELECT count(*) FROM tables WHERE NOT closed")[0]

    async def offered(self, *patterns):
        """Waits for such a button. Preview may redraw a turn that has been played, which does not count."""
        found = await until(
            lambda: matching([i for i in self._buttons if _turn_of(i) not in self._played], *patterns),
            patterns,
            PATIENCE_SECONDS,
        )
        button = self._buttons[found[0]]
        # Its label too, since the page can be a moment behind with another button in that place.
        place = self._page.locator(f'button[data-control-key="{button["control_key"]}"]')
        return found[0], place.filter(has_text=button["label"])

    async def press(self, *patterns):
        custom_id, button = await self.offered(*patterns)
        if is_guarded(custom_id):
            await asyncio.sleep(THINK_SECONDS)
        async with self._page.expect_response("**/api/action") as click:
            await tap(button)
        assert not (await (await click.value).json())["rejected"]
        return custom_id

    async def begin_command(self, name):
        """Types a command's name and picks it from the list."""
        await self._page.get_by_role("combobox").or_(self._page.get_by_role("textbox")).first.fill(f"/{name}")
        await tap(self._page.get_by_role("option").filter(has_text=f"/{name}").first)

    async def run(self, name):
        await self.begin_command(name)
        await tap(self._page.locator("#send-message"))

    async def stay_in(self):
        """Checks or calls with one click, waits until that turn is off the panel, and gives its street."""
        await self.offered(*STAYING_IN)
        street = self.view().hand.street
        custom_id = await self.press(*STAYING_IN)
        self._played.add(_turn_of(custom_id))
        await until(lambda: custom_id not in self._buttons, "the turn to leave the panel")
        return street

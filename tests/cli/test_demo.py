"""`razzbot demo` as a visitor meets it: a process of its own, in a real browser."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.cli import main
from tests.camera import PHONE_WIDTH, launch_chromium

PATIENCE_SECONDS = 60
STAYING_IN = re.compile(r"^(Check$|Call \d|Bring in)")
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


async def stay_in(page):
    """Checks or calls with one click, waits until that turn is off the panel, and gives its street.

    Preview may redraw a turn that has been played, so a turn is known by its street and pot.
    """
    my_turn = panel_of(page).filter(has_text="Your turn")
    spot = re.search(r"(\w+) street · pot \d+", await my_turn.inner_text())
    this_turn = my_turn.filter(has_text=re.compile(spot[0] + r"\D"))
    async with page.expect_response("**/api/action") as click:
        await this_turn.get_by_role("button", name=STAYING_IN).first.click()
    assert not (await (await click.value).json())["rejected"]
    await expect(this_turn).to_have_count(0)
    return spot[1]


async def test_a_visitor_plays_a_whole_hand_and_is_dealt_the_next(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1") as url:
        await page.goto(url)
        panel, second_hand = panel_of(page), page.get_by_role("article").filter(has_text="hand #2")
        await expect(panel).to_contain_text("Razzbot")
        my_turn = panel.filter(has_text="Your turn")
        streets = []
        while True:
            await expect(my_turn.or_(second_hand).first).to_be_visible()
            if await second_hand.count():
                break
            streets.append(await stay_in(page))
        assert list(dict.fromkeys(streets)) == ["Third", "Fourth", "Fifth", "Sixth", "Seventh"]
        await expect(page.get_by_role("article").filter(has_text="hand #1")).to_contain_text("Showdown")
        await expect(my_turn).to_contain_text("Third street")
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
        await page.goto(url)
        hint = panel_of(page).get_by_role("button", name="Hint")
        await expect(hint).to_be_visible()
        async with page.expect_request("**/api/action") as asked:
            await hint.click()
        await expect(panel_of(page)).to_contain_text("A house player would")

        # The table's picture stays up, however long the next one takes to load.
        await expect(page.locator("img.embed-image[src]:visible")).to_have_count(1)
        await page.route("**/api/assets/*", lambda route: None)
        await stay_in(page)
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

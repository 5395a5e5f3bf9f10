"""`razzbot demo` as a visitor meets it: a process of its own, in a real browser."""

import asyncio
import re
import signal
import socket
import sys

from playwright.async_api import expect

from bot.cli import main
from bot.engine.ranking import describe
from bot.storage import hands
from bot.storage.database import snapshot
from tests.cli.visitor import PICTURE, STAYING_IN, Visitor, demo, panel_of, phone
from tests.patience import PATIENCE_SECONDS


async def test_a_visitor_plays_a_whole_hand_and_is_dealt_the_next(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        my_turn = panel_of(page)
        await expect(my_turn).to_contain_text("Razzbot")
        streets = []
        while not (await visitor.offered("next", *STAYING_IN))[0].startswith("next"):
            streets.append(await visitor.stay_in())
        assert list(dict.fromkeys(streets)) == [3, 4, 5, 6, 7]
        await visitor.press("next")
        await visitor.offered(*STAYING_IN)
        async with snapshot(visitor.database) as connection:
            (first,) = [hand async for hand in hands.every(connection)]
        award = first.record.awards[0]
        result = page.locator(".channel-message").filter(has_text=re.compile(r"hand #1(?!\d)"))
        await expect(result).to_contain_text(f"wins {award.amount}")
        assert describe(award.made) in visitor.alt_texts[await result.get_attribute("data-message-id")]
        assert (visitor.view().table.hand.id, visitor.view().hand.street) == (2, 3)
        await expect((await visitor.offered(*STAYING_IN))[1]).to_be_visible()
        await expect(my_turn.get_by_role("button").last).to_be_in_viewport()

        # Nothing is published while the visitor thinks, yet the countdown runs.
        countdown = page.locator("time.discord-timestamp").last
        await page.clock.set_fixed_time(
            await countdown.evaluate("time => Date.parse(time.dateTime) / 1000 - 7")
        )
        await expect(countdown).to_have_text("in 7 seconds")


async def test_a_click_from_a_page_that_is_behind_presses_the_button_that_was_seen(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        await visitor.offered(*STAYING_IN)
        _, hint = await visitor.offered("hint")
        await expect(hint).to_be_visible()
        async with page.expect_request("**/api/action") as asked:
            await hint.click()
        await expect(panel_of(page)).to_contain_text("💡")

        # Each picture stays up, however long the next one takes to load.
        await expect(page.locator(f"{PICTURE}:not(.loaded)")).to_have_count(0)
        pictures = await page.locator(f"{PICTURE}:visible").count()
        await page.route("**/api/assets/*", lambda route: None)
        await visitor.stay_in()
        await expect(page.locator(f"{PICTURE}:not([src])").first).to_be_attached()
        await expect(page.locator(f"{PICTURE}:visible")).to_have_count(pictures)
        assert await page.locator(f"{PICTURE}:visible").last.evaluate("picture => picture.naturalWidth")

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
        await expect(panel_of(page)).to_contain_text(re.compile("Ask for a hint|💡"))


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

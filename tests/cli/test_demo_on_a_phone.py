"""The demo has no dead end at 390 by 640: every control is in view before it is pressed."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord.ext import commands
from playwright.async_api import expect

from bot.demo.live_preview import LivePreview, simulate
from tests.cli.visitor import PICTURE, STAYING_IN, THINK_SECONDS, Visitor, demo, panel_of, phone, tap
from tests.study.phh.stars import SAMPLE
from tests.wire.world import until


async def test_it_follows_the_visitor_into_a_thread_and_back(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        await visitor.offered("act:1")
        tabs = page.get_by_role("navigation", name="Channels").get_by_role("button")
        home, thread = tabs.nth(0), tabs.nth(1)

        await visitor.run("practice")
        await expect(thread).to_have_attribute("aria-current", "page")
        await tap(home)
        await expect(home).to_have_attribute("aria-current", "page")
        await tap(page.locator(".mention[data-channel-id]").last)
        await expect(thread).to_have_attribute("aria-current", "page")

        await visitor.press("act:2:...:fold", "act:2")
        await visitor.run("leave")
        await expect(home).to_have_attribute("aria-current", "page")
        await expect(tabs).to_have_count(1)

        # A second member has DMs of their own, and joins the first at the table.
        members = page.get_by_role("navigation", name="Members").get_by_role("button")
        dms, letters = page.locator("#dms-tab"), page.get_by_role("article").filter(has_text="Stop these DMs")
        await tap(dms)
        await expect(letters.first).to_contain_text("hand #1")
        await tap(members.nth(1))
        await expect(members.nth(1)).to_have_attribute("aria-pressed", "true")
        await expect(letters).to_have_count(0)
        await tap(home)
        await expect(home).to_have_attribute("aria-current", "page")
        await tap(page.get_by_role("button", name="Join", exact=True))
        await visitor.press("sit")
        await until(lambda: len(visitor.view().table.people) == 2)
        await tap(members.nth(0))
        await expect(members.nth(0)).to_have_attribute("aria-pressed", "true")
        await visitor.run("fold")
        await visitor.press("next")
        await tap(members.nth(1))
        await expect(members.nth(1)).to_have_attribute("aria-pressed", "true")
        await expect(dms).to_have_attribute("data-unread", "1")
        await tap(dms)
        await tap(letters.get_by_role("button", name="Stop these DMs"))
        await expect(page.get_by_role("button", name="DMs stopped")).to_be_visible()


async def test_send_stays_in_view_while_a_command_is_typed(tmp_path):
    async with phone() as page, demo(tmp_path) as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        for name in ("practice", "odds", "rules", "table open", "tournament create"):
            await visitor.begin_command(name)
            await expect(page.locator(".command-chip")).to_contain_text(name)
            await expect(page.locator("#send-message")).to_be_in_viewport(ratio=0.99)
            await page.keyboard.insert_text("A23 vs 456 " * 8)
            await expect(page.locator("#send-message")).to_be_in_viewport(ratio=0.99)
            await tap(page.locator(".command-context-close"))


async def test_an_options_box_shows_all_of_it_and_send_takes_a_tap_while_suggestions_load(tmp_path):
    async with phone() as page, demo(tmp_path) as url:
        visitor, held = Visitor(page, tmp_path), []
        await page.goto(url)
        await visitor.offered("act:1")
        await visitor.begin_command("hand")
        await tap(page.locator(".command-ghost"))
        await tap(page.get_by_role("option").filter(has_text="id").first)
        await page.route("**/api/action", lambda route: held.append(route), times=1)
        await page.keyboard.insert_text("12000")
        assert await page.locator(".command-option-input").evaluate(
            "box => box.scrollWidth <= box.clientWidth"
        )

        await until(lambda: held)
        send = page.locator("#send-message")
        await expect(send).to_be_disabled()
        box = await send.bounding_box()
        await page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await held[0].continue_()
        await expect(page.get_by_role("article").filter(has_text="no finished hand #12000")).to_have_count(1)


async def test_a_press_outlasts_a_cut_connection_and_is_played_once(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        _, button = await visitor.offered(*STAYING_IN)
        await expect(button).to_be_visible()
        before, notice = visitor.view().table.hand.decision, page.locator("#connection-notice")

        await asyncio.sleep(THINK_SECONDS)
        await page.context.set_offline(True)
        await tap(button)
        await expect(notice).to_contain_text("Trying again")
        assert visitor.view().table.hand.decision == before

        # The press gets through next, but its answer is lost.
        async def lose_the_answer(route):
            await route.fetch()
            await route.abort()

        await page.route("**/api/action", lose_the_answer, times=1)
        async with page.expect_response("**/api/action") as repeated:
            await page.context.set_offline(False)
        assert not (await (await repeated.value).json())["rejected"]
        await until(lambda: visitor.view().table.hand.decision > before)
        await expect(notice).to_be_hidden()
        await expect(page.get_by_role("article").filter(has_text="Only you can see this")).to_have_count(1)
        await expect(panel_of(page).locator(".component-button").last).to_be_enabled()

        await page.route("**/api/state", lambda route: route.fulfill(status=410))
        await expect(notice).to_contain_text("Reload")


async def test_a_form_can_be_filled_in_while_the_channel_moves_on():
    class Form(discord.ui.Modal, title="Form"):
        name = discord.ui.TextInput(label="Name")

        async def on_submit(self, interaction):
            await interaction.response.send_message(f"Hello, {self.name.value}")

    class Opener(discord.ui.View):
        @discord.ui.button(label="Open")
        async def pressed(self, interaction, _):
            await interaction.response.send_modal(Form())

    bot = commands.AutoShardedBot(commands.when_mentioned, intents=discord.Intents.default())

    @bot.listen()
    async def on_message(message):
        if message.author != bot.user:
            await message.channel.send("A form", view=Opener())

    async with phone() as page, simulate(bot, "Bot") as env:
        guild = env.create_guild()
        channel, member = guild.create_text_channel("forms"), guild.add_member(env.create_user("Visitor"))
        await member.send(channel, "Hello")
        async with LivePreview.serve(env, channel, member, 0) as preview:
            await page.goto(preview.url)
            await tap(page.get_by_role("button", name="Open", exact=True))
            await page.get_by_role("dialog").get_by_role("textbox").fill("Ann")
            async with preview.turn:
                await member.send(channel, "News")
            await preview.tick()
            await expect(page.locator("article.channel-message")).to_have_count(4)
            await tap(page.get_by_role("button", name="Submit"))
            await expect(page.get_by_role("article").last).to_contain_text("Hello, Ann")
            await expect(page.get_by_role("dialog")).to_be_hidden()


async def test_a_replay_has_local_times_and_the_right_picture_however_fast_it_is_stepped(tmp_path):
    zone = "America/New_York"
    async with phone(timezone_id=zone) as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor, failures, held = Visitor(page, tmp_path), [], []
        page.on("response", lambda response: response.ok or failures.append(response.url))
        await page.goto(url)
        await visitor.stay_in()
        await visitor.run("leave")
        await until(lambda: not visitor.open_tables())
        await visitor.run("hand")
        await visitor.offered("step")
        replay = panel_of(page)

        time = replay.locator("time").first
        sent = datetime.fromisoformat(await time.get_attribute("datetime")).astimezone(ZoneInfo(zone))
        await expect(time).to_contain_text(re.compile(rf"\b{sent.hour % 12 or 12}:{sent:%M}\s{sent:%p}"))

        # No picture arrives until its step has been left behind.
        await expect(replay.locator(f"{PICTURE}.loaded")).to_be_visible()
        await page.route("**/api/assets/*", lambda route: held.append(route))
        await visitor.press("step:1:1")
        await until(lambda: held)
        await tap(replay.get_by_role("button", name="Back"))
        await until(lambda: len(held) == 2)
        pictures = []
        for route in reversed(held):
            async with page.expect_response(route.request.url) as arrival:
                await route.continue_()
            pictures.append(await (await arrival.value).body())
        await expect(replay.locator(PICTURE)).to_have_count(1)
        shown = await replay.locator(f"{PICTURE}:visible").evaluate(
            "async picture => [...new Uint8Array(await (await fetch(picture.src)).arrayBuffer())]"
        )
        assert bytes(shown) == pictures[0] != pictures[1]
        assert failures == []


async def test_a_visitor_plays_leaves_and_starts_again_at_a_full_table(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "6", "--opponents", "7") as url:
        visitor, panel = Visitor(page, tmp_path), panel_of(page)

        async def see_the_whole_panel_on_a_turn(table_id):
            await expect((await visitor.offered(f"act:{table_id}"))[1]).to_be_visible()
            await expect(panel.locator(f"{PICTURE}.loaded")).to_be_in_viewport(ratio=0.99)
            await expect(panel.locator(".message-ephemeral-note")).to_be_in_viewport(ratio=0.99)
            await expect(panel.locator(".component-button").last).to_be_in_viewport(ratio=0.99)

        await page.goto(url)
        await see_the_whole_panel_on_a_turn(1)
        assert [player.folded for player in visitor.view().hand.players] == [False] * 8
        await visitor.stay_in()
        await see_the_whole_panel_on_a_turn(1)

        await visitor.press("more")
        await visitor.press("leave")
        await visitor.press("practice")
        await see_the_whole_panel_on_a_turn(2)


async def test_the_visitor_is_taken_to_a_practice_tournament_and_back_to_its_results(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        await visitor.offered("act:1")
        await visitor.run("help")
        for at in (1, 2, 3, 4):
            await visitor.press(f"help:{at}")
        await visitor.press("tpractice")
        await visitor.press("act:2")
        await visitor.run("leave")
        await visitor.press("forfeit")
        await expect(page.get_by_role("article").filter(has_text="6th").first).to_be_visible()
        tabs = page.get_by_role("navigation", name="Channels").get_by_role("button")
        await expect(tabs.first).to_have_attribute("aria-current", "page")


async def test_the_visitor_plays_todays_hands_to_the_score_and_compares_one(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor = Visitor(page, tmp_path)
        await page.goto(url)
        await visitor.offered("act:1")
        await visitor.run("daily")
        await visitor.press("today")
        for number in range(5):
            await visitor.press(f"setact:1:{number}:0:fold")
            await visitor.offered("setnext")
            await asyncio.sleep(THINK_SECONDS)
            await visitor.press("setnext")
        await visitor.offered("sethand")
        await expect(panel_of(page).get_by_text("the expert").first).to_be_in_viewport()
        await visitor.press("sethand")
        await expect(panel_of(page)).to_contain_text("Nobody else has finished yet")

        friend = page.get_by_role("navigation", name="Members").get_by_role("button").nth(1)
        await tap(friend)
        await expect(friend).to_have_attribute("aria-pressed", "true")
        await visitor.run("daily")
        await expect(panel_of(page)).to_contain_text("Your wallet")
        await tap(panel_of(page).get_by_role("button", name="Today's hands"))
        await visitor.press("setact:1:0:0:fold")
        await visitor.offered("setnext")


async def test_the_visitor_pastes_a_hand_reviews_it_and_posts_a_spot_that_the_friend_answers(tmp_path):
    async with phone() as page, demo(tmp_path, "--seed", "1", "--opponents", "1") as url:
        visitor, newest = Visitor(page, tmp_path), page.locator("article.channel-message").last

        async def see_all_of(text):
            await expect(newest).to_contain_text(text)
            await expect(newest.locator(f"{PICTURE}.loaded")).to_be_visible()
            await expect(newest).to_be_in_viewport(ratio=0.99)

        await page.goto(url)
        await visitor.offered("act:1")
        await visitor.run("review")
        await visitor.press("paste")
        await page.get_by_role("dialog").get_by_role("textbox").fill(SAMPLE)
        await tap(page.get_by_role("button", name="Submit"))
        await see_all_of("Third street")
        await tap(newest.get_by_role("button", name="Review", exact=True))
        await see_all_of("Hand 1, decision")
        await visitor.press("ask")
        await see_all_of("Ask what others would do?")
        await visitor.press("postspot")
        await see_all_of("No answers yet")

        friend = page.get_by_role("navigation", name="Members").get_by_role("button").nth(1)
        await tap(friend)
        await expect(friend).to_have_attribute("aria-pressed", "true")
        await tap(newest.get_by_role("button", name="I'd fold"))
        await see_all_of("The player called, and lost 405")
        await expect(page.locator("article.channel-message").filter(has_text="Visitor asks")).to_contain_text(
            "1 answer"
        )

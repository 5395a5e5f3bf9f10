"""Drills, as a member meets them. No test depends on which move the judge prefers."""

import asyncio
import json

import pytest

from bot.storage import departures, drills
from tests.cogs import privacy_menu
from tests.harness import answer, buttons_of, cards_in, ids_of, said, text_of

pytestmark = pytest.mark.usefixtures("few_deals")


@pytest.fixture(autouse=True)
def any_deal(monkeypatch):
    """The search for a clear spot has tests of its own."""

    async def first(theme, game_key, bold, seed, judging):
        return seed

    monkeypatch.setattr("bot.study.review.drills.clear_deal", first)


async def pressing(club, member, *patterns):
    for pattern in patterns:
        await club.press(member, club.panel(member), pattern)
    return club.panel(member)


async def begin(club, member, theme="starts"):
    await club.press_in_help(member, "drills")
    return await pressing(club, member, f"drill:{theme}")


async def stored(club, member):
    return await drills.of_member(club.bot.database.reader, club.guild.id, member.id)


async def test_a_newcomer_plays_a_round_in_one_message_and_stats_show_it(club):
    me, right = club.member("Me"), 0
    await club.run(me, "review")
    menu = await pressing(club, me, "drills", "drillgames", "themes:razzdugi")
    assert len(ids_of(menu, "drill:...:razzdugi")) == 6
    page = await pressing(club, me, "drill:starts")
    for number in range(1, 11):
        assert f"Starting hands, {number} of 10" in text_of(page) and "Razzdugi" in text_of(page)
        assert len(page.components) == 1
        verdict = await pressing(club, me, ids_of(page, "drillmove")[number % 2])
        right += not verdict.embeds[0].title.startswith("Mistake")
        assert f"{right} right" in text_of(verdict) and len(verdict.components) == 1
        page = await pressing(club, me, "drillnext")
    assert f"{right} of 10 right" in text_of(page) and page.id == menu.id and page.flags.ephemeral
    assert list(buttons_of(page)) == ["Again", "Next theme", "Drills"] and not club.public()
    assert "Starting hands, 1 of 10" in text_of(await pressing(club, me, "drill:starts"))

    progress = f"Starting hands: **{right * 10}%** of 10 · best {right}/10"
    assert progress in await club.run(me, "stats")
    assert "Starting hands" not in await club.run(club.member("Other"), "stats", player=me)


async def test_repeats_stale_buttons_and_a_restart_neither_lose_a_round_nor_count_twice(club):
    me = club.member("Me")
    question = await begin(club, me)
    cards, (meek, bold) = cards_in([question]), ids_of(question, "drillmove")
    await club.restart()
    assert cards_in([await pressing(club, me, "themes", "drill:starts")]) == cards

    verdict = text_of(await pressing(club, me, meek))
    (onward,) = ids_of(club.panel(me), "drillnext")
    await club.restart()
    await club.press_id(me, question, bold)
    assert text_of(club.panel(me)) == verdict

    await asyncio.gather(*(club.press_id(me, question, onward) for _ in range(2)))
    second = text_of(club.panel(me))
    assert "2 of 10" in second
    for stale in (onward, meek, "drill:starts:razz"):
        await club.press_id(me, question, stale)
        assert text_of(club.panel(me)) == second
    await pressing(club, me, "themes", "drill:steals", "themes", "drill:starts")
    assert text_of(club.panel(me)) == second

    await asyncio.gather(*(club.press_id(me, question, each) for each in ids_of(club.panel(me), "drillmove")))
    assert (await stored(club, me))["starts", "razz"].total_answered == 2


async def test_the_second_half_of_a_double_tap_neither_skips_a_verdict_nor_answers_unseen(club):
    me = club.member("Me")
    await begin(club, me)
    with club.in_real_time():
        for pattern in ("drillmove", "drillnext"):
            before = text_of(club.panel(me))
            assert text_of(await pressing(club, me, pattern)) == before
            await club.wait(1)
            assert text_of(await pressing(club, me, pattern)) != before


async def test_buttons_that_are_not_the_rounds_change_nothing(club):
    me = club.member("Me")
    question = await begin(club, me)
    (fold,) = ids_of(question, "drillmove:...:fold")
    assert "not one of this spot's answers" in said(await club.press_id(me, question, fold[:-4] + "check"))
    for custom_id in ("drill:starts:holdem", "themes:holdem", "drillgames:holdem"):
        assert "not a game that I know" in said(await club.press_id(me, question, custom_id))
    assert [each.total_answered for each in (await stored(club, me)).values()] == [0]


async def test_drills_are_downloaded_and_erased_with_a_member_and_with_a_server(club):
    me, other = club.member("Me"), club.member("Other")
    for member in (me, other):
        await begin(club, member)
        verdict = await pressing(club, member, "drillmove")
    _, files = await privacy_menu.download(club, other, await privacy_menu.menu(club, other))
    (row,) = json.loads(files["data.json"])["drills"]
    assert (row["user_id"], row["theme"], row["total_answered"]) == (other.id, "starts", 1)

    await privacy_menu.erase(club, other)
    await club.press(other, verdict, "drillnext")
    assert not await stored(club, other) and await stored(club, me)

    assert club.guild.id in await departures.known_servers(club.bot.database.reader)
    async with club.bot.database.transaction() as tx:
        while await departures.erase_some(tx, club.guild.id):
            pass
    assert not await stored(club, me)


async def test_practice_offers_its_games_drills_and_their_answers_look_like_no_real_move(club):
    me = club.member("Me")
    await club.run(me, "practice", opponents=1, game="2-7-razz")
    panel = await pressing(club, me, "more")
    menu = answer(await club.press(me, panel, "drills"))
    assert menu.id != panel.id
    await club.press(me, menu, "drill:steals:2-7-razz")
    (question,) = [each for each in club.channel.history(viewer=me) if ids_of(each, "drillmove")]
    assert list(buttons_of(question)) == ["I'd fold", "I'd complete", "Drills"]
    assert "Fold or complete to 20?" in text_of(question) and "no chips are at stake" in text_of(question)

import json

import pytest

from bot.storage import reminders
from tests.cogs.daily_hands import local_now, now_of, open_in_new_york, play_today, seconds_until, wait_until
from tests.cogs.privacy_menu import download, erase, menu
from tests.harness import answer, ids_of, said, text_of


async def ask(club, member):
    await club.run(member, "privacy")
    return answer(await club.press_id(member, club.panel(member), "remind"))


async def stored(club, member):
    return await reminders.get(club.bot.database.reader, club.guild.id, member.id)


@pytest.fixture
async def ann(club):
    """She has played today, and asked at noon to be reminded."""
    await open_in_new_york(club)
    member = club.member("Ann")
    await play_today(club, member)
    await ask(club, member)
    return member


async def test_a_reminder_comes_only_on_a_day_not_yet_played_and_one_press_stops_it(club, ann):
    await wait_until(club, 11, days=1)
    await play_today(club, ann)
    await club.restart(down_for=seconds_until(club, 11, 59))
    await club.wait(120)
    await club.restart(down_for=seconds_until(club, 11, 59, days=1))
    assert club.dms(ann) == []
    await club.wait(120)
    await club.restart()
    (dm,) = club.dms(ann)
    assert "2-day streak" in dm.content and f"<#{club.channel.id}>" in dm.content
    await club.press(ann.user, dm, "remind-stop")
    await club.restart(down_for=seconds_until(club, 12, 1, days=1))
    (dm,) = club.dms(ann)
    assert "have stopped" in dm.content and not ids_of(dm)


async def test_reminders_lapse_after_a_week_without_play_and_none_is_sent_hours_late(club, ann):
    await club.restart(down_for=seconds_until(club, 23, days=1))
    assert club.dms(ann) == []
    for _ in range(8):
        await club.restart(down_for=seconds_until(club, 12, 1, days=1))
    assert ["last reminder" in dm.content for dm in club.dms(ann)] == [False] * 5 + [True]
    assert await stored(club, ann) is None


async def test_the_hour_is_a_waking_one_unless_the_member_moves_it(club, ann):
    for name, asked_at, hour in (("Owl", 1, 20), ("Lark", 6, 9)):
        await club.restart(down_for=seconds_until(club, asked_at, days=local_now(club).hour > asked_at))
        member = club.member(name)
        shown = await ask(club, member)
        assert f"<t:{now_of(club) + seconds_until(club, hour):.0f}:t>" in text_of(shown)
    await club.press(member, shown, "remind-at:7")
    assert f"<t:{now_of(club) + seconds_until(club, 7):.0f}:t>" in text_of(await ask(club, member))
    assert "not an hour" in said(await club.press_id(member, club.panel(member), "remind-at:24"))


async def test_a_reminder_is_in_the_download_and_ends_with_erasure_or_a_bar(club, ann):
    _, files = await download(club, ann, await menu(club, ann))
    assert [each["hour"] for each in json.loads(files["data.json"])["reminders"]] == [12]
    await erase(club, ann)
    assert await stored(club, ann) is None
    bo = club.member("Bo")
    await ask(club, bo)
    await club.run(club.member("Mod", manage_guild=True), "bar", player=bo)
    assert "barred" in text_of(await ask(club, bo)) and await stored(club, bo) is None

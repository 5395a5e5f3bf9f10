from unittest import mock

import pytest

from bot.storage import hands, users
from bot.storage.hands import Purse
from bot.study.phh import loads
from tests.engine.plays import act, stacked_play
from tests.harness import answer, buttons_of, dropdowns_of, ids_of, said, text_of
from tests.storage.finished import finished

WALK = act(stacked_play("9c9dKc", "Ac2c3c"), "bringin fold")
RAISED = act(stacked_play("9c9dKc", "Ac2c3c"), "complete raise raise raise raise raise fold")
DUGI = act(stacked_play("9c9dKc", "Ac2c3c", game_key="razzdugi"), "bringin fold")


@pytest.fixture
async def me(club):
    """Hands 1 to 24. Odd ones are practice, every third is Razzdugi, and 4 and 5 have the only large pots."""
    me = club.member("Me")
    async with club.bot.database.transaction() as tx:
        for number in range(1, 25):
            play = RAISED if number in (4, 5) else WALK if number % 3 else DUGI
            purse = Purse.PRACTICE if number % 2 else Purse.CASH
            await hands.save(tx, finished(play, (me.id, 7), id=number, guild_id=club.guild.id, purse=purse))
    return me


def listed(message):
    return [int(each.split(":")[1]) for each in ids_of(message, "hand")]


def chosen(message):
    return [each["label"] for menu in dropdowns_of(message) for each in menu["options"] if each["default"]]


async def test_menus_add_up_and_paging_keeps_them(club, me):
    page = answer(await me.slash(club.channel, "history"))
    assert chosen(page) == ["All games", "All kinds of table", "Pots of any size"]
    page = (await club.pick(me, page, "Practice")).response
    assert listed(page) == [23, 21, 19, 17, 15]
    page = (await club.press(me, page, "history:before")).response
    assert listed(page) == [13, 11, 9, 7, 5] and chosen(page)[1] == "Practice"
    page = (await club.press(me, page, "history:after")).response
    assert listed(page) == [23, 21, 19, 17, 15]
    page = (await club.pick(me, page, "Razzdugi")).response
    assert listed(page) == [21, 15, 9, 3] and chosen(page) == ["Razzdugi", "Practice", "Pots of any size"]
    assert [each.disabled for each in page.message.components[1].children] == [True, True, False]
    page = (await club.pick(me, page, "All kinds of table")).response
    assert listed(page) == [24, 21, 18, 15, 12]


async def test_options_filter_too_and_a_filter_by_pot_shows_the_pots(club, me):
    page = answer(await me.slash(club.channel, "history", pot="5"))
    assert listed(page) == [5, 4] and "in a pot of 5.2 big bets" in text_of(page)
    async with club.bot.database.transaction() as tx:
        await users.save_preferences(tx, me.id, users.Preferences(cards_as_text=True))
    page = answer(await me.slash(club.channel, "history", game="razz", table="cash", pot="5"))
    assert listed(page) == [4] and not page.attachments and " · pot of 5.2 big bets" in text_of(page)


async def test_no_match_offers_the_way_back(club, me):
    page = answer(await me.slash(club.channel, "history", game="razz"))
    page = (await club.pick(me, page, "Tournaments")).response
    assert "No hand of yours matches: Razz · Tournaments." in text_of(page) and not page.attachments
    assert list(buttons_of(page)) == ["Show all hands"] and chosen(page)[:2] == ["Razz", "Tournaments"]
    assert listed((await club.press(me, page, "history")).response) == [24, 23, 22, 21, 20]
    assert "no finished hands" in await club.run(club.member("New"), "history", table="cash")


async def test_every_file_of_a_download_keeps_the_filter(club, me):
    page, files = answer(await me.slash(club.channel, "history", game="razzdugi", table="cash")), []
    with mock.patch("cogs.history.HANDS_PER_FILE", 3):
        while ids_of(page, "download"):
            page = answer(await club.press(me, page, "download"))
            assert "Only these: Razzdugi · Cash tables." in page.content
            text = club.env.backend.cdn.get(page.attachments[0].url).decode()
            files.append([entry.history.hand_id for entry in loads(text)])
    assert files == [[12, 18, 24], [6]]


async def test_old_ids_still_work_and_made_up_ones_are_refused(club, me):
    page = answer(await me.slash(club.channel, "history")).message
    assert listed((await club.press_id(me, page, "history:before:7")).response) == [6, 5, 4, 3, 2]
    assert listed((await club.press_id(me, page, "history:before:1")).response) == [24, 23, 22, 21, 20]
    assert said(await club.press_id(me, page, "download:0")).startswith("24 hands in PHH")
    for made_up in ("history:before:0:holdem::", "history:before:0::x:", "download:0:::1 OR 1"):
        assert "not a filter that I know" in said(await club.press_id(me, page, made_up))
    for made_up in ("history:before", "history:before:0::::", "dropdown:2"):
        assert "not one of mine" in said(await club.press_id(me, page, made_up))

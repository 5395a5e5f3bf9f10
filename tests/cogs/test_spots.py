"""What would you do? A posted decision, and the answers to it."""

import asyncio
import json

import pytest

from bot.storage import hand_copies
from tests.cogs import privacy_menu
from tests.cogs.reviewing import bring, hopeless_call, named, phh, pressing
from tests.engine.plays import check_down, stacked_play
from tests.harness import answer, buttons_of, cards_in, ids_of, said, text_of
from tests.sets.players import finish, move_clock
from tests.storage.dump import count
from tests.study.phh.stars import SAMPLE

pytestmark = pytest.mark.usefixtures("few_deals")
HOUR = 3600


async def posted(club, member, *way_there):
    await pressing(club, member, *way_there, "ask", "postspot")
    return club.public()[-1]


async def a_hopeless_spot(club):
    caller, winner = await hopeless_call(club)
    await club.press(caller, club.hand_message(), "review:1")
    return caller, winner, await posted(club, caller)


def now(club, message):
    return next(each for each in club.public() if each.id == message.id)


async def test_members_answer_in_private_and_the_post_spoils_nothing(club):
    caller, winner, spot = await a_hopeless_spot(club)
    assert (
        list(buttons_of(spot)) == ["I'd fold", "I'd call", "I'd raise"] and "No answers yet" in spot.content
    )
    assert named("KcKdJc") <= cards_in([spot]) and not named("Ac2c7d") & cards_in([spot])
    assert not any(word in text_of(spot) for word in ("#1", winner.name, "best", "lost"))
    ann, bo, cy = map(club.member, ("Ann", "Bo", "Cy"))
    whole_hand = ids_of(spot)[0].replace("spot", "poststep")
    assert "Say what you would do first" in said(await club.press_id(ann, spot, whole_hand))

    first = said(await club.press(ann, spot, "spot:...:0"))
    assert "Fold: 100% (best, your choice)" in first and "The player **called**, and lost **55**" in first
    await club.restart()
    await asyncio.gather(*(club.press_id(each, spot, ids_of(spot)[1]) for each in (bo, cy)))
    assert "Mistake: costs 40" in text_of(club.panel(bo))
    again = said(await club.press(ann, spot, "spot:...:2"))
    assert "Fold: 33% (best, your choice); Call 40: 67%" in again and "your first choice stands" in again
    assert "3 answers" in said(await club.press(caller, spot, "spot:...:0"))

    after = now(club, spot)
    assert text_of(after) == text_of(spot).replace("No answers yet", "3 answers") and club.picture(after)
    assert "**Seat 2** won" in text_of(await pressing(club, bo, "poststep", "poststep:...:9"))
    assert "won" in said(await club.press(bo, club.panel(bo), "postwhy"))


async def test_nothing_is_posted_before_the_member_agrees_or_twice(club):
    me = club.member("Me")
    await bring(club, me, SAMPLE)
    preview = await pressing(club, me, "review", "ask")
    assert "with your cards" in text_of(preview) and not club.public()
    await asyncio.gather(*(club.press_id(me, preview, ids_of(preview, "postspot")[0]) for _ in range(2)))
    assert len(club.public()) == count(club, "hand_copies") - 1 == 1


async def test_a_forged_answer_changes_no_message_and_is_not_counted(club):
    _, winner, spot = await a_hopeless_spot(club)
    before = [text_of(each) for each in club.public()]
    for message, forged in ((club.public()[0], ids_of(spot)[0]), (spot, ids_of(spot)[0][:-1] + "7")):
        assert "buttons under the spot" in said(await club.press_id(winner, message, forged))
    assert [text_of(each) for each in club.public()] == before and count(club, "spot_answers") == 0


async def test_neither_a_hand_in_play_nor_anothers_can_be_posted(club):
    first, _ = await club.deal(2)
    private = answer(await first.slash(club.channel, "chips")).message
    club.forged.add(private.id)
    assert "still being played" in said(await club.press_id(first, private, "postspot:1:0"))
    await club.act("fold")
    onlooker = club.member("Onlooker")
    private = answer(await onlooker.slash(club.channel, "chips")).message
    assert "You were not in hand" in said(await club.press_id(onlooker, private, "postspot:1:0"))
    assert count(club, "hand_copies") == 0


async def test_a_sets_hand_can_be_posted_only_once_the_set_has_closed(club, monkeypatch):
    monkeypatch.setattr("bot.sets.marks.worth_a_look", lambda moments: [])
    me = await finish(club, "Me")
    review = await pressing(club, me, "sethand", "weighworst")
    assert not ids_of(review, "ask") and "Compare" in buttons_of(review)
    assert "Others can still play" in said(await club.press_id(me, review, "postspot:s1.0:0"))
    move_clock(club, 48 * HOUR)
    await club.press(me, review, "weighmore")
    await club.press_id(me, review, "weighworst:s1.0")
    await club.press_id(me, review, "postspot:s1.0:0")
    assert "What would you do?" in club.public()[-1].content


async def test_a_discard_can_be_asked_about(club):
    me, play = club.member("Me"), check_down(stacked_play("Ac2cKcKd3c", "AdQcQd5h8h", game_key="super-razz"))
    await bring(club, me, phh(play))
    review = await pressing(club, me, "upseat", "review")
    await club.press_id(me, review, ids_of(review, "ask")[0].rsplit(":", 2)[0] + ":1:0")
    await pressing(club, me, "postspot")
    spot = club.public()[-1]
    assert len(ids_of(spot, "spot")) == 6
    assert "**discarded A♣" in said(await club.press(club.member("Ann"), spot, "spot:...:5"))


async def test_a_brought_hand_can_be_shared_whole_and_outlasts_its_upload(club):
    me, ann = club.member("Me"), club.member("Ann")
    await bring(club, me, SAMPLE)
    await pressing(club, me, "upstep:...:0:1", "posthand")
    (post,) = club.public()
    await club.wait(2 * 24 * HOUR)
    assert "Shared by Me" in post.content and "Fourth street" in said(await club.press(ann, post, "poststep"))


async def test_spots_and_answers_are_in_the_download_and_go_with_erasure_or_age(club):
    me, ann, bo = map(club.member, ("Me ♠ · 1", "Ann", "Bo"))
    await bring(club, me, SAMPLE)
    spot = await posted(club, me, "review")
    for each in (ann, bo):
        await club.press(each, spot, "spot")
    assert now(club, spot).content == spot.content.replace("No answers yet", "2 answers")
    _, files = await privacy_menu.download(club, ann, await privacy_menu.menu(club, ann))
    assert [each["choice"] for each in json.loads(files["data.json"])["spot_answers"]] == [0]
    await privacy_menu.erase(club, ann)
    assert count(club, "spot_answers") == 1
    await club.wait(hand_copies.POST_DAYS * 24 * HOUR + 60)
    assert count(club, "spot_answers") == count(club, "hand_copies") == 0
    assert "no longer kept" in said(await club.press(bo, spot, "spot"))


async def test_the_posters_download_has_no_card_that_they_never_saw(club):
    club.stack_deck("KcKdKh", "Ac2c3c")
    first, _ = await club.deal(2)
    await club.act("complete")
    await club.act("fold")
    await club.press_id(first, club.hand_message(), "review:1")
    await posted(club, first)
    _, files = await privacy_menu.download(club, first, await privacy_menu.menu(club, first))
    assert "KcKd" in files["data.json"] and "Ac2c" not in files["data.json"]

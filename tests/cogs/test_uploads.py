"""Hands from elsewhere, brought as a file, a paste or somebody's message."""

import json
import re
from random import Random

import pytest

from bot.engine.cards import label
from bot.engine.games import GAMES
from bot.storage import hand_copies
from bot.study.review import uploads
from tests.cogs import privacy_menu
from tests.cogs.forms import fill, submit
from tests.cogs.reviewing import bring, named, phh, pressing
from tests.engine.plays import act, check_down, random_play, stacked_play
from tests.harness import answer, buttons_of, cards_in, ids_of, said, text_of
from tests.storage.dump import count
from tests.study.phh.stars import CUT_SHORT, HOLDEM, SAMPLE, SITE_RULES, log_of, site_play

pytestmark = pytest.mark.usefixtures("few_deals")


def hopeless_call():
    play = stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d", **SITE_RULES)
    return act(check_down(play, until_street=7), "bet call")


async def test_a_pasted_hand_is_replayed_explained_and_reviewed_in_chips_and_by_seat(club):
    me = club.member("Me")
    replay = await fill(club, me, answer(await me.slash(club.channel, "review")), "paste", text=SAMPLE)
    assert "Third street" in replay.content and "Kept 24 hours" in text_of(replay)
    assert named("Ad2c7h") <= cards_in([replay]) and not named("Ah4c") & cards_in([replay])
    assert "**Seat 5** won **840** with 6-5 low" in text_of(await pressing(club, me, "upstep:...:9"))
    await club.restart()
    assert "It beat your 10-8 low" in said(await club.press(me, replay, "upwhy"))
    review = answer(await club.press(me, replay, "review"))
    assert (
        "far behind" in text_of(review)
        and "of 5" in text_of(review)
        and not named("Ah4cKh") & cards_in([review])
    )

    told = "\n".join(map(text_of, club.channel.history(viewer=me)))
    assert not any(word in told for word in ("$", "Hero", "Wheel", "Brick", "1001")) and not club.public()
    assert count(club, "hands") == count(club, "record_totals") == count(club, "accounts") == 0
    assert "Give it to `/review` again" in said(
        await club.press_id(club.member("Eve"), replay, ids_of(replay, "review")[0])
    )


async def test_the_paste_option_opens_the_form_at_once(club):
    me = club.member("Me")
    opened = await me.slash(club.channel, "review", paste=True)
    assert opened.modal["components"][0]["component"]["max_length"] == 4000
    assert "Third street" in said(await submit(me, opened, text=SAMPLE))


async def test_many_hands_open_on_the_costliest_with_progress_and_name_what_was_left_out(club, monkeypatch):
    rng, me, shown = Random(3), club.member("Me"), []
    real = club.env.backend.edit_message
    monkeypatch.setattr(
        club.env.backend, "edit_message", lambda *a, **k: shown.append(str((a, k))) or real(*a, **k)
    )
    folds = [log_of(site_play(rng, fold_weight=50, seats=3), number) for number in range(60)]
    listing = await bring(club, me, "".join([*folds, HOLDEM, CUT_SHORT, log_of(hopeless_call())]))
    text = text_of(listing)
    assert "61 hands" in text and "Costliest habit" in text and "1 not Razz" in text
    assert sum("Reviewing 61 hands" in each for each in shown) > 1

    assert "Hand \\#1001, line" in text_of(await pressing(club, me, "unread"))
    assert text_of(await pressing(club, me, "uplist")) == text
    assert "decision" in text_of(await pressing(club, me, "weigh"))
    assert text_of(await pressing(club, me, "uplist")) == text
    assert "Third street" in text_of(await pressing(club, me, "weigh", "weighmore", "upstep"))


@pytest.mark.parametrize("game", GAMES)
async def test_phh_in_every_game_asks_whose_hand_it_is_only_if_it_cannot_tell(club, game):
    me, play = club.member("Me"), random_play(Random(1), game, stacks=[100] * 3, fold_weight=0)
    question = await bring(club, me, phh(play, players=("Ann", "Bo", "Cy")), "one.phh")
    assert "Which player were you?" in text_of(question) and "Ann" not in text_of(question)
    for seat in (2, 1):
        replay = answer(await club.press(me, question, ids_of(question, "upseat")[seat]))
        own, other = (label(play.hand.cards_of(each)[0]) for each in (seat, 0))
        assert cards_in([replay]) & {own, other} == {own}
    assert "decision" in said(await club.press(me, replay, "review"))


def test_a_hand_that_shows_one_players_cards_tells_whose_the_showdowns_are():
    folded = act(stacked_play("Ac2c3c", "KcKdKh"), "bringin fold")
    text = phh(hopeless_call(), 1, players=("Bo", "Ann")) + phh(folded, 2, seen_by=1, players=("Ann", "Bo"))
    text += phh(hopeless_call(), 3, players=("Cy", "Dee"))
    upload = uploads.read_upload(text.encode(), True)
    assert (upload.count, upload.not_own, upload.hands[1].player) == (2, 1, 0)


async def test_all_in_cards_that_the_record_never_gives_stay_face_down(club):
    me, play = (
        club.member("Me"),
        act(stacked_play("Ac2c3c 4d 5d 6d 7d", "KcKdKh", stacks=[25, 25]), "complete call"),
    )
    await bring(club, me, re.sub(r', "p\d sm [^"]+"', "", phh(play).replace("KcKdKh", "????Kh")))
    for _ in range(5):
        assert club.picture(page := await pressing(club, me, buttons_of(club.panel(me))["Next"]))
    assert "**You** won" in text_of(page) and "won" in said(await club.press(me, page, "upwhy"))


@pytest.mark.parametrize("as_file", [False, True])
async def test_a_posted_hand_is_reviewed_from_the_apps_menu_and_only_its_poster_can_share_it(club, as_file):
    ann, bo = club.member("Ann"), club.member("Bo")
    files = [("message.txt", SAMPLE.encode())] * as_file
    message = await ann.send(club.channel, "ugh" if as_file else f"ugh\n```\n{SAMPLE}```", attachments=files)
    for member, may_ask in ((ann, True), (bo, False)):
        replay = answer(await member.context_menu(club.channel, "Review this hand", message))
        review = answer(await club.press(member, replay, "review"))
        assert replay.ephemeral and ("Ask others" in buttons_of(review)) == may_ask
    forged = ids_of(replay, "review")[0].replace("review", "postspot") + ":0"
    assert "Only the member who posted" in said(await club.press_id(bo, club.panel(bo), forged))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("nice hand!", "neither PHH nor PokerStars"),
        (" ", "no hand there"),
        (HOLDEM, "1 hand of other games"),
        (CUT_SHORT, "line 1\\: It is cut short"),
        ("variant = '@everyone'", "@\u200beveryone"),
        (re.sub(r', "p\d sm[^"]*"', "", phh(hopeless_call()).replace("Ac2c", "????")), "cards that won"),
        (SAMPLE * 4, "over 3 hands"),
    ],
    ids=len,
)
async def test_what_cannot_be_read_is_refused_with_its_cause_and_a_way_on(club, text, reason, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_HANDS", 3)
    page = await bring(club, club.member("Me"), text)
    assert reason in text_of(page) and ids_of(page, "paste") and count(club, "hand_copies") == 0


async def test_a_file_past_the_limit_is_refused_unfetched(club, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", None)
    assert "over 5 MB" in text_of(await bring(club, club.member("Me"), "x" * (uploads.MAX_BYTES + 1)))


async def test_an_upload_is_in_the_download_and_goes_with_erasure_age_or_newer_ones(club):
    me, other = club.member("Me"), club.member("Other")
    await bring(club, me, SAMPLE)
    _, files = await privacy_menu.download(club, me, await privacy_menu.menu(club, me))
    (kept,) = json.loads(files["data.json"])["hands_brought_or_posted"]
    assert "Ad2c7h" in kept["content"] and "Wheel" not in kept["content"]
    await privacy_menu.erase(club, me)
    assert count(club, "hand_copies") == 0

    pages = [await bring(club, other, SAMPLE) for _ in range(hand_copies.UPLOADS_EACH + 1)]
    assert "only the last 10" in said(await club.press(other, pages[0], "review"))
    await club.wait(hand_copies.UPLOAD_HOURS * 3600 - 60)
    assert count(club, "hand_copies") == hand_copies.UPLOADS_EACH
    await club.wait(120)
    assert count(club, "hand_copies") == 0

"""The pages of brought hands and posted spots fit a phone, with two players and with eight."""

from random import Random

from bot.storage.hand_copies import Post
from bot.study.review import Reviewed, hint
from bot.study.review.decisions import choices, decisions
from bot.study.review.habits import review_run
from bot.study.review.uploads import read_upload
from bot.ui.pages import review, spots, uploads
from bot.ui.pages.played import in_an_upload
from tests.cli.fitting import overflows
from tests.cogs.reviewing import phh
from tests.engine.plays import random_play
from tests.in_process import judging
from tests.study.phh.stars import CUT_SHORT, HOLDEM, log_of, site_play


def pages_of_one_hand(upload):
    played = in_an_upload(1, upload)[1]
    yield from (uploads.replay_page(1, upload, 1, at, 0) for at in (0, 9))
    own = decisions(played.history, played.player)[0].own
    post, verdict = Post(played.history, played.player, played.in_tournament, 0), hint(own)
    yield spots.preview_page(played, post, own, 0)
    yield spots.spot_page(1, post, own, "Bartholomew")
    answers = [Reviewed(own, choice, verdict) for choice in verdict.worths]
    longest = max(
        answers, key=lambda each: len(review.verdict_page(each, played.history.players, {}, "").body)
    )
    yield spots.answer_page(1, post, longest, longest.choice, [0, 1, 1, len(choices(own)) - 1], True)
    yield review.more_page(played, longest, 0, 0, 1, None)


async def test_they_fit(club, few_deals):
    rng = Random(4)
    logs = [log_of(site_play(rng, stacks=[5000] * seats, fold_weight=0.05)) for seats in (2, 8, 5, 3)]
    pages = [
        page
        for log in logs[:2]
        for page in pages_of_one_hand(read_upload((log + CUT_SHORT + HOLDEM).encode(), True))
    ]
    many = read_upload("".join([*logs, HOLDEM, CUT_SHORT * 30]).encode(), True)
    pages += [uploads.list_page(1, many, await review_run(many.played, judging()), None)]
    pages += [uploads.problems_page(1, many, 0), review.nothing_to_review_page(None)]
    for game, seats in (("razz", 8), ("super-razz", 7)):
        unclear = read_upload(phh(random_play(rng, game, stacks=[900] * seats)).encode(), True)
        pages.append(uploads.whose_page(1, unclear))
    assert max(await overflows(club, pages)) <= 0

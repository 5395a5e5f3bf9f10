"""Runs of hands, spots like one's own, and the pages of any decision."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.cards import labels
from bot.engine.games import GAMES
from bot.storage.hands import Purse
from bot.study.phh import action_lines
from bot.study.review import habits, judge, moments, verdict_cache, weigh
from bot.study.review.decisions import decisions, down_cards
from bot.study.review.drills import spot_like
from bot.study.review.habits import review_run
from bot.ui.pages.played import at_a_table
from bot.ui.pages.review import decision_page, question_page, run_page
from tests.engine.plays import act, check_down, random_course, stacked_play
from tests.in_process import judging
from tests.storage.finished import finished
from tools.benchmarks.review import history_of

pytestmark = pytest.mark.usefixtures("few_deals")


def only_the_last_move(play):
    """The hand, as if the table had made the first player's other moves."""
    lines = action_lines(play)
    mine = [at for at, line in enumerate(lines) if line.startswith("p1 ") and " sm" not in line]
    return replace(history_of(play), by_the_table=tuple(mine[:-1])), 0


def on_seventh(mine, theirs, moves):
    return only_the_last_move(act(check_down(stacked_play(mine, theirs), until_street=7), moves))


HOPELESS_CALL = on_seventh("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d", "bet call")
SOUND_FOLD = on_seventh("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d", "bet fold")
FOLDED_NUTS = on_seventh("Ac2c3c 4d 5d Kc Kd", "AhAd9h Th Jh Qh 2d", "bet fold")


async def test_a_small_mistake_made_often_is_the_habit_and_a_large_one_still_leads():
    played = {20: SOUND_FOLD, 19: FOLDED_NUTS} | dict.fromkeys(range(18, 0, -1), HOPELESS_CALL)
    run = await review_run(played, judging())
    assert run.hand_ids == tuple(range(20, 10, -1)) and run.decisions == 10
    assert [each.hand_id for each in run.costliest] == [19, 18, 17]
    assert (run.habit.name, run.habit.loss) == ("calling on seventh street when behind", 8)


async def test_a_run_without_a_mistake_still_has_a_decision_to_look_at():
    run = await review_run({1: SOUND_FOLD}, judging())
    play = check_down(stacked_play("KcKdKh", "Ac2c3c"))
    page = run_page(run, {1: at_a_table(finished(play, purse=Purse.TOURNAMENT), 0)}, None)
    assert "No mistakes" in page.body and "chips, not prizes" in page.footer and page.picture.png()
    assert [each.label for row in page.rows for each in row if not each.disabled] == [
        "Explain 1",
        "Try again",
        "Paste a hand",
        "Drills",
        "Play the expert",
    ]


async def test_the_work_and_the_cache_are_bounded(monkeypatch):
    history = history_of(check_down(stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d")))
    efforts, real, cache = [], judge.judge, judging()
    monkeypatch.setattr(judge, "judge", lambda *arguments: efforts.extend(arguments[2:]) or real(*arguments))
    monkeypatch.setattr(habits, "FIRST_LOOKS", 3)
    monkeypatch.setattr(habits, "SECOND_LOOKS", 1)
    run = await review_run({1: (history, 0)}, cache)
    assert await review_run({1: (history, 0)}, cache) == run
    assert efforts == [verdict_cache.ROUGH] * 3 + [1]
    assert run.costliest[0].reviewed == weigh(decisions(history, 0)[run.costliest[0].at])

    monkeypatch.setattr(verdict_cache, "KEPT", 1)
    cache, (*_, before, last) = judging(), moments(history, 0)
    efforts.clear()
    for moment in (last, last, before, last):
        await cache.weigh(moment)
    assert len(efforts) == 3


@pytest.mark.parametrize("game", ["razz", "razzdugi", "super-razz"])
async def test_any_decision_has_its_pages_and_a_new_spot_like_it(game):
    rng, cache, found = Random(game), judging(), []
    while not found:
        *plays, last = random_course(rng, game)
        found = decisions(history_of(last), 0)
        found = [each for each in found if not GAMES[game].is_super or not isinstance(each.choice, Move)]
    hand, reviewed = (
        at_a_table(finished(last, purse=Purse.TOURNAMENT), 0),
        await cache.weigh(rng.choice(found)),
    )
    own = reviewed.own
    then = next(play.hand for play in plays if play.events == own.public.events)
    held = down_cards(hand.history, own, range(1, len(then.players)))
    assert held == {i: each.down for i, each in enumerate(then.players) if i and not each.folded}

    page = decision_page(hand, reviewed, 0, 1, {}, 0)
    assert (
        page.title.startswith("Mistake") == reviewed.worth.is_mistake and "chips, not prizes" in page.footer
    )
    told = page.picture.alt_text() + page.in_words().body
    assert not any(labels([card]) in told for down in held.values() for card in down)
    assert page.picture.png() != decision_page(hand, reviewed, 0, 1, held, 0).picture.png()

    spot = await spot_like(reviewed, "seed", cache)
    assert spot != own and spot == await spot_like(reviewed, "seed", cache)
    assert (spot.public.street, spot.public.phase) == (own.public.street, own.public.phase)
    assert question_page(hand, 0, 1, spot, 0).picture.png()


def test_a_raising_war_is_looked_at_only_at_its_ends():
    play = check_down(stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d"))
    *earlier, last = decisions(history_of(play), 0)
    war = range(len(earlier), len(earlier) + 500)
    assert habits.worth_a_look([*earlier, *[last] * 500]) == [*range(len(earlier)), *war[:3], *war[-3:]]

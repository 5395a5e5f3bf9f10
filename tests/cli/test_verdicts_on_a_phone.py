"""A verdict fits a phone, however crowded its table and however long its reason."""

from bot.study.review import Reviewed, hint
from bot.ui.pages.played import at_a_table
from bot.ui.pages.review import decision_page, more_page
from tests.cli.fitting import NAMES, overflows
from tests.engine.plays import act, check_down, stacked_play
from tests.storage.finished import finished
from tests.study.strategy.views import view

HANDS = (
    "7c5d3s 4h Kd 9s",
    "QcQd5h 2d 6s Ts",
    "JcJd8h 7d 8d 3d",
    "9c9d6h As Jh 4d",
    "TcTd7s 6c 2s Ad",
    "2c3cKh 8c 5c 4s",
)


def tallest_pages():
    for game, seats, street, moves in (
        ("razz", 2, 5, "bet"),
        ("razz", 6, 3, "bringin fold complete"),
        ("razzdugi", 3, 6, "bet"),
        ("razz", 6, 5, "check bet fold"),
    ):
        play = act(check_down(stacked_play(*HANDS[:seats], game_key=game), until_street=street), moves)
        own, hand = view(play), at_a_table(finished(check_down(play), names=NAMES[:seats]), 0)
        verdict = hint(own)
        answers = [Reviewed(own, choice, verdict) for choice in verdict.worths]
        yield max(
            (decision_page(hand, each, 1, 3, {}, 0) for each in answers), key=lambda page: len(page.body)
        )
    yield more_page(hand, answers[0], 1, 0, 1, None)


async def test_verdicts_fit(club, few_deals):
    assert max(await overflows(club, tallest_pages())) <= 0

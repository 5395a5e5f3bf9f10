"""A drill's spots. Each theme is checked against the hand's own events, and no test depends on a particular verdict."""

import pytest

from bot.engine.actions import Move
from bot.engine.events import Acted
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.review import Moment, drills, weigh
from bot.study.review.drills import bold_answers, clear_deal, spot_of
from bot.study.review.themes import Theme, either_or


class AtOnce:
    """Stands in for the workers."""

    async def run(self, function, *arguments):
        return function(*arguments)

    async def weigh(self, moment):
        return weigh(moment)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("theme", Theme)
def test_a_spot_is_of_its_theme_and_game_and_is_dealt_alike_each_time(theme, game):
    own = spot_of(theme, game, 7)
    hand = own.public
    assert own == spot_of(theme, game, 7) != spot_of(theme, game, 8)
    assert hand.rules.game_key == game and set(either_or(own)) <= set(hand.options)
    acts = [each for each in hand.events if isinstance(each, Acted) and each.street == hand.street]
    moves, mine = {each.move for each in acts}, [each.move for each in acts if each.player == own.player]
    in_hand = sum(not player.folded for player in hand.players)
    assert Move.RAISE not in moves
    assert {
        Theme.STARTS: hand.street == 3 and not mine and Move.COMPLETE not in moves,
        Theme.STEALS: hand.street == 3 and not mine and moves <= {Move.BRING_IN, Move.FOLD} and in_hand <= 3,
        Theme.DEFENCE: mine == [Move.BRING_IN] and Move.COMPLETE in moves,
        Theme.FOURTH: hand.street == 4,
        Theme.FIFTH: hand.street == 5,
        Theme.END: hand.street == 7 and Move.BET in moves and Move.CALL in hand.options,
    }[theme]


def test_a_rounds_answers_are_mixed_and_in_no_fixed_order():
    rounds = [tuple(bold_answers(seed, 10)) for seed in range(100)]
    assert {sum(each) for each in rounds} == {4, 5, 6} and len(set(rounds)) > 80


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("theme", [Theme.STARTS, Theme.END])
async def test_the_move_asked_for_is_best_and_the_other_is_a_mistake(theme, bold):
    own = spot_of(theme, "razz", await clear_deal(theme, "razz", bold, 1, AtOnce()))
    wrong = weigh(Moment(own, either_or(own)[not bold]))
    assert wrong.worth.is_mistake and wrong.verdict.best is either_or(own)[bold]


async def test_a_search_that_finds_nothing_clear_ends_and_says_so(monkeypatch):
    monkeypatch.setattr(drills, "_SURE", 2)
    monkeypatch.setattr(drills, "_BATCH", 1)
    with pytest.raises(Refusal, match="Press again"):
        await clear_deal(Theme.STARTS, "razz", True, 1, AtOnce())

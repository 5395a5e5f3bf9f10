"""Spots on which Razz advice agrees. The labels are model-written, from the game's common teaching."""

import pytest

from bot.engine.actions import Move
from bot.study.review import hint
from tests.engine.plays import act, stacked_play
from tests.study.strategy.views import view

BRING_IN = "QcQhKh"
BEHIND = ("QcQd5h", "JcJd8h", "9c9d6h", "TcTd7s", "2c3cKh")
SINGLE = "bringin complete call fold"

SPOTS = {
    "complete with three wheel cards": (("Ac2d3s", *BEHIND), "bringin", "complete", "fold"),
    "fold two bricks with low cards behind": (("KcQh4s", *BEHIND), "bringin", "fold", "complete"),
    "steal with the only low door card": (
        ("QcQdTh", "JcJd9h", "KcQh4s", "2c3cKh"), "bringin fold fold", "complete", "",
    ),
    "give up a bad bring-in": (("Ac2d3s", "QcQd5h", "Jc9cKh"), "bringin complete fold", "fold", "raise"),
    "defend two wheel cards against a steal": (
        ("QcQdJh", "TcTd9h", "JcJd6h", "Ac2cKh"), "bringin fold fold complete", "call", "",
    ),
    "bet four wheel cards": (("Ac2d3h 4s", "5c6dKh Ts"), "bringin complete call", "bet", "fold"),
    "take a card off after a brick in a raised pot": (
        ("Ac2d5s 7h", "Ad2c4h Qd", BRING_IN), "bringin complete raise fold raise call bet", "call", "",
    ),
    "fold two bricks to a perfect board": (
        ("Ac2d5s 3h 6c", "7c6d4h Kd Qs", BRING_IN), f"{SINGLE} bet call bet", "fold", "call raise",
    ),
    "bet a made seven": (("7c6d2h 3s 4c", "8c5d2d 9h Kh"), "bringin call bet call", "bet", "fold"),
    "bet a strong board with a hidden pair": (
        ("Ac4d4s 2h 6c", "7c6d5h Qd Js", BRING_IN), f"{SINGLE} bet call", "bet", "fold",
    ),
    "raise a made nine with a wheel draw": (
        ("Ac2d9s 8h 7c", "Ad2c4h 5d Ks", BRING_IN), f"{SINGLE} bet call bet", "raise", "fold",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SPOTS)
def test_the_judge_agrees(name):
    hands, moves, best, mistakes = SPOTS[name]
    verdict = hint(view(act(stacked_play(*hands), moves)))
    assert verdict.best is Move(best)
    assert not verdict.close if best == "fold" else Move.FOLD not in verdict.close
    assert all(verdict.worths[Move(move)].is_mistake for move in mistakes.split())

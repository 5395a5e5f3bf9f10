import pytest

from bot.engine.games import GAMES
from bot.render.waiting import waiting_scene
from tests.render.hands import pixels


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_number_of_players_has_its_own_short_picture(game):
    seats = [("李" * seat + "W" * 40, 10 ** (2 * seat), seat % 2 == 1) for seat in range(game.max_seats)]
    pictures = [waiting_scene(game, seats[:count], game.max_seats) for count in range(game.max_seats + 1)]
    assert len({picture.png() for picture in pictures}) == len(set(pictures)) == len(pictures)
    for picture in pictures:
        width, height = pixels(picture).size
        assert height <= 0.9 * width
        assert len(picture.alt_text()) <= 1024


def test_alt_text_gives_the_best_hand_and_the_seats():
    assert waiting_scene(GAMES["2-7-razz"], [("Ada", 1200, False), ("Bo", 75, True)], 3).alt_text() == (
        "2-7 Razz. Lowest hand wins · aces high. Straights and flushes hurt. "
        "The best hand is 7-5-4-3-2, in mixed suits. Ada: 1,200 chips. Bo: 75 · away. 1 open seat."
    )

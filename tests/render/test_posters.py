from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.engine.cards import from_codes
from bot.render.posters import drawing
from bot.render.posters.best_hand import BestHand
from bot.render.posters.hand_list import HandList, ListedHand
from bot.render.posters.podium import Finisher, Podium

GOLD, SILVER, BRONZE = map(ImageColor.getrgb, (drawing.GOLD, "#cfd8dc", "#dd9a5f"))


def opened(picture):
    return Image.open(BytesIO(picture.png()))


@pytest.mark.parametrize(
    ("places", "steps"),
    [
        ((1, 2, 3), [SILVER, GOLD, BRONZE]),
        ((1, 2, 2), [SILVER, GOLD, SILVER]),
        ((1, 2), [SILVER, GOLD]),
        ((1, 1), [GOLD, GOLD]),
    ],
)
def test_each_finisher_stands_on_the_step_of_their_place(places, steps):
    image = opened(Podium(tuple(Finisher(place, "Ann", 0) for place in places)))
    middles = [image.width // 2 + 104 * (2 * at - len(places) + 1) for at in range(len(places))]
    assert [image.getpixel((x, image.height - 2)) for x in middles] == steps


@pytest.mark.parametrize("name", ["W" * 32, "WWWWWWWWWWWWWWW WWWWWWWWWWWWWWW", "山田太郎", "Дмитрий"])
def test_any_name_stays_over_its_own_step_and_is_whole_in_the_alt_text(name):
    podium, short = (Podium((Finisher(1, each, 10**12),)) for each in (name, "A"))
    for side in ((0, 0, 218, 340), (422, 0, 640, 340)):
        assert opened(podium).crop(side).tobytes() == opened(short).crop(side).tobytes()
    assert podium.png() != short.png() and name in podium.alt_text()


def test_the_best_hand_is_drawn_from_the_cards_that_it_names():
    wheel, other = BestHand(from_codes("5c4d3h2sAh")), BestHand(from_codes("6c4d3h2sAh"))
    assert wheel.png() != other.png() and "5♣ 4♦ 3♥ 2♠ A♥" in wheel.alt_text()


def test_a_full_list_of_the_longest_hands_is_no_taller_than_wide():
    hand = ListedHand(
        10**9, "Super 2-7 Razz 500/1,000", from_codes("TsThTdTc9s"), -(10**9), "7-5 low · 4-3 badugi"
    )
    hands = HandList((hand,) * 6)
    assert opened(hands).height <= opened(hands).width and len(hands.alt_text()) <= 1024

from datetime import UTC
from io import BytesIO
from random import Random
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from bot.render import palette
from bot.render.posters import graph
from bot.storage.records import Point

EVENING = 1_798_228_800  # Friday 25 December 2026, 20:00 UTC


@pytest.mark.parametrize(
    ("lowest", "highest", "labels"),
    [
        (0, 0, "−1 0 +1"),
        (-15, 0, "−15 −10 −5 0"),
        (-320, 1450, "−500 0 +500 +1k +1.5k"),
        (0, 7_200_000, "0 +2M +4M +6M +8M"),
    ],
)
def test_chips_are_marked_in_round_amounts(lowest, highest, labels):
    assert " ".join(map(graph.short, graph.chip_marks(lowest, highest))) == labels


def test_the_marks_always_take_in_the_curve_and_zero():
    rng = Random(1)
    for _ in range(500):
        lowest, highest = (sign * rng.randrange(10 ** rng.randrange(15)) for sign in (-1, 1))
        marks = graph.chip_marks(lowest, highest)
        assert marks[0] <= lowest and highest <= marks[-1] and 0 in marks and 2 <= len(marks) <= 6


@pytest.mark.parametrize(
    ("hours", "labels"),
    [
        (3, ["21:00", "22:30", "00:00"]),
        (48, ["Fri 21:00", "Sat 21:00", "Sun 21:00"]),
        (24 * 20, ["25 Dec", "4 Jan", "14 Jan"]),
        (24 * 730, ["Dec 2026", "Dec 2027", "Dec 2028"]),
    ],
)
def test_hands_are_dated_to_suit_the_span_in_the_servers_zone(hours, labels):
    curve = [Point(n, 0, EVENING + n * hours * 1800) for n in range(3)]
    assert [when for _, when in graph.time_marks(curve, ZoneInfo("Europe/Berlin"))] == labels


@pytest.mark.parametrize(("net", "shades"), [(40, {palette.FELT}), (-(10**13), {palette.LOSS}), (0, set())])
def test_one_hand_is_shaded_green_for_a_win_and_red_for_a_loss(net, shades):
    image = Image.open(BytesIO(graph.draw([Point(0, 0, EVENING), Point(1, net, EVENING)], UTC)))
    assert {colour for _, colour in image.getcolors()} & {palette.FELT, palette.LOSS} == shades

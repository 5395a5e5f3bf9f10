import random
import re

import pytest

from bot.engine.cards import label
from bot.engine.events import Awarded, Returned
from bot.engine.games import GAMES, Stakes
from bot.engine.pots import cut_pots
from bot.engine.view import public_view
from bot.study.recap.explaining import layers
from bot.ui.pages.pagination import spare_lines
from bot.ui.pages.why import why_pages
from tests.engine.plays import act, check_down, events, random_play, stacked_play
from tests.identity import CARD
from tests.storage.finished import finished
from tests.ui.pages.views import heads_up, in_words

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")


def why(play, reader=None, names=NAMES):
    count = len(play.hand.players)
    hand = finished(play, tuple(range(1, count + 1)), names=tuple(names[:count]))
    return why_pages(hand.history, reader, ("explain", 1))


def told(play, reader=None):
    return "\n".join(page.body for page in why(play, reader)).replace("**", "").replace("`", "")


def ringed(page):
    return [str(f.card) for group in page.picture.groups for row in group.rows for f in row.faces if f.ringed]


def test_an_ordinary_hand():
    play = check_down(stacked_play("As2d7c 8h 5s Kc Qd", "Ah2h4d 8c 6d Kd Js", always_show=(0, 1)))
    assert told(play).splitlines() == [
        "🏆 Bo won 30 with 8-6 low.",
        "It beat Ann's 8-7 low. Level on 8, so the second card decides: 6 is lower than 7.",
        "Ann had the highest door card, 7♣, and so brought it in.",
        "Then the lowest board acted first.",
        "Fourth: Bo 4♦ 8♣",
        "Fifth: Bo 4♦ 8♣ 6♦",
        "Sixth and seventh: Bo 4♦ 8♣ 6♦ K♦",
    ]
    result, order = why(play)
    assert ringed(result) == ["6♦", "7♣"]
    assert [each.id for page in (result, order) for each in page.rows[0]] == ["explain:1:1", "explain:1:0"]


def test_a_mucked_hand_is_compared_only_for_its_owner():
    play = check_down(heads_up())
    assert "It beat your pair of 10s" in told(play, 1) and "mucked" not in told(play, 1)
    assert "Bo mucked" in told(play, 0) and "It beat" not in told(play, 0)


def test_an_uncalled_win():
    text = told(act(heads_up(), "bringin complete fold"))
    assert "Ann won 30: everyone else folded." in text and "10 that nobody matched went back to Ann." in text


@pytest.mark.parametrize(
    ("hands", "options", "words"),
    [
        (
            ("As2dKh", "3s4dKs"),
            {},
            "Bo had the highest door card, K♠, and so brought it in. Equal ranks go by suit: ♠",
        ),
        (
            ("As2dKh", "3s4dKs"),
            {"bring_in_suit": "low"},
            "K♥, and so brought it in. Equal ranks go by suit: ♣",
        ),
        (("2s3dAh", "3s4d9s"), {}, "9♠, and so brought it in. Aces are low."),
        (("2s3dAh", "3s4d9s"), {"game_key": "2-7-razz"}, "A♥, and so brought it in. Aces are high."),
        (("As2d3h 3c", "4s5dKs Qs"), {}, "Fourth: Bo K♠ Q♠ Ann had paired."),
        (("As2d3h 7c", "4s5d7s 3s"), {}, "Fourth: Ann 3♥ 7♣ Equal boards go in seat order."),
        (
            ("As2dKh", "3s4d5s", "6s7d8s"),
            {"stacks": (5, 99, 99)},
            "no chips left, so Bo was first. Bo brought it in.",
        ),
        (
            ("As2d3h 4c", "3s4d9s Ts", "6s7dKs Qs"),
            {"stacks": (5, 99, 99)},
            "Ann 3♥ 4♣ All in, so Bo was first.",
        ),
        (("As2dKh", "3s4d5s"), {"stacks": (5, 99)}, "Nobody brought it in"),
    ],
)
def test_who_went_first(hands, options, words):
    assert words in told(check_down(stacked_play(*hands, **options)))


def test_side_pots_halves_and_odd_chips():
    hands = "As2d3c 4h 5s Kc Kd", "2s3d4s 6d 8s Qs Qd", "2h3h4d 6h 8h Jh Jd"
    odd = {"stakes": Stakes(1, 3, 10, 20), "stacks": (1, 99, 99)}
    text = told(check_down(stacked_play(*hands, game_key="razzdugi", **odd)))
    assert "Main pot (3): up to 1 from each, as Ann was all in." in text
    assert "Half of 3 leaves an odd chip" in text
    assert "Ann won the low half, 2," in text and "Ann won the badugi half, 1," in text
    assert "Side pot (6): all that was put in above 1 each." in text
    assert "Bo and Cy split the low half, 3, with 8-6 low" in text and "by seat order, to Bo." in text


@pytest.mark.parametrize("game_key", GAMES)
def test_nobody_sees_a_hidden_card_and_every_chip_is_explained(game_key):
    rng, mucks, folds = random.Random(game_key), 0, 0
    longest = [f"{'_' * 31}{number}" for number in range(8)]
    for _ in range(15):
        play = random_play(rng, game_key)
        hand = play.hand
        public = {*hand.community}
        for player in hand.players:
            face_up = player.shown or (hand.face_up and not player.folded and not player.mucked)
            public |= {*player.up, *(player.down if face_up else ())}
            mucks, folds = mucks + player.mucked, folds + player.folded
        for reader in (None, *rng.sample(range(len(hand.players)), 2)):
            seen = public | set(() if reader is None else hand.players[reader].down)
            for page in why(play, reader):
                alt_text = page.picture.alt_text() if page.picture else ""
                assert set(CARD.findall(f"{in_words(page)} {alt_text}")) <= set(map(label, seen))
                assert len(alt_text) <= 1024 and len({each.id for each in page.rows[0]}) == len(page.rows[0])
        pages = why(play, reader, longest)
        assert "🏆" in pages[0].body and all(spare_lines(page) >= 0 for page in pages)
        if cut := layers(public_view(hand, play.events), None):
            assert [(each.amount, each.players) for each in cut] == [
                (p.amount, p.eligible) for p in cut_pots(hand)
            ]
        assert len(re.findall("nobody matched", told(play))) == len(events(play, Returned))
        assert told(play).count("🏆") >= len({award.pot for award in events(play, Awarded)})
    assert mucks and folds

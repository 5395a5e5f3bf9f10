from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.engine.cards import DECK, value
from bot.engine.games import GAMES
from bot.render import lettering
from bot.render.bands import WIDTH, height_of
from bot.render.captions import drawn_name
from bot.render.table import draw, seats_of, split_bands
from tests.render.hands import pixels, scene_of, shuffled, states


def with_first_row(scene, **changes):
    return replace(scene, rows=(replace(scene.rows[0], **changes), *scene.rows[1:]))


@pytest.mark.parametrize("game", GAMES)
def test_every_state_at_every_size_has_its_own_small_picture(game):
    for seats in range(2, GAMES[game].max_seats + 1):
        stacks = (40, *[1000] * (seats - 1))
        scenes = {scene_of(play) for play in states(game, seats, seats, folds=0.05, stacks=stacks)}
        pictures = {draw(scene) for scene in scenes}
        assert len(pictures) == len(scenes)
        for png in pictures:
            image = Image.open(BytesIO(png))
            assert (image.format, image.mode, image.width) == ("PNG", "P", WIDTH)
            assert image.height <= WIDTH
            assert len(png) < 33_000


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_no_pixel_and_no_word(game):
    deck, plays = shuffled(1), states(game, 4, 1, folds=0.05)
    boards = {card for player in plays[-1].hand.players for card in player.up}
    hidden = [card for card in deck if card not in boards]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    others = states(game, 4, 1, folds=0.05, deck=tuple(swap.get(card, card) for card in deck))
    assert plays[-2].hand.street == 7
    for play, other in zip(plays[:-1], others[:-1], strict=True):
        assert play.hand.players[0].down != other.hand.players[0].down
        assert draw(scene_of(play)) == draw(scene_of(other))
        assert scene_of(play).alt_text() == scene_of(other).alt_text()
    assert draw(scene_of(plays[-1])) != draw(scene_of(others[-1]))


@pytest.mark.parametrize("out", ["", "Folded"])
def test_every_card_looks_different(out):
    start = scene_of(states("razz", 2)[0])
    assert len({draw(with_first_row(start, board=(card,), out=out)) for card in DECK}) == 52


def test_each_half_marks_its_own_cards():
    end = scene_of(states("razzdugi", 2)[-1])
    (low,), (badugi,) = ([w for row in end.rows for w in row.wins if w.badugi is b] for b in (False, True))
    row = end.rows[0]
    one, two = row.board[:1], row.board[1:2]
    pictures = {
        draw(with_first_row(end, wins=(replace(low, cards=first), replace(badugi, cards=second))))
        for first, second in ((one, two), (two, one), (one, one))
    }
    assert len(pictures) == 3


def test_the_community_card_is_drawn():
    last = scene_of(states("razz", 8)[-2])
    (card,) = last.community
    assert draw(last) != draw(replace(last, community=(card ^ 1,)))


@pytest.mark.parametrize(
    "name",
    [
        "W" * 500,
        "Ångström",
        "🔥Zoë🔥",
        "محمد علي",
        "שלום bob",
        "a\nb\0c",
        "Z" + "\u0301" * 99,
        "ﷺ" * 32,
        "\ud800x",
    ],
    ids=ascii,
)
def test_a_name_stays_in_its_own_corner(name):
    play = states("razz", 2)[0]
    plain, odd = (pixels(scene_of(play, [first, "Bo"])) for first in (".", name))
    left, top, right, bottom = ImageChops.difference(plain, odd).getbbox()
    assert 16 <= left < right <= 240
    assert 66 < top < bottom < 174


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "李小龍", "李小龍x", "🦄🦄"], ids=ascii
)
def test_a_name_that_cannot_be_drawn_becomes_a_number(name):
    play = states("razz", 2)[0]
    assert drawn_name(scene_of(play, ["Al", name]).rows[1].name, 1) == ("Player 2", "2")
    assert draw(scene_of(play, ["Al", name])) == draw(scene_of(play, ["Al", "Player 2"]))


@pytest.mark.parametrize(
    ("name", "drawn"), [("🦄 Zoe\u0308 🦄", "Zoë"), ("𝓕𝓪𝓷𝓬𝔂", "Fancy"), ("Дима", "Дима"), ("Lee 李", "Lee")]
)
def test_what_can_be_drawn_of_a_name_is_kept(name, drawn):
    assert lettering.legible(name) == drawn


@pytest.mark.parametrize("text", ["Ångström jiffy", "Дмитрий", "WAVE 1,240…", "محمد"])
def test_a_line_is_as_wide_as_it_was_measured(text):
    shape = lettering.line(text, 30)
    assert lettering.fits(text, shape.width + 1, 30) and not lettering.fits(text, shape.width - 1, 30)
    assert shape.width - 8 < shape.getbbox()[2] <= shape.width


def test_threads_draw_what_one_thread_draws():
    scenes = [scene_of(play, [f"t{n}", "b", "c"]) for n, play in enumerate(states("razzdugi", 3, 9))] * 2
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, scenes)) == [draw(scene) for scene in scenes]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["razzdugi", "razzdeucey"])
def test_a_split_showdown_leads_with_the_winning_hands_sorted(game, seed):
    end = scene_of(states(game, 8, seed, show=True)[-1])
    bands, wins = split_bands(end, seats_of(end)), [win for row in end.rows for win in row.wins]
    shares = bands[1 : 1 + len(wins)]
    assert {share.win for share in shares} == set(wins) and height_of(bands) <= WIDTH
    assert not shares[0].win.badugi and shares[-1].win.badugi
    ranks = [value(card, end.aces_low) for card in shares[-1].win.cards]
    assert ranks == sorted(ranks, reverse=True)
    assert sum(len(getattr(band, "seats", ())) for band in bands) == sum(not row.wins for row in end.rows)

import pytest

from bot.engine.games import GAMES
from bot.study import game_names
from bot.study.typed_cards import read


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_games_own_name_means_it_in_prose_and_among_cards(game):
    name = game.name.lower()
    assert game_names.mentions(f"is {name} hard") == [game_names.Mention(game, 3, 3 + len(name))]
    assert read(f"{game.name}: 86542 vs 8753K", GAMES["razz"]).game == game
    assert game_names.has_full_name(f"{game.name}: 86542 vs 8753K")


@pytest.mark.parametrize(
    ("prose", "keys"),
    [
        ("razz 27", ["razz", "2-7-razz"]),
        ("razz super razz", ["razz", "super-razz"]),
        ("razzdugi razzdeucey", ["razzdugi", "razzdeucey"]),
        ("super or 27", ["super-razz", "2-7-razz"]),
        ("a badugi or a 27 low", []),
        ("27 chips for the superb razzle", []),
    ],
)
def test_words_are_one_name_only_in_the_order_of_a_games_name(prose, keys):
    assert [mention.game.key for mention in game_names.mentions(prose)] == keys


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ("SuperRazz", True),
        ("27razz", True),
        ("razz-dugi", True),
        ("in 2-7", False),
        ("Razzle has A23", False),
    ],
)
def test_a_hint_or_a_longer_word_is_not_a_full_name(text, is_named):
    assert game_names.has_full_name(text) == is_named

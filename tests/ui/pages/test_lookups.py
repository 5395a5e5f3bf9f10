import pytest

from bot.engine.games import GAMES
from bot.study import rulebook
from bot.study.compare import compare
from bot.ui.pages import lookups
from bot.ui.pages.text import text_suits

BOOK = rulebook.load()


def embed_of(page):
    (embed,) = page.arguments()["embeds"]
    return embed


@pytest.mark.parametrize("game", [None, *GAMES.values()], ids=["any", *GAMES])
def test_every_page_is_short_enough_for_a_phone(game):
    for topic in BOOK.topics.values():
        assert len(embed_of(lookups.topic_page(BOOK, topic, game))) < (
            2000 if topic.key == "glossary" else 900
        ), topic.key
        buttons = lookups.topic_buttons(BOOK, topic.see, game)
        assert len(buttons) <= 5
        assert all(len(button.label) <= 38 and len(button.id) <= 100 for button in buttons)


@pytest.mark.parametrize("hand", ["10s 10h 10d Qs Qh Qd Qc", "10 10 10 Q Q Q Q"])
def test_the_largest_comparison_fits_its_fields(hand):
    embed = embed_of(lookups.comparison_page(compare(" vs ".join([hand] * 8), GAMES["razzdeucey"])))
    assert all(len(field.value) <= 1024 for field in embed.fields)


@pytest.mark.parametrize(
    ("game", "hands", "expected"),
    [
        ("razz", "A2345 vs 5432A", "Hands 1 and 2 tie."),
        ("razz", "KQ vs 33", "Hand 1 is ahead so far."),
        ("2-7-razz", "75432 vs 86432", "Hand 1 wins, unless it is a flush."),
        ("2-7-razz", "75432 vs 86432", "Add suits to hand 1 "),
        ("razzdugi", "A2345 vs 86432", "at best 4-3 badugi"),
        ("razzdugi", "As2d3h4c5s vs As2s3h8cKd", "Hand 1 scoops"),
        ("razzdugi", "As2d3h4c5s vs As2s3h8cKd", "More than one hand has A♠ and 3♥"),
    ],
)
def test_a_comparison_in_words(game, hands, expected):
    embed = embed_of(lookups.comparison_page(compare(hands, GAMES[game])))
    assert text_suits(expected) in "\n".join([embed.description, *(field.value for field in embed.fields)])


@pytest.mark.parametrize("hands", ["As2s3s4s5s vs 9s8d7h6cKd", "A2345 vs 86432"])
def test_half_a_pot_is_no_scoop(hands):
    assert "scoop" not in embed_of(lookups.comparison_page(compare(hands, GAMES["razzdugi"]))).description

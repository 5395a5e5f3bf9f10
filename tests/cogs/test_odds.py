import re

import pytest

from bot.engine.games import GAMES
from bot.study.equity.question import read_question
from bot.study.typed_cards import Ambiguous
from bot.ui.delivery.odds_queue import QUESTIONS_PER_WINDOW, WINDOW_SECONDS
from bot.ui.pages.readings import readings_page
from tests.harness import answer, ids_of, text_of


@pytest.fixture
def player(club):
    return club.member("Player")


async def test_the_answer_is_private_until_shared(club, player):
    private = answer(await player.slash(club.channel, "odds", hands="A23 vs 456"))
    (embed,) = private.embeds
    assert "52.9%" in embed.description and "47.1%" in embed.description and "Exact" in embed.footer.text
    onlooker = club.member("Onlooker")
    assert not club.channel.history(viewer=onlooker)
    await club.press(player, private, "share")
    (public,) = club.channel.history(viewer=onlooker)
    assert public.embeds[0].to_dict() == embed.to_dict()


async def test_a_split_game_shows_its_parts_and_what_was_assumed(club, player):
    result = await player.slash(club.channel, "odds", hands="234 vs 567", game="razzdeucey", dead="K 8")
    (embed,) = answer(result).embeds
    assert all(embed.description.count(part) == 2 for part in ("low", "badugi", "scoop"))
    assert "Dead: `K-8`" in embed.description
    assert "±0.3 points at 95%" in embed.footer.text and "Missing suits" in embed.footer.text


async def test_mistakes_are_named_and_do_not_count_against_the_rate(club, player):
    for _ in range(QUESTIONS_PER_WINDOW):
        assert "is there twice" in await club.run(player, "odds", hands="As23 vs 456", dead="As")
        assert "100%" in await club.run(player, "odds", hands="A2345 vs KKQQJJ")
    assert "Try again in" in await club.run(player, "odds", hands="A2345 vs KKQQJJ")
    await club.wait(WINDOW_SECONDS)
    assert "100%" in await club.run(player, "odds", hands="A2345 vs KKQQJJ")


async def test_a_super_hand_as_dealt_makes_its_best_discard(club, player):
    text = await club.run(player, "odds", hands="(A2KQ)3 vs (9TJQ)8", game="super-razz")
    kept = await club.run(player, "odds", hands="A23 vs 9T8", dead="K Q J Q", game="super-razz")
    assert re.findall(r"[\d.]+%", text) == re.findall(r"[\d.]+%", kept) == ["76.5%", "23.5%"]
    assert "Hand 1 discards K and Q" in text and "Hand 2 discards J and Q" in text


@pytest.mark.parametrize(
    ("options", "button", "shown"),
    [
        ({"hands": "A23 vs 456 and 789", "dead": "K"}, "odds:razz:1", ["`7-8-9`", "Dead: `K`"]),
        ({"hands": "A23 vs 456 and 789"}, "odds:razz:2", ["`4-5-6-7-8-9`"]),
        ({"hands": "(A2KQ)3 vs (9TJQ)8"}, "odds:super-razz:1", ["Super Razz", "discards K and Q"]),
        ({"hands": "A2KQ3 vs 9TJQ8", "game": "super-razz"}, "odds:super-razz:2", ["44.8%", "`(A 2) K Q 3`"]),
    ],
)
async def test_a_doubt_is_settled_with_a_button(club, player, options, button, shown):
    asked = answer(await player.slash(club.channel, "odds", **options))
    assert "%" not in text_of(asked)
    await club.press(player, asked, button)
    (answered,) = club.channel.history(viewer=player)
    assert all(part in text_of(answered) for part in shown), text_of(answered)


async def test_compare_asks_too_and_its_answer_can_be_shared(club, player):
    asked = answer(await player.slash(club.channel, "compare", hands="wheel vs 8s6d432", game="2-7-razz"))
    await club.press(player, asked, "compare:2-7-razz:2")
    (answered,) = club.channel.history(viewer=player)
    assert "Hand 2 wins" in text_of(answered) and "`5-4-3-2-A`" in text_of(answered)
    await club.press(player, answered, "share-compare:2-7-razz")
    (public,) = club.channel.history(viewer=club.member("Onlooker"))
    assert "Hand 2 wins" in text_of(public)


@pytest.mark.parametrize("button", ["odds:razz:3", "odds:razz:0", "compare:chess:1"])
async def test_a_reading_that_was_never_offered_is_refused(club, player, button):
    await player.slash(club.channel, "odds", hands="A23 vs 456 and 789")
    (asked,) = club.channel.history(viewer=player)
    assert "Type the hands again" in text_of(answer(await club.press_id(player, asked, button)))


@pytest.mark.parametrize(
    ("game", "hands", "labels"),
    [
        ("razz", "A23 vs 456 and 789", ["3 hands", "2 hands"]),
        ("super-razz", "A2KQ3 vs 9TJQ8", ["As dealt", "After the discard"]),
        ("razz", "A23 vs xx5 with two low cards", ["8 or lower", "7 or lower", "5 or lower"]),
        ("razz", "A23 vs a 5", ["Reading 1", "Reading 2"]),
    ],
)
def test_the_buttons_say_how_the_readings_differ(game, hands, labels):
    with pytest.raises(Ambiguous) as doubt:
        read_question(GAMES[game], hands, ask_if_dealt=True)
    assert [each.label for each in readings_page(doubt.value, "odds").rows[0]] == labels


async def test_odds_follow_the_table_unless_a_game_is_named(club, player):
    await club.run(player, "table open", game="2-7-razz")
    assert "in 2-7 Razz" in await club.run(player, "odds", hands="A2345 vs 23457")
    assert "in Razz" in await club.run(player, "odds", hands="A2345 vs 23457", game="razz")
    assert "in Razz" in await club.run(player, "odds", hands="A2345 vs 23457 in razz")


@pytest.mark.parametrize(
    ("question", "kind", "shown"),
    [
        ("is A23 ahead of 456?", "odds", "52.9%"),
        ("is A27 a good start", "odds", "`x x x`"),
        ("does 86542 beat 8753A in 2-7", "compare", "Who wins in 2-7 Razz?"),
        ("who leads, A23 vs 456 and 789", "odds", "Which do you mean?"),
    ],
)
async def test_a_question_for_rules_that_gives_cards_has_a_button_for_them(
    club, player, question, kind, shown
):
    asked = answer(await player.slash(club.channel, "rules", topic=question))
    await club.press(player, asked, kind)
    page, worked_out = club.channel.history(viewer=player)
    assert page.id == asked.id and shown in text_of(worked_out)


@pytest.mark.parametrize(
    "question", ["do i use all 7 cards or 5", "what is 2-7 razz", "what does 20/40 mean"]
)
async def test_numbers_in_a_question_are_not_offered_as_cards(club, player, question):
    asked = answer(await player.slash(club.channel, "rules", topic=question))
    assert not [each for each in ids_of(asked) if each.startswith(("odds", "compare"))]

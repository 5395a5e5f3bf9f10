"""Reads the worked examples out of the texts, as a player sees them, and puts each to the engine."""

import re
from itertools import combinations_with_replacement

import pytest

import data
from bot.engine import betting
from bot.engine.actions import Move
from bot.engine.cards import DECK, codes
from bot.engine.games import GAMES, Ranking, Stakes
from bot.engine.pots import cut_pots
from bot.engine.ranking import best_hand, board_score
from bot.study import rulebook
from bot.study.typed_cards import read_cards
from tests.engine.plays import act, check_down, stacked_play

BOOK = rulebook.load()
CARDS = r"`([^`/]+)`"
VERBS = "beats|ties|plays as|acts before|brings in before"
CLAIM = re.compile(rf"(As a badugi, )?{CARDS} (?:is the best hand|({VERBS}) {CARDS})")
# Any other topic must be true of all six games.
ABOUT = {
    **{key: [game] for key, game in GAMES.items()},
    "ace-to-five": [game for game in GAMES.values() if game.aces_low],
    "deuce-to-seven": [game for game in GAMES.values() if not game.aces_low],
    "badugi": [game for game in GAMES.values() if game.is_split],
}


def dealt(text):
    """Cards written without suits stand for mixed ones."""
    typed = read_cards(text)
    return [card.in_suit(place % 4 if card.suit is None else card.suit) for place, card in enumerate(typed)]


def best_possible(ranking, game):
    size = 4 if ranking is Ranking.BADUGI else 5
    hands = combinations_with_replacement([0, 1, 2, 3, 4, 5, 6, 12], size)
    mixed = (
        [rank * 4 + place % 4 for place, rank in enumerate(ranks)] for ranks in hands if len(set(ranks)) > 1
    )
    return min(best_hand(ranking, cards, game.aces_low).score for cards in mixed)


def brings_in(game, doors):
    rest = iter(card for card in DECK if card not in doors)
    hands = [codes([*(next(rest) for _ in range(game.down_cards)), door]) for door in doors]
    return doors[stacked_play(*hands, game_key=game.key).hand.waiting[0]]


def holds(game, badugi, left, verb, right):
    ranking = game.halves[1 if badugi else 0]
    left, right = dealt(left), dealt(right)
    if verb == "brings in before":
        return brings_in(game, left + right) == brings_in(game, right + left) == left[0]
    if verb == "acts before":
        return board_score(left, game.aces_low) < board_score(right, game.aces_low)
    made = best_hand(ranking, left, game.aces_low)
    if not verb:
        return made.score == best_possible(ranking, game)
    other = best_hand(ranking, right, game.aces_low)
    if verb == "plays as":
        return made.score == other.score and len(right) == len(made.cards)
    return made.score < other.score if verb == "beats" else made.score == other.score


def faults(text, game):
    """False claims, and cards in a sentence that this test cannot read."""
    unread = [span for span in re.findall("`([^`]+)`", CLAIM.sub("", text)) if not span.startswith("/")]
    return unread + [claim for claim in CLAIM.findall(text) if not holds(game, *claim)]


@pytest.mark.parametrize("topic", BOOK.topics.values(), ids=BOOK.topics)
def test_examples_hold_in_every_game_they_are_shown_for(topic):
    for game in ABOUT.get(topic.key, GAMES.values()):
        text = "\n".join([topic.answer_for(game), topic.text, *(text for _, text in topic.paragraphs(game))])
        assert faults(text, game) == [], game.name


def test_the_example_in_help_holds():
    assert faults((data.FOLDER / "help.md").read_text(encoding="utf-8"), GAMES["razz"]) == []


@pytest.mark.parametrize(
    "wrong",
    [
        "`8-7-5-3-A` beats `8-6-5-4-2`",
        "`8-6-5-4-2` ties `8-6-5-4-A`",
        "`6-4-3-2-A` is the best hand",
        "`A-2-2-5-7-9-K` plays as `7-5-2-2-A`",
        "`3-3` acts before `K-Q`",
        "`A♠` brings in before `K♥`",
        "As a badugi, `2♠ 3♥ 4♦ 5♦` beats `K♠ Q♥ J♦ 9♣`",
        "`5-4-3-2-A` trounces `6-4-3-2-A`",
    ],
)
def test_a_wrong_example_is_caught(wrong):
    assert faults(wrong, GAMES["razzdugi"])


def test_the_short_all_in_examples():
    pattern = r"At limit (\d+), an all-in bet of (\d+) is (raise|complete)d to (\d+)"
    examples = re.findall(pattern, BOOK.topics["short-all-in"].text)
    assert len(examples) == 2
    for limit, bet, move, to in examples:
        stakes = Stakes(0, 1, int(limit), 2 * int(limit))
        play = stacked_play(
            "2c3c4c 5c", "2d3dKd Qd", "2h3hJh Th", stacks=[1 + int(bet), 500, 500], stakes=stakes
        )
        play = act(check_down(play, until_street=4), "bet")
        assert betting.options(play.hand)[Move(move)] == int(to)


def test_the_side_pot_example():
    pattern = r"put in (\d+), (\d+) and (\d+), the main pot is (\d+) and the side pot is (\d+)"
    *stacks, main, side = map(int, re.search(pattern, BOOK.topics["pots"].text).groups())
    play = stacked_play("2c3c4c", "2d3dKd", "2h3hJh", stacks=stacks, stakes=Stakes(max(stacks), 1, 2, 4))
    assert [pot.amount for pot in cut_pots(play.hand)] == [main, side]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_seats_are_the_games_own(game):
    assert f"For 2 to {game.max_seats} players" in BOOK.topics[game.key].text

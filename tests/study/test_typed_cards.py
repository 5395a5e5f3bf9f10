import random
from itertools import product
from pathlib import Path

import pytest
import rtoml

from bot.engine.cards import DECK, codes, label
from bot.engine.games import GAMES, Ranking
from bot.engine.ranking import best_hand
from bot.errors import Refusal
from bot.study.typed_cards import (
    Ambiguous,
    Reading,
    StudHand,
    TypedCard,
    Unknown,
    read,
    read_cards,
    suitings,
    written,
)
from bot.study.typed_cards.plain_text import MAX_LENGTH

SPELLINGS = rtoml.loads(Path(__file__).with_name("typed_hands.toml").read_text("utf-8"))


def known_cards(text):
    return tuple(hand.known for hand in read(text, GAMES["razz"]).hands)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A2345", "A-2-3-4-5"),
        ("as 2d 10h", "A♠ 2♦ 10♥"),
        ("AsKdTh", "A♠ K♦ 10♥"),
        ("A♠ 2♦", "A♠ 2♦"),
        ("A♠\ufe0f2♦\ufe0f 3❤\ufe0f 4♧", "A♠ 2♦ 3♥ 4♣"),
        ("A:spades: 2 :hearts:", "A♠ 2♥"),
        ("8-6–4-2-A", "8-6-4-2-A"),
        ("8, 6, t,10", "8-6-10-10"),
        ("(A 2) 3c", "A 2 3♣"),
        ("1098", "10-9-8"),
        ("Ａ２３", "A-2-3"),
        ("King of Hearts, eight seven six deuce ace", "K♥ 8 7 6 2 A"),
        ("K/7/4", "K-7-4"),
        ("a 7", "A-7"),
        ("two fives and a king folded", "5-5-K"),
        ("xxK", "K"),
        ("none", ""),
        ("  ", ""),
    ],
)
def test_cards_are_read_as_people_type_them(typed, read):
    assert written(read_cards(typed)) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *[
            (f"A2345{gap}23456", ["A-2-3-4-5", "2-3-4-5-6"])
            for gap in ("vs", " VS. ", " v ", " or ", *"|/;, ")
        ],
        ("A,2,3,4,5 vs 2,3,4,5,6", ["A-2-3-4-5", "2-3-4-5-6"]),
        ("as 2d 3h, 4c 5c 6c", ["A♠ 2♦ 3♥", "4♣ 5♣ 6♣"]),
        ("A2345 2345678", ["A-2-3-4-5", "2-3-4-5-6-7-8"]),
        ("A ♠ 2 ♦ 3 ♥", ["A♠ 2♦ 3♥"]),
        ("A2 345", ["A-2-3-4-5"]),
        ("A2 34 vs 56 78", ["A-2-3-4", "5-6-7-8"]),
        ("KQ 33", ["K-Q", "3-3"]),
        ("vs", []),
    ],
)
def test_hands_are_split(typed, read):
    assert [written(hand) for hand in known_cards(typed)] == read


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("A2045", "can't read `a2045`"),
        ("A23 vs kign 4 5", "can't read `kign`"),
        ("A23 vs 45 and a brick", "can't work with `brick`"),
        ("A23 vs 456, the fives are dead", "how many `fives`"),
        ("A23 vs 456, all the 5s are dead", "how many `5s`"),
        ("A23 vs (three to an eight) K", "door card"),
        ("A23 vs (8- 8- 8-) 5 6", "two down cards"),
        ("in 2-7, 75432 suited vs 86432", "Give each card its suit"),
        ("razzdugi or super razz: A23 vs 456", "more than one game"),
        ("he has a 2 " * 6, "where each hand ends"),
        ("A47 vs A-8 A-8 5", "`A-8 A-8` could be four cards or two ranges"),
        ("A47 vs 2-8, 2-7 5", "`2-8, 2-7` could be"),
        ("A23 vs 456 4 players", "wrote `4 players`, but I read 2 hands"),
        ("A23 vs 456, 3 way", "wrote `3 way`"),
        ("three-way: A23 vs 456", "wrote `three-way`"),
        ("A23 vs 456 multiway", "can't work with `multiway`"),
        ("A23 vs 8+", r"can't work with `8\+`"),
        ("A47 vs *", r"can't read `\*` as a hand"),
        ("A47 vs 30%", "can't read `30%` as a hand"),
        ("A47 vs 456 vs top 10%", "can't read `top 10%` as a hand"),
        ("A47 vs 456 against the field", "can't read `the field` as a hand"),
        ("nut low vs 75432", "can't read `nut low` as a hand"),
        ("A47 vs `@everyone`", "can't read `everyone` as a hand"),
        ("seven perfect vs 75432", "did not understand “perfect”"),
        ("perfect seven vs 75432", "did not understand “perfect”"),
        ("A47 vs 30% 5", "did not understand “30%”"),
        ("A234 vs 456 2 callers", "did not understand “callers”"),
        ("♠A", "`♠` with no rank"),
        ("As As 2", "A♠ is there twice"),
        ("22222", "2 is there 5 times"),
        ("A 2 3 4 5 2 3 4 5 6", "Put `vs` between"),
        ("A2|" * 9, "at most 8"),
        ("A" * (MAX_LENGTH + 1), "too long"),
    ],
)
def test_bad_input_says_what_to_do(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        known_cards(typed)


@pytest.mark.parametrize("game", SPELLINGS)
def test_what_people_type_is_read_or_asked_about(game):
    def outcome(typed):
        try:
            return str(read(typed, GAMES[game]))
        except Ambiguous as doubt:
            return [str(reading) for reading in doubt.readings]

    assert {typed: outcome(typed) for typed in SPELLINGS[game]} == SPELLINGS[game]


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("in 2-7 does 23457 beat A2345", "2-7-razz"),
        ("super 2-7 razz: 234 vs 567", "super-2-7-razz"),
        ("234 vs 567 in Razzdugi", "razzdugi"),
        ("odds for 2-7-8 vs 3-4-5", "razz"),
        ("all in 27/3 vs 45/6", "razz"),
    ],
)
def test_the_text_may_name_the_game(typed, game):
    assert read(typed, GAMES["razz"]).game.key == game


@pytest.mark.parametrize(
    ("typed", "chosen", "offered"),
    [
        ("234 vs 567 in 2-7", "razzdugi", ["2-7-razz", "razzdugi"]),
        ("(A2KQ)3 vs (9TJQ)8", "razz", ["super-razz", "razz"]),
    ],
)
def test_text_that_does_not_fit_the_game_is_asked_about(typed, chosen, offered):
    with pytest.raises(Ambiguous) as doubt:
        read(typed, GAMES[chosen])
    assert [reading.game.key for reading in doubt.value.readings] == offered


def test_a_reading_as_shown_has_no_other_reading():
    rng = random.Random(2)
    for _ in range(200):
        game = rng.choice(list(GAMES.values()))
        deck = [TypedCard(card >> 2, rng.choice([None, None, card & 3])) for card in rng.sample(DECK, 52)]
        hands = []
        for _ in range(rng.randint(2, 4)):
            down = rng.choice([0, 2, game.down_cards])
            unknown = [
                Unknown(rng.choice([None, rng.randrange(13)]) if down == 2 else None) for _ in range(down)
            ]
            cards = [rng.choice([card, deck.pop()]) for card in unknown] + [
                deck.pop() for _ in range(rng.randint(1, 5))
            ]
            hands.append(StudHand(tuple(cards), down))
        reading = Reading(game, tuple(hands), tuple(deck[: rng.randrange(3)]))
        assert read(str(reading), game) == reading, str(reading)


def test_every_card_reads_back_from_its_label_and_its_code():
    for text in (" ".join(map(label, DECK)), codes(DECK)):
        assert tuple(typed.card for typed in read_cards(text)) == DECK


def test_noise_is_refused_or_read_into_hands_that_read_back():
    rng = random.Random(1)
    pieces = [*"A23456789TJQK" * 4, *"shdc♠♦ ,-|/;10x`\n\0\ufe0f\ud800İß", " vs ", "10", " of ", "six", "ace"]
    accepted = 0
    for _ in range(1500):
        try:
            hands = known_cards("".join(rng.choices(pieces, k=rng.randrange(16))))
        except Refusal as refusal:
            assert len(str(refusal).encode()) < 600
        else:
            accepted += 1
            assert [read_cards(written(hand)) for hand in hands] == list(hands)
    assert 150 < accepted < 1350


@pytest.mark.parametrize("typed", ["A2345", "2 2s 3 4h 5", "7 7 7 7c 2", "As 2d 3h 4c"])
def test_suitings_reach_every_value_that_trying_all_suits_does(typed):
    hand = read_cards(typed)
    choices = [[card.in_suit(suit) for suit in range(4) if card.suit in (None, suit)] for card in hand]
    everything = [cards for cards in product(*choices) if len(set(cards)) == len(cards)]
    for ranking in Ranking:
        some, every = (
            {best_hand(ranking, c, False).score for c in ways} for ways in (suitings(hand), everything)
        )
        assert some == every

import random
from itertools import product

import pytest

from bot.engine.cards import DECK, codes, label
from bot.engine.games import Ranking
from bot.engine.ranking import best_hand
from bot.errors import Refusal
from bot.study.typed_cards import MAX_LENGTH, read_cards, read_hands, suitings, written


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
        ("A2345 2345678 vs 98765", ["A-2-3-4-5", "2-3-4-5-6-7-8", "9-8-7-6-5"]),
        ("A ♠ 2 ♦ 3 ♥", ["A♠ 2♦ 3♥"]),
        ("A2 345", ["A-2-3-4-5"]),
        ("A2 34 vs 56 78", ["A-2-3-4", "5-6-7-8"]),
        ("KQ 33", ["K-Q", "3-3"]),
        ("vs", []),
    ],
)
def test_hands_are_split(typed, read):
    assert [written(hand) for hand in read_hands(typed)] == read


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("12345", "can't read `1`"),
        ("A234x", "can't read `x`"),
        ("@everyone", "can't read `@`"),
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
        read_hands(typed)


def test_every_card_reads_back_from_its_label_and_its_code():
    for text in (" ".join(map(label, DECK)), codes(DECK)):
        assert tuple(typed.card for typed in read_cards(text)) == DECK


def test_noise_is_refused_or_read_into_hands_that_read_back():
    rng = random.Random(1)
    pieces = [*"A23456789TJQK" * 4, *"shdc♠♦ ,-|/;10x`\n\0\ufe0f\ud800İß", " vs ", "10", " of ", "six", "ace"]
    read = 0
    for _ in range(5000):
        try:
            hands = read_hands("".join(rng.choices(pieces, k=rng.randrange(16))))
        except Refusal as refusal:
            assert len(str(refusal).encode()) < 300
        else:
            read += 1
            assert [read_cards(written(hand)) for hand in hands] == list(hands)
    assert 500 < read < 4500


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

"""Ranges and unseen Super hands, against every deal of a short deck as the engine ranks it."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest

from bot.engine.cards import DECK, codes, from_codes, value
from bot.engine.games import GAMES
from bot.engine.ranking import best_discards, best_hands
from bot.errors import Refusal
from bot.study.equity.exact import count_every_deal
from bot.study.equity.question import read_question
from bot.study.equity.sampled import sample
from bot.study.equity.solver import solve

RAZZ = GAMES["razz"]


def ask(game, typed, seen, left):
    return read_question(game, typed, codes(card for card in DECK if card not in from_codes(seen + left)))


def brute_force(game, ways_to_finish, deck):
    """Each of `ways_to_finish` takes a deck, and gives each hand that can come of it with the cards that it used."""
    scores = cache(lambda hand: [made.score for made in best_hands(game, hand)])

    def deals(players, deck):
        if not players:
            yield ()
            return
        for hand, used in players[0](deck):
            for rest in deals(players[1:], [card for card in deck if card not in used]):
                yield (hand, *rest)

    shares, count = Counter(), 0
    for deal in deals(ways_to_finish, deck):
        count += 1
        for rivals in zip(*map(scores, deal), strict=True):
            for seat, score in enumerate(rivals):
                shares[seat] += (score == min(rivals)) / rivals.count(min(rivals)) / len(game.halves)
    return [shares[seat] / count for seat in range(len(ways_to_finish))], count


def player(game, cards, tops=(), start_size=3):
    known = from_codes(cards)

    def ways(deck):
        for down in combinations(deck, len(tops)):
            start = [value(card, game.aces_low) for card in (*down, *known)][:start_size]
            fits = any(all(map(int.__le__, order, tops)) for order in permutations(start[: len(tops)]))
            if fits and (not tops or len(set(start)) == start_size):
                for more in combinations([card for card in deck if card not in down], 7 - len(known + down)):
                    yield (*known, *down, *more), (*down, *more)

    return ways


@pytest.mark.parametrize(
    "game", [GAMES[key] for key in ("razz", "2-7-razz", "razzdugi")], ids=lambda game: game.key
)
@pytest.mark.parametrize(
    ("typed", "hands"),
    [
        ("2s3s7dKcQc9h vs (8-8-)5c6cJd", [("2s3s7dKcQc9h", ()), ("5c6cJd", (8, 8))]),
        ("2s3s7dKcQc9h vs (7h 6-)5c6cJdJh", [("2s3s7dKcQc9h", ()), ("7h5c6cJdJh", (6,))]),
        ("2s3s7dKcQc9h8d vs (x 7-)5c6cJd", [("2s3s7dKcQc9h8d", ()), ("5c6cJd", (7,), 2)]),
        ("(5-8-)7dKcQc9h vs (7-7-)5c6cJdJh8d", [("7dKcQc9h", (5, 8)), ("5c6cJdJh8d", (7, 7))]),
        ("2s3s7dKcQc9hJd vs three to an eight", [("2s3s7dKcQc9hJd", ()), ("", (8, 8, 8))]),
    ],
)
def test_a_range_agrees_with_brute_force(game, typed, hands):
    left = "Ah2h2d3d4s5h6d8sKs"
    truth, deals = brute_force(game, [player(game, *hand) for hand in hands], from_codes(left))
    question = ask(game, typed, "".join(cards for cards, *_ in hands), left)
    counted, sampled = count_every_deal(question), sample(question, deals=10_000)
    assert counted.equity == pytest.approx(truth, abs=1e-12) and counted.deals == deals
    assert sampled.equity == pytest.approx(truth, abs=2 * sampled.margin)


@pytest.mark.parametrize("game", ["razz", "2-7-razz"])
def test_a_range_in_a_full_deck_without_suits_is_sampled_as_it_is_counted(game):
    question = read_question(GAMES[game], "2s3d7hKc8d9s5h vs (8-8-)4c6dJ5")
    counted, sampled = count_every_deal(question), sample(question, deals=30_000)
    assert sampled.equity == pytest.approx(counted.equity, abs=2 * sampled.margin)


@pytest.mark.parametrize("game", [GAMES["super-razz"], GAMES["super-2-7-razz"]], ids=lambda game: game.key)
@pytest.mark.parametrize(
    ("typed", "down", "up"), [("(xxxx)5c6c7hQd", "", "5c6c7hQd"), ("(x Qs x 3c)5c9c7c", "Qs3c", "5c9c7c")]
)
def test_an_unseen_super_hand_discards_as_the_engine_does(game, typed, down, up):
    hero, left, down_cards, board = "2s3s7d8c4dKcQc", "Ah2h3d4s5h8sKsJd", from_codes(down), from_codes(up)

    def villain(deck):
        for unseen in combinations(deck, 4 - len(down_cards)):
            dealt = down_cards + unseen
            kept = [card for card in dealt if card not in best_discards(game, dealt, board[0])]
            for more in combinations([card for card in deck if card not in unseen], 5 - len(board)):
                yield (*kept, *board, *more), ()

    truth, _ = brute_force(game, [player(game, hero), villain], from_codes(left))
    odds = sample(ask(game, f"{hero} vs {typed}", hero + down + up, left), deals=30_000)
    assert 0.05 < truth[0] < 0.95 and odds.equity == pytest.approx(truth, abs=2 * odds.margin)


def test_an_unknown_card_is_any_card():
    assert solve(read_question(RAZZ, "A23K7 vs xx456")) == solve(read_question(RAZZ, "A23K7 vs 456"))


@pytest.mark.parametrize(
    ("hands", "dead"),
    [("KQJ vs (2-2-)5", "AAAA"), ("(2-2-)KQJT9 vs (2-2-)KQJT9", "AAA"), ("(2-2-)K vs (2-2-)Q vs 987", "AAA")],
)
def test_ranges_that_the_deck_cannot_fill_are_refused(hands, dead):
    with pytest.raises(Refusal, match="Too few low cards"):
        solve(read_question(RAZZ, hands, dead))


def test_too_many_ranges_are_refused_before_any_work():
    with pytest.raises(Refusal, match="at most 8 cards"):
        read_question(RAZZ, " vs ".join(f"(8-8-){door}" for door in "23456"))


def test_a_hand_that_is_only_named_has_no_odds():
    with pytest.raises(Refusal, match="Hand 2 is only named"):
        read_question(RAZZ, "A234K vs a made 9")

import re
from base64 import b32decode, b32encode
from collections import Counter
from hashlib import sha256
from itertools import pairwise, permutations, product
from random import Random, SystemRandom

import pytest
from msgspec.structs import replace

from bot.client import Razzbot
from bot.engine.games import GAMES
from bot.study import fairness
from bot.study.fairness import commitment
from tests.study.fairness.deals import full_table, proof_of

SUPER = GAMES["super-razz"]
SHUFFLES = 6000


class SwapsWithAnyCard(Random):
    """The classic mistake: each card is swapped with any card, not with one of those that are left."""

    def sample(self, population, k):
        deck = list(population)
        for here in range(k):
            there = self.randrange(k)
            deck[here], deck[there] = deck[there], deck[here]
        return deck


class OnlyCuts(Random):
    """Every card is as likely in every position, but keeps its neighbours."""

    def sample(self, population, k):
        cut = self.randrange(k)
        return [*population[cut:], *population[:cut]]


def deviations(decks):
    """Chi-squared for card by position, and for adjacent pairs, in standard deviations from a fair shuffle's."""

    def deviation(counts, cells):
        expected = len(decks) / 52
        statistic = sum((counts[cell] - expected) ** 2 for cell in cells) / expected
        mean = len(cells) * 51 / 52
        return abs(statistic - mean) / (2 * mean) ** 0.5

    by_position = Counter(cell for deck in decks for cell in enumerate(deck))
    pairs = Counter(cell for deck in decks for cell in pairwise(deck))
    return deviation(by_position, list(product(range(52), repeat=2))), deviation(
        pairs, list(permutations(range(52), 2))
    )


def test_both_decks_are_uniform_and_unrelated():
    rng = Random(1)
    shuffles = [fairness.shuffle(rng, SUPER) for _ in range(SHUFFLES)]
    assert max(deviations([each.deck for each in shuffles])) < 4
    assert max(deviations([each.second_deck for each in shuffles])) < 4
    assert max(deviations([[each.deck[card] for card in each.second_deck] for each in shuffles])) < 4
    assert max(deviations([[each.deck.index(card) for card in each.second_deck] for each in shuffles])) < 4
    assert len({each.salt for each in shuffles}) == SHUFFLES


@pytest.mark.parametrize(("biased", "measure"), [(SwapsWithAnyCard, 0), (OnlyCuts, 1)])
def test_the_same_measures_catch_a_biased_shuffle(biased, measure):
    rng = biased(1)
    assert deviations([fairness.shuffle(rng, GAMES["razz"]).deck for _ in range(SHUFFLES)])[measure] > 4


async def test_the_real_bot_shuffles_with_the_operating_systems_randomness(tmp_path):
    assert type(Razzbot(tmp_path / "razzbot.sqlite3")._rng) is SystemRandom


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_super_games_have_a_second_deck(game):
    shuffle = fairness.shuffle(Random(1), game)
    assert sorted(shuffle.deck) == list(range(52))
    assert sorted(shuffle.second_deck) == list(range(52 * game.is_super))
    assert re.fullmatch("[a-z2-7]{32}", fairness.fingerprint(shuffle))


def test_the_fingerprint_depends_on_the_salt_and_on_every_position():
    shuffle = fairness.shuffle(Random(1), SUPER)
    others = [replace(shuffle, salt=bytes(32))]
    for name, at in product(("deck", "second_deck"), range(52)):
        cards = list(getattr(shuffle, name))
        cards[at] = cards[at - 1]
        others.append(replace(shuffle, **{name: tuple(cards)}))
    assert len({fairness.fingerprint(each) for each in [shuffle, *others]}) == 106
    assert len({salt for each in (shuffle, others[0]) for salt in commitment.salts(each)}) == 208


@pytest.mark.parametrize(("game", "size"), [("razz", 52), ("super-razz", 104)])
def test_the_recipe_in_the_manual_gives_the_fingerprint(game, size):
    proof = proof_of(full_table(1, game), 0)
    opened, sealed = {each.position: each for each in proof.openings}, iter(proof.sealed)

    def digest(message):
        return sha256(message).digest()[:20]

    def node(first, count):
        if not opened.keys() & range(first, first + count):
            return b32decode(next(sealed).upper())
        if count == 1:
            card, salt = opened[first].card.encode(), b32decode(opened[first].salt.upper())
            return digest(b"razzbot-1-leaf:" + bytes([first]) + card + salt)
        half = count // 2
        return digest(b"razzbot-1-branch:" + node(first, half) + node(first + half, count - half))

    root = digest(b"razzbot-1-root:" + bytes([size]) + node(0, size))
    assert b32encode(root).decode().lower() == proof.fingerprint

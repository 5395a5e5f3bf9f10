from itertools import pairwise
from random import Random

import pytest

from bot.errors import Refusal
from bot.tournaments.payouts import describe_payouts, prizes, rank, read_payouts, share_out


def random_shares(rng):
    cuts = sorted(rng.sample(range(1, 10_000), rng.randint(0, 49)))
    return tuple(sorted((b - a for a, b in pairwise([0, *cuts, 10_000])), reverse=True))


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        (" Standard ", ()),
        ("Winner-takes-all", (10_000,)),
        ("100%", (10_000,)),
        ("50/30/20", (5000, 3000, 2000)),
        ("50, 30, 20", (5000, 3000, 2000)),
        ("50-30-20", (5000, 3000, 2000)),
        ("62.5% 37.5%", (6250, 3750)),
        ("99.95/0.05", (9995, 5)),
    ],
)
def test_reading(text, shares):
    assert read_payouts(text) == shares


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("50/30", "add up to 80%"),
        ("33.33/33.33/33.33", "add up to 99.99%"),
        ("50/20/30", "Place 3 would win more than place 2"),
        ("100/0", "cannot pay 0%"),
        ("110/-10", "cannot read"),
        ("50.005/49.995", "Two decimals"),
        ("top three", "cannot read"),
        ("", "cannot read"),
        ("1/" * 100, "at most 50 places"),
        ("1" * 401, "at most 400"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_payouts(text)


def test_descriptions_read_back():
    rng = Random(1)
    assert describe_payouts((6250, 2750, 1000)) == "62.5%/27.5%/10%"
    for shares in [(), (10_000,), *(random_shares(rng) for _ in range(200))]:
        assert read_payouts(describe_payouts(shares)) == shares


@pytest.mark.parametrize(
    ("entries", "paid"),
    [(2, (200,)), (4, (400,)), (6, (390, 210)), (8, (400, 240, 160)), (20, (800, 600, 400, 200))],
)
def test_small_fields_pay_as_sit_and_gos(entries, paid):
    assert prizes(100 * entries, entries, ()) == paid


@pytest.mark.parametrize("buy_in", [1, 2, 7, 100, 10**9])
def test_the_standard_table(buy_in):
    places = 0
    for entries in [*range(2, 300), 999, 1000, 4999, 5000]:
        paid = prizes(buy_in * entries, entries, ())
        assert sum(paid) == buy_in * entries
        assert list(paid) == sorted(paid, reverse=True)
        assert paid[-1] > buy_in
        if buy_in >= 7:
            assert len(paid) >= places
            places = len(paid)
        if entries > 26:
            assert 0.15 * entries <= len(paid) < 0.15 * entries + 1
            assert 0.12 < paid[0] / sum(paid) < 0.45


def test_custom_shares_are_rescaled_for_a_short_field():
    assert prizes(800, 2, (5000, 3000, 2000)) == (500, 300)


def test_any_pool_is_paid_out_exactly():
    rng = Random(2)
    assert prizes(0, 50, ()) == ()
    for _ in range(2000):
        pool, entries = rng.randint(1, 10 ** rng.randint(0, 9)), rng.randint(1, rng.choice([9, 60, 2000]))
        paid = prizes(pool, entries, rng.choice([(), random_shares(rng)]))
        assert sum(paid) == pool and paid[-1] > 0 and len(paid) <= entries
        assert list(paid) == sorted(paid, reverse=True)


def test_a_tie_on_the_bubble_shares_the_last_prize():
    places = rank({1: (1, 50), 9: (2, 70), 4: (2, 70), 5: (2, 90)}, 5)
    assert places == {1: 5, 9: 3, 4: 3, 5: 2}
    assert share_out(places, (500, 300, 201)) == {1: 0, 4: 101, 9: 100, 5: 300}


def test_places_and_prizes_with_random_ties():
    rng = Random(3)
    for _ in range(300):
        entries = rng.randint(2, 40)
        keys = {entry: (rng.randint(0, 9), rng.randint(0, 2)) for entry in rng.sample(range(99), entries)}
        places = rank(keys, entries)
        assert places == {entry: 1 + sum(key > keys[entry] for key in keys.values()) for entry in keys}
        early = {entry: key for entry, key in keys.items() if key[0] < 5}
        assert rank(early, entries).items() <= places.items()
        pool = rng.randint(0, 10_000)
        won = share_out(places, prizes(pool, entries, ()))
        assert sum(won.values()) == pool
        for better, worse in pairwise(sorted(keys, key=lambda entry: (places[entry], entry))):
            assert won[better] - won[worse] in (0, 1) or places[better] < places[worse]

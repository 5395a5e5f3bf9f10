"""The deals from which a casual or strong house player works out its share of the pot."""

from random import Random

import numpy as np
import pytest

from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import own_view, public_view
from bot.study.equity.scores import bit
from bot.study.strategy.share import MOST_RIVALS, _deal, shares
from bot.study.strategy.spot import Spot
from tests.engine.plays import act, check_down, random_course, stacked_play


def spot_of(play):
    public = public_view(play.hand, play.events)
    return Spot(own_view(play.hand, public, public.deciding[0]))


@pytest.mark.parametrize("game", GAMES)
def test_each_hand_gets_seven_cards_and_no_card_is_dealt_twice_or_after_it_was_seen(game):
    rng, dealt = Random(game), 0

    def mask(cards):
        return sum({bit(card, GAMES[game].aces_low) for card in cards})

    for _ in range(4):
        for play in list(random_course(rng, game, fold_weight=0.05))[:-1:3]:
            spot = spot_of(play)
            if play.hand.phase is not Phase.BET:
                continue
            own, rivals = spot.own, spot.rivals[:MOST_RIVALS]
            hands = _deal(spot, own.cards, rivals, np.random.default_rng(dealt))
            known = [own.cards, *(spot.players[rival].board + own.public.community for rival in rivals)]
            starts = np.array([[mask(cards)] for cards in known], dtype=np.uint64)
            assert (np.bitwise_count(hands) == 7).all() and (hands & starts == starts).all()
            new = hands ^ starts
            together = np.bitwise_or.reduce(new)
            assert (np.bitwise_count(together) == np.bitwise_count(new).sum(axis=0)).all()
            assert not (together & np.uint64(mask((*own.cards, *own.discards, *spot.exposed)))).any()
            dealt += 1
    assert dealt > 10


def test_a_hand_that_cannot_win_has_no_share_and_one_that_cannot_lose_has_all():
    play = check_down(stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d"), until_street=7)
    for turn, share in ((play, 1), (act(play, "bet"), 0)):
        spot = spot_of(turn)
        assert shares(spot, spot.own.cards, spot.rivals, Random(1)) == [share]


def test_a_rival_who_bets_is_dealt_better_cards_than_one_who_checks():
    play = check_down(stacked_play("Ac2c8c 9d Td", "KhQh3c 4d 7d"), until_street=5)
    spots = [spot_of(act(play, move)) for move in ("bet", "check")]
    bet_at, checked_to = (
        sum(shares(spot, spot.own.cards, spot.rivals, Random(seed))[0] for seed in range(20))
        for spot in spots
    )
    assert bet_at < checked_to

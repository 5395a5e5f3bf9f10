"""Dealing and playing a set's hands, below Discord."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.cards import DECK
from bot.engine.games import GAMES
from bot.sets import dealing, play
from bot.study.phh import final_hand
from bot.study.review.decisions import decisions


def played(pack, number, choose):
    position = play.opening(pack, number)
    while position.finishing_stacks is None:
        position = play.after(pack, number, position, choose(play.choices(play.seen(pack, number, position))))
    return position


@pytest.mark.parametrize("game", GAMES)
def test_any_play_deals_each_seat_its_own_cards_and_the_same_play_ends_alike(game):
    pack = dealing.deal_pack(game, 3, Random(game))
    for number, deal in enumerate(pack.deals):
        for seed in range(2):
            position = played(pack, number, Random(seed).choice)
            assert position == played(pack, number, Random(seed).choice)
            history = play.history(pack, position)
            assert final_hand(history).stacks == position.finishing_stacks and decisions(history, deal.seat)
            for player, cards in zip(final_hand(history).players, deal.cards, strict=True):
                held = player.down + player.up + player.discards
                assert set(held) == set(cards[: len(held)])


def test_a_house_player_does_not_see_the_members_down_cards():
    pack = dealing.deal_pack("razz", 10, Random(2))
    for number, deal in enumerate(pack.deals):
        spare = [card for card in DECK if not any(card in each for each in deal.cards)]
        cards = [
            (*spare[:2], *each[2:]) if seat == deal.seat else each for seat, each in enumerate(deal.cards)
        ]
        deals = [replace(deal, cards=tuple(cards))] * len(pack.deals)
        one, other = (
            played(each, number, lambda choices: "call" if "call" in choices else "check")
            for each in (pack, replace(pack, deals=tuple(deals)))
        )
        bets = [
            [line for line in each.actions if line.split()[1] not in ("dh", "sm")] for each in (one, other)
        ]
        assert bets[0] == bets[1]


def test_deals_are_picked_for_third_street_alone():
    """The card that would come next, and an opponent's down card, are as likely to be high as in any deal."""
    deals = dealing.deal_pack("razz", 1500, Random(3)).deals
    high = Counter()
    for deal in deals:
        own, other = deal.cards[deal.seat], deal.cards[deal.seat - 1]
        high.update(
            name for name, card in (("own", own[0]), ("next", own[3]), ("other", other[0])) if 36 <= card < 48
        )
    assert high["own"] / len(deals) < 0.1
    assert all(0.19 < high[name] / len(deals) < 0.27 for name in ("next", "other"))

"""A private message is of one moment, and has room for all its buttons."""

from unittest import mock

from bot.ui.delivery.slow_dms import SlowDms
from tests.harness import cards_in, ids_of


async def test_a_result_that_is_delayed_past_the_next_deal_keeps_its_own_cards(club):
    club.stack_deck("As2d3c", "KhQdKs")
    low, high = await club.deal(speed="slow")
    club.stack_deck("9h9d9c", "8h8d8s")
    with mock.patch.object(SlowDms, "refresh"):
        await club.act("fold")
        await club.wait(3)
    assert club.view().table.hand.id == 2
    await club.run(high, "table pause")
    results = [club.dms(player) for player in (low, high)]
    hands = [[cards_in([message]) & {"A♠", "K♥", "9♥", "8♥"} for message in each] for each in results]
    assert all(len(cards) == 1 for each in hands for cards in each)
    assert {"A♠"} in hands[0] and {"K♥"} in hands[1]


async def test_show_is_offered_during_the_next_hands_discard(club):
    await club.deal(game="super-razz", practice=True)
    winner = club.actor()
    await club.act("complete")
    await club.act("fold")
    await club.wait(20)
    await club.play_on(until=lambda view: view.hand.actor is None)
    await club.run(winner, "cards")
    assert len(ids_of(club.panel(winner), "pick")) == 4 and ids_of(club.panel(winner), "show")

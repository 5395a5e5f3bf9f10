"""Speeds, waiting lists, invitations, automatic top-ups, mixed games and the closing summary."""

import pytest

from tests.harness import answer, cards_in, moves_of, said, wins

LOW, HIGH = "As2d3c", "KhQdKs"


async def fold_hands(club, count):
    for _ in range(count):
        await club.wait(3)
        await club.act("fold")


async def test_a_fast_table_has_short_turns_and_short_pauses(club):
    await club.deal(speed="fast")
    await club.wait(15)
    assert not club.view().table.in_hand
    await club.wait(2)
    assert club.view().table.hand.id == 2


async def test_a_slow_table_is_played_from_dms_over_days(club):
    club.stack_deck(LOW, HIGH, then="9c 4h Jc 9d 6s Jd 9h 8c Th 9s 8d Tc")
    low, high = await club.deal(speed="slow")
    assert club.shown_to(low, club.dms(low)[-1], in_dm=True).awaited == (low.id,)
    assert cards_in(club.dms(high)[-1:]) >= {"K♥", "Q♦"}
    while club.view().table.in_hand:
        await club.wait(3 * 3600)
        player, letters = club.actor(), len(club.dms(club.actor()))
        if club.view().hand.street == 5:
            await club.restart()
            assert len(club.dms(player)) == letters
        letter = next(letter for letter in reversed(club.dms(player)) if moves_of(letter))
        await club.press(player.user, letter, "act:...:check", "act:...:call")
    assert wins(club.shown_to(high, club.dms(high)[-1], in_dm=True)) == [("Player1", 30, "6-4 low")]
    assert not club.pings()


async def test_a_slow_table_pings_at_once_whoever_takes_no_dms(club):
    club.stack_deck(LOW, HIGH)
    low, high = await club.deal(speed="slow")
    await club.run(high, "settings", dms=False)
    await club.act("complete")
    assert club.public()[-1].raw_mentions == [high.id] != [low.id]


async def test_the_waiting_list_is_offered_a_seat_in_order_and_for_a_time(club):
    first, _ = await club.deal(seats=2, turn_time=30)
    ann, bob, cat = map(club.member, ("Ann", "Bob", "Cat"))
    full = answer(await ann.slash(club.channel, "sit"))
    assert "1st on the waiting list" in said(await club.press(ann, full, "queue"))
    assert "2nd" in said(await club.press(bob, club.hand_message(), "queue"))
    assert len(club.shown().table.waiting_list) == 2
    await club.press(cat, club.hand_message(), "queue")
    assert "off the waiting list" in await club.run(cat, "leave")
    await club.run(first, "leave")
    await club.play_on()
    offer = club.public()[-1]
    assert offer.raw_mentions == [ann.id] and "full" in await club.run(bob, "sit")
    await club.wait(60)
    assert offer.id not in [message.id for message in club.public()] and "full" in await club.run(ann, "sit")
    await club.press(bob, club.public()[-1], "sit")
    assert club.view().table.is_seated(bob.id) and not club.view().table.waiting_list


async def test_an_invite_only_table_admits_its_guests_alone(club):
    host, guest = club.member("Host"), club.member("Guest")
    await club.run(host, "table open", invite_only=True)
    assert "by invitation" in await club.run(guest, "sit")
    assert "or a moderator" in await club.run(guest, "table invite", player=guest)
    await host.slash(club.channel, "table invite", player=guest)
    assert club.public()[-1].raw_mentions == [guest.id]
    assert "You sat down" in await club.run(guest, "sit") and "You sat down" in await club.run(host, "sit")


async def test_an_automatic_top_up_restores_the_buy_in_as_far_as_the_wallet_goes(club):
    club.stack_deck(LOW, HIGH)
    low, _ = await club.deal()
    await club.run(low, "settings", auto_top_up=True)
    await club.run(club.member("Admin", manage_guild=True), "razz-admin take", player=low, amount=8_993)
    await club.act("fold")
    assert club.view().table.seat_of(low.id).stack == 1_000 and await club.wallet(low) == 2
    club.stack_deck(HIGH, LOW)
    await fold_hands(club, 1)
    assert club.view().table.seat_of(low.id).stack == 997 and await club.wallet(low) == 0


async def test_a_rotation_announces_each_change_everywhere(club):
    player, _ = await club.deal(mix="razz, super 2-7 razz")
    await club.run(player, "cards")
    assert club.view().table.terms.seats == 7
    await fold_hands(club, 6)
    assert (club.shown().hand.rules.game_key, club.view().table.terms.rules.game_key) == (
        "razz",
        "super-2-7-razz",
    )
    await club.wait(3)
    assert club.shown().table.hand.new_game and club.shown_to(player).hand.rules.game_key == "super-2-7-razz"
    club.shown_by_dm(player, club.dms(player)[-1])
    await fold_hands(club, 6)
    await club.wait(3)
    assert club.view().hand.rules.game_key == "razz"


@pytest.mark.parametrize("answers", [True, False])
async def test_dealers_choice(club, answers):
    players = await club.deal(mix="dealer's choice")
    await fold_hands(club, 6)
    ask, ping = club.public()[-2:]
    chooser, other = sorted(players, key=lambda player: player.id not in ping.raw_mentions)
    assert "not your turn to choose" in said(await club.press(other, ask, "game:...:razzdugi"))
    if answers:
        await club.press(chooser, ask, "game:...:razzdugi")
    await club.wait(3 if answers else 45)
    assert club.view().table.in_hand and club.view().hand.rules.game_key == (
        "razzdugi" if answers else "razz"
    )


async def test_a_closing_table_says_who_won_and_lost_what(club):
    club.stack_deck(LOW, "4s5d6c", HIGH)
    first, _, host = await club.deal(3)
    for move in ("complete", "fold", "fold"):
        await club.act(move)
    await club.run(first, "leave")
    await club.run(host, "table close")
    table = club.shown().table
    assert table.closed and club.public()[-1] == club.waiting_message()
    takings = {each.name: (each.net, each.hands) for each in table.takings.values()}
    assert takings == {"Player1": (20, 1), "Player2": (-5, 1), "Player3": (-15, 1)}

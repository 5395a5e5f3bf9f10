import pytest

from tests.harness import buttons_of, said, text_of

HANDS = ("As2d3c", "4s5d6c", "KhQdKs")
RUN_OUT = "9c 4h 7c Jc 9d 6s 8h Jd 9h 8c 2s Th 9s 8d 2h Tc"


@pytest.fixture
async def trio(club):
    """Third street, with the third player's bring-in posted and the first to act. Each has a panel open."""
    club.stack_deck(*HANDS, then=RUN_OUT)
    players = await club.deal(3)
    for player in players:
        await club.press(player, club.hand_message(), "My cards")
    return players


async def tap(club, player, label):
    return await club.press(player, club.panel(player), label)


async def test_an_evening_is_played_from_the_panel_without_reopening_it(club, trio):
    first = trio[0]
    shown = text_of(club.panel(first))
    assert all(
        part in shown for part in ("A♠ 2♦", "pot **25**", "`K♠`", "**Your turn** · 10 to call", "Call 10")
    )
    began = club.env.now()
    while club.view().table.hand.id < 5:
        await club.wait(20)
        if club.view().awaited:
            labels = buttons_of(club.panel(club.actor()))
            await tap(club, club.actor(), "Check" if "Check" in labels else "Call")
    assert (club.env.now() - began).total_seconds() > 15 * 60
    history = club.channel.history(viewer=first)
    assert history[-1].id == club.panel(first).id and history[-2].id == club.hand_message().id
    assert sum("Hide" in buttons_of(message) for message in history) == 1


async def test_a_panel_with_no_presses_says_that_it_has_stopped_and_one_press_wakes_it(club, trio):
    await club.run(trio[2], "table pause")
    await club.wait(14 * 60)
    assert "stopped updating" in text_of(club.panel(trio[0]))
    await tap(club, trio[0], "Wake")
    await tap(club, trio[0], "Call 10")
    assert "Player1 called 10" in text_of(club.panel(trio[0]))


async def test_presses_on_the_table_also_renew_the_panel(club, trio):
    await club.run(trio[2], "table pause")
    await club.wait(10 * 60)
    await club.act("Call")
    await club.wait(10 * 60)
    assert "A♠ 2♦" in text_of(club.panel(trio[0])) and "stopped" in text_of(club.panel(trio[1]))


async def test_a_panel_comes_back_after_a_restart_and_can_be_hidden(club, trio):
    await club.restart()
    await tap(club, trio[1], "Wake")
    await club.act("Complete")
    assert "Call 20" in buttons_of(club.panel(trio[1]))
    await tap(club, trio[1], "Hide")
    assert not any("Hide" in buttons_of(message) for message in club.channel.history(viewer=trio[1]))


@pytest.mark.parametrize(
    ("ahead", "before", "outcome"),
    [
        ("Fold", "Call", "Player2 folded"),
        ("Fold", "Complete", "Player2 folded"),
        ("Call 10", "Call", "Player2 called 10"),
        ("Call 10", "Complete", "**Player2** to act"),
        ("Call any", "Complete", "Player2 called 20"),
    ],
)
async def test_a_pre_action_facing_a_bet(club, trio, ahead, before, outcome):
    public = text_of(club.hand_message())
    await tap(club, trio[1], ahead)
    assert f"✓ {ahead}" in buttons_of(club.panel(trio[1])) and text_of(club.hand_message()) == public
    assert "✓" not in text_of(club.panel(trio[2]))
    await club.act(before)
    assert outcome in text_of(club.hand_message())


@pytest.mark.parametrize(
    ("ahead", "before", "outcome"),
    [
        ("Check/Fold", "Check", "Player2 checked"),
        ("Check/Fold", "Bet", "Player2 folded"),
        ("Check", "Check", "Player2 checked"),
        ("Check", "Bet", "**Player2** to act"),
        ("Call any", "Check", "Player2 checked"),
    ],
)
async def test_a_pre_action_with_nothing_to_call(club, trio, ahead, before, outcome):
    await club.play_on(until=lambda view: view.hand.street == 4)
    panel = club.panel(trio[1])
    await trio[1].click(panel, label=ahead)
    await club.act(before)
    assert outcome in text_of(club.hand_message())


async def test_a_pre_action_does_not_outlive_its_street_and_can_be_taken_back(club, trio):
    await tap(club, trio[1], "Fold")
    await tap(club, trio[1], "✓ Fold")
    stale = buttons_of(club.panel(trio[2]))["Check/Fold"]
    await tap(club, trio[2], "Check/Fold")
    await club.act("Call")
    await club.act("Call")
    assert club.view().hand.street == 4 and "✓" not in text_of(club.panel(trio[2]))
    assert "moved on" in said(await club.press_id(trio[2], club.panel(trio[2]), stale))
    await club.act("Bet")
    await club.act("Call")
    assert club.actor() is trio[2]


async def test_sitting_out_and_leaving_after_this_hand_are_private_until_it_ends(club, trio):
    public = text_of(club.hand_message())
    await tap(club, trio[0], "Sit out next")
    await tap(club, trio[1], "Leave after")
    assert text_of(club.hand_message()) == public
    await club.play_on()
    assert [seat.user_id for seat in club.view().table.ready_seats] == [trio[2].id]
    assert "You have left this table. Your result here: **-15**" in text_of(
        club.channel.history(viewer=trio[1])[-2]
    )
    await tap(club, trio[0], "I'm back")
    await club.wait(10)
    assert "Third street" in text_of(club.panel(trio[0]))


async def test_the_time_bank_keeps_what_is_not_used_and_refills_slowly(club, trio):
    def bank():
        return round(club.view().table.seat_of(trio[0].id).bank)

    await tap(club, trio[0], "Time bank +30 s")
    await club.wait(55)
    assert "(time bank)" in text_of(club.hand_message())
    await club.act("Call")
    assert bank() == 20
    await club.act("Call")
    await club.wait(45 + 19)
    assert club.actor() is trio[0]
    await club.wait(1)
    assert "Player1 checked" in text_of(club.hand_message()) and bank() == 0
    await club.play_on()
    await club.wait(7)
    assert bank() == 2


async def test_an_uncalled_winner_may_show_even_as_the_next_hand_begins(club, trio):
    for label in ("Complete", "Fold", "Fold"):
        await club.act(label)
    assert "won uncalled" in await club.run(trio[1], "show")
    assert "Show my winning cards" in text_of(club.panel(trio[0]))
    await club.wait(3)
    await tap(club, trio[0], "Show last hand's cards")
    assert "Player1 showed `A♠ 2♦ 3♣` from hand #1" in text_of(club.hand_message())
    assert "A♠ 2♦" in await club.run(trio[1], "hand", id=1)
    assert "proof" in (await club.run(trio[1], "verify", id=1)).lower()
    assert "won uncalled" in await club.run(trio[0], "show")


async def test_showing_at_once_turns_the_cards_up_on_the_result(club, trio):
    for label in ("Complete", "Fold", "Fold"):
        await club.act(label)
    await club.run(trio[0], "show")
    assert "`A♠ 2♦` `3♣`" in text_of(club.hand_message())


@pytest.mark.parametrize("aids", [True, False])
async def test_aids_are_a_table_option_and_folded_cards_go_with_them(club, aids):
    club.stack_deck(*HANDS, then=RUN_OUT)
    _, second, _ = await club.deal(3, aids=aids)
    await club.act("Fold")
    panel = await club.run(second, "cards")
    assert ("Folded: `3`" in panel) == ("Live" in panel) == ("3♣" in text_of(club.hand_message())) == aids


async def test_when_requests_are_scarce_the_channel_lags_behind_the_panels_for_a_while(
    club, trio, monkeypatch
):
    monkeypatch.setattr("bot.ui.delivery.rate_limit.RateLimiter.congested", True)
    await tap(club, trio[0], "Call")
    assert "Your turn" in text_of(club.panel(trio[1])) and "called" not in text_of(club.hand_message())
    await club.wait(10)
    assert "Player1 called 10" in text_of(club.hand_message())

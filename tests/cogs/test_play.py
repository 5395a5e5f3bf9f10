import pytest

from bot.engine.cards import labels
from bot.engine.games import GAMES
from tests.harness import answer, buttons_of, said, text_of

LOW, HIGH = "As2d3c", "KhQdKs"
RUN_OUT = "9c 4h Jc 9d 6s Jd 9h 8c Th 9s 8d Tc"


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_is_played_to_a_showdown_and_paid(club, game):
    players = await club.deal(GAMES[game].max_seats, game=game)
    assert f"{GAMES[game].name}: aces are" in text_of(club.hand_message())
    await club.play_on()
    shown = text_of(club.hand_message())
    assert "Showdown" in shown and "🏆" in shown
    assert ("badugi half" in shown or "scoops" in shown) == GAMES[game].is_split
    for player in players:
        await club.run(player, "leave")
    wallets = [await club.wallet(player) for player in players]
    assert sum(wallets) == 10_000 * len(players) and max(wallets) > 10_000


async def test_a_hand_from_the_deal_to_the_next_hand(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, high = await club.deal()
    shown = text_of(club.hand_message())
    assert "Player2 brings it in: `K♠` is the highest door card" in shown
    assert "Player2 brought in 10" in shown and "pot **20**" in shown
    assert list(buttons_of(club.hand_message()))[:3] == ["Fold", "Call 10", "Complete to 20"]
    (letter,) = club.dms(low)
    assert "A♠ 2♦" in text_of(letter) and f"/{club.channel.id}/{club.hand_message().id})" in letter.content

    await club.act("Complete to 20")
    assert "Raise to 40" in buttons_of(club.hand_message())
    await club.act("Call 10")
    assert "Player1 acts first: `3♣ 4♥` is the lowest board" in text_of(club.hand_message())
    assert "Fold" not in buttons_of(club.hand_message())
    await club.play_on()
    assert "A♠ 2♦ 8♦" in text_of(club.dms(low)[1]) and len(club.dms(high)) == 2
    result = "**Player1** wins the pot, **50**, with **6-4 low**: `6♠ 4♥ 3♣ 2♦ A♠`"
    assert result in text_of(club.hand_message())

    await club.wait(7)
    first, second = club.channel.history()
    assert result in text_of(first) and not buttons_of(first)
    assert "Last hand: Player1 won 50 (6-4 low)" in text_of(second)


async def test_every_action_is_a_command_that_works_from_another_channel(club):
    lounge = club.guild.create_text_channel("lounge")
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "settings", auto_bring_in=False)
    await club.run(high, "table open")
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    for player in (high, low):
        await club.run(player, "sit")
    await club.wait(10)
    assert list(buttons_of(club.hand_message()))[:2] == ["Bring in 10", "Complete to 20"]
    for player, command, told in [
        (high, "bringin", "brought in 10"),
        (low, "complete", "completed to 20"),
        (high, "raise", "raised to 40"),
        (low, "call", "called 20"),
        (low, "check", "checked"),
        (high, "bet", "bet 20"),
        (low, "fold", "folded"),
    ]:
        assert await club.run(player, command, lounge) == f"You {told} in {club.channel.mention}."
    assert "**High** wins **90** uncalled" in text_of(club.hand_message())


async def test_with_two_seats_a_command_goes_to_the_one_that_waits(club):
    second, lounge = club.guild.create_text_channel("second"), club.guild.create_text_channel("lounge")
    club.stack_deck(LOW, HIGH)
    low, high = await club.deal()
    await club.run(low, "table open", second)
    await club.run(low, "sit", second)
    assert "Use the command in the channel that you mean" in await club.run(low, "leave", lounge)
    assert await club.run(low, "call", lounge) == f"You called 10 in {club.channel.mention}."
    assert "no seat" in await club.run(club.member("Stranger"), "call", lounge)
    assert club.view().table.is_seated(high.id)


async def test_an_illegal_action_changes_nothing_and_says_why(club):
    club.stack_deck(LOW, HIGH)
    low, high = await club.deal()
    before = club.view()
    assert await club.run(high, "call") == "It is not your turn. The table is waiting for Player1."
    assert "cannot check. You can `/fold`, `/call` or `/complete`." in await club.run(low, "check")
    assert "called a completion" in await club.run(low, "raise")
    assert "Only Super Razz" in await club.run(low, "discard")
    assert "not your turn" in said(await club.press(high, club.hand_message(), "Fold"))
    assert "no seat" in said(await club.press(club.member("Stranger"), club.hand_message(), "Fold"))
    assert club.view() is before


async def test_a_double_click_acts_once(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    message = club.hand_message()
    await club.act("Call")
    before = club.view()
    assert club.actor() is low
    assert "moved on" in said(await club.press_id(low, message, buttons_of(message)["Call 10"]))
    assert club.view() is before


async def test_a_click_meant_for_check_never_calls_a_new_bet(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    await club.act("Call")
    message = club.hand_message()
    await club.act("Check")
    await club.act("Bet")
    assert "moved on" in said(await club.press_id(low, message, buttons_of(message)["Check"]))
    assert club.actor() is low and club.view().hand.pot == 50


async def test_folding_with_nothing_to_call_takes_a_second_step(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    await club.act("Call")
    question = answer(await low.slash(club.channel, "fold"))
    assert list(buttons_of(question)) == ["Check", "Fold anyway"] and club.actor() is low
    assert said(await club.press(low, question, "Fold anyway")) == "You folded."
    assert not club.view().table.in_hand


async def test_closed_dms_cost_nothing_and_are_not_tried_again(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, high = club.member("Low"), club.member("High")
    inbox = f"/channels/{low.user.dm_channel.id}/messages"
    club.env.inject_error("POST", inbox, status=403, code=50007, times=None)
    await club.run(high, "settings", dms=False)
    await club.run(high, "table open")
    for player in (high, low):
        await club.run(player, "sit")
    await club.wait(10)
    assert "A♠ 2♦" in await club.run(low, "cards")
    await club.play_on(until=lambda view: view.hand.street == 7)
    assert "**6-4 low**" in said(await club.press(low, club.hand_message(), "My cards"))
    assert sum(request.path == inbox for request in club.env.http_requests) == 1
    assert club.dms(high) == []


async def test_the_super_discard_by_dm_by_command_and_by_the_clock(club):
    club.stack_deck("KsAs2dQd3c", "KhQh4c5c6d", "JcJd7h8hKd")
    first, second, third = await club.deal(3, game="super-razz")
    (letter,) = club.dms(first)
    assert "betting round is not over" in text_of(
        answer(await club.press(first.user, letter, "Discard K♠ Q♦"))
    )
    await club.play_on(until=lambda view: view.hand.actor is None)

    await club.press(first.user, letter, "Discard K♠ Q♦")
    assert "discarded: `K♠ Q♦`" in text_of(club.dms(first)[0]) and not buttons_of(club.dms(first)[0])
    assert "discarded already" in await club.run(first, "discard", cards="A 2")
    assert len(await second.autocomplete(club.channel, "discard", "cards", "")) == 6
    assert "You have no 9" in await club.run(second, "discard", cards="K 9")
    assert "exactly two" in await club.run(second, "discard", cards="K")
    await club.wait(30)
    assert "`4♣ 5♣`" in await club.run(second, "discard", cards="kh q")
    assert "waiting for Player3" in text_of(club.hand_message())
    await club.wait(15)
    assert labels(club.bot.tables.own_view(club.view().table.id, third.id).down) == "7♥ 8♥"
    assert club.view().hand.street == 4


@pytest.mark.parametrize("shows", [False, True])
async def test_a_beaten_hand_is_mucked_unless_its_owner_prefers_to_show(club, shows):
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "table open")
    for player in (high, low):
        await club.run(player, "sit")
    assert f"them: **{'on' if shows else 'off'}**" in await club.run(high, "settings", show_beaten=shows)
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    await club.wait(10)
    await club.play_on()
    assert ("K♥ Q♦" in text_of(club.hand_message())) == shows


@pytest.mark.parametrize(
    "forged", ["act:1", "act:1:1:0:steal", "nonsense", f"cards:{2**70}", "cards:-1", "cards:9"]
)
async def test_a_forged_button_is_refused(club, forged):
    await club.deal()
    before = club.view()
    told = said(await club.press_id(club.actor(), club.hand_message(), forged))
    assert "not one of mine" in told or "has closed" in told
    assert club.view() is before


@pytest.mark.parametrize(
    ("game", "hands", "then", "lines"),
    [
        (
            "razzdugi",
            ("As2d3c", "8s7d6c"),
            "9c 4h Qh 9d 5s Qs 9h Kd Jd 9s Kc Jc",
            [
                "🏆 **Player1** scoops the pot, **30**, with **5-4 low** `5♠ 4♥ 3♣ 2♦ A♠`"
                " and **4-3 badugi** `4♥ 3♣ 2♦ A♠`",
                "**Player2** had Q-J low and Q-8 badugi",
            ],
        ),
        (
            "razzdugi",
            ("As2s3s", "8s7d6c"),
            "9c 4s Qh 9d 5s Qs 9h Ks Jd 9s Js Jc",
            [
                "🏆 **Player1** wins the low half of the pot, **15**, with **5-4 low**: `5♠ 4♠ 3♠ 2♠ A♠`",
                "🏆 **Player2** wins the badugi half of the pot, **15**, with **Q-8 badugi**: `Q♥ 8♠ 7♦ 6♣`",
            ],
        ),
        (
            "razz",
            ("As2d3c", "4s5d6c"),
            "9c 7h 7s 9d 8h 8s 9h Kd Qd 9s Kc Qc",
            [
                "🏆 **Player1** wins the pot, **30**, with **8-7 low**: `8♥ 7♥ 3♣ 2♦ A♠`",
                "**Player2** had 8-7 low `8♠ 7♠ 6♣ 5♦ 4♠`",
            ],
        ),
    ],
)
async def test_the_result_says_who_won_what_and_why(club, game, hands, then, lines):
    club.stack_deck(*hands, then=then)
    first, second = club.member("Player1"), club.member("Player2")
    await club.run(second, "settings", show_beaten=True)
    await club.run(second, "table open", game=game)
    for player in (second, first):
        await club.run(player, "sit")
    await club.wait(10)
    await club.press(first, club.hand_message(), "My cards")
    await club.play_on()
    assert "\n".join(lines) in text_of(club.panel(first))

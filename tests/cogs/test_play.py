import pytest

from bot.engine.cards import labels
from bot.engine.events import Reason, RoundOpened
from bot.engine.games import GAMES, Ranking
from bot.tables.state import Win
from tests.harness import (
    answer,
    cards_in,
    deeds,
    ids_of,
    moves_of,
    said,
    showed_down,
    text_of,
    wins,
)
from tests.identity import CARD, move_of

LOW, HIGH = "As2d3c", "KhQdKs"
RUN_OUT = "9c 4h Jc 9d 6s Jd 9h 8c Th 9s 8d Tc"


def opening(view):
    """Who is first in the present betting round, and why."""
    opened = next(event for event in reversed(view.hand.events) if isinstance(event, RoundOpened))
    return opened.player, opened.reason


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_is_played_to_a_showdown_and_paid(club, game):
    players = await club.deal(GAMES[game].max_seats, game=game)
    assert club.shown().hand.rules.game_key == game
    await club.play_on()
    view = club.shown()
    assert showed_down(view)
    assert any(award.made.ranking is Ranking.BADUGI for award in view.hand.awards) == GAMES[game].is_split
    for player in players:
        await club.run(player, "leave")
    wallets = [await club.wallet(player) for player in players]
    assert sum(wallets) == 10_000 * len(players) and max(wallets) > 10_000


async def test_a_hand_from_the_deal_to_the_next_hand(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, high = await club.deal()
    view = club.shown()
    assert opening(view) == (1, Reason.HIGH_CARD) and deeds(view) == ["Player2 bringin 10"]
    assert view.hand.pot == 20 and view.hand.options == {"fold": 0, "call": 10, "complete": 20}
    assert moves_of(club.hand_message()) == ["fold", "call", "complete"]
    (letter,) = club.dms(low)
    assert labels(club.shown_by_dm(low, letter).down) == "A♠ 2♦" and cards_in([letter]) >= {"A♠", "2♦"}
    assert f"/{club.channel.id}/{club.hand_message().id}" in text_of(letter)

    await club.act("complete")
    assert club.shown().hand.options["raise"] == 40 and "raise" in moves_of(club.hand_message())
    await club.act("call")
    assert deeds(club.shown())[1:] == ["Player1 complete 20", "Player2 call 10"]
    assert opening(club.shown()) == (0, Reason.LOW_BOARD) and "fold" not in moves_of(club.hand_message())
    await club.play_on()
    assert cards_in(club.dms(low)[1:2]) >= {"A♠", "2♦", "8♦"} and len(club.dms(high)) == 2
    assert wins(club.shown()) == [("Player1", 50, "6-4 low")]
    result = text_of(club.hand_message())

    await club.wait(7)
    first, second = club.channel.history()
    assert text_of(first) == result and ids_of(first) == ["hand:1:0", "why:1", "review:1"]
    assert second.id == club.hand_message().id
    assert club.shown().table.last_wins == (Win("Player1", 50, ("6-4 low",)),)


async def test_every_action_is_a_command_that_works_from_another_channel(club):
    lounge = club.guild.create_text_channel("lounge")
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "settings", auto_bring_in=False)
    await club.run(high, "table open")
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    for player in (high, low):
        await club.run(player, "sit")
    await club.wait(10)
    assert club.shown().hand.options == {"bringin": 10, "complete": 20}
    assert moves_of(club.hand_message()) == ["bringin", "complete"]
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
    assert wins(club.shown()) == [("High", 90, None)]


async def test_with_two_seats_a_command_goes_to_the_one_that_waits(club):
    second, lounge = club.guild.create_text_channel("second"), club.guild.create_text_channel("lounge")
    club.stack_deck(LOW, HIGH)
    low, high = await club.deal()
    await club.run(low, "table open", second)
    await club.run(low, "sit", second)
    assert ids_of(answer(await low.slash(lounge, "leave"))) == ["menu:1", "menu:2"]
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
    assert "not your turn" in said(await club.press(high, club.hand_message(), "act:...:fold"))
    assert "no seat" in said(await club.press(club.member("Stranger"), club.hand_message(), "act:...:fold"))
    assert club.view() is before


async def test_a_double_click_acts_once(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    message = club.hand_message()
    await club.act("call")
    before = club.view()
    assert club.actor() is low
    assert "moved on" in said(await club.press_id(low, message, *ids_of(message, "act:...:call")))
    assert club.view() is before


async def test_a_click_meant_for_check_never_calls_a_new_bet(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    await club.act("call")
    message = club.hand_message()
    await club.act("check")
    await club.act("bet")
    assert "moved on" in said(await club.press_id(low, message, *ids_of(message, "act:...:check")))
    assert club.actor() is low and club.view().hand.pot == 50


async def test_folding_with_nothing_to_call_takes_a_second_step(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    low, _ = await club.deal()
    await club.act("call")
    question = answer(await low.slash(club.channel, "fold"))
    assert [move_of(each) for each in ids_of(question)] == ["fold", "check"] and club.actor() is low
    assert said(await club.press(low, question, "confirm:...:fold")) == "You folded."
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
    assert set(CARD.findall(await club.run(low, "cards"))) >= {"A♠", "2♦"}
    await club.play_on(until=lambda view: view.hand.street == 7)
    panel = answer(await club.press(low, club.hand_message(), "cards"))
    assert panel.ephemeral and club.shown_to(low, panel).hand.street == 7 and "8♦" in cards_in([panel])
    assert sum(request.path == inbox for request in club.env.http_requests) == 1
    assert club.dms(high) == []


async def test_the_super_discard_by_dm_by_command_and_by_the_clock(club):
    club.stack_deck("KsAs2dQd3c", "KhQh4c5c6d", "JcJd7h8hKd")
    first, second, third = await club.deal(3, game="super-razz")
    (letter,) = club.dms(first)
    assert "follows third street's betting" in text_of(answer(await club.press(first.user, letter, "pick")))
    assert "betting round is not over" in text_of(
        answer(await club.press_id(first.user, letter, "discard:1:1:0:3"))
    )
    await club.play_on(until=lambda view: view.hand.actor is None)

    for pattern in ("pick:1:1", "pick:1:9", "discard:...:0:3"):
        await club.press(first.user, club.dms(first)[0], pattern)
    view = club.shown_to(first, club.dms(first)[0], in_dm=True)
    assert labels(club.bot.tables.own_view(view.table.id, first.id).discards) == "K♠ Q♦"
    assert ids_of(club.dms(first)[0]) == ["stopdms"]
    assert "discarded already" in await club.run(first, "discard", cards="A 2")
    assert len(await second.autocomplete(club.channel, "discard", "cards", "")) == 6
    assert "You have no 9" in await club.run(second, "discard", cards="K 9")
    assert "exactly two" in await club.run(second, "discard", cards="K")
    await club.wait(30)
    assert "4♣ 5♣ down" in await club.run(second, "discard", cards="kh q")
    assert club.shown().awaited == (third.id,)
    await club.wait(15)
    assert labels(club.bot.tables.own_view(club.view().table.id, third.id).down) == "7♥ 8♥"
    assert club.view().hand.street == 4


@pytest.mark.parametrize("shows", [False, True])
async def test_a_beaten_hand_is_mucked_unless_its_owner_prefers_to_show(club, shows):
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "table open")
    for player in (high, low):
        await club.run(player, "sit")
    assert f"beaten hands: {'on' if shows else 'off'}" in await club.run(high, "settings", show_beaten=shows)
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    await club.wait(10)
    await club.play_on()
    assert cards_in([club.hand_message()]) & {"K♥", "Q♦"} == ({"K♥", "Q♦"} if shows else set())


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
    ("game", "hands", "then", "won"),
    [
        (
            "razzdugi",
            ("As2d3c", "8s7d6c"),
            "9c 4h Qh 9d 5s Qs 9h Kd Jd 9s Kc Jc",
            [("Player1", 15, "5-4 low"), ("Player1", 15, "4-3 badugi")],
        ),
        (
            "razzdugi",
            ("As2s3s", "8s7d6c"),
            "9c 4s Qh 9d 5s Qs 9h Ks Jd 9s Js Jc",
            [("Player1", 15, "5-4 low"), ("Player2", 15, "Q-8 badugi")],
        ),
        (
            "razz",
            ("As2d3c", "4s5d6c"),
            "9c 7h 7s 9d 8h 8s 9h Kd Qd 9s Kc Qc",
            [("Player1", 30, "8-7 low")],
        ),
    ],
)
async def test_the_result_says_who_won_what_and_why(club, game, hands, then, won):
    club.stack_deck(*hands, then=then)
    first, second = club.member("Player1"), club.member("Player2")
    await club.run(second, "settings", show_beaten=True)
    await club.run(second, "table open", game=game)
    for player in (second, first):
        await club.run(player, "sit")
    await club.wait(10)
    await club.press(first, club.hand_message(), "cards")
    await club.play_on()
    assert wins(club.shown_to(first)) == won and all(player.shown for player in club.view().hand.players)

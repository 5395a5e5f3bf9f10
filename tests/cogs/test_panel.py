import pytest

from bot.engine.cards import labels
from tests.harness import answer, cards_in, deeds, ids_of, moves_of, said, text_of
from tests.identity import CARD

HANDS = ("As2d3c", "4s5d6c", "KhQdKs")
RUN_OUT = "9c 4h 7c Jc 9d 6s 8h Jd 9h 8c 2s Th 9s 8d 2h Tc"


@pytest.fixture
async def trio(club):
    """Third street, with the third player's bring-in posted and the first to act. Each has a panel open."""
    club.stack_deck(*HANDS, then=RUN_OUT)
    players = await club.deal(3)
    for player in players:
        await club.press(player, club.hand_message(), "cards")
    return players


def has_chosen(club, player):
    """Whether their up-to-date panel has a choice to take back."""
    return club.shown_to(player) and ids_of(club.panel(player), "unpre")


def panels_of(club, player):
    """Private messages with more to press than the one button that opens a panel."""
    private = [message for message in club.channel.history(viewer=player) if message.flags.ephemeral]
    return [message for message in private if ids_of(message) != ids_of(message, "wake")]


async def test_an_evening_is_played_from_the_panel_without_reopening_it(club, trio):
    first = trio[0]
    view = club.shown_to(first)
    assert (view.awaited, view.hand.pot, view.hand.options["call"]) == ((first.id,), 25, 10)
    assert cards_in([club.panel(first)]) >= {"A♠", "2♦", "K♠"} and "call" in moves_of(club.panel(first))
    began = club.env.now()
    while club.view().table.hand.id < 5:
        await club.wait(20)
        if club.view().awaited:
            await club.tap(club.actor(), "act:...:check", "act:...:call")
    assert (club.env.now() - began).total_seconds() > 15 * 60
    history = club.channel.history(viewer=first)
    assert history[-1].id == club.panel(first).id and history[-2].id == club.hand_message().id
    assert len(panels_of(club, first)) == 1


async def test_a_panel_with_no_presses_says_that_it_has_stopped_and_one_press_wakes_it(club, trio):
    await club.run(trio[2], "table pause")
    await club.wait(14 * 60)
    club.assert_asleep(trio[0])
    await club.tap(trio[0], "wake")
    await club.tap(trio[0], "act:...:call")
    assert deeds(club.shown_to(trio[0]))[-1] == "Player1 call 10"


async def test_presses_on_the_table_also_renew_the_panel(club, trio):
    await club.run(trio[2], "table pause")
    await club.wait(10 * 60)
    await club.act("call")
    await club.wait(10 * 60)
    assert club.shown_to(trio[0]) and cards_in([club.panel(trio[0])]) >= {"A♠", "2♦"}
    club.assert_asleep(trio[1])


async def test_a_panel_comes_back_after_a_restart_and_can_be_hidden(club, trio):
    await club.restart()
    await club.tap(trio[1], "wake")
    await club.act("complete")
    assert club.shown_to(trio[1]).hand.options["call"] == 20 and "call" in moves_of(club.panel(trio[1]))
    await club.tap(trio[1], "hide")
    assert not panels_of(club, trio[1])


@pytest.mark.parametrize(
    ("ahead", "before", "outcome"),
    [
        ("checkfold", "call", ["Player2 fold"]),
        ("checkfold", "complete", ["Player2 fold"]),
        ("call", "call", ["Player2 call 10"]),
        ("call", "complete", []),
        ("callany", "complete", ["Player2 call 20"]),
    ],
)
async def test_a_pre_action_facing_a_bet(club, trio, ahead, before, outcome):
    public = text_of(club.hand_message())
    await club.tap(trio[1], f"pre:...:{ahead}")
    assert has_chosen(club, trio[1]) and not ids_of(club.panel(trio[1]), f"pre:...:{ahead}")
    assert club.shown_to(trio[1]) and text_of(club.hand_message()) == public
    assert not has_chosen(club, trio[2])
    made = len(deeds(club.view()))
    await club.act(before)
    assert deeds(club.shown())[made + 1 :] == outcome and (outcome or club.actor() is trio[1])


@pytest.mark.parametrize(
    ("ahead", "before", "outcome"),
    [
        ("checkfold", "check", ["Player2 check"]),
        ("checkfold", "bet", ["Player2 fold"]),
        ("check", "check", ["Player2 check"]),
        ("check", "bet", []),
        ("callany", "check", ["Player2 check"]),
    ],
)
async def test_a_pre_action_with_nothing_to_call(club, trio, ahead, before, outcome):
    await club.play_on(until=lambda view: view.hand.street == 4)
    await club.tap(trio[1], f"pre:...:{ahead}")
    made = len(deeds(club.view()))
    await club.act(before)
    assert deeds(club.shown())[made + 1 :] == outcome and (outcome or club.actor() is trio[1])


async def test_a_pre_action_does_not_outlive_its_street_and_can_be_taken_back(club, trio):
    await club.tap(trio[1], "pre:...:checkfold")
    await club.tap(trio[1], "unpre")
    (stale,) = ids_of(club.panel(trio[2]), "pre:...:checkfold")
    await club.tap(trio[2], stale)
    await club.act("call")
    await club.act("call")
    assert club.view().hand.street == 4 and not has_chosen(club, trio[2])
    assert "moved on" in said(await club.press_id(trio[2], club.panel(trio[2]), stale))
    await club.act("bet")
    await club.act("call")
    assert club.actor() is trio[2]


async def test_sitting_out_and_leaving_after_this_hand_are_private_until_it_ends(club, trio):
    public = text_of(club.hand_message())
    await club.tap(trio[0], "sitout:...:1")
    await club.tap(trio[1], "last:...:1")
    assert text_of(club.hand_message()) == public
    await club.play_on()
    assert [seat.user_id for seat in club.view().table.ready_seats] == [trio[2].id]
    table = club.shown_to(trio[1], club.channel.history(viewer=trio[1])[-2]).table
    assert not table.is_seated(trio[1].id) and table.takings[trio[1].id].net == -15
    await club.tap(trio[0], "back")
    await club.wait(10)
    assert (view := club.shown_to(trio[0])).hand.street == 3 and view.table.in_hand
    assert trio[0].name in view.table.hand.names


async def test_the_time_bank_keeps_what_is_not_used_and_refills_slowly(club, trio):
    def bank():
        return round(club.view().table.seat_of(trio[0].id).bank)

    assert bank() == 30
    await club.tap(trio[0], "bank")
    await club.wait(55)
    assert club.shown().table.seat_of(trio[0].id).drawing_bank
    await club.act("call")
    assert bank() == 20
    await club.act("call")
    await club.wait(45 + 19)
    assert club.actor() is trio[0]
    await club.wait(1)
    assert deeds(club.shown())[-1] == "Player1 check" and bank() == 0
    await club.play_on()
    await club.wait(7)
    assert bank() == 2


async def test_the_time_bank_changes_the_time_shown_in_practice(club):
    ann = club.member("Ann")
    club.stack_deck("As2d3c", "KhQdKs")
    await ann.slash(club.channel, "practice", opponents=1)
    while ann.id not in club.view().awaited:
        await club.wait(1)
    before = int(club.view().table.deadline)
    assert f"<t:{before}:R>" in text_of(club.panel(ann))
    await club.tap(ann, "bank")
    # To the second, since a countdown in minutes would read the same as before.
    assert f"<t:{before + 30}:T>" in text_of(club.panel(ann))


@pytest.mark.parametrize("opening", ["practice", "table open"])
async def test_leave_says_so_once(club, opening):
    ann = club.member("Ann")
    for command in (opening, *["sit"] * (opening != "practice"), "cards"):
        await ann.slash(club.channel, command)
    assert ids_of(club.panel(ann), "more")
    await club.run(ann, "leave")
    await club.wait(5)
    assert sum(text_of(each).count("You left") for each in club.channel.history(viewer=ann)) == 1


async def test_an_uncalled_winner_may_show_even_as_the_next_hand_begins(club, trio):
    for move in ("complete", "fold", "fold"):
        await club.act(move)
    assert "won uncalled" in await club.run(trio[1], "show")
    assert club.shown_to(trio[0]) and ids_of(club.panel(trio[0]), "show:...:1")
    await club.wait(3)
    await club.tap(trio[0], "show:...:1")
    news = club.shown().table.news[-1]
    assert (news.what, news.name, labels(news.cards), news.number) == ("showed", "Player1", "A♠ 2♦ 3♣", 1)
    assert club.view().table.hand.id == 2
    replay = answer(await trio[1].slash(club.channel, "hand", id=1))
    assert set(CARD.findall(said(await club.press(trio[1], replay, "step:1:9")))) >= {"A♠", "2♦"}
    assert "proof" in (await club.run(trio[1], "verify", id=1)).lower()
    assert "won uncalled" in await club.run(trio[0], "show")


async def test_showing_at_once_turns_the_cards_up_on_the_result(club, trio):
    for move in ("complete", "fold", "fold"):
        await club.act(move)
    await club.run(trio[0], "show")
    assert labels(club.shown().hand.players[0].shown) == "A♠ 2♦ 3♣"
    assert cards_in([club.hand_message()]) >= {"A♠", "2♦", "3♣"}


@pytest.mark.parametrize("aids", [True, False])
async def test_aids_are_a_table_option_and_folded_cards_go_with_them(club, aids):
    club.stack_deck(*HANDS, then=RUN_OUT)
    _, second, _ = await club.deal(3, aids=aids)
    await club.act("fold")
    await club.run(second, "cards")
    assert club.shown_to(second).table.terms.aids == ("3♣" in cards_in([club.hand_message()])) == aids


async def test_when_requests_are_scarce_the_channel_lags_behind_the_panels_for_a_while(
    club, trio, monkeypatch
):
    monkeypatch.setattr("bot.ui.delivery.rate_limit.RateLimiter.congested", True)
    before = text_of(club.hand_message())
    await club.tap(trio[0], "act:...:call")
    assert club.shown_to(trio[1]).awaited == (trio[1].id,) and text_of(club.hand_message()) == before
    await club.wait(10)
    assert deeds(club.shown())[-1] == "Player1 call 10"

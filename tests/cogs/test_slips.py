"""A press that folds or moves chips counts only once its button has been there for half a second."""

import pytest

from tests.harness import deeds, ids_of
from tests.identity import is_guarded


@pytest.fixture
async def trio(club):
    """The first player is to act, and each has a panel that has just been drawn."""
    club.stack_deck("As2d3c", "4s5d6c", "KhQdKs")
    players = await club.deal(3)
    for player in players:
        await club.run(player, "cards")
    with club.in_real_time():
        yield players


async def assert_ignored(club, member, message, pattern):
    def state():
        return club.view().table.version, [each.id for each in club.channel.history(viewer=member)]

    before = state()
    await club.press(member, message, pattern)
    assert state() == before


async def test_every_control_that_moves_chips_is_guarded(club):
    handlers = club.bot._controls._handlers
    assert {kind for kind, handler in handlers.items() if handler.is_costly} >= set(
        filter(is_guarded, handlers)
    )


@pytest.mark.parametrize("move", ["fold", "call", "complete"])
async def test_a_press_is_ignored_in_silence_for_half_a_second(club, trio, move):
    await club.wait(0.49)
    await assert_ignored(club, trio[0], club.panel(trio[0]), f"act:...:{move}")
    await club.wait(0.02)
    await club.tap(trio[0], f"act:...:{move}")
    assert deeds(club.view())[-1].startswith(f"Player1 {move}")


async def test_call_after_call(club):
    ann = club.member("Ann")
    club.stack_deck("As2d3c", "KhQdKs", then="9c 4h Kd")
    await ann.slash(club.channel, "practice", opponents=1)
    with club.in_real_time():
        for _ in range(2):
            while not ids_of(club.panel(ann), "act:...:call"):
                await (club.tap(ann, "act:...:check") if ids_of(club.panel(ann), "act") else club.wait(0))
                await club.wait(0.25)
            await assert_ignored(club, ann, club.panel(ann), "act:...:call")
            await club.wait(0.51)
            await club.tap(ann, "act:...:call")
    assert sum(each.startswith("Ann call") for each in deeds(club.view())) == 2


async def test_a_redraw_that_keeps_a_button_does_not_swallow_its_press(club, trio):
    await club.wait(1)
    await club.tap(trio[0], "outs")
    await club.tap(trio[0], "act:...:call")
    assert deeds(club.view())[-1] == "Player1 call 10"
    # The third player's panel has just been redrawn for that call, with the same choices.
    await club.tap(trio[2], "pre:...:callany")
    assert ids_of(club.panel(trio[2]), "unpre")


async def test_a_button_that_comes_back_is_new_again(club, trio):
    await club.wait(1)
    await club.tap(trio[0], "more:...:seat")
    await club.tap(trio[0], "more:...:none")
    await assert_ignored(club, trio[0], club.panel(trio[0]), "act:...:fold")


async def test_it_holds_after_a_restart(club):
    await club.deal(2)
    await club.act("complete")
    await club.restart()
    with club.in_real_time():
        await assert_ignored(club, club.actor(), club.hand_message(), "act:...:fold")
        await club.wait(0.51)
        await club.act("fold")
    assert not club.view().table.in_hand

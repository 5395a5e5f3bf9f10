"""A slow table can be played from its DMs alone."""

import json

from tests.cogs.privacy_menu import download, menu
from tests.harness import answer, ids_of, moves_of, said, text_of

HOUR = 3600


def turns_on_show(club, *players):
    return [
        (player.id, len(shown)) for player in players if (shown := list(filter(moves_of, club.dms(player))))
    ]


async def test_dms_have_choices_in_advance_why_and_review_and_never_a_passed_turn(club):
    club.stack_deck("As2d3c", "KhQdKs")
    low, high = await club.deal(speed="slow")
    assert turns_on_show(club, low, high) == [(low.id, 1)]
    await club.restart()
    await club.act("complete")
    assert turns_on_show(club, low, high) == [(high.id, 1)]
    await club.press(low.user, club.dms(low)[-1], "pre:...:checkfold")
    assert ids_of(club.dms(low)[-1], "unpre")
    await club.press(high.user, club.dms(high)[-1], "act:...:raise")
    assert not club.view().table.in_hand and turns_on_show(club, low, high) == []

    await club.wait(3)
    result, _ = club.dms(low)
    assert all(ids_of(each, "stopdms") for each in club.dms(low))
    why = answer(await club.press(low.user, result, "why"))
    assert high.name in text_of(why)
    review = answer(await club.press(low.user, result, "review"))
    assert ids_of(review, "retry")
    more = answer(await club.press(low.user, review, "weighmore"))
    assert ids_of(more, "weigh") and not ids_of(more, "leaks", "drills", "expert")
    assert high.name in text_of(answer(await club.press_id(low.user, result, "explain:1:0")))
    stranger = club.member("Stranger")
    assert "no finished hand #1" in said(
        await club.press_id(stranger.user, await stranger.user.send_dm("hi"), "why:1")
    )


async def test_a_silent_player_is_reminded_and_told_of_each_step_out_of_the_game(club):
    club.stack_deck("As2d3c", "KhQdKs")
    silent, other = await club.deal(turn_time=HOUR)
    turn = club.dms(silent)[-1]
    await club.wait(0.75 * HOUR)
    (reminder,) = club.dms(silent)
    assert reminder.id != turn.id and "still your turn" in reminder.content and moves_of(reminder)
    await club.wait(0.25 * HOUR)
    assert "your hand was folded" in club.dms(silent)[-1].content and not turns_on_show(club, silent)

    await club.wait(3)
    if club.actor() is other:
        await club.act("complete")
    await club.wait(HOUR)
    assert "sitting out" in club.dms(silent)[-1].content and ids_of(club.dms(silent)[-1], "back")
    await club.wait(4 * HOUR + 60)
    assert "back in your wallet" in text_of(club.dms(silent)[-1]) and not turns_on_show(club, silent, other)


async def test_a_dm_that_cannot_be_edited_is_sent_afresh_without_a_notification(club):
    await club.deal(speed="slow")
    player = club.actor()
    (turn,) = club.dms(player)
    with club.bot_scope():
        club.env.backend.delete_message(turn.channel.id, turn.id)
    await club.act("complete")
    (waiting,) = club.dms(player)
    assert waiting.flags.suppress_notifications and ids_of(waiting, "pre")


async def test_the_dm_that_is_kept_live_is_in_the_members_download(club):
    ann, _ = await club.deal(speed="slow")
    _, files = await download(club, ann, await menu(club, ann))
    (kept,) = json.loads(files["data.json"])["slow_table_dms"]
    assert (kept["table_id"], kept["message_id"]) == (1, club.dms(ann)[-1].id)

import threading
from unittest import mock

import pytest

from bot.engine.games import GAMES
from bot.storage import hands
from bot.storage.database import scalar
from bot.study.strategy import advise
from bot.tables.state import Happening
from tests.harness import deeds, news_of, said, wins


async def play_hand(club, player):
    """From the panel, staying in to the end."""
    while club.view().table.in_hand:
        if player.id not in club.view().awaited:
            await club.wait(1)
            continue
        await club.tap(player, "act:...:check", "act:...:call", "discard")


@pytest.mark.parametrize("game", GAMES)
async def test_practice_deals_at_once_and_touches_no_wallet_or_record(club, game):
    ann = club.member("Ann")
    await ann.slash(club.channel, "practice", game=game, opponents=GAMES[game].max_seats - 1)
    assert "Wheel (bot)" in club.shown().table.hand.names and club.view().table.terms.practice
    assert club.channel.history(viewer=ann)[-1].id == club.panel(ann).id
    await play_hand(club, ann)
    assert wins(club.shown_to(ann))
    assert not {what for what, *_ in news_of(club.view())} & {Happening.TIMED_OUT, Happening.SAT_OUT}
    assert "(practice)" in await club.run(ann, "history")
    assert [hand.id async for hand in hands.every(club.bot.database.reader)] == [1]
    assert "wallet is as it was" in await club.run(ann, "leave") and club.view() is None
    for table in ("transfers", "record_totals", "record_winnings"):
        assert await scalar(club.bot.database.reader, f"SELECT count(*) FROM {table}") == 0


async def test_a_house_player_acts_in_a_second_and_after_a_restart_too(club):
    ann = club.member("Ann")
    club.stack_deck("As2d3c", "KhQdKs")
    await ann.slash(club.channel, "practice", opponents=1)
    await club.restart()
    assert club.view().awaited == (-1,)
    await club.wait(1.01)
    assert "Wheel (bot) complete 20" in deeds(club.shown())


async def test_practice_goes_to_a_new_thread_if_the_channel_has_a_table(club):
    ann, _ = await club.deal()
    told = await club.run(ann, "practice")
    (thread,) = club.channel.threads
    assert thread.mention in told and club.view(thread).table.in_hand
    assert any(message.raw_mentions == [ann.id] for message in thread.history())
    await club.run(ann, "practice")
    assert "practising already" in await club.run(ann, "practice")


async def test_friends_join_a_practice_table_which_waits_for_a_person(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    assert "practice:True" in await club.run(ann, "table open", house_players=2)
    await club.run(ann, "table open", practice=True, house_players=2, stakes="nosebleed")
    await club.wait(60)
    assert club.view().hand is None
    for player in (ann, bob):
        assert "25,000 chips" in await club.run(player, "sit")
    await club.wait(10)
    assert len(club.view().hand.players) == 4 and await club.wallet(ann) == 10_000


async def test_a_hint_says_what_and_why_at_practice_tables_only(club):
    ann = club.member("Ann")
    club.stack_deck("KhQdKs", "As2d3c")
    await ann.slash(club.channel, "practice", opponents=1)
    told = said(await club.press_id(ann, club.hand_message(), "hint:1"))
    assert told.startswith("💡 **Complete to 20.** ") and "your share is still" in told
    await club.press(ann, club.panel(ann), "hint")
    assert club.shown_to(ann, hint=told)
    await club.press(ann, club.panel(ann), "act:...:call")
    assert club.shown_to(ann, hint="")

    cash = club.guild.create_text_channel("cash")
    await club.deal(2, cash)
    assert "for practice tables" in said(
        await club.press_id(club.actor(cash), club.hand_message(cash), "hint:2")
    )


async def test_house_players_think_off_the_event_loop_and_from_a_view(club):
    calls = []

    def spy(own, *arguments):
        calls.append((threading.current_thread(), own))
        return advise(own, *arguments)

    ann = club.member("Ann")
    with mock.patch("bot.tables.house.advise", spy):
        await ann.slash(club.channel, "practice")
        await play_hand(club, ann)
    assert calls and all(thread is not threading.main_thread() for thread, _ in calls)
    assert not any(player.shown for _, own in calls for player in own.public.players)

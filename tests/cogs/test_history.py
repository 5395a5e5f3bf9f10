import sqlite3
from contextlib import closing

import discord
import pytest

from bot.cli import main
from bot.engine.cards import labels
from bot.engine.events import Acted
from bot.engine.games import GAMES
from bot.engine.ranking import describe
from bot.storage import users
from bot.study.equity.question import table_question
from bot.study.equity.solver import solve
from tests.cogs.played_hands import LOW, MUCKED, share_page
from tests.harness import answer, cards_in, ids_of, said, text_of, wins


async def step_through(club, member, message):
    """Every street's text and picture."""
    texts, pictures = [message.message], [club.picture(message)]
    for at in range(1, 6):
        message = answer(await club.press(member, message, f"step:1:{at}", f"shared:1:...:{at}"))
        texts.append(message.message)
        pictures.append(club.picture(message))
    return texts, pictures


async def test_a_hand_is_retold_street_by_street_with_only_the_viewers_own_cards(club, players):
    low, high = players
    opening = answer(await low.slash(club.channel, "hand", id=1))
    third = await club.shown_in_replay(opening, 1, cards_of=low)
    assert opening.ephemeral and labels(third.own.down) == "A♠ 2♦" and cards_in([opening]) >= {"A♠", "2♦"}
    acted = [(each.player, each.move, each.amount) for each in third.events if isinstance(each, Acted)]
    assert acted == [(1, "bringin", 10), (0, "call", 10)]
    steps, pictures = await step_through(club, low, opening)
    stops = [await club.shown_in_replay(step, 1, at, low) for at, step in enumerate(steps)]
    assert stops[2].street == 5 and describe(stops[-1].view.awards[0].made) == "6-4 low"
    assert len(set(pictures)) == 6
    assert not cards_in(steps) & MUCKED

    assert (
        cards_in((await step_through(club, high, answer(await high.slash(club.channel, "hand"))))[0])
        >= MUCKED
    )
    onlooker = club.member("Onlooker")
    steps, _ = await step_through(club, onlooker, answer(await onlooker.slash(club.channel, "hand", id=1)))
    assert cards_in(steps[:1]) == {"3♣", "K♠"} and not cards_in(steps) & MUCKED


@pytest.mark.parametrize("with_cards", [0, 1])
async def test_a_shared_hand_shows_the_sharers_cards_only_if_they_choose(club, players, with_cards):
    low, high = players
    shared = answer(await club.press(high, await share_page(club, high, id=1), f"retell:1:{with_cards}"))
    assert not shared.ephemeral and high.name in shared.content
    await club.shown_in_replay(shared, 1, cards_of=high if with_cards else None, shared=True)
    steps, _ = await step_through(club, low, shared)
    assert (cards_in(steps) & MUCKED) == (MUCKED if with_cards else set())
    assert "A♠" not in text_of(steps[0]) and steps[-1].content.endswith(f"\nShared by {high.name}")


async def test_a_reader_of_text_gets_the_cards_of_history_and_replays_in_words(club, players):
    low, _ = players
    async with club.bot.database.transaction() as tx:
        await users.save_preferences(tx, low.id, users.Preferences(cards_as_text=True))
    for command, cards in (("history", "`A♠ 2♦ 3♣` **+15**"), ("hand", "`A♠ 2♦`"), ("stats", "0 to +15")):
        message = answer(await low.slash(club.channel, command))
        assert not message.attachments and cards in text_of(message)


async def test_each_reader_steps_through_a_shared_replay_privately(club, players):
    low, high = players
    private = await share_page(club, low, id=1)
    shared = answer(await club.press(low, private, "retell:1:0")).message
    before = [text_of(message) for message in club.public()]
    for reader in (low, high):
        copy = answer(await club.press(reader, shared, "shared:1:9:1"))
        assert copy.ephemeral and await club.shown_in_replay(copy, 1, at=1, shared=True)
        moved = await club.press(reader, copy, "shared:1:9:2")
        assert not moved.followups and await club.shown_in_replay(moved.response, 1, at=2, shared=True)
    assert [text_of(message) for message in club.public()] == before


async def test_forged_ids_reveal_no_mucked_card(club, players):
    low, high = players
    shared = answer(await club.press(low, await share_page(club, low, id=1), "retell:1:0")).message
    await club.press_id(low, shared, "shared:1:1:5")
    await club.press_id(high, shared, "step:1:5")
    assert not cards_in(club.channel.history(viewer=low)) & MUCKED


async def test_a_hand_is_not_for_other_servers_or_for_those_who_could_not_watch(club):
    outsider = club.member("Outsider")
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={outsider: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.deal(2, hidden)
    assert "cannot see" in await club.run(outsider, "hand", id=1)
    assert "no finished hand #2" in await club.run(outsider, "hand", id=2)
    await club.act("fold", channel=hidden)
    assert "cannot see" in await club.run(outsider, "hand", id=1)
    told = answer(await club.member("Regular").slash(club.channel, "hand", id=1))
    assert told.ephemeral and (await club.shown_in_replay(told, 1)).street == 3
    other = club.env.create_guild("Other")
    assert "no finished hand" in await club.run(
        other.add_member(outsider.user), "hand", other.create_text_channel("x"), id=1
    )


@pytest.mark.parametrize("command", ["hand", "verify"])
async def test_the_hand_in_play_must_be_waited_for(club, command):
    player, _ = await club.deal()
    for member, options in ((player, {}), (player, {"id": 1}), (club.member("Onlooker"), {"id": 1})):
        message = answer(await member.slash(club.channel, command, **options))
        assert "#1 is still being played. Wait until it ends" in message.content and not message.attachments


async def test_a_hand_in_an_archived_thread_is_for_those_who_can_see_its_channel(club):
    outsider, onlooker = club.member("Outsider"), club.member("Onlooker")
    hall = club.guild.create_text_channel(
        "hall", overwrites={outsider: discord.PermissionOverwrite(view_channel=False)}
    )
    made = await club.bot.get_channel(hall.id).create_thread(
        name="Side", type=discord.ChannelType.public_thread
    )
    await club.env.settle()
    (thread,) = hall.threads
    *_, opener = await club.deal(2, thread)
    await club.act("fold", channel=thread)
    await club.run(opener, "table close", thread)
    await club.wait(30)
    await made.edit(archived=True)
    await club.env.settle()
    assert club.bot.get_channel(thread.id) is None
    await club.shown_in_replay(answer(await onlooker.slash(club.channel, "hand", id=1)), 1)
    assert "cannot see" in await club.run(outsider, "hand", id=1)
    await club.delete_channel(thread.id)
    assert "cannot see" in await club.run(onlooker, "hand", id=1)


async def test_history_pages_through_my_hands_and_downloads_them_for_replay(club, players, tmp_path, capsys):
    low, _ = players
    assert "no finished hands" in await club.run(club.member("New"), "history")
    for _ in range(7):
        await club.wait(7)
        await club.act("fold")
    first = answer(await low.slash(club.channel, "history"))
    assert ids_of(first, "hand") == [f"hand:{number}:0" for number in (8, 7, 6, 5, 4)]
    second = (await club.press(low, first, "history:before")).response
    assert "#1, Razz 20/40: A♠ 2♦ 3♣, +15 with 6-4 low" in text_of(second) and "#4" not in text_of(second)
    replay = answer(await club.press(low, second, "hand:1"))
    assert replay.ephemeral and await club.shown_in_replay(replay, 1, cards_of=low)
    assert "#8" in text_of((await club.press(low, second, "history:after")).response)
    assert [choice["value"] for choice in await low.autocomplete(club.channel, "hand", "id", "7")] == [7]

    (file,) = answer(await club.press(low, first, "download")).attachments
    path = tmp_path / file.filename
    path.write_bytes(club.env.backend.cdn.get(file.url))
    assert '"d dh p1 As2d3c", "d dh p2 ????Ks"' in path.read_text()
    assert (
        main(["replay", "--json", str(path)]) == 0 and capsys.readouterr().out.count("finishing_stacks") == 8
    )


async def test_one_hand_is_downloaded_from_its_replay_as_its_reader_saw_it(club, players, tmp_path):
    for member, deals in (
        (players[1], '"d dh p1 As2d3c", "d dh p2 KhQdKs"'),
        (players[0], '"d dh p1 As2d3c", "d dh p2 ????Ks"'),
        (club.member("Onlooker"), '"d dh p1 As2d3c", "d dh p2 ????Ks"'),
    ):
        replay = answer(await member.slash(club.channel, "hand", id=1))
        sent = answer(await club.press(member, replay, "handfile"))
        (file,) = sent.attachments
        path = tmp_path / file.filename
        path.write_bytes(club.env.backend.cdn.get(file.url))
        assert sent.ephemeral and deals in path.read_text() and main(["replay", str(path)]) == 0


async def test_a_hand_that_the_engine_would_now_refuse_still_has_its_result(club, players):
    with closing(sqlite3.connect(club.path)) as connection, connection:
        connection.execute("UPDATE hands SET record = replace(record, 'p2 pb', 'p1 pb')")
    told = answer(await players[0].slash(club.channel, "hand", id=1))
    (award,) = (await club.shown_as_result(told, 1)).record.awards
    assert told.ephemeral and (award.player, award.amount, describe(award.made)) == (0, 30, "6-4 low")


async def test_an_all_in_hand_runs_out_a_street_at_a_time_with_equities(club):
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "table open")
    for player in (high, low):
        await club.run(player, "sit", buy_in=200)
    club.stack_deck(LOW, "5h7dKs", then="9c 4h 8c 9d Qs Jd 9h Qc 6h 9s 8d Tc")
    await club.wait(10)
    while club.view().awaited:
        await club.act("raise", "complete", "call")
    equities = {}
    for coming in (4, 5, 6, 7):
        hands = [player.shown for player in club.view().hand.players]
        equities[coming - 1] = dict(enumerate(solve(table_question(GAMES["razz"], hands, (), 0)).equity))
        view = club.shown(equities=equities)
        assert (
            view.hand.street == coming and not wins(view) and cards_in([club.hand_message()]) >= {"5♥", "7♦"}
        )
        await club.wait(3)
    assert [win[:2] for win in wins(club.shown(equities=equities))] == [("Low", 400)]
    assert len({round(shares[0], 2) for shares in equities.values()}) > 2
    assert len(club.dms(low)) == 1


async def test_the_bot_does_not_share_for_a_muted_member(club, players):
    muted = club.member("Muted")
    hand = await share_page(club, muted, id=1)
    rules = answer(await muted.slash(club.channel, "rules"))
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(club.bot.get_guild(club.guild.id).default_role, send_messages=False)
    for message in (hand, rules):
        assert "cannot post" in said(await club.press(muted, message, "retell", "share-topic"))

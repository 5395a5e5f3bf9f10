import asyncio
import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.challenges import issuing
from bot.challenges.results import result_of
from bot.errors import Refusal
from bot.storage import departures, sets
from bot.storage.backups import DAY_SECONDS
from bot.tables.state import Person
from tests.cogs.challenging import CALL, FOLD, RAISE, challenge, message_of, play_set
from tests.cogs.privacy_menu import download, erase, menu
from tests.harness import answer, cards_in, ids_of, said, text_of


@pytest.fixture
def trio(club, monkeypatch):
    """Their challenges are cut to three hands, for speed."""
    monkeypatch.setattr(issuing, "HANDS", 3)
    return [club.member(name) for name in ("Ann", "Bo", "Cy")]


async def records(club, member):
    return said(await club.press_id(member, club.public()[-1], "rivals"))


def stored(club, table):
    with closing(sqlite3.connect(club.path)) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


async def test_a_challenge_has_ten_hands_of_its_game_and_pings_seven_friends(club):
    ann, *friends = [club.member(f"Member{number}") for number in range(8)]
    await challenge(club, ann, *friends, game="razzdugi")
    hand_set = await sets.get(club.bot.database.reader, club.guild.id, 1)
    assert (hand_set.size, hand_set.game.key) == (10, "razzdugi")
    assert message_of(club).raw_mentions == [each.id for each in friends]


async def test_a_match_shows_who_finished_then_its_winner_and_offers_one_rematch(club, trio):
    ann, bo, cy = trio
    assert ids_of(await challenge(club, ann, bo)) == ["set:1"]
    first = message_of(club)
    assert first.raw_mentions == [bo.id] and ids_of(first) == ["set:1", "no-invitations"]
    with pytest.raises(Refusal, match="members that it names"):
        await play_set(club, cy, FOLD)
    assert "once it is over" in said(await club.press_id(ann, first, "rematch:1"))

    folder = await play_set(club, ann, FOLD)
    await club.restart()
    waiting = message_of(club)
    assert "Finished:** Ann" in text_of(waiting) and "Still to play:** Bo" in text_of(waiting)
    assert not cards_in([waiting]) and not waiting.attachments
    assert "no results" in await records(club, ann)

    caller = await play_set(club, bo, CALL)
    winner, loser = sorted([folder, caller], key=lambda entry: -entry.score)
    gaps = [won - lost for won, lost in zip(winner.nets, loser.nets, strict=True)]
    over = message_of(club)
    assert over.id == first.id and over.content.startswith(f"**{winner.name}** wins")
    assert f"Hand {gaps.index(max(gaps)) + 1} decided it" in text_of(over) and cards_in([over])
    assert f"**{loser.name}**: won 1, lost 0" in await records(club, club.members[winner.user_id])
    assert f"**{winner.name}**: won 0, lost 1" in await records(club, club.members[loser.user_id])

    assert "those who were in" in said(await club.press(cy, over, "rematch"))
    await club.press(bo, over, "rematch")
    assert "rematch already" in said(await club.press(ann, over, "rematch"))
    again = message_of(club, 2)
    assert again.raw_mentions == [ann.id] and "Head to head" in text_of(again) and len(club.public()) == 2


async def test_the_buttons_lead_through_a_challenge_and_show_no_card_to_anyone_else(club, trio):
    ann, bo, cy = trio
    await club.press(ann, await challenge(club, ann, bo), "set")
    while not ids_of(club.panel(ann), "rivals"):
        await club.press(ann, club.panel(ann), "setnext", "setact:...:fold", "setact")
    assert not ids_of(club.panel(ann), "setshare")
    for member, pressed in ((cy, "set:1"), (cy, "sethand:1:0"), (bo, "sethand:1:0"), (bo, "rematch:1")):
        refusal = answer(await club.press_id(member, message_of(club), pressed))
        assert not ids_of(refusal) and not refusal.attachments
    assert not cards_in(club.channel.history(viewer=bo) + club.channel.history(viewer=cy))
    assert "Finished:** Ann" in text_of(message_of(club))


async def test_two_who_challenge_each_other_at_once_get_one_challenge(club, trio):
    bot, people = club.bot, [Person(each.id, each.name) for each in trio[:2]]
    requests = [
        issuing.Request(club.guild.id, club.channel.id, one, (other,), "razz")
        for one, other in (people, people[::-1])
    ]
    with club.bot_scope():
        outcomes = await asyncio.gather(
            *[issuing.issue(bot.database, bot.sets, bot.clock, each) for each in requests]
        )
    assert {type(each) for each in outcomes} == {issuing.Issued, issuing.Hindered}
    assert not club.public()
    await club.restart()
    assert len(message_of(club).raw_mentions) == 1


async def test_not_finishing_is_a_loss_and_not_starting_is_no_result(club, trio):
    ann, bo, cy = trio
    dee = club.member("Dee")
    await challenge(club, ann, bo, cy, dee)
    await play_set(club, ann, FOLD)
    await play_set(club, bo, FOLD, hands=1)
    await play_set(club, dee, FOLD, hands=0)
    await club.restart(down_for=3 * DAY_SECONDS)
    over = text_of(message_of(club))
    assert "**Ann** wins" in over and "Bo: unfinished" in over and "Cy" not in over
    assert "**Ann**: won 0, lost 1" in await records(club, bo) and "Dee" not in await records(club, bo)
    assert "no results" in await records(club, cy)
    club.bot.clock.now = lambda true=club.bot.clock.now: true() - DAY_SECONDS
    with pytest.raises(Refusal, match="closed"):
        await play_set(club, cy, FOLD)


async def test_an_open_challenge_pings_nobody_runs_its_three_days_and_can_be_tied(club, trio):
    ann, bo, cy = trio
    await challenge(club, ann)
    for member in (ann, bo):
        await play_set(club, member, FOLD)
    assert not club.pings() and ids_of(message_of(club)) == ["set:1"]
    await club.wait(3 * DAY_SECONDS + 1)
    assert "**Ann and Bo** tie" in message_of(club).content
    assert "won 0, lost 0, tied 1" in await records(club, bo)
    await club.press(bo, message_of(club), "rematch")
    assert (await play_set(club, cy, FOLD, number=2, hands=1)).nets and not club.pings()


async def test_a_friend_who_cannot_be_challenged_is_named_and_nothing_is_sent(club, trio):
    ann, bo, cy = trio
    boss, shy = club.member("Boss", manage_guild=True), club.member("Shy")
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await club.run(boss, "bar", player=cy, length="1 day")
    await club.press(shy, answer(await shy.slash(club.channel, "settings")), "switch:invitations:0")
    for friends, told in (
        ([bo, ann], "your own challenge"),
        ([bo, bo], "named Bo twice"),
        ([robot], "Robot is a bot"),
        ([bo, cy], "Cy is barred"),
        ([shy, bo], "Shy has turned invitations off"),
    ):
        assert told in text_of(await challenge(club, ann, *friends))
    assert "You are barred" in text_of(await challenge(club, cy, ann))
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[ann] = discord.PermissionOverwrite(view_channel=True)
    den = club.guild.create_text_channel("den", overwrites=hidden)
    assert "Bo cannot see this channel" in await club.run(ann, "challenge", den, friend=bo)
    assert not club.public() and not stored(club, "sets") and not stored(club, "invitations")


async def test_three_are_open_for_a_member_and_one_for_a_pair(club, trio):
    ann, bo, cy = trio
    await challenge(club, ann, bo)
    for one, other in ((ann, bo), (bo, ann)):
        refusal = await challenge(club, one, other)
        assert "open already" in text_of(refusal) and ids_of(refusal) == ["set:1"]
    await challenge(club, cy, ann)
    await challenge(club, ann)
    await challenge(club, ann)
    refusal = await challenge(club, ann)
    assert "the limit" in text_of(refusal) and ids_of(refusal) == ["set:1", "set:3", "set:4"]


async def test_rematches_are_rationed_through_a_restart_and_leave_out_who_declined(club, trio):
    ann, bo, cy = trio
    await challenge(club, ann, bo, cy)
    await club.press(cy, message_of(club), "no-invitations")
    assert "Cy" not in text_of(message_of(club))
    for number in (1, 2, 3):
        for member in (ann, bo):
            await play_set(club, member, FOLD, number)
        await club.restart()
        told = said(await club.press(ann, message_of(club, number), "rematch"))
        assert ("Cy has turned invitations off" in told) == (number == 1)
    assert "invited Bo 3 times" in told and len(club.public()) == 3


@pytest.mark.parametrize("pressed", ["no-invitations", "switch:invitations:0"])
async def test_a_challenge_that_its_only_friend_declines_is_over(club, trio, pressed):
    ann, bo, _ = trio
    await challenge(club, ann, bo)
    await club.press_id(bo, message_of(club), pressed)
    assert "Nobody played" in text_of(message_of(club))


async def test_a_deleted_message_comes_back_twice_without_a_ping_and_then_only_with_news(club, trio):
    ann, bo, _ = trio
    boss = club.member("Boss", manage_messages=True)
    await challenge(club, ann, bo)
    for left in (1, 1, 0):
        await boss.delete(message_of(club))
        assert len(club.public()) == left and not club.pings()
    await play_set(club, ann, FOLD)
    assert "Finished:** Ann" in text_of(message_of(club)) and not club.pings()


async def test_the_nonce_of_a_post_that_was_lost_and_deleted_is_not_used_again(club, trio):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=404, code=10008)
    await challenge(club, trio[0])
    await club.wait(2)
    refused, posted = [
        each.json["nonce"] for each in club.env.http_requests if each.path.endswith("/messages")
    ]
    assert refused != posted and message_of(club)


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_message_that_cannot_be_edited_is_replaced(club, trio, code):
    ann, bo, _ = trio
    await challenge(club, ann, bo)
    old = message_of(club)
    club.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=code)
    await play_set(club, ann, FOLD)
    new = message_of(club)
    assert new.id != old.id and "Finished" in text_of(new) and not club.pings()
    await club.restart()
    assert message_of(club).id == new.id


async def test_a_challenge_whose_channel_is_deleted_still_counts(club, trio):
    ann, bo, _ = trio
    await challenge(club, ann, bo)
    await club.delete_channel(club.channel.id)
    club.channel = club.guild.create_text_channel("other")
    for member in (ann, bo):
        await play_set(club, member, FOLD)
    await challenge(club, ann, bo)
    assert "Ann 0, Bo 0, tied 1" in text_of(message_of(club, 2))


async def test_the_download_has_challenges_and_erasure_removes_them(club, trio):
    ann, bo, cy = trio
    await challenge(club, ann, bo, cy)
    await play_set(club, ann, FOLD)
    _, files = await download(club, bo, await menu(club, bo))
    data = json.loads(files["data.json"])
    assert [each["role"] for each in data["challenges"] + data["invitations"]] == ["to you"] * 2
    await erase(club, ann)
    for table in ("challenges", "challenge_members", "invitations"):
        assert not any({ann.id, "Ann"} & set(row) for row in stored(club, table))
    for member in (bo, cy):
        await play_set(club, member, FOLD)
    assert "Ann" not in text_of(message_of(club)) and "Erased" not in await records(club, bo)
    await club.press(bo, message_of(club), "rematch")
    assert message_of(club, 2).raw_mentions == [cy.id]
    async with club.bot.database.transaction() as tx:
        while await departures.erase_some(tx, club.guild.id):
            pass
    assert not any(stored(club, table) for table in ("challenges", "challenge_members", "invitations"))


@pytest.mark.parametrize("game", ["razz", "super-razz"])
async def test_the_deciding_hand_has_the_cards_that_each_player_held(club, trio, game):
    await challenge(club, trio[0], game=game)
    styles = (FOLD, CALL, RAISE)
    entries = [await play_set(club, member, style) for member, style in zip(trio, styles, strict=True)]
    hand_set = await sets.get(club.bot.database.reader, club.guild.id, 1)
    for pair in (entries[:2], entries[1:]):
        decider = result_of(hand_set.pack, pair).decider
        for showing in (decider.winner, decider.runner_up):
            (entry,) = [each for each in pair if each.name == showing.name]
            last_turn = entry.paths[decider.number].rpartition(" ")[0]
            own = (await club.bot.sets.positions.at(hand_set, decider.number, last_turn)).own
            assert set(showing.cards) == {*own.down, *own.public.players[own.player].board}

"""Today's hands, as members meet them. No test depends on what the expert chooses."""

import asyncio
import json
from unittest import mock

import pytest

from bot.engine.cards import label
from bot.engine.games import GAMES
from bot.errors import StorageFailure
from bot.sets import play
from bot.sets.marks import Marker
from bot.storage import bars, departures, erasure, guilds, sets
from tests.cogs import privacy_menu
from tests.harness import answer, cards_in, ids_of, said, text_of
from tests.identity import CARD
from tests.sets.players import (
    CALLING,
    FOLDING,
    RAISING,
    finish,
    move_clock,
    play_out,
    pressing,
    start,
    stored,
)
from tests.storage.dump import count

pytestmark = pytest.mark.usefixtures("few_deals")
HOUR = 3600


@pytest.fixture
def unmarked(monkeypatch):
    """Marking is most of the cost of a set."""
    monkeypatch.setattr("bot.sets.marks.worth_a_look", lambda moments: [])


async def the_set(club, set_id=1):
    return await sets.get(club.bot.database.reader, club.guild.id, set_id)


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_is_played_in_one_private_message_that_shows_no_hidden_card(club, game, unmarked):
    async with club.bot.database.transaction() as tx:
        await guilds.save_settings(tx, club.guild.id, guilds.GuildSettings(game_key=game))
    me = club.member("Me")
    page = first = await start(club, me)
    hand_set, wallet = await the_set(club), await club.wallet(me)
    for number, style in enumerate((CALLING, FOLDING, FOLDING, FOLDING, FOLDING)):
        while True:
            entry = await stored(club, me)
            own = (await club.bot.sets.positions.at(hand_set, number, entry.paths[number])).own
            seen = {*own.down, *own.discards, *(c for p in own.public.players for c in p.board + p.shown)}
            assert {*map(label, own.down)} <= cards_in([page]) <= {*map(label, seen)}
            assert f"Hand {number + 1} of 5" in text_of(page) and not CARD.search(str(ids_of(page)))
            page = await pressing(club, me, *style)
            if len(entry.nets) > number:
                break
    assert f"Score: {entry.score:+}.".replace("-", "−") in text_of(page) and GAMES[game].name in text_of(page)
    assert page.id == first.id and not club.public() and await club.wallet(me) == wallet
    assert count(club, "hands") == 0 and "no finished hands" in await club.run(me, "hand")


async def test_the_finish_leads_to_what_the_others_did_a_replay_a_review_and_a_card_to_share(
    club, monkeypatch
):
    monkeypatch.setattr("bot.sets.marks.worth_a_look", lambda moments: [0])
    rival, _, me = await finish(club, "Rival", RAISING), await finish(club, "Twin"), await finish(club, "Me")
    mine, theirs = await stored(club, me), await stored(club, rival)
    score = text_of(club.panel(me))
    assert f"Rank: {'2nd' if theirs.score > mine.score else '1st'} of 3. Streak: 1 day." in score
    assert "not marked" not in score and "Hand 5: −5" in score

    for number in range(5):
        page = await pressing(club, me, f"sethand:1:{number}")
        assert "2 of 3 folded on third street" in text_of(page) and "stayed in: 1" in text_of(page)
        assert (
            ("by Rival" in text_of(page))
            == (theirs.nets[number] > -5)
            == bool(ids_of(page, "setreplay:1:...:1"))
        )
    assert "decision 1 of 1" in text_of(await pressing(club, me, "weighworst"))
    await pressing(club, me, "sethand")
    await pressing(club, me, "setreplay")
    assert "Result" in (await pressing(club, me, "setreplay:...:9")).content
    await pressing(club, me, "sethand")
    await pressing(club, me, "setnext")
    await pressing(club, me, "setshare")
    (card,) = club.public()
    assert "Score: −25." in text_of(card) and "Hand 1" not in text_of(card) and not cards_in([card])
    assert "Hand 1 of 5" in said(await club.press(club.member("Reader"), card, "today"))


async def test_no_button_shows_anything_to_a_member_who_has_not_finished(club, unmarked):
    await finish(club, "Rival", RAISING)
    begun, stranger = club.member("Begun"), club.member("Stranger")
    allowed = {begun: cards_in([await start(club, begun)]), stranger: set()}
    routes = (
        "sethand:1:0",
        "setreplay:1:0:0",
        "setreplay:1:1:1:9",
        "weighworst:s1.0",
        "weigh:s1.1:0:0",
        "ask:s1.0:0:0",
        "setshare:1",
    )
    turns = ("setnext:1", "setpick:1:3:1", "setouts:1:0", "setact:1:1:0:call", "setdiscard:1:4:0:0:1")
    for member, cards in allowed.items():
        message = answer(await member.slash(club.channel, "chips")).message
        club.forged.add(message.id)
        for custom_id in (*routes, *turns):
            await club.press_id(member, message, custom_id)
            seen = club.channel.history(viewer=member)
            assert cards_in(seen) == cards and not any("Rival" in text_of(each) for each in seen), custom_id
        _, files = await privacy_menu.download(club, member, await privacy_menu.menu(club, member))
        assert list(files) == ["data.json"] and "Rival" not in files["data.json"]
    assert not club.public() and await stored(club, stranger) is None
    assert await sets.get(club.bot.database.reader, club.guild.id + 1, 1) is None


async def test_two_presses_at_once_a_stale_button_and_a_restart_give_no_second_try(club, unmarked):
    me = club.member("Me")
    first = await start(club, me)
    hand_set, (fold,), (call,) = await the_set(club), ids_of(first, "...:fold"), ids_of(first, "...:call")
    with club.bot_scope():
        await asyncio.gather(
            *(club.bot.sets.choose(hand_set, me.id, 0, 0, each) for each in ("fold", "call"))
        )
    entry = await stored(club, me)
    assert (entry.paths, entry.nets) == (("3:fold", ""), (-5,))
    await club.restart()
    for stale in (call, fold):
        await club.press_id(me, first, stale)
        assert "You folded" in text_of(club.panel(me)) and await stored(club, me) == entry
    assert "Hand 2 of 5" in text_of(await start(club, me))
    assert "not open to you" in said(await club.press_id(me, club.panel(me), "setact:1:1:0:bringin"))
    assert await stored(club, me) == entry


async def test_a_choice_that_could_not_be_stored_shows_nothing_of_what_follows(club, unmarked):
    me = club.member("Me")
    cards = cards_in([await start(club, me)])
    with mock.patch.object(sets, "advance", side_effect=StorageFailure("No room.")):
        await pressing(club, me, "...:call")
    assert cards_in(club.channel.history(viewer=me)) == cards and (await stored(club, me)).paths == ("",)


async def test_a_later_expert_changes_no_hand_that_anyone_has_reached(club, unmarked):
    first, second = await finish(club, "First", CALLING), club.member("Second")
    await club.restart()
    with mock.patch.object(play, "advise", side_effect=AssertionError("this was worked out before")):
        await start(club, second)
        await play_out(club, second)
    assert (await stored(club, second)).nets == (await stored(club, first)).nets
    assert "1st of 2" in text_of(club.panel(second))


async def test_a_double_tap_neither_folds_nor_skips_a_result(club, unmarked):
    me = club.member("Me")
    await start(club, me)
    with club.in_real_time():
        await pressing(club, me, "...:fold")
        assert (await stored(club, me)).nets == ()
        await club.wait(1)
        await pressing(club, me, "...:fold")
        assert "You folded" in text_of(await pressing(club, me, "setnext"))


async def test_a_discard_throws_away_the_cards_that_were_picked(club, unmarked):
    async with club.bot.database.transaction() as tx:
        await guilds.save_settings(tx, club.guild.id, guilds.GuildSettings(game_key="super-razz"))
    me = club.member("Me")
    page = await start(club, me)
    while not ids_of(page, "setdiscard"):
        page = await pressing(club, me, *CALLING)
    number = len((await stored(club, me)).nets)
    await club.press_id(me, page, f"setpick:1:{number}:{0b1001}")
    await pressing(club, me, "setdiscard")
    hand_set = await the_set(club)
    own = (await club.bot.sets.positions.at(hand_set, number, (await stored(club, me)).paths[number])).own
    dealt = hand_set.pack.deals[number].cards[own.player]
    assert own.discards == (dealt[0], dealt[3])


@pytest.mark.parametrize("presses_on", [False, True])
async def test_the_score_comes_at_once_and_late_marks_never_cover_another_page(club, unmarked, presses_on):
    mark, delay = Marker.mark, 5

    async def slowly(*arguments):
        await asyncio.sleep(delay)
        await mark(*arguments)

    with mock.patch.object(Marker, "mark", slowly):
        me = await finish(club, "Me")
        assert "Score: −25" in text_of(club.panel(me)) and "not marked" in text_of(club.panel(me))
        if presses_on:
            await pressing(club, me, "sethand")
        await club.wait(delay + 1)
    shown = text_of(club.panel(me))
    assert ("Nobody else" if presses_on else "Hand 1: −5, well played") in shown
    assert not club.bot.awaiting_marks


async def test_a_set_begun_before_midnight_can_be_finished_until_it_closes(club, unmarked):
    owl, sleeper, late = (club.member(name) for name in ("Owl", "Sleeper", "Late"))
    old = await start(club, sleeper)
    await start(club, owl)
    move_clock(club, 26 * HOUR)
    await start(club, owl)
    await play_out(club, owl, FOLDING)
    assert (await stored(club, owl)).is_finished and count(club, "sets") == 1
    assert "too late" in said(
        await club.press_id(late, answer(await late.slash(club.channel, "chips")).message, "set:1")
    )
    await pressing(club, owl, "today")
    assert "Streak: 2 days" in text_of((await play_out(club, owl, FOLDING))[-1])
    move_clock(club, 2 * HOUR)
    assert "have closed" in said(await club.press(sleeper, old, "...:fold"))
    await start(club, sleeper)
    assert (await stored(club, sleeper)).nets == () and await stored(club, sleeper, 2)


async def test_erasure_keeps_the_others_ranks_and_gives_no_second_try(club, unmarked):
    me, other = await finish(club, "Me"), await finish(club, "Other")
    _, files = await privacy_menu.download(club, me, await privacy_menu.menu(club, me))
    (mine,) = json.loads(files["data.json"])["set_entries"]
    assert (mine["score"], mine["name"], mine["day"]) == (-25, "Me", "2026-01-01")
    await privacy_menu.erase(club, me)
    everyone = await sets.entries(club.bot.database.reader, 1)
    assert (
        sorted(each.name for each in everyone) == [erasure.NAME, "Other"] and await stored(club, me) is None
    )
    assert "no second try" in said(
        await club.press(me, answer(await me.slash(club.channel, "help")), "today")
    )
    assert "1st of 2" in text_of(await start(club, other))

    async with club.bot.database.transaction() as tx:
        await erasure.drop_fingerprints(tx, (await the_set(club)).closes_at - 1)
    assert count(club, "set_tries") == 1
    async with club.bot.database.transaction() as tx:
        await erasure.drop_fingerprints(tx, (await the_set(club)).closes_at)
    assert count(club, "set_tries") == 0


async def test_a_server_that_is_erased_leaves_nothing_of_its_sets(club, unmarked):
    await finish(club, "Me")
    async with club.bot.database.transaction() as tx:
        while await departures.erase_some(tx, club.guild.id):
            pass
    assert [count(club, each) for each in ("sets", "set_entries", "set_positions")] == [0, 0, 0]


async def test_a_barred_member_can_neither_start_nor_go_on(club, unmarked):
    begun, fresh = club.member("Begun"), club.member("Fresh")
    page = await start(club, begun)
    async with club.bot.database.transaction() as tx:
        for each in (begun, fresh):
            await bars.save(tx, club.guild.id, bars.Bar(erasure.fingerprint(each.id), each.id, 0, None, ""))
    assert "barred" in said(await club.press(begun, page, "...:call"))
    assert "barred" in said(await club.press(fresh, answer(await fresh.slash(club.channel, "help")), "today"))
    assert (await stored(club, begun)).paths == ("",) and await stored(club, fresh) is None

"""The real process against a Discord, users and a disk that misbehave.

Every scenario takes real time, most of it in waiting, so they all run at once: those that touch one table
share a process, and the others have one each. Each ends with the invariants in `invariants.py`.
"""

import asyncio
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from bot.engine.actions import Move
from bot.engine.games import GAMES
from bot.storage.ledger import Kind
from bot.tables.state import Happening, News
from bot.ui.pages.table.hand import UNSAVED
from bot.ui.pages.table.phrases import news
from tests.identity import CARD
from tests.patience import PATIENCE_SECONDS
from tests.wire.limits import FAULTS
from tests.wire.players import CALLING
from tests.wire.rig import open_rig
from tests.wire.world import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and POSIX signals")

STARTING_CHIPS = 10_000
SHORT_TURN, LONG_TURN = 10, 600


async def together(scenarios):
    """Runs them all to their ends, and reports each failure under its scenario's name."""
    outcomes = await asyncio.gather(*scenarios.values(), return_exceptions=True)
    failures = {name: error for name, error in zip(scenarios, outcomes, strict=True) if error is not None}
    for name, error in failures.items():
        error.add_note(f"In the scenario: {name}")
    if failures:
        raise BaseExceptionGroup(", ".join(failures), list(failures.values()))


async def dealt(rig, seats=3, channel=None, turn_time=LONG_TURN, **options):
    """A table at its first decision, with nobody playing yet. Its members come in order, the actor first."""
    channel, members = await rig.open_table(seats, channel, play=False, turn_time=turn_time, **options)
    name = await until(lambda: rig.to_act(channel), "the first hand")
    return channel, sorted(members, key=lambda member: member.name != name)


async def play_on(rig, channel, members):
    rig.players.join(*members)
    await rig.plays_on(channel)
    rig.players.quit(*members)


async def decisions(rig, channel):
    return (await rig.stored(channel)).play.decisions


async def stored_until(rig, channel, condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition(stored := await rig.stored(channel)):
            await asyncio.sleep(0.2)
    return stored


def database(rig):
    return closing(sqlite3.connect(rig.bot.database, timeout=PATIENCE_SECONDS, isolation_level=None))


def chips(rig, member, kind=Kind.WALLET):
    with database(rig) as connection:
        sql = "SELECT total(balance) FROM accounts WHERE user_id = ? AND kind = ?"
        return connection.execute(sql, (member.id, kind.value)).fetchone()[0]


async def refunded(rig, channel, members):
    await stored_until(rig, channel, lambda stored: stored is None)
    assert [chips(rig, member) for member in members] == [STARTING_CHIPS] * len(members)


async def deleted_message(rig, _):
    channel, members = await dealt(rig)
    deleted = channel.table
    rig.wire.delete_message(deleted)
    again = await until(lambda: channel.table, "the table to be posted again")
    assert (again.hand_id, again.buttons) == (deleted.hand_id, deleted.buttons)
    await play_on(rig, channel, members)


async def deleted_channel(rig, voided):
    channel, members = await dealt(rig)
    voided.append(channel)
    rig.wire.delete_channel(channel)
    await refunded(rig, channel, members)


async def deleted_thread(rig, voided):
    thread, members = await dealt(rig, channel=rig.wire.add_thread(rig.wire.add_channel(rig.guild)))
    voided.append(thread)
    rig.wire.delete_channel(thread)
    await refunded(rig, thread, members)


async def deleted_parent_of_a_thread(rig, voided):
    thread, members = await dealt(rig, channel=rig.wire.add_thread(rig.wire.add_channel(rig.guild)))
    voided.append(thread)
    rig.wire.delete_channel(thread.parent)
    await refunded(rig, thread, members)


async def bot_removed(rig, voided):
    channel, members = await dealt(rig, channel=rig.wire.add_channel(rig.wire.add_guild()))
    voided.append(channel)
    rig.wire.remove_bot(channel.guild)
    await refunded(rig, channel, members)


async def permissions_removed(rig, _):
    channel, members = await dealt(rig)
    rig.wire.deny(channel, "view_channel")
    rig.players.join(*members)
    await until(lambda: rig.wire.counts.rejected[50001], "the bot to be locked out")
    rig.wire.deny(channel)
    await play_on(rig, channel, members)


async def uploads_forbidden(rig, _):
    channel, members = await dealt(rig)
    rig.wire.deny(channel, "attach_files")
    await play_on(rig, channel, members)
    assert not channel.table.attachments


async def dms_closed(rig, _):
    """The discard cannot be made without seeing one's cards, so the panel has to stand in."""
    channel, members = await dealt(rig, game=next(key for key, game in GAMES.items() if game.is_super))
    await until(lambda: all(member.dm and member.dm.messages for member in members), "the hole cards")
    for member in members:
        member.dms_open = False
        member.dm.messages.clear()
    await play_on(rig, channel, members)
    await until(lambda: rig.wire.counts.rejected[50007] >= len(members), "the refused DMs")
    assert all(any(m.reader and CARD.search(m.text) for m in channel.seen_by(member)) for member in members)


async def archived_thread(rig, _):
    thread = rig.wire.add_thread(rig.wire.add_channel(rig.guild))
    _, members = await dealt(rig, channel=thread)
    await until(lambda: members[0].dm, "a DM")
    rig.wire.archive(thread)
    assert "You called" in (await rig.run(members[0], members[0].dm, "call")).text
    await until(lambda: not thread.archived, "a new message to wake the thread")
    await play_on(rig, thread, members)


async def click_racing_its_time_out(rig, early):
    channel, members = await dealt(rig, turn_time=SHORT_TURN)
    message, before = channel.table, await rig.stored(channel)
    (call,) = message.ids("act:...:call")
    made = len(before.play.decisions)
    await asyncio.sleep(before.table.deadline - 1 - time.time())
    deadline = (await rig.stored(channel)).table.deadline  # a slow first showing puts it back
    await asyncio.sleep(deadline - early - time.time())
    press = rig.wire.press_id(members[0], message, call)
    after = await stored_until(rig, channel, lambda stored: len(stored.play.decisions) > made)
    (only,) = after.play.decisions[made:]
    timed_out = after.table.seat_of(members[0].id).timeouts
    assert (only.move, timed_out) in ((Move.CALL, 0), (Move.FOLD, 1))
    if timed_out and await press.acknowledged():
        assert "did nothing" in (await press.answer()).text
    await play_on(rig, channel, members)


async def settled(interactions, unanswered=0):
    """Their answers, once all have one but those that need none."""
    await asyncio.gather(*(each.acknowledged() for each in interactions))
    await until(lambda: sum(not (each.answer_id or each.missed) for each in interactions) <= unanswered)
    answers = [each.channel.messages.get(each.answer_id) for each in interactions]
    return [answer.text for answer in answers if answer]


async def twenty_clicks(rig, _):
    channel, members = await dealt(rig)
    made = len(await decisions(rig, channel))
    clickers = [members[0]] * 14 + [members[1], members[2], rig.wire.add_member()] * 2
    await settled(
        [rig.wire.press(member, channel.table, "act:...:call") for member in clickers], unanswered=1
    )
    stored = await stored_until(rig, channel, lambda stored: len(stored.play.decisions) > made)
    (only,) = stored.play.decisions[made:]
    assert (stored.table.hand.players[only.player].user_id, only.move) == (members[0].id, Move.CALL)
    await play_on(rig, channel, members)


async def two_buy_ins_with_chips_for_one(rig, _):
    member, channels = rig.wire.add_member(), [rig.wire.add_channel(rig.guild) for _ in range(2)]
    for channel in channels:
        await rig.run(member, channel, "table open")
    await asyncio.gather(*(rig.run(member, channel, "sit", buy_in=7000) for channel in channels))
    assert sorted([len((await rig.stored(channel)).table.seats) for channel in channels]) == [0, 1]
    assert (chips(rig, member), chips(rig, member, Kind.SEAT)) == (STARTING_CHIPS - 7000, 7000)


async def forged_and_foreign_ids(rig, _):
    abroad = rig.wire.add_channel(rig.wire.add_guild())
    (channel, members), (_, strangers) = await asyncio.gather(dealt(rig), dealt(rig, 2, abroad))
    before = await rig.stored(channel)
    table, hand, decision = before.table.id, before.table.hand.id, before.table.hand.decision
    forged = [
        *("", "act", "act:1", "other-bot:button", "act:-1:0:0:fold", f"act:{2**70}:1:1:call", "sit:999999"),
        *(f"act:{table}:{hand}:{decision}:{move}" for move in ("win", "check", "bringin")),
        *(f"act:{table}:{hand}:{decision + 1}:call", f"act:{table}:{hand + 999}:{decision}:call"),
        *(f"discard:{table}:{hand}:0:9", f"show:{table}:{hand}", f"game:{table}:bridge"),
    ]
    foreign = [*channel.table.buttons.values(), f"leave:{table}", f"topup:{table}", f"wake:{table}"]
    presses = [(members[0], channel, each) for each in forged]
    presses += [(strangers[0], abroad, each) for each in foreign]
    presses += [(strangers[1], channel, each) for each in foreign if each.startswith(("act:", "cards:"))]
    for member, place, custom_id in presses:
        press = rig.wire.press_id(member, place.table, custom_id)
        if await press.acknowledged():
            answer = await press.answer()
            assert answer.reader is member and "went wrong" not in answer.text, custom_id
    after = await rig.stored(channel)
    assert (after.play, after.table.seats) == (before.play, before.table.seats)
    await play_on(rig, channel, members)


async def one_user_flooding(rig, _):
    channel, members = await dealt(rig)
    flooder, elsewhere = rig.wire.add_member(), rig.wire.add_channel(rig.guild)
    rig.players.join(*members)
    flood = [rig.wire.slash(flooder, elsewhere, command) for command in ("daily", "chips", "stats") * 30]
    assert any("too much at once" in text for text in await settled(flood))
    assert chips(rig, flooder) == STARTING_CHIPS + 1000
    await play_on(rig, channel, members)


async def faults_at_one_table_each(rig):
    voided = []
    scenarios = (
        *(deleted_message, deleted_channel, deleted_thread, deleted_parent_of_a_thread, bot_removed),
        *(permissions_removed, uploads_forbidden, dms_closed, archived_thread),
        *(twenty_clicks, two_buy_ins_with_chips_for_one, forged_and_foreign_ids, one_user_flooding),
    )
    races = {f"a click {early} s early": click_racing_its_time_out(rig, early) for early in (0.03, 0, -0.03)}
    await together({each.__name__: each(rig, voided) for each in scenarios} | races)
    await rig.check(may_void=voided)


async def unreliable_requests(rig):
    games = list(GAMES)[:4]
    tables = await asyncio.gather(*(rig.open_table(3, game=game, turn_time=LONG_TURN) for game in games))
    for channel, members in tables:
        await rig.run(members[0], channel, "cards")
    rig.wire.latency, rig.wire.faults = 0.02, dict.fromkeys(FAULTS, 0.05)
    await until(lambda: all(rig.wire.counts.injected[fault] >= 4 for fault in FAULTS), "each kind of fault")
    rig.wire.faults = {}
    await asyncio.gather(*(rig.plays_on(channel) for channel, _ in tables))
    await rig.check()


async def every_first_post_loses_its_reply(rig):
    sends = Counter()

    def lose_every_other(kind, path):
        if kind in ("send", "dm"):
            sends[path[1]] += 1
            return "lose_reply" if sends[path[1]] % 2 else None
        return None

    rig.wire.sabotage = lose_every_other
    channel, members = await dealt(rig, 2)
    await play_on(rig, channel, members)
    rig.wire.sabotage = None
    await rig.check()
    hands = [message.hand_id for message in channel.seen_by() if message.hand_id]
    assert len(hands) == len(set(hands))


async def brief_gateway_losses(rig):
    gateway = rig.wire.gateway
    channel, members = await dealt(rig, 2)
    made = len(await decisions(rig, channel))
    await gateway.cut()
    rig.wire.press(members[0], channel.table, "act:...:call")
    await stored_until(rig, channel, lambda stored: len(stored.play.decisions) > made)
    assert (gateway.resumes, len(gateway.identifies)) == (1, 1)
    await gateway.cut(resumable=False)
    rig.wire.delete_message(channel.table)  # an event that the bot never gets
    await until(lambda: len(gateway.identifies) == 2, "a new session")
    await until(lambda: channel.table, "the table to be posted again")
    await play_on(rig, channel, members)
    await rig.check()


async def tournament_table(rig):
    """The thread of a tournament that has just started, with its entrants playing."""
    lobby, members = rig.wire.add_channel(rig.guild), [rig.wire.add_member(admin=True) for _ in range(2)]
    await rig.run(
        members[0], lobby, "tournament create", name="Cup", start="in 2 hours", turn_time=SHORT_TURN
    )
    for member in members:
        await rig.run(member, lobby, "tournament register", tournament="Cup")
    await rig.confirm(members[0], lobby, "tournament start", tournament="Cup")
    rig.players.join(*members)
    threads = await until(lambda: [c for c in rig.guild.channels.values() if c.parent and c.table], "a deal")
    return threads[0], members


def outage(*, rest=None, gateway=False):
    """It outlasts a turn at each of three tables, and none of them may time anyone out."""

    async def scenario(rig):
        first = asyncio.create_task(dealt(rig, 2, turn_time=SHORT_TURN))
        await asyncio.sleep(2)
        late, cup = await asyncio.gather(
            rig.open_table(2, play=False, turn_time=SHORT_TURN), tournament_table(rig)
        )
        tables = {"in mid-turn": await first, "about to deal": late, "in a tournament": cup}
        rig.players.quit(*cup[1])
        rig.wire.outage = rest
        if gateway:
            await rig.wire.gateway.cut(stay_down=True)
        before = [(await rig.stored(channel)).table for channel, _ in tables.values()]
        ends = [(table.deadline or 0) + (0 if table.in_hand else SHORT_TURN) for table in before]
        await asyncio.sleep(max(ends) + 2 - time.time())
        rig.wire.outage = None
        rig.wire.gateway.restore()

        async def recovers(channel, members):
            stored = await stored_until(
                rig, channel, lambda now: now.table.in_hand and (now.table.deadline or 0) > time.time()
            )
            assert not any(seat.timeouts or seat.drawing_bank for seat in stored.table.seats)
            await play_on(rig, channel, members)
            rig.players.join(*members)

        await together({name: recovers(*table) for name, table in tables.items()})
        await rig.check()

    return scenario


@contextmanager
def locked_database(rig):
    with database(rig) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(rig):
    import resource  # not on Windows

    before = resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    yield
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, before)


def nothing_can_be_saved(trouble):
    async def scenario(rig):
        channel, members = await dealt(rig, 2)
        before, newcomer = await decisions(rig, channel), rig.wire.add_member()
        with trouble(rig):
            refusals = await asyncio.gather(
                rig.run(members[0], channel, "call"), rig.run(newcomer, channel, "sit")
            )
            assert all("nothing was changed" in refusal.text for refusal in refusals)
            await until(lambda: UNSAVED in channel.table.text, "the table to say so")
            assert await decisions(rig, channel) == before
        await until(lambda: UNSAVED not in channel.table.text, "the warning to go")
        assert chips(rig, newcomer, Kind.SEAT) == 0
        await play_on(rig, channel, members)
        await rig.check()

    return scenario


async def an_exception_and_a_hand_that_cannot_be_resumed(rig):
    (broken, victims), (sound, members) = await asyncio.gather(dealt(rig, 2), dealt(rig, 2))
    with database(rig) as connection:
        connection.execute(
            f"CREATE TRIGGER bug BEFORE UPDATE OF state ON tables WHEN new.channel_id = {broken.id}"
            " BEGIN SELECT raise(ABORT, 'a planted bug'); END"
        )
        assert "went wrong" in (await rig.run(victims[0], broken, "call")).text
        await play_on(rig, sound, members)
        assert await rig.bot.stop() == 0
        connection.execute("DROP TRIGGER bug")
        connection.execute("UPDATE tables SET play = '{}' WHERE channel_id = ?", (broken.id,))
    await rig.bot.start()
    await until(
        lambda: any(news(News(Happening.VOIDED)) in message.text for message in broken.seen_by()), "the news"
    )
    stored = await rig.stored(broken)
    assert [seat.stack for seat in stored.table.seats] == [seat.buy_in for seat in stored.table.seats]
    await rig.check(may_void=[broken], errors_expected=True)


SCENARIOS = {
    "faults at one table each": faults_at_one_table_each,
    "unreliable requests": unreliable_requests,
    "lost replies": every_first_post_loses_its_reply,
    "brief gateway losses": brief_gateway_losses,
    "REST outage": outage(rest="503"),
    "gateway outage": outage(gateway=True),
    "total outage": outage(rest="drop", gateway=True),
    "locked database": nothing_can_be_saved(locked_database),
    "full disk": nothing_can_be_saved(full_disk),
    "exception": an_exception_and_a_hand_that_cannot_be_resumed,
}


async def test_nothing_is_lost_or_leaked_and_play_goes_on(tmp_path):
    async def in_own_process(name):
        async with open_rig(tmp_path / name, style=CALLING) as rig:
            await SCENARIOS[name](rig)

    await together({name: in_own_process(name) for name in SCENARIOS})

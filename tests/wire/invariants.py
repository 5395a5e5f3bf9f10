"""What must hold after any fault."""

import asyncio
import re
import time
from itertools import combinations

from bot.render.table import scene
from bot.storage import hands as stored_hands
from bot.storage import tables as stored_tables
from bot.storage.database import snapshot
from bot.study.phh import History, action_lines
from bot.ui.pages.table.hand import hand_page
from bot.ui.pages.table.waiting import waiting_page
from tests.identity import CARD
from tests.patience import PATIENCE_SECONDS
from tests.wire.server import TOKEN_PREFIX
from tests.wire.stored import decode
from tests.wire.witness import contradictions
from tests.wire.world import TOKEN

_CARD_CODES = re.compile(r"\b(?:[2-9TJQKA][cdhs]){2,}\b")
# discord.py logs each failed reconnection as an error, with a traceback.
_ERROR = re.compile(r"\b(ERROR|CRITICAL)\b(?! discord.shard: Attempting a reconnect)")
_PERCENTAGE = re.compile(r"[<>]?[\d.]+%")
_TABLE_BUTTONS = ("act", "cards", "choose", "sit", "queue", "game")


async def read_tables(database):
    """The open tables, by channel id."""
    async with snapshot(database) as connection:
        return await _tables(connection)


async def _tables(connection):
    rows = await stored_tables.load_all(connection)
    return {row.channel_id: decode(row.state, row.play) for row in rows if not row.closed}


async def read_hands(database):
    """Each finished or live hand's history and players, by id."""
    async with snapshot(database) as connection:
        hands = {hand.id: (hand.history, hand.user_ids) async for hand in stored_hands.every(connection)}
        for stored in (await _tables(connection)).values():
            if stored.table.in_hand:
                current, setup = stored.table.hand, stored.play.setup
                history = History(
                    rules=setup.rules,
                    starting_stacks=setup.stacks,
                    actions=action_lines(stored.play),
                    players=current.names,
                )
                hands[current.id] = history, tuple(player.user_id for player in current.players)
    return hands


async def check(wire, bot, witness, *, at_rest=True, may_void=(), errors_expected=False, patience=None):
    """Raises `AssertionError` with everything that is wrong.

    `at_rest` also waits for each channel to show its stored table, which needs a running bot.
    `may_void` names the channels in which a hand may have been called off.
    """
    faults = await _stale_channels(wire, bot, patience or PATIENCE_SECONDS) if at_rest else []
    code, output = await bot.command("audit")
    faults += [f"Audit: {output}"] if code else []
    sightings = witness.sightings()  # first, since the bot stores a thing before it shows it
    faults += contradictions(sightings, await read_hands(bot.database), {each.id for each in may_void})
    faults += log_faults(bot.log, errors_expected)
    faults += [f"The wire itself failed: {error}" for error in wire.own_errors]
    assert not faults, "\n".join([*list(dict.fromkeys(faults))[:20], "The log ends:", bot.log[-3000:]])


def log_faults(log, errors_expected):
    for line in log.splitlines():
        if CARD.search(line) or _CARD_CODES.search(line) or TOKEN in line or TOKEN_PREFIX in line:
            yield f"Leak in the log: {line}"
        elif not errors_expected and _ERROR.search(line):
            yield f"Error in the log: {line}"


async def _stale_channels(wire, bot, patience):
    """Clocks go on running, so each channel has only to agree with the database at some moment."""
    deadline = time.monotonic() + patience
    pending = {channel.id for channel in wire.channels.values() if channel.guild}
    while True:
        tables = await read_tables(bot.database)
        faults = {
            channel_id: fault
            for channel_id in pending | {each for each in tables if each not in wire.channels}
            if (fault := _difference(wire.channels.get(channel_id), tables.get(channel_id)))
        }
        if not faults or time.monotonic() > deadline:
            return [f"Stale: channel {channel_id} {fault}" for channel_id, fault in faults.items()]
        pending = set(faults)
        await asyncio.sleep(0.2)


def _difference(channel, stored):
    if channel is None or not channel.guild.has_bot or channel.locked:
        return stored and "cannot be played in, but has an open table"
    public = channel.seen_by()
    live = [m for m in public if m.ids(*_TABLE_BUTTONS) and not m.is_ping]
    wanted = []
    if stored:
        view, current = stored.view, stored.table.hand
        if current and view.hand and not current.unattended:
            showing = [message for message in public if message.hand_id == current.id]
            if len(showing) != 1:
                return f"has {len(showing)} messages for hand #{current.id}"
            picture = scene(view.on_show, current.names).alt_text()
            if any(each["description"] != picture for each in showing[0].attachments):
                return f"has an old picture of hand #{current.id}"
            wanted.append(
                (
                    [
                        hand_page(view, odds, on_panels)
                        for odds in _possible_odds(view.hand)
                        for on_panels in (False, True)
                    ],
                    showing,
                )
            )
        if page := waiting_page(view):
            wanted.append(([page], [message for message in public if not message.hand_id]))
    for pages, candidates in wanted:
        match = next((m for m in reversed(candidates) if any(_shows(m, page) for page in pages)), None)
        if match is None:
            return f"should show\n{pages[0]}\nbut shows\n{candidates[-1].text if candidates else 'nothing'}"
        live = [message for message in live if message is not match]
    return live and f"has a second live message:\n{live[0].text}"


def _possible_odds(hand):
    """An all-in's odds are not stored, and those of any street can be missing."""
    streets = range(3, 7) if hand.face_up else ()
    shares = {index: 0.5 for index, player in enumerate(hand.players) if not player.folded}
    return [
        dict.fromkeys(some, shares)
        for size in range(len(streets) + 1)
        for some in combinations(streets, size)
    ]


def _shows(message, page):
    def told(*texts):
        return [_PERCENTAGE.sub("%", text.replace("\ufe0e", "")) for text in texts]

    page = page if message.attachments else page.in_words()
    buttons = {
        each.label.replace("\ufe0e", ""): each.id for row in page.rows for each in row if not each.disabled
    }
    return (told(message.content, message.body), message.buttons) == (told(page.content, page.body), buttons)

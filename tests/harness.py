"""The real bot, with its real cogs and a real SQLite file, in a simulated server.

Buttons are found by their ids and messages by what the bot holds as posted, never by their words. To learn what
a message says, `Club.shown` and its relatives check that it is the up-to-date page and give the view behind it.
The words themselves are tested in `tests/ui/pages`.

Every use of SimCord's private names is in this file.
"""

import math
import pickle
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from random import Random
from unittest import mock

import discord
import simcord
from simcord import actors
from simcord.env import Env

from bot.client import Razzbot
from bot.engine.cards import DECK, from_codes
from bot.engine.events import Acted
from bot.engine.ranking import describe
from bot.storage import hands as stored_hands
from bot.storage import results as stored_results
from bot.storage.database import snapshot
from bot.study.recap.retelling import retell
from bot.tournaments.director import Director
from bot.ui.delivery.table_messages import TableMessages
from bot.ui.interactions import slips
from bot.ui.pages.history import result_page
from bot.ui.pages.replay import Replay, replay_pages
from bot.ui.pages.table.cards import cards_page
from bot.ui.pages.table.hand import hand_page
from bot.ui.pages.table.panel import asleep_page, private_page
from bot.ui.pages.table.waiting import waiting_page
from bot.ui.pages.tournament.lobby import info_page, lobby_page
from bot.ui.pages.tournament.results import results_page, standings_page
from bot.upkeep.audit import audit
from tests.identity import CARD, matching, move_of
from tests.in_process import workers_in_process
from tests.patience import PATIENCE_SECONDS
from tests.screens import watching_for_slips

REACTION_SECONDS = slips.REACTION_SECONDS


class StackedRandom(Random):
    """Shuffles by a seed, unless the top of the next deck has been set."""

    def __init__(self, seed):
        super().__init__(seed)
        self.tops = []

    def sample(self, population, k):
        deck = super().sample(population, k)
        if population is DECK and self.tops:
            top = self.tops.pop(0)
            return [*top, *(card for card in deck if card not in top)]
        return deck


def _embed_texts(embeds):
    parts = []
    for embed in embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return list(filter(None, parts))


def _items(components):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in components]
    return [item for row in rows for item in row["components"]]


def _buttons(components):
    return [item for item in _items(components) if "options" not in item]


def dropdowns_of(message):
    return [item for item in _items(message.components) if "options" in item]


def text_of(message):
    """All the text of a message, its buttons and alt text included."""
    parts = [message.content, *_embed_texts(message.embeds)]
    parts += [attachment.description for attachment in message.attachments]
    return "\n".join(filter(None, [*parts, *buttons_of(message)])).replace("\ufe0e", "")


def cards_in(messages):
    """Every card that is named anywhere in them."""
    return {card for message in messages for card in CARD.findall(text_of(message))}


def buttons_of(message):
    """Labels and their ids."""
    return {
        item["label"].replace("\ufe0e", ""): item.get("custom_id") for item in _buttons(message.components)
    }


def ids_of(message, *patterns):
    """The ids of a message's buttons: all of them, or those that fit a pattern of `identity.matching`."""
    ids = [item["custom_id"] for item in _buttons(message.components) if "custom_id" in item]
    return matching(ids, *patterns) if patterns else ids


def moves_of(message):
    """The betting moves that a message offers."""
    return [move_of(each) for each in ids_of(message, "act")]


def assert_shows(message, page):
    """The message has this page's text and buttons, after any mentions that lead it."""

    def parts(content, embeds, components):
        buttons = [(b["label"], b["custom_id"], bool(b.get("disabled"))) for b in _buttons(components)]
        return re.sub(r"^(<@&?\d+> )+", "", content or ""), _embed_texts(embeds), buttons

    if page.picture and message.attachments:
        assert [each.description for each in message.attachments] == [page.picture.alt_text()]
    wanted = (page if message.attachments else page.in_words()).arguments()
    found = parts(message.content, message.embeds, message.components)
    expected = parts(wanted["content"], wanted["embeds"], wanted["view"].to_components())
    assert found == expected, f"the message has\n{found}\nbut its page has\n{expected}"


def deeds(view):
    """The hand's actions so far, such as "Player1 call 10" and "Player2 fold"."""
    names = view.table.hand.names
    return [
        f"{names[event.player]} {event.move}" + (f" {event.amount}" if event.amount else "")
        for event in view.hand.events
        if isinstance(event, Acted)
    ]


def wins(view):
    """Each award as (name, chips, hand). The hand is None for an uncalled win."""
    names = view.table.hand.names
    return [(names[each.player], each.amount, each.made and describe(each.made)) for each in view.hand.awards]


def showed_down(view):
    return bool(view.hand.awards) and all(award.made for award in view.hand.awards)


def won_uncalled(view):
    return [award.made for award in view.hand.awards] == [None]


def to_act(view):
    return view.table.hand.names[view.hand.actor]


def news_of(view):
    return [(item.what, item.name, item.number) for item in view.table.news]


def answer(result):
    """The message with which the bot answered a command or a press."""
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def said(result):
    """The text of an answer, which must have been private."""
    message = answer(result)
    assert message.ephemeral
    return text_of(message)


async def stop(env):
    with env._bot_scope():
        await env.bot.stop_dealing()


class Club:
    """One server, with a channel and members made on demand."""

    def __init__(self, env, path, rng, table_messages, archived):
        self.env, self.path, self.rng = env, path, rng
        self._table_messages, self._archived = table_messages, archived
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("poker")
        self.members = {}

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        member = self.guild.add_member(self.env.create_user(name), roles=roles)
        self.members[member.id] = member
        return member

    async def run(self, member, command, channel=None, /, **options):
        """A slash command's private answer."""
        return said(await member.slash(channel or self.channel, command, **options))

    async def press(self, member, message, *patterns):
        """Presses the first button whose id fits, as in `identity.matching`."""
        found = ids_of(message, *patterns)
        assert found, f"no {patterns} among {ids_of(message)}"
        result = await member.click(message, custom_id=found[0])
        assert result.acknowledged
        return result

    async def press_in_help(self, member, pattern, channel=None):
        """Reads on through /help until a page has the button."""
        page, at = answer(await member.slash(channel or self.channel, "help")), 0
        while not ids_of(page, pattern):
            page = (await self.press(member, page, f"help:{(at := at + 1)}")).response
        return await self.press(member, page, pattern)

    async def pick(self, member, message, label):
        """Picks the option with this label, from whichever of the message's menus has it."""
        ((menu, option),) = [
            (m, o) for m in dropdowns_of(message) for o in m["options"] if o["label"] == label
        ]
        return await member.select(message, [option["value"]], custom_id=menu["custom_id"])

    async def confirm(self, member, command, channel=None, /, *, button=None, **options):
        """Runs a command that asks first, and agrees. Gives the private answer to that."""
        question = answer(await member.slash(channel or self.channel, command, **options))
        assert question.ephemeral and ids_of(question), f"it did not ask: {text_of(question)}"
        return said(await self.press(member, question, button or ids_of(question)[0]))

    async def log(self, admin):
        """Every page of /razz-admin log."""
        texts = []
        while "Nothing is recorded" not in (
            text := await self.run(admin, "razz-admin log", page=len(texts) + 1)
        ):
            texts.append(text)
        return "\n".join(texts)

    async def tap(self, member, *patterns):
        """Presses a button of the member's panel, opening More if it is not in view."""
        if not ids_of(self.panel(member), *patterns):
            await self.press(member, self.panel(member), "more:...:none", "more:...:seat")
        return await self.press(member, self.panel(member), *patterns)

    async def press_id(self, member, message, custom_id):
        """A press that arrives after its button has gone, or that never had one."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        result = await actors._component_interaction(
            member, stored, {"custom_id": custom_id, "component_type": 2}
        )
        assert result.acknowledged
        return result

    async def delete_channel(self, *channel_ids):
        with self.env._bot_scope():
            for channel_id in channel_ids:
                self.env.backend.delete_channel(channel_id)
        await self.env.settle()

    async def remove_bot(self):
        self.env.backend.remove_guild(self.guild.id)
        await self.env.settle()

    async def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.bot.dispatch(event, *arguments)
        await self.env.settle()

    def bot_scope(self):
        """For calling the bot directly, so that the work that it starts is waited for."""
        return self.env._bot_scope()

    def in_real_time(self):
        """Members press in no time at all, and are taken to have thought first. Inside this, they must `wait`."""
        return mock.patch.object(slips, "REACTION_SECONDS", REACTION_SECONDS)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0):
        await self.env.settle()
        await stop(self.env)
        await self.wait(down_for)
        await self.env.restart_bot(Razzbot(self.path, self.rng))

    def stack_deck(self, *hands, then=""):
        """The next deal: third street for each player in seat order, then cards as they come, burns included."""
        self.rng.tops.append(from_codes("".join([*hands, then]).replace(" ", "")))

    async def deal(self, count=2, channel=None, **options):
        """Opens a table, seats new members and waits for the first hand. Returns them in its seat order."""
        players = [self.member(f"Player{len(self.members) + 1}") for _ in range(count)]
        await self.run(players[-1], "table open", channel, **options)
        # The dealer marker starts on the first seat taken, which is then last in seat order.
        for player in (players[-1], *players[:-1]):
            await self.run(player, "sit", channel)
        await self.wait(10)
        return players

    def view(self, channel=None):
        return self.bot.tables.view_in((channel or self.channel).id)

    def actor(self, channel=None):
        return self.members[self.view(channel).awaited[0]]

    def _message(self, channel, message_id):
        return next((message for message in channel.history() if message.id == message_id), None)

    def hand_message(self, channel=None):
        """The message of the present or last hand, even if its table has closed."""
        channel = channel or self.channel
        return self._message(channel, self._table_messages[channel.id].hand.id)

    def waiting_message(self, channel=None):
        """The message of a table that is not dealing, or has closed."""
        channel = channel or self.channel
        return self._message(channel, self._table_messages[channel.id].waiting.id)

    def lobby(self, number=1, channel=None):
        with closing(sqlite3.connect(self.path)) as connection:
            sql = "SELECT json_extract(posted, '$.lobby_message') FROM tournaments WHERE id = ?"
            (message_id,) = connection.execute(sql, (number,)).fetchone()
        return self._message(channel or self.channel, message_id)

    def results(self, number=1, channel=None):
        """The message with a tournament's results, once there is one."""
        offering = [m for m in self.public(channel) if ids_of(m, f"results:{number}")]
        return next((m for m in offering if m.id != self.lobby(number, channel).id), None)

    def pings(self, channel=None):
        """The public messages that mention a member."""
        return [message for message in self.public(channel) if message.raw_mentions]

    def _last_view(self, channel):
        return self.view(channel) or self._table_messages[(channel or self.channel).id].view

    def shown(self, channel=None, equities=None):
        """The table's view, having checked that the channel shows it. `equities` are those of an all-in."""
        view = self._last_view(channel)
        if view.hand and not view.table.hand.unattended:
            message = self.hand_message(channel)
            # Whether the moves are left to a panel was settled when the message was drawn.
            on_panels = not ids_of(message, "act", "choose") and all(
                user_id < 0 or self._has_private_buttons(user_id, channel) for user_id in view.awaited
            )
            assert_shows(message, hand_page(view, equities or {}, on_panels))
        if page := waiting_page(view):
            assert_shows(self.waiting_message(channel), page)
        return view

    def _has_private_buttons(self, user_id, channel):
        history = (channel or self.channel).history(viewer=self.members[user_id])
        return any(each.flags.ephemeral and each.components for each in history)

    def shown_to(self, member, message=None, channel=None, **options):
        """The table's view, having checked that the member's panel shows it. `options` go to `private_page`."""
        view = self._last_view(channel)
        reader = self.bot.tables.private_view(view, member.id)
        assert_shows(message or self.panel(member, channel), private_page(reader, **options))
        return view

    def shown_by_dm(self, member, message, channel=None):
        """The member's own view, having checked that this DM of their cards shows it."""
        table = self.view(channel).table
        own = self.bot.tables.own_view(table.id, member.id)
        assert_shows(message, cards_page(table, own, self.hand_message(channel).id))
        return own

    def assert_asleep(self, member, channel=None):
        assert_shows(self.panel(member, channel), asleep_page(self.view(channel).table.id))

    def event(self, number=1):
        """A tournament's view, even if it is over."""
        return self._archived.get(number) or self.bot.director.view(number)

    def shown_in_lobby(self, number=1, channel=None):
        """A tournament's view, having checked that its lobby shows it."""
        view = self.event(number)
        assert_shows(self.lobby(number, channel), lobby_page(view, self.bot.clock.now()))
        return view

    async def shown_in_info(self, member, number, **options):
        """A tournament's view, having checked that `/tournament info` shows it."""
        view, message = (
            self.event(number),
            answer(await member.slash(self.channel, "tournament info", **options)),
        )
        assert message.ephemeral
        assert_shows(message, info_page(view, self.bot.clock.now()))
        return view

    async def shown_in_standings(self, member, number=1):
        """Checks that `/tournament standings` is up to date. Gives the results, if there are any yet."""
        view = self.event(number)
        results = await stored_results.of_tournament(self.bot.database.reader, number)
        counting = await stored_results.counting_of(self.bot.database.reader, number)
        page = (
            results_page(view.tournament, results, member.id, 1, view.entries.values(), counting)
            if results
            else standings_page(view, member.id, 1)
        )
        message = answer(await member.slash(self.channel, "tournament standings", tournament=str(number)))
        assert message.ephemeral
        assert_shows(message, page)
        return results

    async def shown_in_replay(self, message, hand_id, at=0, cards_of=None, shared=False):
        """One stop of a stored hand, having checked that the message tells it."""
        hand = await stored_hands.load(self.bot.database.reader, self.guild.id, hand_id)
        stops = retell(hand.history, cards_of and hand.index_of(cards_of.id))
        page = replay_pages(Replay(hand.history, stops, ("step",), shared), at)[0]
        assert page.content in message.content
        assert _embed_texts(message.embeds) == _embed_texts(page.arguments()["embeds"])
        assert [each.description for each in message.attachments] == [page.picture.alt_text()]
        return stops[at]

    async def shown_as_result(self, message, hand_id):
        """A stored hand, having checked that the message has its bare result."""
        hand = await stored_hands.load(self.bot.database.reader, self.guild.id, hand_id)
        assert_shows(message, result_page(hand))
        return hand

    def last_message(self, channel=None):
        return (channel or self.channel).history()[-1]

    def panel(self, member, channel=None):
        """The member's newest private message with buttons."""
        history = (channel or self.channel).history(viewer=member)
        return next(m for m in reversed(history) if m.flags.ephemeral and m.components)

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def dms(self, member):
        return member.user.dm_channel.history()

    def picture(self, message):
        (attachment,) = message.attachments
        assert all(embed.image.url == f"attachment://{attachment.filename}" for embed in message.embeds)
        assert all(embed.image.description == attachment.description for embed in message.embeds)
        return self.env.backend.cdn.get(attachment.url)

    def open_command_to_all(self, name):
        """What a server's admin can do under Integrations."""
        command = next(each for each in self.env.backend.commands[None].values() if each["name"] == name)
        self.guild.set_command_permissions(int(command["id"]), {self.guild.default_role: True})

    async def act(self, *moves, channel=None):
        """Whoever's turn it is presses the first of these moves, such as "call", on the table or their panel."""
        patterns = [f"act:...:{move}" for move in moves]
        player, message = self.actor(channel), self.hand_message(channel)
        if not ids_of(message, "act"):
            if not ids_of(self.panel(player, channel), "act"):
                await self.press(player, message, "cards")
            message = self.panel(player, channel)
        return await self.press(player, message, *patterns)

    async def play_on(self, channel=None, until=lambda view: False):
        """Everyone calls, checks and discards, to the end of the hand."""
        while (view := self.view(channel)) and view.table.in_hand and not until(view):
            if not view.awaited:
                await self.wait(3)
            elif view.hand.actor is None:
                player = self.actor(channel)
                panel = answer(await self.press(player, self.hand_message(channel), "choose", "cards"))
                await self.press(player, panel, "discard")
            else:
                await self.act("check", "call", "bringin", channel=channel)

    async def wallet(self, member):
        return await self.bot.cashier.wallet(self.guild.id, member.id)

    async def faults(self):
        async with snapshot(self.path) as connection:
            return (await audit(connection)).faults


@asynccontextmanager
async def open_club(path, seed=1):
    rng, table_messages, reconcile = StackedRandom(seed), {}, TableMessages.reconcile
    archived, archive = {}, Director.archive
    advance, settle = Env._advance_to, Env._settle_internal

    async def note_and_reconcile(messages):
        """The bot forgets a closed table's messages, which a test may still want."""
        table_messages[messages.view.table.channel_id] = messages
        await reconcile(messages)

    async def note_and_archive(director, number):
        archived[number] = director.view(number)
        await archive(director, number)

    async def advance_without_deadline(env, target, _deadline):
        """SimCord gives a whole wait one deadline in real time, however many timers ring in it."""
        await advance(env, target, math.inf)

    async def settle_by_own_deadline(env, *, _deadline=None, **options):
        """So only a single step that hangs fails the test."""
        await settle(env, **{"idle": 0.0005} | options)

    with (
        mock.patch.object(Director, "archive", note_and_archive),
        mock.patch.object(TableMessages, "reconcile", note_and_reconcile),
        mock.patch.object(slips, "REACTION_SECONDS", 0),
        workers_in_process(),
        # Reading a channel copies each of its messages, which is several times quicker this way.
        mock.patch("simcord.results.deepcopy", lambda payload: pickle.loads(pickle.dumps(payload))),
        # Timers fire only through `Club.wait`, however slow the machine is.
        mock.patch.object(Env, "_schedule_timer", lambda *_: None),
        mock.patch.object(Env, "_advance_to", advance_without_deadline),
        mock.patch.object(Env, "_settle_internal", settle_by_own_deadline),
    ):
        async with simcord.run(
            Razzbot(path, rng), shard_count=1, settle_timeout=PATIENCE_SECONDS, check_errors=False
        ) as env:
            try:
                with watching_for_slips(env.backend) as forged:
                    club = Club(env, path, rng, table_messages, archived)
                    club.forged = forged
                    yield club
                    await env.settle()
            finally:
                await stop(env)

"""Simulated players. They press what the wire shows them, and learn from the stored table whom it is for."""

import asyncio
from random import Random

from tests.identity import move_of
from tests.wire.stored import table_in

RETRY_SECONDS = 4
MIXED = {"fold": 2, "check": 6, "call": 6, "bringin": 6, "complete": 2, "bet": 2, "raise": 1}
CALLING = {"check": 1, "call": 1, "bringin": 1}


def to_act(message, view):
    """The name of the player that a table's message is waiting for, unless the table has moved on."""
    table = view.table
    if view.awaited and message.ids(f"act:{table.id}:{table.hand.id}:{table.hand.decision}"):
        return table.hand.names[view.hand.actor]
    return None


class Players:
    """Plays for every member who has joined, in whichever channel calls their name."""

    def __init__(self, wire, database, *, think=0.1, seed=1, style=MIXED):
        self.think = think
        """Seconds from seeing a turn to pressing, or a function that gives them."""
        self.style = style
        """How likely each move is."""
        self.on_press = []
        """Each is called with the `Interaction` of a decision that has just been sent."""
        self._wire, self._database, self._rng = wire, database, Random(seed)
        self._playing, self._errands = {}, {}
        self._resting = False
        wire.on_write.append(self._see)

    def join(self, *members):
        self._playing |= {member.name: member for member in members}
        self._look_around({channel for channel in self._wire.channels.values() if channel.guild})

    def quit(self, *members):
        """They keep their seats, but press nothing."""
        for member in members:
            self._playing.pop(member.name, None)

    def rest(self):
        self._resting = True
        for _, task in self._errands.values():
            task.cancel()
        self._errands.clear()

    def resume(self):
        self._resting = False
        self.join()

    def _look_around(self, channels):
        for channel in channels:
            public = [m for m in channel.seen_by() if m.components and not m.is_ping][-1:]
            for message in [*public, *(m for m in channel.messages.values() if m.reader)]:
                self._see(message)

    def _see(self, message):
        if self._resting or not self._playing or not message.channel.guild or message.is_ping:
            return
        for name, errand, occasion in self._wanted(message):
            key = message.channel.id, name, errand
            known, task = self._errands.get(key, (None, None))
            if name in self._playing and (known != (message.id, occasion) or task.done()):
                if task:
                    task.cancel()
                task = asyncio.create_task(self._keep_trying(message, name, errand, occasion))
                self._errands[key] = (message.id, occasion), task

    def _wanted(self, message):
        """Who is asked to do what, and what tells this occasion from the next."""
        stored = message.ids("act", "game", "choose", "back", "discard") and table_in(
            self._database, message.channel.id
        )
        if not stored:
            return []
        view, table, wanted = stored.view, stored.table, []
        if name := to_act(message, view):
            wanted.append((name, self._act, message.ids("act")[0]))
        if message.reader:
            # A panel, to which the table's own message leaves its player's turn.
            if message.ids(f"discard:{table.id}:{table.hand and table.hand.id}") and view.awaited:
                wanted.append((message.reader.name, self._discard_as_marked, None))
            return wanted
        if message.ids("game") and (chooser := table.seat_of(table.chooser_id)):
            wanted.append((chooser.name, self._choose, None))
        if message.ids("choose") and view.awaited and view.hand.actor is None:
            wanted += [(table.hand.names[index], self._discard, None) for index in view.hand.deciding]
        if message.ids("back"):
            wanted += [
                (s.name, self._come_back if s.stack else self._top_up, None) for s in table.seats if s.away
            ]
        return wanted

    async def _keep_trying(self, message, name, errand, occasion):
        """As a person does when a press seems to have done nothing."""
        channel = message.channel
        await asyncio.sleep(self.think() if callable(self.think) else self.think)
        while (
            name in self._playing
            and message.id in channel.messages
            and channel.guild.has_bot
            and (name, errand, occasion) in self._wanted(message)
        ):
            pause = None if channel.archived else errand(self._playing[name], message)
            await asyncio.sleep(pause or RETRY_SECONDS)

    def _decide(self, member, message, custom_id):
        press = self._wire.press_id(member, message, custom_id)
        for hook in self.on_press:
            hook(press)

    def _act(self, member, message):
        offers = message.ids("act")
        weights = [self.style.get(move_of(each), 1e-9) for each in offers]
        self._decide(member, message, self._rng.choices(offers, weights)[0])

    def _choose(self, member, message):
        self._decide(member, message, self._rng.choice(message.ids("game")))

    def _discard(self, member, message):
        self._wire.press(member, message, "choose")

    def _discard_as_marked(self, member, message):
        self._decide(member, message, message.ids("discard")[0])

    def _come_back(self, member, message):
        self._wire.press(member, message, "back")
        return 5 * RETRY_SECONDS

    def _top_up(self, member, message):
        self._wire.slash(member, message.channel, "topup")
        return 5 * RETRY_SECONDS

"""Simulated players. They know only what the wire shows them."""

import asyncio
import re
from random import Random

_TO_ACT = re.compile(r"\*\*(Player\d+)\*\* to act")
_TO_DISCARD = re.compile(r"\*\*Discard two down cards\*\*: waiting for (.*)")
_TO_CHOOSE = re.compile(r"\*\*(Player\d+)\*\* chooses the game")
_AWAY = re.compile(r"(Player\d+)\W* (?:ran out of time again|· [\d,]+ · (?:sitting out|away))")
_BROKE = re.compile(r"(Player\d+)\W* (?:is out of chips|· 0 · )")
_HAND = re.compile(r"· hand #(\d+)")
RETRY_SECONDS = 4
MIXED = {"Fold": 2, "Check": 6, "Call": 6, "Bring": 6, "Complete": 2, "Bet": 2, "Raise": 1}
CALLING = {"Check": 1, "Call": 1, "Bring": 1}


def to_act(message):
    """The name of the player that a table's message is waiting for."""
    found = _TO_ACT.search(message.body)
    return found and found[1]


def hand_number(message):
    found = _HAND.search(message.content)
    return found and int(found[1])


class Players:
    """Plays for every member who has joined, in whichever channel calls their name."""

    def __init__(self, wire, *, defer_private=0.1, seed=1, style=MIXED):
        self.defer_private = defer_private
        """Seconds from seeing a turn to pressing, or a function that gives them."""
        self.style = style
        """How likely each button is, by its first word."""
        self.on_press = []
        """Each is called with the `Interaction` of a decision that has just been sent."""
        self._wire, self._rng = wire, Random(seed)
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
            for message in [m for m in channel.seen_by() if m.components and m.embeds][-1:]:
                self._see(message)

    def _see(self, message):
        if self._resting or message.reader or not message.embeds:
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
        body, buttons = message.body, message.buttons
        if not buttons:
            return []
        wanted = [(name, self._act, next(iter(buttons.values()))) for name in _TO_ACT.findall(body)]
        wanted += [(name, self._choose, None) for name in _TO_CHOOSE.findall(body)]
        if waiting := _TO_DISCARD.search(body):
            wanted += [(name, self._discard, None) for name in re.findall(r"Player\d+", waiting[1])]
        if "I'm back" in buttons:
            broke = _BROKE.findall(body)
            wanted += [(name, self._top_up, None) for name in broke]
            wanted += [(name, self._come_back, None) for name in _AWAY.findall(body) if name not in broke]
        return wanted

    async def _keep_trying(self, message, name, errand, occasion):
        """As a person does when a press seems to have done nothing."""
        channel = message.channel
        await asyncio.sleep(self.defer_private() if callable(self.defer_private) else self.defer_private)
        while (
            name in self._playing
            and message.id in channel.messages
            and channel.guild.has_bot
            and (name, errand, occasion) in self._wanted(message)
        ):
            pause = None if channel.archived else errand(self._playing[name], message)
            await asyncio.sleep(pause or RETRY_SECONDS)

    def _decide(self, member, message, label):
        press = self._wire.press(member, message, label)
        for hook in self.on_press:
            hook(press)

    def _act(self, member, message):
        labels = [label for label, custom_id in message.buttons.items() if custom_id.startswith("act:")]
        weights = [self.style.get(label.split()[0], 1e-9) for label in labels]
        self._decide(member, message, self._rng.choices(labels, weights)[0])

    def _choose(self, member, message):
        self._decide(member, message, self._rng.choice(list(message.buttons)))

    def _discard(self, member, message):
        own = [*(member.dm.seen_by(member) if member.dm else ()), *message.channel.seen_by(member)]
        for private in reversed(own):
            offers = [
                label
                for label, custom_id in private.buttons.items()
                if custom_id.startswith("discard:") and int(custom_id.split(":")[2]) == hand_number(message)
            ]
            if offers:
                self._decide(member, private, self._rng.choice(offers))
                return None
        self._wire.press(member, message, "Choose my discards")
        return 1

    def _come_back(self, member, message):
        self._wire.press(member, message, "I'm back")
        return 5 * RETRY_SECONDS

    def _top_up(self, member, message):
        self._wire.slash(member, message.channel, "topup")
        return 5 * RETRY_SECONDS

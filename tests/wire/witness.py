"""Notes every action and card that is shown, and later holds the notes against the stored hands."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import islice

import msgspec
from msgspec import Struct

from bot.engine.cards import label
from bot.engine.phases import STREET_NAMES
from bot.study.phh import steps
from bot.ui.pages.table import phrases
from bot.ui.pages.table.hand import RECENT_ACTIONS
from bot.ui.pages.text import plain

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
_HAND = re.compile(r"hand #(\d+)")
_SHOWED = re.compile(r"showed `([^`]*)` from hand #(\d+)")
_STAGE = re.compile(r"\*\*([\w ]+)\*\* · pot \*\*([\d,]+)\*\*")
_RECENT = re.compile(r"^> ([^%\n]*)$", re.MULTILINE)
_ON_STREET = re.compile(rf" on (?:{'|'.join(STREET_NAMES.values())})\b")
_UNSEEN = re.compile(r"^Live: `.*`\nand `.*`$", re.MULTILINE)
_STREETS = {f"{name.capitalize()} street": street for street, name in STREET_NAMES.items()}


class Sighting(Struct, array_like=True):
    channel_id: int
    reader_id: int | None
    hand_id: int
    named: bool
    """Whether the message named its hand. If not, `hand_id` is the last one shown in the channel."""
    cards: list[str]
    stage: str = ""
    pot: int | None = None
    recent: str = ""


class Witness:
    """The notes go to a file, so that a long run takes no more memory than a short one."""

    def __init__(self, wire, path):
        self._path, self._notes = path, path.open("wb")
        self._last_hand = {}
        self.hands_shown = 0
        wire.on_write.append(self.see)

    def close(self):
        self._notes.close()

    def see(self, message):
        channel_id, reader_id, text = message.channel.id, message.reader and message.reader.id, message.text
        for cards, hand_id in _SHOWED.findall(text):
            self._note(Sighting(channel_id, reader_id, int(hand_id), True, CARD.findall(cards)))
        text = _SHOWED.sub("", text)
        if reader_id:
            text = _UNSEEN.sub("", text)  # an aid lists the cards that its reader has not seen
        named, stage, cards = _HAND.search(message.content), _STAGE.search(text), CARD.findall(text)
        hand_id = int(named[1]) if named else self._last_hand.get(channel_id, 0)
        sighting = Sighting(channel_id, reader_id, hand_id, bool(named), list(set(cards)))
        if named and stage and not reader_id:
            if hand_id > self._last_hand.get(channel_id, 0):
                self._last_hand[channel_id] = hand_id
                self.hands_shown += 1
            recent = _RECENT.search(message.body)
            sighting.stage, sighting.pot = stage[1], int(stage[2].replace(",", ""))
            sighting.recent = _ON_STREET.sub("", recent[1]) if recent else ""
        if cards or sighting.stage:
            self._note(sighting)

    def _note(self, sighting):
        self._notes.write(msgspec.json.encode(sighting) + b"\n")

    def sightings(self):
        """Those made so far."""
        self._notes.flush()
        return self._read(self._notes.tell())

    def _read(self, size):
        with self._path.open("rb") as notes:
            while notes.tell() < size:
                yield msgspec.json.decode(notes.readline(), type=Sighting)


class Truth:
    """One stored hand, replayed: each state that it passed through, and who may know which card."""

    def __init__(self, history, user_ids):
        names, told = [plain(name) for name in history.players], []
        self.states, self._user_ids = set(), user_ids
        live = history.finishing_stacks is None
        # Asking for a step beyond a live hand's last line would raise.
        for hand, events in islice(steps(history), len(history.actions) if live else None):
            told += filter(None, (phrases.happening(event, names) for event in events))
            self.states |= {(hand.pot, " → ".join(told[-RECENT_ACTIONS:])), (hand.pot, "")}
        self._hand = hand

    def knowable(self, reader_id, stage):
        hand, street, cards = self._hand, _STREETS.get(stage), list(self._hand.community)
        for player, user_id in zip(hand.players, self._user_ids, strict=True):
            cards += player.up[: street - 2] if street else player.up
            if user_id == reader_id:
                cards += player.down + player.discards
            elif not street and (player.shown or (hand.face_up and not player.folded)):
                cards += player.down
        return set(map(label, cards))


def contradictions(sightings, hands, may_void):
    """`hands` holds each stored hand's history and players, by id."""
    truth = lru_cache(1000)(lambda hand_id: Truth(*hands[hand_id]))
    played, voided = defaultdict(list), set()
    for hand_id in sorted(hands):
        for user_id in hands[hand_id][1]:
            played[user_id].append(hand_id)
    for seen in sightings:
        where = f"hand #{seen.hand_id} in channel {seen.channel_id}"
        if seen.stage and seen.hand_id not in hands:
            if seen.hand_id not in voided and seen.channel_id not in may_void:
                yield f"Lost: {where} was shown, but is not stored"
            voided.add(seen.hand_id)
            continue
        if seen.stage and (seen.pot, seen.recent) not in truth(seen.hand_id).states:
            yield f"Lost: {where} showed {seen.recent!r} with a pot of {seen.pot}, which is not stored"
        candidates = [seen.hand_id]
        if seen.reader_id and not seen.named:
            # A panel names no hand, and can be a little ahead of the table's message or behind it.
            place = bisect_left(played[seen.reader_id], seen.hand_id)
            candidates = played[seen.reader_id][max(place - 1, 0) : place + 2]
        if may_void and (seen.hand_id not in hands if seen.named else seen.channel_id in may_void):
            continue  # a voided hand's cards are not kept
        known = [truth(each).knowable(seen.reader_id, seen.stage) for each in candidates if each in hands]
        if leaked := min((set(seen.cards) - each for each in known), key=len, default=seen.cards):
            yield f"Leak: {where} showed {sorted(leaked)} to {seen.reader_id or 'everyone'}"

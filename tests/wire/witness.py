"""Notes every action and card that is shown, and later holds the notes against the stored hands."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import islice
from zlib import crc32

import msgspec
from msgspec import Struct

from bot.engine.cards import label
from bot.study.phh import action_lines, steps
from bot.tables.state import Happening
from tests.identity import CARD
from tests.wire.stored import table_in

_UNSEEN = re.compile(r"^Live: `.*`\nand `.*`$|Unseen:.*$", re.MULTILINE)
_DECISION = re.compile(r"p\d+ (?!sm)")


class Sighting(Struct, array_like=True):
    channel_id: int
    reader_id: int | None
    hand_id: int
    named: bool
    """Whether the message named its hand. If not, `hand_id` is the last one shown in the channel."""
    cards: list[str]
    is_table: bool = False
    """It was the hand's own public message."""
    ahead: bool = False
    """It showed a hand, a turn or a result that was not stored yet."""
    decisions: int = 0
    """A checksum of the decisions that were stored by then."""
    face_up: list[str] | None = None
    """The cards that were face up by then, if the hand was still in play."""


def _decisions(actions):
    return [line.partition(" #")[0] for line in actions if _DECISION.match(line)]


def _checksum(decisions):
    return crc32("\n".join(decisions).encode())


class Witness:
    """The notes go to a file, so that a long run takes no more memory than a short one."""

    def __init__(self, wire, database, path):
        self._database, self._path, self._notes = database, path, path.open("wb")
        self._last_hand = {}
        self.hands_shown = 0
        wire.on_write.append(self.see)

    def close(self):
        self._notes.close()

    def see(self, message):
        channel_id, reader_id, text = message.channel.id, message.reader and message.reader.id, message.text
        if reader_id:
            text = _UNSEEN.sub("", text)  # an aid lists the cards that its reader has not seen
        named, cards = message.hand_id, set(CARD.findall(text))
        stored = table_in(self._database, channel_id) if not reader_id and (named or cards) else None
        for item in stored.table.news if stored else ():
            if item.what is Happening.SHOWED and cards >= (showed := set(map(label, item.cards))):
                self._note(Sighting(channel_id, reader_id, item.number, True, list(showed)))
                cards -= showed
        hand_id = named or self._last_hand.get(channel_id, 0)
        sighting = Sighting(
            channel_id, reader_id, hand_id, bool(named), list(cards), bool(named and not reader_id)
        )
        if sighting.is_table:
            if hand_id > self._last_hand.get(channel_id, 0):
                self._last_hand[channel_id] = hand_id
                self.hands_shown += 1
            if stored and stored.table.hand and stored.play:
                self._compare(sighting, message, stored)
        if cards or sighting.is_table:
            self._note(sighting)

    def _compare(self, sighting, message, stored):
        current = stored.table.hand
        sighting.ahead = sighting.hand_id > current.id
        if sighting.hand_id == current.id:
            sighting.decisions = _checksum(_decisions(action_lines(stored.play)))
            turns = [int(each.split(":")[3]) for each in message.ids("act")]
            is_result = not message.ids("act", "choose", "cards")
            sighting.ahead = max(turns, default=0) > current.decision or (is_result and not current.settled)
            if not current.settled:
                hand = stored.view.hand
                up = [card for player in hand.players for card in player.board + player.shown]
                sighting.face_up = list(map(label, [*up, *hand.community]))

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
        decisions, self._user_ids = _decisions(history.actions), user_ids
        self.states = {_checksum(decisions[:made]) for made in range(len(decisions) + 1)}
        live = history.finishing_stacks is None
        # Asking for a step beyond a live hand's last line would raise.
        *_, (self._hand, _) = islice(steps(history), len(history.actions) if live else None)

    def knowable(self, reader_id):
        hand, cards = self._hand, list(self._hand.community)
        for player, user_id in zip(hand.players, self._user_ids, strict=True):
            cards += player.up
            if user_id == reader_id:
                cards += player.down + player.discards
            elif player.shown or (hand.face_up and not player.folded):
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
        if seen.is_table and seen.hand_id not in hands:
            if seen.hand_id not in voided and seen.channel_id not in may_void:
                yield f"Lost: {where} was shown, but is not stored"
            voided.add(seen.hand_id)
            continue
        if seen.ahead:
            yield f"Lost: {where} showed play before it was stored"
        if seen.is_table and seen.decisions not in truth(seen.hand_id).states:
            yield f"Lost: {where} showed play that is no longer stored"
        candidates = [seen.hand_id]
        if seen.reader_id and not seen.named:
            # A panel names no hand, and can be a little ahead of the table's message or behind it.
            place = bisect_left(played[seen.reader_id], seen.hand_id)
            candidates = played[seen.reader_id][max(place - 1, 0) : place + 2]
        if may_void and (seen.hand_id not in hands if seen.named else seen.channel_id in may_void):
            continue  # a voided hand's cards are not kept
        known = [truth(each).knowable(seen.reader_id) for each in candidates if each in hands]
        if seen.face_up is not None:
            known = [each & set(seen.face_up) for each in known]
        if leaked := min((set(seen.cards) - each for each in known), key=len, default=seen.cards):
            yield f"Leak: {where} showed {sorted(leaked)} to {seen.reader_id or 'everyone'}"

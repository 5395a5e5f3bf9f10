"""Hands that a member brings from elsewhere, without their screen names, and cut down to what a review needs."""

import io

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import UNKNOWN
from bot.errors import Refusal
from bot.study.phh import Entry, History, IllegalLine, disagreement, final_hand
from bot.study.phh.files import decoded
from bot.study.phh.history import OtherGame
from bot.study.phh.notation import words
from bot.study.phh.writer import away_places
from bot.study.review.habits import shortlist

MAX_BYTES, MAX_HANDS = 5 * 2**20, 2000
MAX_ACTIONS = 400
"""In one hand. Eight players who cap every street take about 250."""
PROBLEMS_NAMED = 20
_SEND_LESS = "Send one evening's play at a time."


class SeenHand(Struct, frozen=True):
    history: History
    """Its players are named by seat."""
    in_tournament: bool
    owners: dict[int, int]
    """Whose hand it could be. It gives a player's place by a number that stands for their name throughout the file."""

    @property
    def player(self) -> int | None:
        return next(iter(self.owners.values()), None)


class Upload(Struct, frozen=True):
    hands: dict[int, SeenHand]
    """By place in the file, from 1. Of many, only those that may hold a costly decision are kept."""
    is_own: bool
    """False for hands that another member posted."""
    other_games: int
    unread: int
    problems: tuple[str, ...]
    """Why the first of the unread hands were."""
    count: int = 0
    """Of the member's hands in the file. It is 0 until it is known who they were."""
    decisions: int = 0
    not_own: int = 0
    """The hands that do not show the member's cards."""

    @property
    def played(self) -> dict[int, tuple[History, int]]:
        return {at: (hand.history, hand.player) for at, hand in self.hands.items() if hand.player is not None}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // 2**20} MB. {_SEND_LESS}")


def read_upload(content: bytes, is_own: bool) -> Upload:
    hands: dict[int, SeenHand] = {}
    problems: list[str] = []
    people: dict[str, int] = {}
    other_games = 0
    for place, entry in enumerate(decoded(io.BytesIO(content)), start=1):
        if isinstance(entry.history, OtherGame):
            other_games += 1
        elif len(hands) + len(problems) == MAX_HANDS:
            raise Refusal(f"That file has over {MAX_HANDS:,} hands. {_SEND_LESS}")
        else:
            try:
                hands[place] = _seen(entry, people)
            except Refusal as refusal:
                told = str(refusal)
                problems.append(told if told.startswith(("Hand #", "Line ")) else f"Hand {place}: {told}")
    upload = Upload(hands, is_own, other_games, len(problems), tuple(problems[:PROBLEMS_NAMED]))
    # A hand that shows one player's cards is that player's, and so tells whose the others are.
    sure = {person for hand in hands.values() if len(hand.owners) == 1 for person in hand.owners}
    if not sure and any(hand.owners for hand in hands.values()):
        return upload
    return settled(upload, sure.pop() if len(sure) == 1 else None)


def settled(upload: Upload, person: int | None) -> Upload:
    """With only this person's hands, or else with those that can be only one player's."""
    hands = {
        at: replace(hand, owners={each: hand.owners[each] for each in hand.owners if person in (None, each)})
        for at, hand in upload.hands.items()
    }
    own = {at: hand for at, hand in hands.items() if len(hand.owners) == 1}
    # One hand that the member only watched can still be replayed.
    upload = replace(upload, hands=hands if len(hands) == 1 else own)
    # Where there are too many decisions to look at, the hands that the member played furthest are taken.
    found = shortlist(dict(sorted(upload.played.items(), key=lambda each: -_moves_in(*each[1]))), MAX_HANDS)
    wanted = {at for at, _ in found.moments} or set(list(upload.hands)[:1])
    kept, count = {at: hand for at, hand in upload.hands.items() if at in wanted}, len(upload.hands)
    return replace(upload, hands=kept, count=count, decisions=found.decisions, not_own=len(hands) - count)


def by_seat(history: History, seats: tuple[int, ...] = ()) -> History:
    """Without what would name its players, or let it be looked up."""
    names = [f"Seat {seat}" for seat in seats or range(1, len(history.starting_stacks) + 1)]
    return replace(history, players=tuple(names), hand_id=None, played_at=None)


def _moves_in(history: History, player: int) -> int:
    return sum(line.startswith(f"p{player + 1} ") for line in history.actions)


def _seen(entry: Entry, people: dict[str, int]) -> SeenHand:
    history = entry.history
    if isinstance(history, Refusal):
        raise history
    if len(history.actions) > MAX_ACTIONS:
        raise Refusal(f"It has over {MAX_ACTIONS} actions.")
    heroes = entry.heroes
    if heroes is None:
        history = _checked(history)
        heroes = _wholly_known(history)
    names = history.players or [f"p{index}" for index in range(len(history.starting_stacks))]
    if len(set(names)) < len(names):
        names = [f"{name} {index}" for index, name in enumerate(names)]
    owners = {people.setdefault(names[index], len(people)): index for index in heroes}
    return SeenHand(by_seat(history, entry.seats), entry.in_tournament, owners)


def _checked(history: History) -> History:
    """A hand in PHH, which its reader has not played. Its comments go, since they may name people."""
    try:
        hand = final_hand(history)
    except IllegalLine as fault:
        raise Refusal(f"Action {fault.at}: {fault}") from None
    if problem := disagreement(history, hand.stacks):
        raise Refusal(problem)
    if len(hand.live) > 1 and any(
        UNKNOWN in each.down and not (each.folded or each.mucked) for each in hand.players
    ):
        raise Refusal("It does not give the cards that won the showdown. Add them.")
    lines = [line for line in history.actions if words(line)]
    actions = tuple([" ".join(words(line)) for line in lines])
    return replace(history, actions=actions, by_the_table=away_places(lines))


def _wholly_known(history: History) -> tuple[int, ...]:
    unknown = {word for line in history.actions if "?" in line for word in line.split()}
    return tuple([index for index in range(len(history.starting_stacks)) if f"p{index + 1}" not in unknown])

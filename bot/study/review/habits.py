"""A run of hands: its costliest mistakes, and the habit that costs most."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.phases import STREET_NAMES
from bot.study.phh import History
from bot.study.review.coach import Reviewed
from bot.study.review.decisions import decisions
from bot.study.review.moments import Moment
from bot.study.review.verdict_cache import ROUGH, Judging
from bot.study.strategy.spot import Spot
from bot.study.strategy.starts import suggested_discards

HANDS, MOST_DECISIONS = 10, 800
FIRST_LOOKS, SECOND_LOOKS = 28, 4
SHOWN = 3
_LOOKS_A_REPORT = 9
AT_EACH_END = 3
"""Of one street's decisions. Those between are a raising war, and are judged only if they are stepped to."""
_DOING = {
    Move.FOLD: "folding",
    Move.CHECK: "checking",
    Move.CALL: "calling",
    Move.COMPLETE: "completing",
    Move.BET: "betting",
    Move.RAISE: "raising",
}


class Finding(Struct, frozen=True):
    hand_id: int
    at: int
    """Its place among the player's `decisions` in that hand."""
    reviewed: Reviewed


class Habit(Struct, frozen=True):
    name: str
    mistakes: tuple[Finding, ...]
    """Costliest first."""

    @property
    def loss(self) -> float:
        return sum(each.reviewed.worth.loss for each in self.mistakes)


class Shortlist(NamedTuple):
    hand_ids: tuple[int, ...]
    """Of the hands that held a decision."""
    decisions: int
    moments: dict[tuple[int, int], Moment]
    """Those least like the expert's, by hand and place."""


class Run(Struct, frozen=True):
    hand_ids: tuple[int, ...]
    """Of the hands that held a decision."""
    decisions: int
    costliest: tuple[Finding, ...]
    """Mistakes or, where there are none, the decisions that came nearest to being one."""
    habit: Habit | None
    """None if there was no mistake."""


def habit_of(reviewed: Reviewed) -> str:
    if not isinstance(reviewed.choice, Move):
        return "discarding the wrong cards"
    standing = "behind" if reviewed.verdict.behind else "ahead"
    return f"{_DOING[reviewed.choice]} on {STREET_NAMES[reviewed.own.public.street]} street when {standing}"


def costliest_habit(findings: Iterable[Finding]) -> Habit | None:
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in _by_cost(findings):
        if finding.reviewed.worth.is_mistake:
            groups[habit_of(finding.reviewed)].append(finding)
    habits = [Habit(name, tuple(mistakes)) for name, mistakes in groups.items()]
    return max(habits, key=lambda habit: habit.loss, default=None)


def cost(reviewed: Reviewed) -> tuple[bool, float]:
    """For sorting. A mistake outranks a larger loss that is within its margin."""
    return reviewed.worth.is_mistake, reviewed.worth.loss


async def review_run(
    played: Mapping[int, tuple[History, int]],
    judging: Judging,
    most_hands: int = HANDS,
    progress: Callable[[float], Awaitable[None]] | None = None,
) -> Run:
    """`played` gives each hand and the player's place in it by its id. `progress` is told the part that is done.

    The decisions least like the expert's get a rough look, and those that then seem costliest a full one. So the
    work is bounded, and a decision that is listed has the verdict that its hand's review gives it.
    """
    hand_ids, count, found = await judging.run(shortlist, played, most_hands)
    rough = []
    for done, place in enumerate(found):
        if progress and done % _LOOKS_A_REPORT == 0:
            await progress(done / (len(found) + SECOND_LOOKS / ROUGH))
        rough.append(Finding(*place, await judging.weigh(found[place], ROUGH)))
    # Calling a bet and then a raise with the same cards is one lesson.
    lessons: dict[tuple[int, int], Finding] = {}
    for each in _by_cost(rough):
        lessons.setdefault((each.hand_id, each.reviewed.own.public.street), each)
    suspects = list(lessons.values())[:SECOND_LOOKS]
    full = [replace(each, reviewed=await judging.weigh(found[each.hand_id, each.at])) for each in suspects]
    ranked = _by_cost(full)
    if mistakes := [each for each in ranked if each.reviewed.worth.is_mistake]:
        habit = costliest_habit(full + [each for each in rough if each not in suspects])
        return Run(hand_ids, count, tuple(mistakes[:SHOWN]), habit)
    return Run(hand_ids, count, tuple(ranked[:SHOWN]), None)


def worth_a_look(moments: Sequence[Moment]) -> list[int]:
    """The places of a bounded number of one hand's decisions."""
    streets: dict[int, list[int]] = defaultdict(list)
    for at, moment in enumerate(moments):
        streets[moment.own.public.street].append(at)
    return sorted({at for places in streets.values() for at in places[:AT_EACH_END] + places[-AT_EACH_END:]})


def shortlist(played: Mapping[int, tuple[History, int]], most_hands: int) -> Shortlist:
    found: list[tuple[float, tuple[int, int], Moment]] = []
    hand_ids: list[int] = []
    count = 0
    for hand_id, (history, player) in played.items():
        if len(hand_ids) < most_hands and count < MOST_DECISIONS and (own := decisions(history, player)):
            found += [(_how_usual(own[at]), (hand_id, at), own[at]) for at in worth_a_look(own)]
            found = sorted(found, key=lambda each: each[0])[:FIRST_LOOKS]
            hand_ids.append(hand_id)
            count += len(own)
    return Shortlist(tuple(hand_ids), count, {place: moment for _, place, moment in found})


def _how_usual(moment: Moment) -> float:
    """How often the expert would choose the same."""
    from bot.study.strategy.expert.player import mix

    if isinstance(moment.choice, Move):
        return mix(Spot(moment.own))[0][moment.choice]
    return set(moment.choice) == set(suggested_discards(moment.own))


def _by_cost(findings: Iterable[Finding]) -> Sequence[Finding]:
    return sorted(findings, key=lambda each: cost(each.reviewed), reverse=True)

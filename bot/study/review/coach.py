"""Hints and reviews. They share one judge, so a review never faults a move that a hint gave."""

from msgspec import Struct

from bot.engine.cards import Cards
from bot.engine.view import OwnView
from bot.study.review.moments import Moment
from bot.study.review.verdict import Choice, Verdict, Worth


class Reviewed(Struct, frozen=True):
    own: OwnView
    choice: Choice
    verdict: Verdict

    def __repr__(self) -> str:
        return "Reviewed(...)"

    @property
    def worth(self) -> Worth:
        """Of the choice that was made."""
        return self.verdict.worths[self.choice]


def weigh(moment: Moment, effort: float = 1) -> Reviewed:
    return Reviewed(moment.own, moment.choice, _judge(moment.own, moment.thrown, effort))


def hint(own: OwnView) -> Verdict:
    return _judge(own)


def _judge(own: OwnView, thrown: Cards = (), effort: float = 1) -> Verdict:
    from bot.study.review.judge import judge

    return judge(own, thrown, effort)

"""Works out odds: exactly where that is quick, and by sampling otherwise."""

from bot.study.equity.answer import Odds
from bot.study.equity.exact import count_every_deal
from bot.study.equity.question import Question
from bot.study.equity.sampled import sample


def solve(question: Question) -> Odds:
    return count_every_deal(question) or sample(question)

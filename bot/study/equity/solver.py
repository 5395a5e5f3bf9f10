"""Works out odds: exactly where that is quick, and by sampling otherwise."""

from bot.study.equity.answer import Odds
from bot.study.equity.exact import count_every_deal
from bot.study.equity.question import Question
from bot.study.equity.sampled import DEALS, sample


def solve(question: Question) -> Odds:
    # Dealing to a range, or discarding from unknown cards, doubles what a deal costs.
    is_costly = any(hand.tops for hand in question.as_read.hands) or question.has_blind_discards
    return count_every_deal(question) or sample(question, DEALS // 2 if is_costly else DEALS)

"""What a player's moves were worth, judged from what that player could see. NumPy is loaded at the first use."""

from bot.study.review.coach import Reviewed, hint, weigh
from bot.study.review.moments import Moment, moments
from bot.study.review.verdict import Choice, Verdict, Worth

__all__ = ["Choice", "Moment", "Reviewed", "Verdict", "Worth", "hint", "moments", "weigh"]

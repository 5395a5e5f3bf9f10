"""Recent verdicts, so that a decision is judged once however often it is looked at."""

from collections import OrderedDict
from hashlib import blake2b

import msgspec

from bot.study.review.coach import Reviewed, weigh
from bot.study.review.moments import Moment
from bot.study.review.verdict import Verdict

KEPT = 4000
ROUGH = 0.25
"""The effort of a first look, which only has to find the decisions that deserve a full one."""


class VerdictCache:
    """For one thread. A verdict is filed under a digest of its view, so only someone who has the hand can find it."""

    def __init__(self) -> None:
        self._verdicts: OrderedDict[bytes, Verdict] = OrderedDict()

    async def weigh(self, moment: Moment, effort: float = 1) -> Reviewed:
        key = blake2b(msgspec.msgpack.encode((moment.own, moment.thrown, effort)), digest_size=16).digest()
        verdict = self._verdicts.get(key) or weigh(moment, effort).verdict
        self._verdicts[key] = verdict
        self._verdicts.move_to_end(key)
        if len(self._verdicts) > KEPT:
            self._verdicts.popitem(last=False)
        return Reviewed(moment.own, moment.choice, verdict)

"""The one way that the bot works out odds: members' in a worker, and tables' on a thread of their own."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil

from bot.clock import Clock
from bot.engine.cards import Cards
from bot.engine.games import Game
from bot.errors import Refusal
from bot.study.equity.answer import Odds, Shares
from bot.study.equity.question import Question, table_question
from bot.work import WorkQueue

log = logging.getLogger(__name__)

MAX_WAITING_TABLES = 32
TABLE_PATIENCE_SECONDS = 1.0
QUESTIONS_PER_WINDOW = 6
WINDOW_SECONDS = 30


def _solve(question: Question) -> Odds:
    # NumPy takes time and memory that a bot which is never asked need not spend.
    from bot.study.equity.solver import solve

    return solve(question)


class OddsQueue:
    def __init__(self, clock: Clock, work: WorkQueue, solve: Callable[[Question], Odds] = _solve) -> None:
        self._clock, self._solve = clock, solve
        self._work = work
        self._table_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        self._waiting_tables = 0
        self._recent: deque[tuple[float, int]] = deque()
        """When each question of the last window was asked, and by whom."""

    def ask(self, user_id: int, question: Question) -> asyncio.Future[Odds]:
        """Refuses at once, or else takes a place in the line."""
        now = self._clock.steady()
        while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
            self._recent.popleft()
        asked = [when for when, asker in self._recent if asker == user_id]
        if len(asked) >= QUESTIONS_PER_WINDOW:
            wait = ceil(asked[0] + WINDOW_SECONDS - now)
            raise Refusal(
                f"You can ask for odds {QUESTIONS_PER_WINDOW} times in {WINDOW_SECONDS} seconds. "
                f"Try again in {wait} second{'s' if wait > 1 else ''}."
            )
        answer = self._work.run(user_id, self._solve, question)
        self._recent.append((now, user_id))
        return answer

    async def for_table(self, game: Game, hands: Sequence[Cards], dead: Cards, unseen: int) -> Shares | None:
        """Each all-in hand's share of the pot, or None if that cannot be had soon.

        `unseen` counts the cards that were folded face down, which can bring on a community card.
        """
        if self._waiting_tables >= MAX_WAITING_TABLES:
            return None
        self._waiting_tables += 1
        try:
            question = table_question(game, hands, dead, unseen)
            answer = asyncio.wrap_future(self._table_worker.submit(self._solve, question))
            return (await asyncio.wait_for(answer, TABLE_PATIENCE_SECONDS)).equity
        except TimeoutError:
            return None
        except Exception as error:
            # The hand goes on without odds. The error's own text could name cards.
            log.error("Could not work out a table's odds: %s", type(error).__name__)
            return None
        finally:
            self._waiting_tables -= 1

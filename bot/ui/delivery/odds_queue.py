"""The one way that the bot works out odds: in turn, on one thread, with the tables first."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil

from bot.clock import Clock
from bot.engine.cards import Cards
from bot.engine.games import Game
from bot.errors import Refusal
from bot.study.equity.answer import Odds, Shares
from bot.study.equity.question import Question, table_question

log = logging.getLogger(__name__)

MAX_WAITING_QUESTIONS = 16
MAX_WAITING_TABLES = 32
TABLE_PATIENCE_SECONDS = 1.0
QUESTIONS_PER_WINDOW = 6
WINDOW_SECONDS = 30

_Line = deque[tuple[Question, Future[Odds]]]


def _solve(question: Question) -> Odds:
    # NumPy takes time and memory that a bot which is never asked need not spend.
    from bot.study.equity.solver import solve

    return solve(question)


class OddsQueue:
    def __init__(self, clock: Clock, solve: Callable[[Question], Odds] = _solve) -> None:
        self._clock, self._solve = clock, solve
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        self._tables: _Line = deque()
        self._questions: _Line = deque()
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
        if len(self._questions) >= MAX_WAITING_QUESTIONS:
            raise Refusal("I am working out a lot of odds just now. Try again in a few seconds.")
        self._recent.append((now, user_id))
        return self._join(self._questions, question)

    async def for_table(
        self, game: Game, hands: Sequence[Cards], dead: Cards, unseen: int = 0
    ) -> Shares | None:
        """Each all-in hand's share of the pot, or None if that cannot be had soon.

        `unseen` counts the cards that were folded face down, which can bring on a community card.
        """
        if len(self._tables) >= MAX_WAITING_TABLES:
            return None
        try:
            answer = self._join(self._tables, table_question(game, hands, dead, unseen))
            return (await asyncio.wait_for(answer, TABLE_PATIENCE_SECONDS)).equity
        except TimeoutError:
            return None
        except Exception as error:
            # The hand goes on without odds. The error's own text could name cards.
            log.error("Could not work out a table's odds: %s", type(error).__name__)
            return None

    def _join(self, line: _Line, question: Question) -> asyncio.Future[Odds]:
        answer: Future[Odds] = Future()
        line.append((question, answer))
        self._worker.submit(self._answer_next)
        return asyncio.wrap_future(answer)

    def _answer_next(self) -> None:
        """Runs once for each queued question. It picks which only now, so that tables' questions go first."""
        question, answer = (self._tables or self._questions).popleft()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(self._solve(question))
            except Exception as error:
                answer.set_exception(error)

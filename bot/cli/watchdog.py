"""Ends a bot that is stuck, so that its supervisor can start another.

An outage at Discord is no reason to: a restart would not mend it, and would spend a login.
"""

import asyncio
import faulthandler
import itertools
import logging
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.cli import status
from bot.client import Razzbot

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0
LOOP_TICKS = 60
"""Ticks are counted, because time in which the whole process was suspended is no fault."""
CONFIRMING_TICKS = 10
INTERPRETER_SECONDS = 600
PROBE_TICKS = 60
GATEWAY_SECONDS, REQUEST_SECONDS, TABLE_SECONDS = 900, 300, 120
WORRYING_SECONDS = 15


class Stuck(Exception):
    pass


class Trouble(NamedTuple):
    text: str
    is_fatal: bool = False


class Watchdog:
    """A context manager, to be left only once the bot has closed, since closing can hang too."""

    def __init__(self, bot: Razzbot) -> None:
        self._bot, self._folder = bot, bot.database_path.parent
        self._missed_ticks = 0
        self._done = threading.Event()
        self._excused_at = time.monotonic()
        """When the gateway was last up, or Discord was down altogether."""

    def __enter__(self) -> "Watchdog":
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        faulthandler.cancel_dump_traceback_later()
        with suppress(OSError):
            status.path_in(self._folder).unlink()

    async def watch(self) -> None:
        """Ends only by raising `Stuck`."""
        bot, fatal_ticks, reported = self._bot, 0, None
        self._excused_at = time.monotonic()
        threading.Thread(target=self._watch_loop, args=[threading.get_ident()], daemon=True).start()
        for tick in itertools.count(1):
            self._missed_ticks = 0
            bot.clock.notice_jump()
            tables = [view.table for view in bot.tables.views() if not view.table.closed]
            if any(table.deadline for table in tables):
                bot.clock.spawn(bot.connection.check_quiet_shards)
            if tick % PROBE_TICKS == 0:
                bot.connection.probe()
            troubles = list(self._troubles())
            fatal = [trouble.text for trouble in troubles if trouble.is_fatal]
            fatal_ticks = fatal_ticks + 1 if fatal else 0
            if fatal_ticks >= CONFIRMING_TICKS:
                log.critical("Razzbot is stuck, and is stopping so that it can be restarted. %s", fatal[0])
                raise Stuck
            texts = tuple([trouble.text for trouble in troubles])
            if texts != reported or tick % status.REPORT_SECONDS == 0:
                reported = texts
                hands, work = sum(table.in_hand for table in tables), bot.work
                self._report(status.Status(len(tables), hands, texts, work.jobs, work.replacements))
                await work.revive()
            await asyncio.sleep(TICK_SECONDS)

    def _troubles(self) -> Iterator[Trouble]:
        connection, now = self._bot.connection, time.monotonic()
        if connection.is_connected or not connection.is_answering:
            self._excused_at = now
        if not connection.is_connected:
            yield Trouble(
                "It is not connected to Discord's gateway.", now - self._excused_at > GATEWAY_SECONDS
            )
        if not connection.is_answering and not connection.rate_limiter.answered_within(WORRYING_SECONDS):
            yield Trouble("Discord is not answering its requests.")
        if (frozen := connection.frozen_seconds) > WORRYING_SECONDS:
            yield Trouble("Its requests to Discord are not going out.", frozen > REQUEST_SECONDS)
        late, table_id = self._bot.tables.most_overdue()
        if late > WORRYING_SECONDS:
            yield Trouble(f"Table {table_id} is overdue.", late > TABLE_SECONDS)
        if any(view.unsaved for view in self._bot.tables.views()):
            yield Trouble("It cannot write to the database.")
        if self._bot.work.is_failing:
            yield Trouble("One of its worker processes keeps dying. Check that there is memory to spare.")

    def _report(self, present: status.Status) -> None:
        # Code that never lets go of the interpreter would stop `_watch_loop` too. This timer needs no interpreter.
        faulthandler.dump_traceback_later(INTERPRETER_SECONDS, exit=True)
        # A full disk is reported by the tables, and by the doctor's own check.
        with suppress(OSError):
            status.write(self._folder, present)

    def _watch_loop(self, thread_id: int) -> None:
        while not self._done.wait(TICK_SECONDS):
            self._missed_ticks += 1
            if self._missed_ticks >= LOOP_TICKS:
                log.critical(
                    "Razzbot is stuck, and is exiting so that it can be restarted. Its event loop stands at:\n%s",
                    "".join(traceback.format_stack(sys._current_frames()[thread_id])),
                )
                # Whatever was shown has been committed, so this is as safe as a kill.
                os._exit(1)

"""What runs inside a worker. A job arrives pickled, and its outcome goes back pickled. Nothing here logs."""

import faulthandler
import gc
import multiprocessing
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from importlib import import_module

from bot.errors import Refusal

MEMORY_MB = 300
"""For one worker, on Linux. The other systems do not enforce such a limit."""
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_GRACE_SECONDS = 5


class JobFailed(Exception):
    """A bug in a job. It has the error's type and stack but not its text, which could name cards."""


def prepare(niceness: int, modules: Sequence[str]) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        limits = (MEMORY_MB * 2**20, *resource.getrlimit(resource.RLIMIT_DATA))
        cap = min(limit for limit in limits if limit != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    # Each further thread would take a buffer out of that memory.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for module in modules:
        import_module(module)
    gc.freeze()


def perform(job: bytes) -> tuple[bytes, float]:
    """The pickled pair of the result and the error, and the CPU seconds that it took."""
    began = time.thread_time()
    try:
        function, arguments = pickle.loads(job)
        try:
            outcome = pickle.dumps((function(*arguments), None))
        except Refusal as refusal:
            outcome = pickle.dumps((None, refusal))
    except MemoryError:
        raise MemoryError from None
    except Exception as error:
        stack = "".join(traceback.format_tb(error.__traceback__))
        outcome = pickle.dumps((None, JobFailed(f"{type(error).__name__} at:\n{stack}")))
    return outcome, time.thread_time() - began


def perform_within(seconds: float, job: bytes) -> tuple[bytes, float]:
    # Should the bot be killed, a job that never lets go of the interpreter would stop `_exit_with_parent`.
    # This timer needs no interpreter.
    faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
    try:
        return perform(job)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

"""The wire's launcher, which on SIGUSR2 prints what the process holds as a line of JSON."""

import gc
import json
import signal
import sys
from collections import Counter

from bot.render.cache import SizedCache
from tests.wire.launcher import launch

MARK = "census "


def report(*_):
    gc.unfreeze()  # or what the bot had made by its start, such as the caches, would not be listed
    gc.collect()
    everything = gc.get_objects()
    kinds = Counter(type(each).__qualname__ for each in everything)
    cached = {
        f"{each.__module__}.{getattr(each, '__name__', '')}": each.cache_info().currsize
        for each in everything
        if type(each).__name__ == "_lru_cache_wrapper"
    }
    pictures = [each.size for each in everything if type(each) is SizedCache]
    census = {"blocks": sys.getallocatedblocks(), "pictures": pictures, "held": {**kinds, **cached}}
    print(MARK + json.dumps(census), flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR2, report)
    sys.exit(launch(int(sys.argv[1]), int(sys.argv[2]), json.loads(sys.argv[3])))

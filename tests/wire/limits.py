"""Discord's limits of rate, time and size, and the faults that the wire can add."""

import time
from dataclasses import dataclass

from tests.wire.world import Rejected, embed_texts

FAULTS = ("429", "500", "503", "drop", "lose_reply", "delay")
"""`drop` cuts the connection before the write and `lose_reply` after it. `delay` lets others overtake."""
UPLOAD_BYTES = 10 * 2**20


@dataclass
class Limits:
    """Rates are (requests, seconds). Discord publishes only the global one; the others are lore."""

    overall: tuple = (50, 1.0)
    channel: tuple = (5, 5.0)
    """For sends and edits together. Deletions have a bucket of their own, of the same size."""
    webhook: tuple = (5, 2.0)
    threads: tuple = (50, 300.0)
    """New threads in a server. No header warns of it, and its 429 can ask for minutes."""
    renames: tuple = (2, 600.0)
    acknowledge_seconds: float = 3.0
    token_seconds: float = 15 * 60
    nonce_seconds: float = 3 * 60


class TooMany(Exception):
    """A limit inside a route, which only a 429 tells of."""

    def __init__(self, limit, wait):
        self.limit, self.wait = limit, wait


class Buckets:
    """Fixed windows, each opened by its first request."""

    def __init__(self):
        self._windows = {}
        self._sweep_at = 0.0

    def take(self, key, rate):
        """How many more requests fit (negative if this one does not), and the seconds to the next window."""
        now = time.monotonic()
        if now > self._sweep_at:
            self._windows = {key: window for key, window in self._windows.items() if window[1] > now}
            self._sweep_at = now + 30
        window = self._windows.get(key)
        if window is None or window[1] <= now:
            window = self._windows[key] = [rate[0], now + rate[1]]
        window[0] -= 1
        return window[0], window[1] - now


def check_sizes(payload, uploads):
    embeds, rows = payload.get("embeds") or [], payload.get("components") or []
    items = [item for row in rows for item in row["components"]]
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    sizes = [
        (payload.get("content") or "", 2000),
        (str(payload.get("nonce", "")), 25),
        (embeds, 10),
        ("".join(text for embed in embeds for text in embed_texts(embed)), 6000),
        (rows, 5),
        (uploads, 10),
        *((row["components"], 5) for row in rows),
        *((item.get("label", ""), 80) for item in items),
        *((each, 100) for each in ids),
        *((each.get("description") or "", 1024) for each in payload.get("attachments") or ()),
    ]
    for embed in embeds:
        title, description, footer, *fields = embed_texts(embed)
        sizes += [(title, 256), (description, 4096), (footer, 2048), (fields[::2], 25)]
        sizes += [*((name, 256) for name in fields[::2]), *((value, 1024) for value in fields[1::2])]
    if any(len(value) > most for value, most in sizes) or len(set(ids)) < len(ids):
        raise Rejected(400, 50035)
    if any(size > UPLOAD_BYTES for size in uploads):
        raise Rejected(413, 40005)

"""What Razzbot needs of the SQLite that Python was built with."""

import sqlite3
from contextlib import closing

from bot.config import Misconfigured

OLDEST = (3, 37)
"""The first version with STRICT tables."""
_ADVICE = "Install Python from python.org or with uv, then install Razzbot again with that Python."


def require_sqlite() -> None:
    """Without this, SQLite's own errors would read as a damaged database."""
    if sqlite3.sqlite_version_info < OLDEST:
        raise Misconfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Razzbot needs {OLDEST[0]}.{OLDEST[1]} or newer.\n"
            + _ADVICE
        )
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("CREATE VIRTUAL TABLE words USING fts5(word)")
        except sqlite3.OperationalError:
            raise Misconfigured(
                f"This Python's SQLite was built without FTS5, which the search in /rules needs.\n{_ADVICE}"
            ) from None

"""A database file as an outsider would look at it."""

import sqlite3
from contextlib import closing


def query(path, sql, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql, parameters).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        # A copy has its indexes and triggers in another order.
        return sorted(connection.iterdump(), key=lambda line: line if line.startswith("CREATE") else "")


def tables_naming(path, *words):
    return {line.split('"')[1] for line in dump(path) if any(str(word) in line for word in words)}


def in_bytes(path, *words):
    """Those found in the file or its log. SQLite stores an id as text, or as eight bytes."""
    raw = b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*") if "-shm" not in each.name)
    return [
        word
        for word in words
        if str(word).encode() in raw or (isinstance(word, int) and word.to_bytes(8, "big") in raw)
    ]


def count(club, table):
    return query(club.path, f"SELECT count(*) FROM {table}")[0][0]

"""Structures as CSV sheets."""

import csv

from bot.engine.games import Stakes
from bot.tournaments.structure import Step, Structure


def read(content: bytes, name: str) -> Structure:
    _, *rows = csv.reader(content.decode().splitlines())
    steps = [Step(float(row[5]), Stakes(*map(int, row[1:5])) if row[1] else None) for row in rows]
    return Structure(name, tuple(steps), int(rows[0][6]))

"""How long each level and break lasts, from a cell, a remark, the clock, a note or an answer, in that order."""

import re

from bot.engine.games import Stakes
from bot.errors import Refusal
from bot.tournaments.structures import clocks, figures
from bot.tournaments.structures.headings import BREAK, LEVEL, MINUTES, TIME
from bot.tournaments.structures.notes import BREAK as BREAK_WORD
from bot.tournaments.structures.notes import NOT_A_BREAK, Notes, is_about_breaks
from bot.tournaments.structures.questions import Answers, Topic, Unclear, quoted
from bot.tournaments.structures.rows import TIMES, Body, Row
from bot.tournaments.structures.structure import Step


class Schedule:
    def __init__(self, body: Body, notes: Notes, answers: Answers) -> None:
        self._rows, self._notes, self._answers = body.steps, notes, answers
        self._role = TIME if clocks.holds_lengths(self._rows, answers) else MINUTES
        by_clock = [] if self._role == TIME else clocks.lengths(self._rows, body.finish, answers)
        self._by_clock = dict(enumerate(by_clock))
        self._used: set[Topic] = set()
        self.remarks: list[str] = []
        """Where each length came from, unless it was a cell."""

    def written(self, row: Row) -> float | None:
        """The length in the row's own cell."""
        cell = row.cell(self._role)
        # A break's remark may run on into this column.
        if figures.is_nothing(cell) or (
            row.is_break and not figures.is_minutes(cell) and re.search(r"[^\W\d]{3}", cell)
        ):
            return None
        try:
            return figures.minutes(cell)
        except Refusal as problem:
            raise row.fault(self._role, str(problem)) from None

    def steps(self, stakes: list[Stakes | None]) -> list[Step]:
        steps: list[Step] = []
        level, played = 0, 0.0
        for index, row in enumerate(self._rows):
            if row.is_break:
                minutes = self.written(row) or _stated(row.text) or self._clock(index)
                steps.append(Step(minutes or self._break_minutes(row, level)))
                played = 0
                continue
            level += 1
            pause = None
            if index + 1 < len(self._rows) and not self._rows[index + 1].is_break:
                known = (
                    self.written(row) or self._by_clock.get(index) or self._level_minutes(index, level, steps)
                )
                pause = clocks.pause(row, self._rows[index + 1]) or self._break_after(
                    row, level, played + known
                )
            minutes = (
                self.written(row)
                or self._clock(index, 0 if clocks.has_end(row) else pause or 0)
                or self._level_minutes(index, level, steps)
            )
            steps += [Step(minutes, stakes[index]), *([Step(pause)] if pause else [])]
            played = 0 if pause else played + minutes
        self.remarks += [f"I placed no break for {note}." for note in self._notes.unread]
        if Topic.MINUTES in self._answers.keys() - self._used:
            self.remarks.append(
                "The sheet gives every level's length, so the minutes that you gave are not used."
            )
        return steps

    def _clock(self, index: int, pause: float = 0) -> float | None:
        gap = self._by_clock.get(index)
        if gap is None or gap - pause < figures.MIN_MINUTES:
            return None
        self.remarks.append("Lengths are worked out from the times.")
        return round(gap - pause, 2)

    def _level_minutes(self, index: int, level: int, before: list[Step]) -> float:
        row = self._rows[index]
        beside = [
            cell
            for cell in row.remark.split(" | ")
            if figures.DURATION.fullmatch(cell) and cell[-1] not in "mM"
        ]
        if not BREAK_WORD.search(row.text) and (own := _stated(" ".join([row.cell(LEVEL), *beside]))):
            return own
        if noted := self._notes.level_minutes(level + row.skipped):
            self.remarks.append(f"Lengths are from {noted[1]}.")
            return noted[0]
        earlier = [step.minutes for step in before if step.stakes]
        timed = any(self._by_clock.values()) and any(map(row.cell, TIMES))
        if timed and earlier and index + 1 == len(self._rows):
            self.remarks.append("The last level has no end time, so it is as long as the one before.")
            return earlier[-1]
        if self._notes.doubt:
            why = f"I am not sure what is meant by {self._notes.doubt}."
        elif any(self._by_clock.values()) or any(
            each.cell(self._role) for each in self._rows if not each.is_break
        ):
            why = f"{row.line.place}: {'the times give no length' if timed else 'Minutes is empty'}."
            return self._ask(Topic.MINUTES, f"{why} How many minutes is each level that has none?")
        else:
            why = "I found no length for this level." if earlier else "I found no one length for the levels."
        return self._ask(
            Topic.MINUTES, f"{f'{row.line.place}: ' * bool(earlier)}{why} How many minutes is a level?"
        )

    def _break_after(self, row: Row, level: int, played: float) -> float | None:
        """A break that has no row: it is in a column of its own, beside the level or in a note."""
        cell = row.cell(BREAK)
        if not figures.is_nothing(cell) and cell.casefold() not in ("0", "no", "n", "false", "0:00"):
            minutes = figures.minutes(cell) if figures.is_minutes(cell) else _stated(cell)
            return minutes or self._break_minutes(row, level)
        for remark in (*row.remark.split(" | "), row.cell(LEVEL)):
            if BREAK_WORD.search(NOT_A_BREAK.sub("", remark)) and not is_about_breaks(remark):
                self.remarks.append(f"{row.line.place}: {quoted(remark)} is a break after level {level}.")
                return _stated(remark) or self._break_minutes(row, level)
        # A break for one named level, such as dinner, takes the place of a recurring one.
        for rule in sorted(self._notes.break_rules, key=lambda rule: not rule.after_levels):
            recurs = (
                rule.every_levels and level % rule.every_levels == 0
            ) or 0 < rule.every_minutes <= played
            if level + row.skipped in rule.after_levels or (
                recurs and not any(each.is_break for each in self._rows)
            ):
                self.remarks.append(f"Breaks are from {rule.note}.")
                return rule.minutes or self._break_minutes(row, level)
        return None

    def _break_minutes(self, row: Row, level: int) -> float:
        ruled = {
            rule.minutes
            for rule in self._notes.break_rules
            if level in rule.after_levels or not rule.after_levels
        }
        usual = self._notes.break_minutes() or (ruled.pop() if len(ruled) == 1 else None)
        if usual and not re.search("dinner|lunch", row.text, re.IGNORECASE):
            return usual
        question = f"The break after level {level} has no length. How many minutes is each such break?"
        return self._ask(Topic.BREAK_MINUTES, question)

    def _ask(self, topic: Topic, question: str) -> float:
        if topic not in self._answers:
            raise Unclear(topic, question)
        self._used.add(topic)
        return answered_minutes(self._answers[topic])


def answered_minutes(typed: str) -> float:
    try:
        return figures.minutes(typed.strip())
    except Refusal as problem:
        raise Refusal(f"{quoted(typed or ' ')} {problem}") from None


def _stated(text: str) -> float | None:
    """The one length that a remark gives."""
    found = set(figures.durations(text))
    minutes = found.pop() if len(found) == 1 else 0
    return minutes if figures.MIN_MINUTES <= minutes <= figures.MAX_MINUTES else None

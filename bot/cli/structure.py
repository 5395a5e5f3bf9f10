"""`razzbot structure`: check a sheet with the reader that /structure import uses."""

import argparse
import sys
from pathlib import Path

from bot.errors import Refusal
from bot.tournaments.structures import sheet, workbook
from bot.tournaments.structures.questions import Topic, Unclear


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV or .xlsx sheet of levels and breaks")
    parser.add_argument(
        "--minutes", metavar="N", help="the length of each level that the sheet gives none for"
    )
    parser.add_argument("--break-minutes", metavar="N", help="the same for breaks")
    parser.add_argument(
        "--answer",
        type=_answer,
        action="append",
        default=[],
        metavar="TOPIC=CHOICE",
        help="answer a question about the sheet, such as bring-in=D; each question lists its choices",
    )


def run(args: argparse.Namespace) -> int:
    try:
        with args.file.open("rb") as file:
            content = file.read(workbook.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {args.file}: {error.strerror}.") from error
    lengths = {Topic.MINUTES: args.minutes, Topic.BREAK_MINUTES: args.break_minutes}
    answers = dict(args.answer) | {topic: typed for topic, typed in lengths.items() if typed is not None}
    try:
        reading = sheet.examine(content, args.file.stem, answers)
    except Unclear as question:
        choices = [
            f"  --answer {question.topic}={value}  ({label})" for value, label in question.choices.items()
        ]
        raise Refusal("\n".join([str(question), *(choices or [f"  --{question.topic} N"])])) from None
    print(sheet.write(reading.structure), end="")
    for remark in reading.remarks:
        print(remark, file=sys.stderr)
    return 0


def _answer(typed: str) -> tuple[Topic, str]:
    topic, _, choice = typed.partition("=")
    if topic not in list(Topic) or not choice:
        raise argparse.ArgumentTypeError(f"write TOPIC=CHOICE, where the topic is one of {', '.join(Topic)}")
    return Topic(topic), choice

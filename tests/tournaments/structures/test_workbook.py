import io
import zipfile
from datetime import datetime, time
from random import Random

import pytest

from bot.engine.games import Stakes
from bot.errors import Refusal
from bot.tournaments.structures import workbook
from bot.tournaments.structures.questions import Unclear
from tests.tournaments.structures.sheets import LAYOUTS, ROWS, examine, repeating, told, xlsx

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def altered(content, part, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def test_numbers_and_lengths_are_read_as_they_were_typed():
    assert told(examine(xlsx(Levels=ROWS)).structure) == "7.5 15 30"


def test_times_of_day_give_the_lengths():
    starts = ["Time", time(19), time(19, 20), datetime(2026, 1, 1, 19, 45)]
    rows = [[*row[:4], start] for row, start in zip(ROWS, starts, strict=True)]
    assert told(examine(xlsx(Levels=rows)).structure) == "20 25 25"


def test_a_fraction_is_not_taken_for_thousands():
    with pytest.raises(Refusal, match="not a whole number"):
        examine(xlsx(Levels=[ROWS[0], [1, 1.125, 2000, "4000/8000", 5]]))


def test_merged_cells():
    rows = [
        ["Friday mix"],
        ["Level", "Game", "Ante", "Bring-in", "Limits", None, "Minutes"],
        [1, "Omaha", None, None, 200, 400, 20],
        [None, "Razz", 25, 50],
        [2, "Razz", 100, 200, 600, 1200],
        ["10 minute break"],
        [],
        [3, "Razz", 200, 300, 1000, 2000, 15],
    ]
    merged = ["A1:G1", "E2:F2", "A3:A4", "E3:E4", "F3:F4", "G3:G5", "A6:G7"]
    assert told(examine(xlsx(merged, Mix=rows)).structure) == "20 20 b10 15"


def test_stakes_that_became_dates_are_turned_back():
    rows = [
        ["Ante/Bring-in", "Limits", "Minutes"],
        [datetime(2026, 2, 1), datetime(2026, 5, 10), 5],
        [datetime(2026, 3, 3), datetime(2020, 10, 1), 5],
    ]
    content = xlsx(formats={"A2": "d-mmm", "B2": "d-mmm", "A3": "d-mmm", "B3": "mmm-yy"}, Small=rows)
    with pytest.raises(Unclear) as question:
        examine(content)
    assert list(question.value.choices.values()) == ["1/2", "2/1"]
    steps = examine(content, dates="rising").structure.steps
    assert [step.stakes for step in steps] == [Stakes(1, 2, 5, 10), Stakes(3, 3, 10, 20)]


def test_only_worksheets_with_levels_are_offered():
    prizes, slow = [["Place", "Prize"], [1, 500]], [ROWS[0], *([*row[:4], 40] for row in ROWS[1:])]
    assert told(examine(xlsx(hidden=["Old"], Prizes=prizes, Fast=ROWS, Old=slow)).structure) == "7.5 15 30"
    content = xlsx(Prizes=prizes, Fast=ROWS, Slow=slow)
    with pytest.raises(Unclear) as question:
        examine(content)
    assert question.value.choices == {"1": "Fast", "2": "Slow"}
    assert told(examine(content, worksheet="2").structure) == "40 40 40"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * workbook.MAX_UNZIPPED_BYTES, "unzip to 2 MB"),
        (lambda xml: xml + Random(1).randbytes(workbook.MAX_BYTES), "512 KB"),
        (lambda xml: xml.replace(b'<row r="4"', b'<row r="999999"'), "500 rows"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "cannot open"),
        (lambda xml: xml[:-40], "cannot open"),
    ],
)
def test_a_workbook_that_is_too_big_or_damaged_is_refused(change, message):
    with pytest.raises(Refusal, match=message):
        examine(altered(xlsx(Levels=ROWS), FIRST_SHEET, change))


def test_a_vast_merged_range_costs_nothing():
    merge = b'</sheetData><mergeCells><mergeCell ref="H1:XFD1048576"/></mergeCells>'
    content = altered(xlsx(Levels=ROWS), FIRST_SHEET, lambda xml: xml.replace(b"</sheetData>", merge))
    assert told(examine(content).structure) == "7.5 15 30"


@pytest.mark.parametrize(
    ("text", "rows"), [("-" * 1_500_000, 500), ("a" * 400, 100), ("a", 500)], ids=["vast", "long", "many"]
)
def test_a_small_file_that_repeats_its_text_is_refused(text, rows):
    content = repeating(text, rows)
    assert len(content) < 10_000
    with pytest.raises(Refusal, match="20,000 filled cells and 200,000 characters"):
        examine(content)


def test_too_many_worksheets_and_other_formats():
    with pytest.raises(Refusal, match="20 worksheets"):
        examine(xlsx(**{f"S{number}": [] for number in range(21)}))
    with pytest.raises(Refusal, match="cannot read PDF"):
        examine(b"%PDF-1.7")


def test_a_damaged_layout_is_read_or_refused():
    rng, read = Random(5), 0
    texts = [text for _, text in LAYOUTS.values()]
    scraps = ["", ",", "\n", "0", "-", "/", ":", "Break", " every ", "Razz", " min", "Level ", "²", "9" * 500]
    for _ in range(600):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 3, 30]) :]
        try:
            read += bool(examine(text, minutes="5", break_minutes="5"))
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 1500
    assert 50 < read < 550

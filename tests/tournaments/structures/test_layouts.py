"""Sheets in the shapes that cardrooms, series, leagues and clock programs use. All were written for these tests."""

import pytest

from bot.errors import Refusal
from bot.tournaments.structures.questions import Topic, Unclear
from tests.tournaments.structures.sheets import LAYOUTS, examine, told


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read_without_a_question(name):
    expected, text = LAYOUTS[name]
    assert told(examine(text).structure) == expected


BARE = "Level,Ante,Bring-in,Limits\n1,25,50,200/400\n2,100,200,600/1200\n3,200,300,1000/2000\n"


def with_column(heading, *cells):
    return "".join(
        f"{line},{cell}\n" for line, cell in zip(BARE.splitlines(), (heading, *cells), strict=True)
    )


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Levels last 15 minutes", "15 15 15"),
        ("Level length,20", "20 20 20"),
        ("Level time (min):,20", "20 20 20"),
        ("Minutes per level,20", "20 20 20"),
        ("Limits go up every 12 mins", "12 12 12"),
        ("One hour levels", "60 60 60"),
        ("Twenty minute rounds", "20 20 20"),
        ("$50 buy-in, 10,000 chips, 20 min levels", "20 20 20 stack 10000"),
        ("Stack: 15k / Levels: 20 min", "20 20 20 stack 15000"),
        ("First 2 levels are 20 minutes, then 15 minutes", "20 20 15"),
        ("Levels 1-2 are 20 minutes and level 3 onwards 10 minutes", "20 20 10"),
        ("20 minute levels (15 minutes from level 3)", "20 20 15"),
        ("20 minute levels with a 10 minute break after level 2", "20 20 b10 20"),
        ("Levels: 30 min. 5 minute break every hour", "30 30 b5 30"),
        ("Levels: 30 min\nBreaks: 15 minutes, after levels 1 and 2", "30 b15 30 b15 30"),
        ("Late registration lasts 60 minutes\n15 minute levels", "15 15 15"),
        ("15 minute levels, late registration for 60 minutes\nRebuy: 3000 chips", "15 15 15"),
    ],
)
@pytest.mark.parametrize("place", ["{note}\n{table}", "{table}\n{note}"])
def test_a_note_gives_the_lengths(note, expected, place):
    assert told(examine(place.format(note=note, table=BARE)).structure) == expected


@pytest.mark.parametrize(
    "note",
    [
        "",
        "Late registration lasts 60 minutes",
        "Levels last 20 minutes\nLevels last 15 minutes",
        "Day 1 levels are 40 minutes, Day 2 levels are 60 minutes",
        "Levels are 20 minutes, 15 minutes at the final table",
        "Levels are 15-20 minutes",
        "20/15 minute levels",
        "Levels last 20 minutes, then 15",
        "Levels last 500 minutes",
    ],
)
def test_a_length_that_is_missing_or_unclear_is_asked_for(note):
    with pytest.raises(Unclear) as question:
        examine(f"{note}\n{BARE}")
    assert question.value.topic is Topic.MINUTES
    assert told(examine(f"{note}\n{BARE}", minutes="7").structure) == "7 7 7"


@pytest.mark.parametrize(
    ("text", "topic", "choices", "answer", "expected"),
    [
        (with_column("Minutes", 9, 9, 9).replace("Bring-in", "Opener"), "bring_in", ["C"], "c", "9 9 9"),
        (with_column("Minutes", 9, 9, 9).replace("Limits", "Blinds"), "small_bet", ["D"], "D", "9 9 9"),
        (with_column("Dauer", 9, 8, 7), "lengths", ["E", "none"], "E", "9 8 7"),
        (with_column("Minutes", 9, "", 7), "minutes", [], "8", "9 8 7"),
        (with_column("Time", "10:00", "12:00", "15:00"), "times", ["starts", "ends", "lengths"], "lengths", "10 12 15"),
        (with_column("Time", 20, 40, 60), "times", ["starts", "ends", "lengths"], "ends", "20 20 20"),
        ("9 min levels\n" + with_column("Ante", 5, 6, 7), "ante", ["B", "E"], "B", "9 9 9"),
        ("9 min levels\n" + BARE.replace("\n3,", "\nBreak,10\n3,"), "break_minutes", [], "5", "9 9 b5 9"),
        (
            "Level,Game,Ante,Bring-in,Limits,Min\n1,Razz,25,50,200/400,9\n2,Omaha,,,300/600,9\n"
            "3,Stud,100,200,600/1200,9\n4,Stud 8,200,300,1000/2000,9",
            "other_games", ["skip"], "skip", "9 9 9",
        ),
    ],
)  # fmt: skip
def test_what_is_unclear_is_asked(text, topic, choices, answer, expected):
    with pytest.raises(Unclear) as question:
        examine(text)
    assert (question.value.topic.name.lower(), list(question.value.choices)) == (topic, choices)
    assert told(examine(text, **{topic: answer}).structure) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("600/1200", "600", "Row 3: Small bet `600` should hold the small bet and big bet"),
        ("600/1200", "600/1,200", "Row 3: `200` is under no heading"),
        ("1000/2000", "1/2k", "Row 4: Small bet `1/2k` could mean two things"),
        ("3,200,300,1000/2000", "3,two,three,lots", "Row 4: Ante `two` is not a number"),
        ("3,200,300,1000/2000", "Level 3,two,three,lots", "Row 4: Ante `two` is not a number"),
        ("3,200,300,1000/2000", "Final,200,300,1000/2000", "Row 4: Level `Final` should be 3"),
        ("\n3,", "\n2,", "Row 4: Level `2` should be 3"),
        (
            "Level,",
            "Starting stack,100\nLevel,",
            "Row 1: Starting stack `100` must be from level 1's big bet, 400",
        ),
        ("Level,", "Stack 5000\nStarting chips: 6000\nLevel,", "`6000` differs from the 5000 in row 1"),
    ],
)
def test_a_mistake_is_named_and_never_skipped(old, new, message):
    with pytest.raises(Refusal) as refusal:
        examine(BARE.replace(old, new), minutes="5")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "cell", ["🔥", "💰" * 8, "15🃏🃏🃏", "lots 🎉", "1500€€€", "много", "👩\u200d💻", "n/a"]
)
def test_a_bad_cell_is_quoted_as_typed(cell):
    with pytest.raises(Refusal) as refusal:
        examine(BARE.replace(",25,", f",{cell},"))
    assert f"Ante `{cell}`" in str(refusal.value)


def test_what_was_worked_out_or_passed_over_is_told():
    timed = examine("Breaks as needed\n" + with_column("", "7:00", "7:15", "7:30"), minutes="5")
    assert told(timed.structure) == "15 15 15"
    for words in ("from the times", "last level has no end time", "no break for Row 1", "are not used"):
        assert any(words in remark for remark in timed.remarks)


@pytest.mark.parametrize(
    ("text", "expected", "remark"),
    [
        (with_column("Time", "6:00-6:20", "6:20-6:40", "6:50-7:10"), "20 20 b10 20", "from the times"),
        (with_column("Uhrzeit", "19:00", "19:20", "19:45"), "20 25 25", "from the times"),
        (with_column("Notes", "20 min", "", "10 min") + "Levels are 15 minutes", "20 15 10", "Row 5"),
        (
            "9 min levels\n" + BARE.replace("200/400", "T200/T400") + "Dinner is served at 7",
            "9 9 9",
            "no break",
        ),
        (
            "9 min levels\n" + BARE.replace("\n3,", "\nПерерыв\n3,"),
            "9 9 9",
            "no break for Row 5",
        ),
        ("9 min levels\n" + BARE + "Level,SB,BB,Limits\n1,100,200,200/400", "9 9 9", "Row 6 begins a table"),
        (
            "9 min levels\n" + BARE + "Level,Bring-in,Ante,Limits\n4,500,300,2000/4000",
            "9 9 9",
            "Row 6 begins",
        ),
    ],
)
def test_what_stands_around_the_levels_is_used_or_told(text, expected, remark):
    reading = examine(text)
    assert told(reading.structure) == expected
    assert remark in " ".join(reading.remarks)

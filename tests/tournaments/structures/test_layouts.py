"""Sheets in the shapes that cardrooms, series, leagues and clock programs use. All were written for these tests."""

import pytest

from bot.errors import Refusal
from bot.tournaments.structures import sheet
from bot.tournaments.structures.questions import Topic, Unclear

STAKES = ["25 50 200 400", "100 200 600 1200", "200 300 1000 2000"]


def told(structure):
    """Such as "20 20 b10 20", once the stakes are found to be the three that every sheet here has."""
    stakes = [step.stakes for step in structure.steps if step.stakes]
    assert [f"{s.ante} {s.bring_in} {s.small_bet} {s.big_bet}" for s in stakes] == STAKES
    lengths = " ".join(f"{'b' * (step.stakes is None)}{step.minutes:g}" for step in structure.steps)
    return lengths + f" stack {structure.starting_stack}" * (structure.starting_stack != 20_000)


def examine(text, **answers):
    content = text if isinstance(text, bytes) else text.encode()
    return sheet.examine(content, "Club", {Topic[key.upper()]: value for key, value in answers.items()})


LAYOUTS = {
    "series, a row for each game": ("60 60 b15 60 stack 25000", """\
Event #27: $1,500 H.O.R.S.E.
Starting Chips: 25,000
Level Duration: 60 minutes
Late Registration: 8 levels
LEVEL,GAME,ANTE,BRING-IN,COMPLETION,BLINDS,LIMITS
1,Hold'em & Omaha 8,-,-,-,100-200,200-400
,"Razz, Stud & Stud 8",25,50,200,-,200-400
2,Hold'em & Omaha 8,-,-,-,300-600,"600-1,200"
,"Razz, Stud & Stud 8",100,200,600,-,"600-1,200"
15 MINUTE BREAK - Remove 25 chips
3,Hold'em & Omaha 8,-,-,-,"500-1,000","1,000-2,000"
,"Razz, Stud & Stud 8",200,300,"1,000",-,"1,000-2,000"
"""),
    "eight-game, the level on a row of its own": ("40 40 40", """\
8-Game Mix (40-minute levels)
Game,Ante,Bring-in / Small Blind,Completion / Big Blind,Limits
Level 1
Limit Flop & Draw,,100,200,200/400
Stud Games,25,50,200,200/400
No-Limit & Pot-Limit,100,50,100,
Level 2
Limit Flop & Draw,,300,600,600/1200
Stud Games,100,200,600,600/1200
No-Limit & Pot-Limit,300,150,300,
Level 3
Limit Flop & Draw,,500,1000,1000/2000
Stud Games,200,300,1000,1000/2000
No-Limit & Pot-Limit,500,300,500,
"""),
    "games side by side": ("30 30 b10 30", """\
,Hold'em / Omaha,,Razz / Stud,,,
Level,Blinds,Limits,Ante,Bring-in,Limits,Time
1,150/300,300/600,25,50,200/400,30 min
2,400/800,800/1600,100,200,600/1200,30 min
Break (color up 25s),,,,,,10 min
3,600/1200,1200/2400,200,300,1000/2000,30 min
"""),
    "cardroom, with its rules underneath": ("20 20 b10 20 stack 8000", """\
TUESDAY NIGHT STUD $60
Round,Ante/Bring-In,Betting Limits
1st,$25/$50,$200 - $400
2nd,$100/$200,"$600 - $1,200"
3rd,$200/$300,"$1,000 - $2,000"

"Players start with 8,000 in tournament chips."
All rounds are 20 minutes.
There will be a 10 minute break after every 2 rounds.
Re-entry is allowed until the first break.
Management reserves the right to alter or cancel.
"""),
    "league, past midnight": ("20 25 b15 30", """\
Start,Lvl,Ante,Force,Low Limit,High Limit,Notes
11:00 PM,,,,,,Doors open
11:15 PM,1,25,50,200,400,
11:35 PM,2,100,200,600,1200,last level before break
12:00 AM,BREAK,,,,,pizza
12:15 AM,3,200,300,1000,2000,
12:45 AM,End,,,,,
"""),
    "clock program": ("15 15 b5 12", """\
Level,Duration,Game Type,Game Name,Small Blind,Big Blind,Ante,Bring-in,Small Limit,Large Limit,Chip Up
Round 1,15,Limit,Razz,0,0,25,50,200,400,No
Round 2,15,Limit,Razz,0,0,100,200,600,1200,No
Break 1,5,,,,,,,,,Yes
Round 3,12,Limit,Razz,0,0,200,300,1000,2000,No
"""),
    "breaks in a column": ("20 20 b10 20", """\
#;Ante;Bring in;Stakes;Time;Break
1;25;50;200/400;20:00;
2;100;200;600/1.200;20:00;10
3;200;300;1.000/2.000;20:00;
"""),
    "lengths by range": ("20 20 b10 15 stack 5000", """\
Starting stack,5000
Levels 1-2: 20 minutes; levels 3+: 15 minutes
Breaks are 10 minutes
Level,Ante,Low card,Limit,
1,25,50,200,400
2,100,200,600,1200
Break
3,200,300,1000,2000
"""),
    "levels left to right": ("10 10 10", """\
Level,1,2,3
Ante,25,100,200
Bring-in,50,200,300
Limits,200/400,600/1200,1k/2k
Minutes,10,10,10
"""),
    "two halves": ("12 12 b5 12", """\
Level,Ante,Bring-in,Limits,Mins,,Level,Ante,Bring-in,Limits,Mins
1,25,50,200-400,12,,Break,,,,5
2,100,200,600-1200,12,,3,200,300,1000-2000,12
"""),
    "pasted from a forum, with payouts": ("20 20 b10 20", """\
| Time | Level | Ante | Bring-In | Small/Big Bet |
|---|---|---|---|---|
| 19:00-19:20 | 1 | 25 | 50 | 200 / 400 |
| 19:20-19:40 | 2 | 100 | 200 | 600 / 1200 |
| 19:40-19:50 | Break | | | |
| 19:50-20:10 | 3 | 200 | 300 | 1000 / 2000 |

Payouts
| 1 | 50% |
| 2 | 30% |
"""),
    "labels over values, and a running total": ("15 15 b10 20 stack 12000", """\
Buy-in,Starting chips,Rebuys
$20,12000,None
Level,Antes,Bring-ins,3rd & 4th Street,5th-7th Street,Running time
1,25,50,200,400,0:15
2,100,200,600,1200,0:30
Break,,,,,0:40
3,200,300,1000,2000,1:00
"""),
    "two days": ("40 40 60", """\
Level,Ante,Bring-in,Limits
Day 1 - 40 minute levels
1,25,50,200-400
2,100,200,600-1200
Day 2 - 60 minute levels
3,200,300,1000-2000
"""),
    "a break beside its level": ("20 20 b10 20 stack 6000", """\
Level,Stack,Ante,Bring-in,Limits,Level length,Comments
1,6000,25,50,200-400,20,
2,,100,200,600-1200,20,"10 min break, race off 25s"
3,,200,300,1000-2000,20,
"""),
    "three games a level, each with its number": ("25 25 25", """\
Level,Game,Ante,Bring In,Small Bet,Big Bet,Minutes
1,Holdem,0,0,200,400,25
1,Stud,50,75,200,400,25
1,Razz,25,50,200,400,25
2,Holdem,0,0,600,1200,25
2,Stud,125,200,600,1200,25
2,Razz,100,200,600,1200,25
3,Holdem,0,0,1000,2000,25
3,Stud,250,300,1000,2000,25
3,Razz,200,300,1000,2000,25
"""),
    "headings on two rows": ("20 20 b60 20", """\
,,Bring,Small,Big,Length
Level,Ante,In,Bet,Bet,(minutes)
1,25,50,200,400,20
2,100,200,600,1200,20
,Dinner break (1 hour),,,,
3,200,300,1000,2000,20
"""),
}  # fmt: skip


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

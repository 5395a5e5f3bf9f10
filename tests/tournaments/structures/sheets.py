"""Structure sheets to read, and a short way to tell what was read."""

import io
import zipfile
from datetime import time, timedelta

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from bot.tournaments.structures import sheet
from bot.tournaments.structures.questions import Topic

STAKES = ["25 50 200 400", "100 200 600 1200", "200 300 1000 2000"]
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
PLAIN = """Level,Ante,Bring-in,Small bet,Big bet,Minutes
1,25,50,200,400,12
2,100,200,750,1500,12
Break,,,,,10
3,500,750,2500,5000,7.5
4,2000,3000,12000,24000,7.5
"""
ROWS = [
    ["Level", "Ante", "Bring-in", "Limits", "Minutes"],
    [1, 25, 50.0, "200/400", 7.5],
    [2, 100, 200, "600/1200", time(0, 15)],
    [3, 200, 300, "1000/2000", timedelta(hours=30)],
]


def told(structure):
    """Such as "20 20 b10 20", once the stakes are found to be the three that every sheet here has."""
    stakes = [step.stakes for step in structure.steps if step.stakes]
    assert [f"{s.ante} {s.bring_in} {s.small_bet} {s.big_bet}" for s in stakes] == STAKES
    lengths = " ".join(f"{'b' * (step.stakes is None)}{step.minutes:g}" for step in structure.steps)
    return lengths + f" stack {structure.starting_stack}" * (structure.starting_stack != 20_000)


def examine(text, **answers):
    content = text if isinstance(text, bytes) else text.encode()
    return sheet.examine(content, "Club", {Topic[key.upper()]: value for key, value in answers.items()})


def repeating(text, rows):
    """A workbook of a few kB that has one shared string in 110 columns, each merged down so many rows."""
    columns = [get_column_letter(number) for number in range(1, 111)]
    cells = "".join(f'<c r="{each}1" t="s"><v>0</v></c>' for each in columns)
    merges = "".join(f'<mergeCell ref="{each}1:{each}{rows}"/>' for each in columns)
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    last = f'<row r="{rows}"><c r="A{rows}"><v>1</v></c></row>'
    strings = (
        '<Override PartName="/xl/sharedStrings.xml" ContentType='
        '"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
    )
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx(Levels=[[1]]))) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", strings.encode())
    parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{text}</t></si></sst>"
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet {space}><sheetData><row r="1">{cells}</row>{last}</sheetData>'
        f"<mergeCells>{merges}</mergeCells></worksheet>"
    )
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return out.getvalue()


def xlsx(merged=(), formats=None, hidden=(), **sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            page.append(row)
        for cells in merged:
            page.merge_cells(cells)
        for cell, shown in (formats or {}).items():
            page[cell].number_format = shown
    book.save(out)
    return out.getvalue()

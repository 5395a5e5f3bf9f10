import csv
import io
from random import Random

import pytest

from bot.engine.games import Stakes
from bot.errors import Refusal
from bot.tournaments.structures import library, pace, sheet
from bot.tournaments.structures.structure import Step, Structure
from tests.tournaments.structures.sheets import PLAIN

ROWS = [line.split(",") for line in PLAIN.splitlines()]
EXPECTED = Structure(
    "Club",
    (
        Step(12, Stakes(25, 50, 200, 400)),
        Step(12, Stakes(100, 200, 750, 1500)),
        Step(10),
        Step(7.5, Stakes(500, 750, 2500, 5000)),
        Step(7.5, Stakes(2000, 3000, 12000, 24000)),
    ),
    20_000,
)


def saved(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def localised(thousands, point):
    return [
        [
            f"{int(cell):,}".replace(",", thousands) if cell.isdigit() else cell.replace(".", point)
            for cell in row
        ]
        for row in ROWS
    ]


def read(text):
    return sheet.read(text.encode(), "Club")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("marks", [",.", ".,", " ,", "\xa0,", "'.", "’."])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("title", [[], [["Café Razz, été"], []]])
def test_every_locale_gives_the_same_structure(delimiter, marks, encoding, title):
    assert sheet.read(saved(title + localised(*marks), delimiter).encode(encoding), "Club") == EXPECTED


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Турнир по пятницам", "cp1251"), ("金曜日のトーナメント", "cp932"), ("周五比赛", "gbk"), ("Piątek", "cp1250"),
     ("금요일 대회", "cp949"), ("Soirée", "mac_roman"), ("Soirée", "cp850"), ("♠ Razz 🃏", "utf-8")],
)  # fmt: skip
def test_a_title_in_any_script(title, encoding):
    assert sheet.read(f"{title}\n{PLAIN}".encode(encoding), "Club") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.upper(),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\n,,,,,\n\n"),
        PLAIN.replace(",", " , "),
        PLAIN.replace("Break,,,,", "Dinner break,-,-,-,-"),
        PLAIN.replace("\n3,", "\nDay 2\nLevel 3,"),
        PLAIN.replace("12000,24000,7.5", "12K,2.4E+04,0:07:30").replace("1500,12", "1.5k,12 min"),
        PLAIN.replace("5000,7.5", '"$5,000.00",7:30'),
        PLAIN + "Total,,,,,49\nLate entry closes after level 2\n",
        "sep=;\n" + saved(ROWS, ";"),
        saved([row[::-1] for row in ROWS], quoting=csv.QUOTE_ALL),
        saved([["", *row, "Notes"] for row in ROWS]),
    ],
)
def test_other_ways_to_write_the_same_sheet(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",1500,", ",1.5,", "Row 3: Big bet `1.5` is not a whole number"),
        (",1500,", ",1.500,", "Row 3: Big bet `1.500` could mean 1500 or 1.5"),
        (",1500,", ",1,500,", "Row 3: `12` is under no heading"),
        (",1500,", ",=A1*2,", "Row 3: Big bet `=A1*2` is not a number"),
        (",1500,", ",`@everyone\x1b,", "Row 3: Big bet `?@everyone?` is not a number"),
        (",1500,", ",,", "Row 3: Big bet is empty"),
        (",1500,", ",150,", "Row 3: Big bet `150` must be at least the small bet"),
        (",1500,", ",9999999999999,", "Row 3: Big bet `9999999999999` is more than the limit"),
        (",1500,", ",15000,", "Row 5: Big bet `5000` is less than the 15000"),
        ("1,25,50", "1,-25,50", "Row 2: Ante `-25`"),
        ("1,25,50", "1,250,50", "Row 2: Ante `250` cannot be more"),
        ("1,25,50", "1,25,200", "Row 2: Bring-in `200` must be"),
        ("400,12", "400,0", "Row 2: Minutes `0` must be from 1 to 240"),
        ("400,12", "400,1:30", "Row 2: Minutes `1:30` could mean 90 minutes or 1.5"),
        ("\n4,", "\n7,", "Row 6: Level `7` should be 4"),
        ("Break,,", "Break,5,", "Row 4: Ante `5` is on a break"),
        ("Break,", ",", "Row 4: `10` has no stakes"),
        ("Break,,,,,10", "A break to colour up", "The break after level 2 has no length"),
        ("Break,,,,,10", "Break,,,,,10\nBreak,,,,,5", "Row 5: a break must follow a level"),
        ("Minutes\n", "Minutes\nBreak,,,,,5\n", "Row 2: a break must follow a level"),
        ("Bring-in", "Blind", "no Bring-in column"),
        ("Level", "Antes", "Row 1: there are two Ante columns"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_value(old, new, message):
    with pytest.raises(Refusal) as refusal:
        read(PLAIN.replace(old, new))
    assert message in str(refusal.value)


def test_three_decimal_places_are_not_taken_for_thousands():
    with pytest.raises(Refusal, match=r"Row 4: Ante `25\.000` could mean 25000 or 25\."):
        read(f"Title\n\n{','.join(ROWS[0])}\n1,25.000,50.000,200.000,400.000,12.000")


def test_limits():
    def levels(count):
        return saved([ROWS[0], *([number, 1, 2, 5, 10, 5] for number in range(1, count + 1))])

    assert len(read(levels(100)).steps) == 100
    with pytest.raises(Refusal, match="100 rows at most"):
        read(levels(101))
    assert read(PLAIN.ljust(sheet.MAX_BYTES, "\n")) == EXPECTED
    with pytest.raises(Refusal, match="64 KB at most"):
        read(PLAIN.ljust(sheet.MAX_BYTES + 1, "\n"))


def test_an_export_reads_back_the_same():
    assert sheet.write(EXPECTED) == PLAIN
    for structure in [*map(library.built_in, library.BUILT_IN), pace.build("Long", 300, 40)]:
        assert sheet.read(sheet.write(structure).encode(), structure.name) == structure


def test_a_damaged_sheet_is_refused_or_reads_back_the_same():
    rng, accepted = Random(3), 0
    scraps = [
        b"",
        b"",
        *(bytes([byte]) for byte in b'0019,;\t".\n\r\0-:ke\xa0\xff'),
        b"Break",
        b"9" * 5000,
        b"E+99",
    ]
    sources = [PLAIN.encode(), saved(localised(".", ","), ";").encode(), PLAIN.encode("utf-16")]
    for _ in range(1000):
        content = bytearray(rng.choice(sources))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(content))
            content[at : at + rng.randint(0, 3)] = rng.choice([*scraps, rng.randbytes(3), "²٣".encode()])
        try:
            structure = sheet.read(bytes(content), "Club")
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 1500
        else:
            accepted += 1
            assert read(sheet.write(structure)) == structure
    assert 10 < accepted < 500


@pytest.mark.parametrize("symbol", "☕✅☺")
def test_one_symbol_does_not_make_utf_8_pass_for_windows_1252(symbol):
    heading, rest = PLAIN.split("\n", 1)
    assert sheet.read(f"{heading}\n{symbol}\n{rest}".encode(), "Club") == EXPECTED

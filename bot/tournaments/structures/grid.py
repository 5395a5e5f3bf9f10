"""A file as rows of tidy text."""

import csv
import io
import unicodedata
from itertools import pairwise, zip_longest

from charset_normalizer import from_bytes
from msgspec import Struct

from bot.errors import Refusal

# A sheet of digits says little about its encoding. Given every choice, the guess can turn the
# no-break space in "1 500" into a letter. A title in another encoding is garbled, and never used.
# The library prefers sound UTF-8 to the rest only once it has tried ASCII.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
MAX_COLUMNS = 110
_LONGEST_CELL = 400
_MOST_ROWS_TO_TURN = 30


class Line(Struct, frozen=True):
    place: str
    """Such as "Row 3": as a spreadsheet counts, titles and empty rows included."""
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(Struct, frozen=True):
    lines: list[Line]
    """Only those with a letter or digit."""
    delimiter: str = ""
    title: str = ""
    """A worksheet's name."""

    def turned(self) -> "Grid":
        """For a sheet whose levels run from left to right."""
        rows = [line.cells for line in self.lines] if len(self.lines) <= _MOST_ROWS_TO_TURN else []
        columns = enumerate(zip_longest(*rows, fillvalue=""))
        lines = [Line(f"Column {letter(index)}", list(cells)) for index, cells in columns if any(cells)]
        return Grid(lines, self.delimiter, self.title)


def of_rows(rows: list[list[str]], delimiter: str = "", title: str = "") -> Grid:
    lines = [
        Line(f"Row {number}", [cell and tidy(cell) for cell in row[:MAX_COLUMNS]])
        for number, row in enumerate(rows, 1)
        if any(char.isalnum() for cell in row for char in cell)
    ]
    return Grid(lines, delimiter, title)


def decode(content: bytes) -> str:
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise Refusal("That file is not text. In your spreadsheet, save it as CSV or .xlsx.")
    return str(text)


def of_text(text: str) -> list[Grid]:
    """One for each delimiter. The right one is whichever reveals a row of headings."""
    grids = []
    for delimiter in ",;\t|":
        source = io.StringIO(text, newline=None)
        try:
            rows = list(csv.reader(source, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        grids.append(of_rows(rows, delimiter))
    return grids


def tidy(cell: str) -> str:
    visible = "".join(
        char
        for char, after in pairwise(cell.strip()[:_LONGEST_CELL] + " ")
        # Some emoji are two with an invisible joiner between.
        if unicodedata.category(char) != "Cf" or (char == "\u200d" and unicodedata.category(after) == "So")
    )
    return " ".join(unicodedata.normalize("NFKC", visible).split())[:_LONGEST_CELL]


def letter(column: int) -> str:
    """As a spreadsheet names the column, from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)

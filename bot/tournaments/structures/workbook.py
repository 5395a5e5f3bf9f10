"""An .xlsx file's worksheets, with each cell as the text that was typed into it."""

import io
import warnings
import zipfile
from datetime import date, datetime, time, timedelta
from typing import Any

from bot.errors import Refusal
from bot.tournaments.structures import figures, grid

MAX_BYTES = 512 * 1024
MAX_UNZIPPED_BYTES = 2 * 1024 * 1024
MAX_WORKSHEETS = 20
MAX_ROWS = 500
MAX_CELLS, MAX_CHARACTERS = 20_000, 200_000
"""Of filled cells in all the worksheets. A small file can repeat one long text in every cell."""
_TOO_BIG = "That workbook is too big: {}. Copy the levels into a new one."


class _Allowance:
    """What is left of the limits on cells and text."""

    def __init__(self) -> None:
        self._cells, self._characters = MAX_CELLS, MAX_CHARACTERS

    def take(self, text: str, times: int = 1) -> str:
        self._cells -= times * bool(text)
        self._characters -= times * len(text)
        if self._cells < 0 or self._characters < 0:
            limits = f"{MAX_CELLS:,} filled cells and {MAX_CHARACTERS:,} characters"
            raise Refusal(_TOO_BIG.format(f"it can have {limits} at most"))
        return text


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def grids(content: bytes) -> list[grid.Grid]:
    """The worksheets that are not hidden. A formula gives the value that was saved with it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            return _grids(_unzipped(content))
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("I cannot open that workbook. Save it again as .xlsx or CSV.") from error


def _unzipped(content: bytes) -> io.BytesIO:
    """A copy with no compression. The bytes are counted as they come, as the sizes in a zip can be false."""
    copy, room = io.BytesIO(), MAX_UNZIPPED_BYTES
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("other methods cannot be read a little at a time")
            with source.open(member) as file:
                part = file.read(room + 1)
            room -= len(part)
            if room < 0:
                raise Refusal(_TOO_BIG.format(f"it can unzip to {MAX_UNZIPPED_BYTES // 2**20} MB at most"))
            target.writestr(member.filename, part)
    return copy


def _grids(file: io.BytesIO) -> list[grid.Grid]:
    from openpyxl.reader.excel import ExcelReader

    # Read-only, because the usual mode makes an object for every cell of a merged range, however large.
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _, link in reader.parser.find_sheets()]
    if len(parts) > MAX_WORKSHEETS or len(set(parts)) < len(parts):
        raise Refusal(_TOO_BIG.format(f"it can have {MAX_WORKSHEETS} worksheets at most"))
    reader.read()
    allowance = _Allowance()
    return [_grid(sheet, allowance) for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]


def _grid(sheet: Any, allowance: _Allowance) -> grid.Grid:
    from defusedxml.ElementTree import parse
    from openpyxl.utils import range_boundaries

    # A read-only worksheet does not tell of its merged cells, nor reliably of its size.
    with sheet._get_source() as source:
        tree = parse(source)
    filled = [row for row in tree.iterfind(".//{*}row") if row.find("{*}c/*") is not None]
    height = max((int(row.get("r", MAX_ROWS)) for row in filled), default=1)
    if height > MAX_ROWS:
        raise Refusal(_TOO_BIG.format(f"a worksheet can have {MAX_ROWS} rows at most"))
    rows = [
        ["" if cell.value is None else allowance.take(_typed(cell)) for cell in row]
        for row in sheet.iter_rows(1, height, 1, grid.MAX_COLUMNS)
    ]
    for merged in tree.findall(".//{*}mergeCell")[: 4 * MAX_ROWS]:
        left, top, right, bottom = range_boundaries(merged.get("ref", ""))
        # A value merged downwards holds for each row. One merged across is a heading or a remark, said once.
        if top and left and left == right and left <= grid.MAX_COLUMNS and (below := rows[top:bottom]):
            text = allowance.take(rows[top - 1][left - 1], len(below))
            for row in below if text else ():
                row[left - 1] = text
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return grid.of_rows(rows, title=grid.tidy(sheet.title))


def _typed(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float):
        # Two places, so that a fraction is never taken for a number with a mark between its thousands.
        return f"{value:.2f}".removesuffix(".00")
    if not isinstance(value, date | time | timedelta):
        return str(value)
    shown = cell.number_format.lower()
    if isinstance(value, date) and not (isinstance(value, datetime) and "h" in shown):
        # Excel makes a day of "5/10", and a month of "10/50".
        month = figures.MONTHS[value.month - 1].title()
        return f"{value.day}-{month}" if "d" in shown else f"{month}-{value.year % 100}"
    if not isinstance(value, timedelta):
        value = timedelta(0, value.second, value.microsecond, minutes=value.minute, hours=value.hour)
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    # Excel makes 20 hours of "20:00", so seconds that would fix that meaning are left off.
    exact = seconds or ("s" in shown and minutes <= figures.MAX_MINUTES)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if exact else "")

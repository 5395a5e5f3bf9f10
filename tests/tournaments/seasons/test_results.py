import csv
import io

import pytest

from bot.storage.results import Result
from bot.tournaments.seasons.results import as_csv, points


def test_points_grow_with_the_finish_and_the_field():
    assert [points(1, field) for field in (2, 8, 100, 1000)] == [5, 19, 91, 307]
    for field in range(2, 120):
        earned = [points(place, field) for place in range(1, field + 1)]
        assert earned == sorted(earned, reverse=True) and earned[0] > earned[1] and earned[-1] == 1
        assert all(points(place, field + 1) >= each for place, each in enumerate(earned, 1))


def test_the_sheet():
    sheet = as_csv([Result(123456789012345678, 'Zoë, "Z"', 2, 9, 2, 200, 150, 12)])
    assert sheet.decode() == (
        "\ufeffPlace,Player,Entries,Paid,Prize,Net,Points,Mention\r\n"
        '2,"Zoë, ""Z""",2,200,150,-50,12,<@123456789012345678>\r\n'
    )


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "a\r=1", "a;=1", 'a;"=1'])
def test_a_name_is_never_a_formula(name, delimiter):
    text = as_csv([Result(1, name, 1, 2, 1, 0, 0, 5)]).decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)

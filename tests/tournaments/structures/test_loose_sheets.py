"""Sheets with no headings or no delimiter, and notes that name two stacks."""

import pytest

from bot.errors import Refusal
from bot.tournaments.structures.questions import Unclear
from tests.tournaments.structures.sheets import examine, told

CLOCK = [
    "L,20,run,Blue,LEVEL,1,ANTE,25,BRING IN,50,LIMITS,200-400",
    "P,5,run,Blue,FIRST,BREAK,COLOUR,UP",
    "L,20,run,Blue,LEVEL,2,ANTE,100,BRING IN,200,LIMITS,600-1200",
    "L,20,run,Blue,LEVEL,3,ANTE,200,BRING IN,300,LIMITS,1000-2000",
]
PASTED = """Levels are 12 minutes
Level Ante Bring in Small bet Big bet
1 25 50 200 400
2 100 200 600 1,200
10 minute break
3 200 300 1,000 2,000
"""
LEVELS = (
    "Level,Ante,Bring-in,Limits,Minutes\n1,25,50,200-400,9\n2,100,200,600-1200,9\n3,200,300,1000-2000,9\n"
)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3), (1, 0, 2, 3), (0, 2, 3)])
def test_a_row_among_the_levels_is_never_taken_for_headings(order):
    with pytest.raises(Refusal, match="no row of headings"):
        examine("\n".join(CLOCK[each] for each in order), ante="H", bring_in="J", small_bet="L", minutes="20")


def test_columns_parted_by_spaces_are_read():
    assert told(examine(PASTED).structure) == "12 12 b10 12"
    pairs = "Round  Ante  Bring-in  Limits  Length\n1 25 50 200 / 400 8 min\n2 100 200 600 / 1200 8 min\n"
    assert told(examine(pairs + "3 200 300 1000 / 2000 6 min").structure) == "8 8 6"


def test_a_pasted_row_that_does_not_match_its_headings_is_refused():
    with pytest.raises(Refusal, match=r"Row 4.*6 values under 5 headings"):
        examine(PASTED.replace("1,200", "1 200"))


@pytest.mark.parametrize(
    "note", ["Players get 8000 chips and 3000 chips for the $10 add-on", "Stack: 8k (add on 3k)"]
)
def test_a_note_with_two_stacks_is_asked_about(note):
    with pytest.raises(Unclear) as asked:
        examine(LEVELS + note)
    assert list(asked.value.choices) == ["8000", "3000", "none"]
    assert told(examine(LEVELS + note, noted_stack="8000").structure) == "9 9 9 stack 8000"
    assert told(examine(LEVELS + note, noted_stack="none").structure) == "9 9 9"

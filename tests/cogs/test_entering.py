"""What entering a tournament costs, and who may stay in it."""

import pytest

from tests.cogs.tournaments import create
from tests.harness import answer, buttons_of, ids_of, said


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def test_register_never_takes_more_than_it_named(club, director):
    await create(club, director, "Cup")
    ann, (stale,) = club.member("Ann"), ids_of(club.lobby(), "register")
    await club.run(director, "tournament edit", buy_in=2_000)
    question = answer(await club.press_id(ann, club.lobby(), stale))
    assert "Register for 2,000" in buttons_of(question) and await club.wallet(ann) == 10_000
    await club.press(ann, question, "register")
    assert await club.wallet(ann) == 8_000
    assert "30 s a turn" in said(await club.press(ann, club.lobby(), "tdetails"))


async def test_a_name_may_be_a_number(club, director):
    for name in ("2027", "1"):
        await create(club, director, name)
    assert "**2027** · #1" in await club.run(director, "tournament info", tournament="2027")
    assert "`#2` for the second" in await club.run(director, "tournament info", tournament="1")
    assert "**2027** · #1" in await club.run(director, "tournament info", tournament="#1")

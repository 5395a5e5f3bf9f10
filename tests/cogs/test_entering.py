"""What entering a tournament costs, and who may stay in it."""

import pytest

from bot.upkeep.finalists import withdraw_overtaken
from tests.cogs.tournaments import create, finish
from tests.harness import answer, buttons_of, ids_of, said, text_of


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


async def test_the_director_chooses_about_entrants_whom_a_new_rule_shuts_out(club, director):
    first, second, third = await create(club, director, "Cup", players=3)
    await finish(club, 99, *[(each.id, each.name) for each in (first, second, third)])
    question = answer(await director.slash(club.channel, "tournament edit", entry_top=2))
    assert f"**{third.name}** entered before" in text_of(question)
    await club.press(director, question, "tletplay")
    with club.bot_scope():
        assert not await withdraw_overtaken(club.bot.director, club.bot.database.reader, club.guild.id)
    role = club.guild.create_role("League")
    question = answer(await director.slash(club.channel, "tournament edit", entry_role=role))
    await club.press(first, club.lobby(), "unregister")
    question = (await club.press(director, question, "toutsiders")).response
    assert "changed since I asked" in text_of(question) and await club.wallet(second) == 9_500
    await club.press(director, question, "toutsiders")
    assert not club.event().entries and await club.wallet(second) == 10_000
    assert club.pings()[-1].raw_mentions == [second.id, third.id]

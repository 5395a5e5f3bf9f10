"""Which tournament a command acts on, and what it asks first."""

import re

import discord
import pytest

from bot.tournaments.state import Status
from tests.cogs.tournaments import create, current
from tests.harness import answer, ids_of, said, text_of


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


@pytest.fixture
def elsewhere(club):
    return club.guild.create_text_channel("general")


async def finish(club, director, name, **options):
    loser, winner = await create(club, director, name, players=2, **options)
    number = current(club)[-1]
    await club.confirm(director, "tournament start", tournament=str(number))
    await club.confirm(director, "tournament remove", player=loser, tournament=str(number))
    await club.wait(120)
    assert club.event(number).tournament.status is Status.FINISHED
    return winner


async def test_a_number_means_that_tournament_only(club, director):
    await create(club, director, "Opener")
    await club.run(director, "tournament cancel")
    await create(club, director, "Week 1 Final, table 9")
    for typed in ("1", "#1", " # 1 ", "Opener (#1)"):
        for command in ("cancel", "start", "edit", "pause", "register"):
            assert "#1 is over" in await club.run(director, f"tournament {command}", tournament=typed)
    assert "no such tournament as #9" in await club.run(director, "tournament cancel", tournament="9")
    assert current(club) == [2] and not club.event(2).entries


async def test_an_exact_name_beats_a_partial_one_even_if_it_is_over(club, director):
    winner = await finish(club, director, "Quick")
    await create(club, director, "Quick Two")
    await club.shown_in_info(winner, 1, tournament="quick")
    await club.shown_in_info(winner, 2, tournament="quick t")
    assert "#1 is over" in await club.run(director, "tournament cancel", tournament="QUICK")
    await create(club, director, "Quick")
    assert "**Quick** (#3) is cancelled" in await club.run(director, "tournament cancel", tournament="Quick")
    assert current(club) == [2]


async def test_standings_after_a_weekly_are_its_results(club, director):
    winner = await finish(club, director, "Friday Razz", repeat="weekly")
    assert club.event(2).title == "Friday Razz, night 2" and club.event(2).tournament.by_director
    for options in ({}, {"tournament": "friday razz"}, {"tournament": "Friday Razz, night 1"}):
        assert ids_of(
            answer(await winner.slash(club.channel, "tournament standings", **options)), "results:1"
        )
    await club.shown_in_info(winner, 2)


async def test_an_event_inferred_from_another_channel_is_named_and_left_alone(club, director, elsewhere):
    ann, _ = await create(club, director, "Main Event", elsewhere, players=2)

    async def asks(member, command, **options):
        before = club.event()
        question = answer(await member.slash(club.channel, f"tournament {command}", **options))
        assert "**Main Event** (#1)" in question.content and elsewhere.mention in question.content
        await club.press(member, question, "tleave")
        assert (club.event().tournament, club.event().entries) == (before.tournament, before.entries)

    await asks(director, "register")
    await asks(ann, "unregister")
    await asks(director, "edit", turn_time=60)
    await asks(director, "remove", player=ann)
    await asks(director, "cancel", tournament="main")
    await asks(director, "start")
    assert "Main Event" in await club.confirm(director, "tournament start")
    await asks(director, "pause")
    await asks(director, "cancel")
    assert "is paused" in await club.confirm(director, "tournament pause")
    await asks(director, "resume")


async def test_cancelling_twice_takes_only_this_channels_event(club, director, elsewhere):
    await create(club, director, "There", elsewhere)
    await create(club, director, "Here")
    assert "**Here** (#2) is cancelled" in await club.run(director, "tournament cancel")
    assert "Cancel **There** (#1)" in await club.run(director, "tournament cancel")
    assert current(club) == [1]


async def test_a_paid_event_asks_and_asks_again_if_it_has_started_since(club, director):
    ann, _ = await create(club, director, "Cup", players=2, start="in 5 minutes")
    question = answer(await director.slash(club.channel, "tournament cancel", tournament="1"))
    assert "2 players would be refunded" in question.content
    await club.wait(301)
    again = answer(await club.press(director, question, "tcancelnow"))
    assert "being played now" in again.content and current(club) == [1]
    await club.press(director, again, "tcancelnow")
    assert current(club) == [] and await club.wallet(ann) == 10_000


async def test_the_buttons_check_the_rights_of_whoever_presses(club, director):
    ann, bob = await create(club, director, "Cup", players=2, repeat="weekly")
    before = club.event()
    for pressed in (
        *("tstart:1", "tstartnow:1", "tcancel:1", "tskip:1", "tcancelnow:1:1:0", "tpause:1:1"),
        *(f"tremovenow:1:{bob.id}:0", "tedit:1:every one"),
    ):
        assert "Manage Events" in said(await club.press_id(ann, club.lobby(), pressed))
    assert club.event() == before


async def test_a_long_list_has_pages_of_whole_lines(club, director):
    for number in range(25):
        await create(club, director, f"{number:02} " + "*_" * 28)
    page, seen = answer(await director.slash(club.channel, "tournament list")), []
    for following in (2, 3, 4, None):
        seen += re.findall(r"\(#(\d+)\) · <t:\d+:\w> · 0 in · <#\d+>$", text_of(page), re.MULTILINE)
        if following:
            page = answer(await club.press(director, page, f"tlist:{following}"))
    assert sorted(map(int, seen)) == list(range(1, 26))


async def test_a_hidden_channels_events_are_not_found(club, director):
    outsider = club.member("Outsider")
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={outsider: discord.PermissionOverwrite(view_channel=False)}
    )
    await create(club, director, "Secret", hidden)
    await club.run(director, "tournament cancel", hidden)
    await create(club, director, "Secret Two", hidden, players=1)
    for command in ("info", "standings", "register"):
        for options in ({}, *({"tournament": typed} for typed in ("1", "2", "Secret", "two"))):
            told = await club.run(outsider, f"tournament {command}", **options)
            assert "There is no" in told and "Secret" not in told
        assert await outsider.autocomplete(club.channel, f"tournament {command}", "tournament", "") == []
    assert "Secret" not in await club.run(outsider, "tournament list")
    assert "Secret Two" in await club.run(director, "tournament list")

import asyncio

import pytest

from bot.tournaments.state import Status
from bot.ui.interactions.tournament.drafts import KEPT_SECONDS
from tests.cogs.forms import fill, filled_in, newest, pressed, submit
from tests.cogs.tournaments import start
from tests.harness import answer, ids_of, said, text_of


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def first_form(club, member, **typed):
    await club.run(member, "tournament list")
    return await fill(
        club, member, newest(club, member), "tform", **{"name": "Cup", "start": "in 2 hours"} | typed
    )


def events(club):
    return [view.tournament for view in club.bot.director.views(club.guild.id)]


async def test_every_term_is_set_by_form_and_nothing_exists_until_publish(club, director):
    role = club.guild.create_role("League", mentionable=True)
    page = await first_form(club, director, game="razz, Razzdugi", buy_in="1,000", repeat="weekly")
    page = await pressed(club, director, page, "tmore")
    page = await fill(
        club, director, page, "tfill:...:prizes", bounty="250 chips", payouts="70/30", counts="no"
    )
    page = await fill(
        club, director, page, "tfill:...:field", max_players="30 players", re_entries="１", entry_top="8"
    )
    page = await fill(
        club, director, page, "tfill:...:play", structure="Turbo", starting_stack="5k", turn_time="45s"
    )
    page = await fill(
        club, director, page, "tfill:...:lobby", description="Bring\n@everyone", role=role, entry_role=role
    )
    assert not events(club) and not club.public()
    await club.wait(300)
    await club.press(director, page, "tpublish")
    (tournament,) = events(club)
    plan = tournament.plan
    assert (plan.games, plan.buy_in, plan.repeat_days, plan.bounty) == (("razz", "razzdugi"), 1_000, 7, 250)
    assert (plan.counts, plan.max_players, plan.re_entries, plan.entry_top) == (False, 30, 1, 8)
    assert (plan.structure.name, plan.starting_stack, plan.turn_seconds) == ("turbo", 5_000, 45)
    assert (plan.description, plan.role_id, plan.entry_role_id) == ("Bring @everyone", role.id, role.id)
    assert tournament.by_director and len(plan.shares) == 2 and club.shown_in_lobby()
    assert not ids_of(newest(club, director), "tpublish")


@pytest.mark.parametrize(
    "mistake",
    [{"start": "friday 8"}, {"buy_in": "lots"}, {"buy_in": "-5"}, {"buy_in": "9999999"}, {"game": "holdem"}],
)
async def test_a_mistake_loses_nothing_that_was_typed(club, director, mistake):
    right = {
        "name": "My *Cup*",
        "start": "friday 8pm",
        "game": "Razzdugi",
        "buy_in": "200",
        "repeat": "daily",
    }
    page = await first_form(club, director, **right | mistake)
    assert not ids_of(page, "tpublish")
    assert filled_in(await club.press(director, page, "tfill:...:basics")) == right | mistake
    page = await fill(club, director, page, "tfill:...:basics", **{key: right[key] for key in mistake})
    await club.press(director, page, "tpublish")
    assert [(each.plan.name, each.plan.buy_in) for each in events(club)] == [("My *Cup*", 200)]


async def test_publish_twice_makes_one_event(club, director):
    page = await first_form(club, director)
    (publish,) = ids_of(page, "tpublish")
    create = club.bot.director.create

    async def slowly(*arguments):
        await asyncio.sleep(1)
        return await create(*arguments)

    club.bot.director.create = slowly
    await club.press_id(director, page, publish)
    assert "done already" in said(await club.press_id(director, page, publish)) and not events(club)
    await club.wait(2)
    assert "done already" in said(await club.press_id(director, page, publish))
    assert len(events(club)) == 1


async def test_a_start_that_has_slipped_a_day_is_shown_again_before_it_is_published(club, director):
    soon = club.env.now().timestamp() + 600
    page = await first_form(club, director, start=f"{soon // 3600 % 24:02.0f}:{soon // 60 % 60:02.0f}")
    await club.wait(900)
    page = await pressed(club, director, page, "tpublish")
    assert not events(club) and "Not published yet" in text_of(page)
    await club.press(director, page, "tpublish")
    assert events(club)[0].starts_at == soon // 60 * 60 + 86_400


async def test_a_member_may_open_a_sit_and_go_by_form_but_not_schedule(club):
    member = club.member("Member")
    page = await first_form(club, member)
    assert "Manage Events" in text_of(page) and not ids_of(page, "tpublish")
    await club.press(
        member, await fill(club, member, page, "tfill:...:basics", start="when full"), "tpublish"
    )
    assert [(each.scheduled, each.by_director) for each in events(club)] == [(None, False)]


async def test_only_manage_server_adds_chips_by_form(club, director):
    page = await pressed(club, director, await first_form(club, director), "tmore")
    page = await fill(club, director, page, "tfill:...:prizes", added_prize="5000")
    assert "Manage Server" in text_of(page)
    await club.press_id(director, page, f"tpublish:{ids_of(page)[0].split(':')[1]}")
    assert not events(club)


async def test_a_draft_that_is_gone_gives_back_what_was_typed(club, director):
    opened = await club.press(director, await first_form(club, director), "tfill")
    await club.restart()
    result = await submit(director, opened, name="A long name")
    assert "Name: A long name" in said(result) and ids_of(answer(result), "tform")
    page = await first_form(club, director)
    await club.wait(KEPT_SECONDS)
    assert "is gone" in said(await club.press(director, page, "tpublish")) and not events(club)


async def sections(club, director):
    return await pressed(club, director, await pressed(club, director, club.lobby(), "tmanage"), "tsections")


async def test_an_edit_by_form_changes_only_what_was_typed_over(club, director):
    role = club.guild.create_role("League", mentionable=True)
    await club.run(director, "tournament create", name="Cup", start="in 2 hours", role=role, description="Hi")
    before, menu = club.event().tournament, await sections(club, director)
    for section in ("basics", "prizes", "field", "play"):
        assert "nothing" in text_of(await fill(club, director, menu, f"tchange:1:{section}"))
    opened = await club.press(director, menu, "tchange:1:basics")
    await club.run(director, "tournament edit", buy_in=300)
    await submit(director, opened, name="Shield")
    after = club.event().tournament
    assert (after.plan.name, after.plan.buy_in, after.starts_at) == ("Shield", 300, before.starts_at)

    page = await fill(club, director, menu, "tchange:1:field", min_players="9", max_players="4")
    await fill(club, director, page, "tfill:...:field", max_players="12")
    await fill(club, director, menu, "tchange:1:lobby", description="")
    plan = club.shown_in_lobby().tournament.plan
    assert (plan.min_players, plan.max_players, plan.description, plan.role_id) == (9, 12, "", None)


async def test_an_edit_to_a_series_asks_which_nights(club, director):
    await club.run(director, "tournament create", name="Cup", start="in 2 hours", repeat="weekly")
    question = await fill(club, director, await sections(club, director), "tchange:1:play", turn_time="60")
    assert club.event().tournament.plan.turn_seconds == 30
    await club.press(director, question, "tedit:...:this one")
    tournament = club.event().tournament
    assert (tournament.plan.turn_seconds, tournament.series.plan.turn_seconds) == (60, 30)


async def test_a_running_event_is_edited_by_form(club, director):
    await start(club, director, 2)
    await fill(
        club, director, await pressed(club, director, club.lobby(), "tmanage"), "tchange", turn_time="20"
    )
    tournament = club.event().tournament
    assert tournament.status is Status.RUNNING and tournament.plan.turn_seconds == 20


async def test_the_bare_command_leads_through_the_form_to_an_event(club, director):
    opened = await director.slash(club.channel, "tournament create", buy_in=200)
    preview = answer(await submit(director, opened, name="Cup", start="friday 8pm"))
    assert preview.ephemeral
    await club.press(director, preview, "tpublish")
    assert [(each.plan.name, each.plan.buy_in) for each in events(club)] == [("Cup", 200)]

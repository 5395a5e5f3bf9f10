"""Creating and editing: series, notices to entrants, added chips, sit-and-gos and practice."""

from datetime import UTC, datetime

import pytest

from bot.tournaments.scheduling.pending_edits import KEPT_SECONDS
from bot.tournaments.scheduling.schedule import SIT_AND_GO_SECONDS
from bot.tournaments.state import Cause, Status
from tests.cogs.tournaments import create, current
from tests.harness import answer, ids_of, said, text_of

WEEK = 7 * 86_400
FRIDAY = datetime(2026, 1, 2, 20, tzinfo=UTC).timestamp()


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


@pytest.fixture
def admin(club):
    return club.member("Admin", manage_guild=True)


async def weekly(club, director, **options):
    return await create(club, director, "League", **{"start": "friday 8pm", "repeat": "weekly"} | options)


async def skip(club, director):
    """Gives the next night."""
    await club.confirm(director, "tournament cancel", button="tcancelnow:...:0:0")
    return club.event(current(club)[0]).tournament


@pytest.mark.parametrize("by_button", [False, True])
@pytest.mark.parametrize(("nights", "delay", "seconds"), [("this one", 0, 30), ("every one", 900, 45)])
async def test_an_edit_to_a_series_is_for_the_nights_chosen(
    club, director, by_button, nights, delay, seconds
):
    await weekly(club, director)
    edit = {"start": "friday 20:15", "turn_time": 45}
    if by_button:
        question = answer(await director.slash(club.channel, "tournament edit", **edit))
        assert len(ids_of(question, "tedit")) == 2 and ids_of(question)[2:] == ["tleave"]
        assert club.event().tournament.starts_at == FRIDAY
        told = said(await club.press(director, question, f"tedit:...:{nights}"))
    else:
        told = await club.run(director, "tournament edit", applies_to=nights, **edit)
    assert "**League, night 1** (#1)" in told and "Turn time: 30 seconds → **45 seconds**" in told
    assert "Fri 2 Jan 2026, 20:15" in told and club.event().tournament.starts_at == FRIDAY + 900
    await club.restart()
    for week in (1, 2):
        night = await skip(club, director)
        assert (night.starts_at, night.plan.turn_seconds) == (FRIDAY + week * WEEK + delay, seconds)
        assert night.series.night == week + 1


async def test_a_change_to_every_night_leaves_out_what_was_changed_for_one(club, director):
    await weekly(club, director)
    await club.run(director, "tournament edit", start="saturday 9pm", buy_in=50, applies_to="this one")
    await club.run(director, "tournament edit", game="razzdugi", applies_to="every one")
    night = await skip(club, director)
    assert (night.starts_at, night.plan.buy_in, night.plan.games) == (FRIDAY + WEEK, 500, ("razzdugi",))


async def test_an_old_question_changes_nothing(club, director):
    await weekly(club, director)
    soon = answer(await director.slash(club.channel, "tournament edit", start="in 2 minutes"))
    later = answer(await director.slash(club.channel, "tournament edit", buy_in=1))
    await club.wait(180)
    assert "has passed" in said(await club.press(director, soon, "tedit"))
    await club.restart(down_for=KEPT_SECONDS)
    assert "expired" in said(await club.press(director, later, "tedit"))
    assert (club.event().tournament.starts_at, club.event().tournament.plan.buy_in) == (FRIDAY, 500)


async def test_skipping_a_night_refunds_it_and_ending_the_series_opens_no_other(club, director):
    (ann,) = await weekly(club, director, players=1)
    question = answer(await club.press_id(director, club.lobby(), "tskip:1"))
    skipped = answer(await club.press(director, question, "tcancelnow"))
    assert "**League, night 2** (#2), Fri 9 Jan" in skipped.content and await club.wallet(ann) == 10_000
    question = answer(await club.press(director, skipped, "tcancel"))
    assert "series has ended" in said(await club.press(director, question, "tcancelnow:2:1:0"))
    assert current(club) == []


async def test_a_series_keeps_to_the_zone_typed_and_replies_in_the_servers(club, director, admin):
    await club.run(admin, "razz-admin defaults", time_zone="Europe/London")
    told = await club.run(director, "tournament create", name="Cup", start="6 mar 3pm ET", repeat="weekly")
    assert "Fri 6 Mar 2026, 20:00" in told
    # New York's clocks go forward on 8 March, and London's three weeks later.
    assert (await skip(club, director)).starts_at == datetime(2026, 3, 13, 19, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        ({"start": "saturday 8pm"}, f"Start: <t:{FRIDAY:.0f}:F> → **<t:{FRIDAY + 86_400:.0f}:F>**"),
        ({"game": "razzdugi"}, "Game: Razz → **Razzdugi**"),
        ({"game": "super razz"}, "Table size: 8 → **7**"),
        ({"payouts": "70/30"}, "Payouts: standard → **70/30**"),
    ],
)
async def test_entrants_are_told_of_a_change_once_and_can_withdraw(club, director, edit, line):
    ann, bob = await create(club, director, "Cup", players=2, start="friday 8pm")
    await club.run(director, "tournament edit", name="Plate", description="Bring snacks")
    assert club.pings() == []
    await club.run(director, "tournament edit", **edit)
    await club.restart()
    (notice,) = club.pings()
    assert set(notice.raw_mentions) == {ann.id, bob.id} and line in text_of(notice)
    await club.press(ann, notice, "unregister")
    assert await club.wallet(ann) == 10_000 and len(club.shown_in_lobby().entries) == 1
    assert notice.id in [message.id for message in club.pings()]


async def test_what_an_entrant_paid_for_is_frozen(club, director):
    await create(club, director, "Cup", players=1, bounty=100)
    before = club.event().tournament.plan
    for edit in ({"buy_in": 600}, {"bounty": 0}, {"practice": True}):
        assert "cancel the tournament" in await club.run(director, "tournament edit", **edit)
    assert club.event().tournament.plan == before


async def test_only_manage_server_brings_added_chips_forward(club, director, admin):
    await weekly(club, admin, players=2, added_prize=50_000, min_players=6)
    before = club.event().tournament
    assert "Manage Server" in await club.run(director, "tournament start")
    assert "Manage Server" in said(await club.press_id(director, club.lobby(), "tstartnow:1"))
    for edit in ({"start": "in 2 minutes"}, {"repeat": "daily"}, {"added_prize": 50_001}, {"min_players": 2}):
        for nights in ({}, {"applies_to": "this one"}, {"applies_to": "every one"}):
            assert "Manage Server" in await club.run(director, "tournament edit", **edit, **nights)
    assert club.event().tournament == before
    await club.run(director, "tournament edit", start="friday 9pm", applies_to="this one")
    assert club.event().tournament.starts_at == FRIDAY + 3_600
    assert "has started" in await club.confirm(admin, "tournament start")


@pytest.mark.parametrize(
    ("terms", "edit"),
    [
        ({}, {"repeat": "weekly"}),
        ({"practice": True}, {"practice": False}),
        ({"start": "when full"}, {"max_players": 2}),
        ({"start": "when full"}, {"start": "in 2 minutes"}),
    ],
)
async def test_other_ways_to_have_added_chips_paid(club, director, admin, terms, edit):
    await create(club, admin, "Cup", added_prize=50_000, **terms)
    before = club.event().tournament
    assert "Manage Server" in await club.run(director, "tournament edit", **edit)
    assert club.event().tournament == before
    assert "is changed" in await club.run(admin, "tournament edit", **edit)


async def test_one_nights_added_chips_are_not_spread_to_the_rest(club, director, admin):
    await weekly(club, director)
    await club.run(admin, "tournament edit", added_prize=9_000, applies_to="this one")
    told = await club.confirm(director, "tournament edit", added_prize=9_000, button="tedit:...:every one")
    assert "Manage Server" in told
    await club.run(director, "tournament edit", turn_time=45, applies_to="every one")
    assert (await skip(club, director)).plan.added == 0


async def test_the_log_has_a_sit_and_gos_added_chips_but_not_a_members_own_cancellation(club, admin):
    ann = club.member("Ann")
    await create(club, ann, "Own", start="when full")
    await club.run(ann, "tournament cancel")
    await create(club, ann, "Unwanted", start="when full")
    await club.run(admin, "tournament cancel")
    await create(club, admin, "Gift", start="when full", added_prize=7_000)
    log = await club.log(admin)
    assert "7,000 chips added" in log and "cancelled tournament 2" in log and "Own" not in log


async def test_a_sit_and_go_starts_only_when_it_is_full(club, director):
    told = await club.run(director, "tournament create", name="Cup", start="when full", min_players=3)
    assert "when 8 have registered" in told and "set `max_players`" in told
    for name in "ABC":
        await club.run(club.member(name), "tournament register")
    assert "5 more" in text_of(club.lobby())
    await club.wait(SIT_AND_GO_SECONDS)
    assert club.event().tournament.cause is Cause.TOO_FEW


async def test_a_sit_and_go_can_be_made_smaller(club, director):
    await create(club, director, "Cup", players=4, start="when full")
    assert "maximum cannot be lower" in await club.run(director, "tournament edit", max_players=3)
    assert "Most players: 8 → **4**" in await club.run(director, "tournament edit", max_players=4)
    await club.wait(1)
    assert club.event().tournament.status is Status.RUNNING


async def test_an_edit_clears_roles_and_keeps_a_chosen_stack(club, director):
    role, everyone = club.guild.create_role("Poker", mentionable=True), club.guild.default_role
    await create(club, director, "Cup", role=role, entry_role=role, starting_stack=7_777)
    told = await club.run(director, "tournament edit", role=everyone, entry_role=everyone, structure="deep")
    plan = club.event().tournament.plan
    assert (plan.role_id, plan.entry_role_id, plan.structure.name) == (None, None, "deep")
    assert plan.starting_stack == 7_777 and "stays at 7,777" in told


async def test_anyone_opens_a_practice_tournament_and_starts_it_alone(club):
    ann = club.member("Ann")
    practice = {"name": "Rehearsal", "start": "in 2 hours", "practice": True}
    assert "Manage Server" in await club.run(ann, "tournament create", added_prize=9, **practice)
    assert "Manage Events" in await club.run(ann, "tournament create", repeat="daily", **practice)
    opened = answer(await ann.slash(club.channel, "tournament create", **practice))
    assert await club.bot.get_guild(club.guild.id).fetch_scheduled_events() == []
    assert "one player" in said(await club.press(ann, opened, "tstart"))
    await club.press(ann, opened, "register")
    await club.press(ann, answer(await club.press(ann, opened, "tstart")), "tstartnow")
    assert club.event().tournament.status in (Status.RUNNING, Status.FINISHED)


async def test_members_practice_has_a_limit_that_keeps_out_no_sit_and_go_or_director(club, director):
    members = [club.member(f"Member{number}") for number in range(6)]
    more = {"name": "More", "start": "20:00", "practice": True}
    for number in range(10):
        await create(club, members[number // 2], "Rehearsal", practice=True)
    assert "2 practice tournaments" in await club.run(members[0], "tournament create", **more)
    assert "scheduled 10 practice" in await club.run(members[-1], "tournament create", **more)
    await club.run(members[-1], "tournament create", name="Cup", start="when full")
    await create(club, director, "Cup")
    assert len(current(club)) == 12


async def test_create_without_a_name_or_start_opens_the_form_with_what_was_given(club, director):
    for options in ({}, {"name": "Cup", "buy_in": 0}, {"start": "20:00", "game": "Razzdugi"}):
        form = (await director.slash(club.channel, "tournament create", **options)).modal
        values = {
            label["component"]["custom_id"]: label["component"].get("value") for label in form["components"]
        }
        assert form["custom_id"] == "tnew" and all(values[key] == str(options[key]) for key in options)
    assert "Give a `start`" in await club.run(director, "tournament create", name="Cup", bounty=5)
    assert current(club) == []


async def test_a_barred_member_opens_no_tournament(club, admin):
    zed = club.member("Zed")
    await club.run(admin, "bar", player=zed.user)
    for terms in ({"start": "when full"}, {"start": "20:00", "practice": True}):
        assert "barred" in await club.run(zed, "tournament create", name="Cup", **terms)
    assert current(club) == []

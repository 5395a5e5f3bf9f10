import csv
import io
import json

import discord
import pytest

from bot.storage import guilds, results
from tests.cogs.privacy_menu import download, erase, menu
from tests.cogs.tournaments import finish
from tests.harness import answer, ids_of, said, text_of
from tests.storage.dump import tables_naming


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def standings(club, member, **options):
    await member.slash(club.channel, "season standings", **options)
    return club.channel.history(viewer=member)[-1]


async def submit(club, director, pattern, **typed):
    values = {key: [value] if key in ("player", "event") else value for key, value in typed.items()}
    manage = answer(await club.press(director, await standings(club, director), "season-manage"))
    return said(await director.submit_modal(await club.press(director, manage, pattern), values))


async def points(club):
    listed = await results.standings(club.bot.database.reader, club.guild.id, 1, 100)
    return {each.name: each.points for each in listed}


async def end_season(club, director):
    """What the director is told."""
    asked = answer(await director.slash(club.channel, "season new"))
    await club.press(director, asked, "season-end")
    return next(m for m in club.channel.history(viewer=director) if m.id == asked.id)


def pair(member):
    return member.id, member.name


async def test_a_director_adjusts_points_on_the_record(club, director):
    ann, bob = club.member("Ann"), club.guild.add_member(club.env.create_user("bob"), nick="Bobby")
    await finish(club, 1, pair(ann), (2, "Cat"))
    assert not ids_of(await standings(club, ann), "season-manage")
    for forged in ("season-manage:1", "season-adjust:1", "season-voided:1:1", "season-end:1:0"):
        assert "Manage Events" in said(await club.press_id(ann, await standings(club, ann), forged))
    for typed, reason, refusal in [
        ("five", "x", "whole number"),
        ("1.5", "x", "whole number"),
        ("0", "x", "from 1 to"),
        ("10,001", "x", "from 1 to"),
        ("5", "  ", "Give a reason"),
    ]:
        assert refusal in await submit(
            club, director, "season-adjust", player=ann, points=typed, reason=reason
        )
    told = await submit(
        club, director, "season-adjust", player=ann, points=" − 7", reason="Ann was @everyone late"
    )
    assert "**-2 points**, and ranks 2" in told
    await submit(club, director, "season-adjust", player=bob, points="+3", reason="Hosted")
    assert await points(club) == {"Bobby": 3, "Cat": 1, "Ann": -2}
    record = said(await club.press(ann, await standings(club, ann), "season-record"))
    assert "Bobby **+3** · Hosted" in record and "Ann **−7** · Ann was @\u200beveryone late" in record
    (entry,) = await guilds.journal(club.bot.database.reader, club.guild.id, 1)
    assert (entry.actor_id, entry.subject_id, entry.reason) == (director.id, bob.id, "Hosted")

    data = json.loads((await download(club, ann, await menu(club, ann)))[1]["data.json"])
    assert [data[name][0]["points"] for name in ("point_adjustments", "season_standings")] == [-7, -2]
    await erase(club, ann)
    assert tables_naming(club.path, ann.id, "Ann") == set()
    await submit(club, director, "season-terms", best="3")
    assert await points(club) == {"Bobby": 3, "Cat": 1, "Erased player": -2}


async def test_a_void_tournament_loses_its_points_until_it_is_reinstated(club, director):
    first = await finish(club, 1, (1, "Ann"), (2, "Bob"))
    await finish(club, 2, (2, "Bob"), (3, "Cat"))
    reader = club.bot.database.reader
    assert "no longer counts" in await submit(club, director, "season-void:1:1", event="1", reason="Misdeal")
    assert await points(club) == {"Bob": 5, "Cat": 1}
    assert [(each.points, each.prize) for each in await results.of_tournament(reader, 1)] == [
        (0, 200),
        (0, 0),
    ]
    assert "counts again" in await submit(club, director, "season-void:1:0", event="1", reason="My mistake")
    assert await points(club) == {"Bob": 6, "Ann": 5, "Cat": 1}
    assert await results.of_tournament(reader, 1) == first
    record = said(await club.press(director, await standings(club, director), "season-record"))
    assert "**voided** · Misdeal" in record and "**reinstated** · My mistake" in record


async def test_a_tournament_too_old_for_the_list_is_voided_by_number(club, director):
    for number in range(1, 27):
        await finish(club, number, (1, "Ann"), (2, "Bob"))
    await finish(club, 99, (1, "Ann"), (2, "Bob"), guild_id=77)
    for older, told in (("#1", "no longer counts"), ("1", "void already"), ("99", "no finished tournament")):
        if older != "#1":
            await finish(club, 27, (1, "Ann"), (2, "Bob"))
        assert told in await submit(club, director, "season-void:1:1", event="26", older=older, reason="x")
    assert await points(club) == {"Ann": 5 * 26, "Bob": 26}


async def test_a_season_counts_the_best_results_and_passes_that_on(club, director):
    for number, order in enumerate([(1, 2), (1, 2), (2, 1), (1, 2)], start=1):
        await finish(club, number, *((each, f"P{each}") for each in order))
    assert "from 0 to 365" in await submit(club, director, "season-terms", best="-1")
    assert "best 2" in await submit(club, director, "season-terms", name="Winter", best="2")
    assert await points(club) == {"P1": 10, "P2": 6}
    await end_season(club, director)
    assert await results.current_season(club.bot.database.reader, club.guild.id) == results.Season(2, "", 2)
    assert "cannot be changed" in said(
        await club.press_id(director, await standings(club, director), "season-adjust:1")
    )


async def test_standings_are_shared_once_and_exported_as_text(club):
    ann = club.member("Ann")
    await finish(club, 1, pair(ann), (2, "=HYPERLINK(1)"), *((n, f"P{n}") for n in range(3, 13)))
    message = await standings(club, ann)
    await club.press(ann, message, "season-share")
    assert "shared already" in said(await club.press_id(ann, message, "season-share:1:1"))
    (shared,) = club.public()
    assert "Ann" in text_of(shared) and "(you)" not in text_of(shared)
    assert "Shared" in text_of(club.panel(ann))
    assert "You have no points" in said(await club.press(club.member("Bob"), shared, "season-open"))
    (sheet,) = answer(await club.press(ann, club.panel(ann), "season-csv")).attachments
    rows = list(csv.reader(io.StringIO(club.env.backend.cdn.get(sheet.url).decode("utf-8-sig"))))
    assert len(rows) == 13 and rows[2][1] == "'=HYPERLINK(1)"
    assert rows[1] == ["1", "Ann", "26", "1", "1", "1200", f"<@{ann.id}>"]


async def test_tied_leaders_share_the_title_and_a_second_press_ends_nothing(club, director):
    ann, bob = club.member("Ann"), club.member("Bob")
    await finish(club, 1, pair(ann), pair(bob), (3, "Cat"))
    await finish(club, 2, pair(bob), pair(ann), (3, "Cat"))
    told = await end_season(club, director)
    (announced,) = club.public()
    assert "share the title" in announced.content and set(announced.raw_mentions) == {ann.id, bob.id}
    assert club.picture(announced).startswith(b"\x89PNG")
    assert announced.attachments[0].description.endswith("1st: Bob, 11 points. 3rd: Cat, 2 points.")
    await finish(club, 3, pair(ann), pair(bob))
    assert "season 2 now" in said(await club.press_id(director, told, "season-end:1:0"))
    assert len(club.public()) == 1


async def holders(club, role, *members):
    guild = club.env.backend.get_guild(club.guild.id)
    return [each.name for each in members if role.id in guild.members[each.id].role_ids]


async def test_the_champion_role_moves_where_the_bot_may_move_it(club, director):
    admin = club.member("Admin", manage_guild=True, manage_roles=True)
    manager, ann, bob = club.member("Manager", manage_guild=True), club.member("Ann"), club.member("Bob")
    role = club.guild.create_role("Champion")
    powerful = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    assert "needs **Manage Roles**" in await club.run(manager, "razz-admin defaults", champion_role=role)
    assert "moderator's powers" in await club.run(admin, "razz-admin defaults", champion_role=powerful)

    async def let_bot_manage_roles(allowed):
        own = club.bot.get_guild(club.guild.id).me.top_role
        held = discord.Permissions(own.permissions.value)
        held.update(manage_roles=allowed, administrator=False)
        club.env.backend.edit_role(club.guild.id, own.id, {"permissions": held.value})
        await club.env.settle()

    await let_bot_manage_roles(False)
    assert "I lack the **Manage Roles**" in await club.run(admin, "razz-admin defaults", champion_role=role)
    await finish(club, 1, pair(ann), pair(bob))
    told = await end_season(club, director)
    assert "I lack the **Manage Roles**" in told.content and len(club.public()) == 1
    assert await holders(club, role, ann, bob) == []
    await let_bot_manage_roles(True)
    assert f"now with <@{ann.id}>" in said(await club.press(director, told, "season-role"))
    assert await holders(club, role, ann, bob) == ["Ann"]

    await finish(club, 2, pair(bob), pair(ann))
    await end_season(club, director)
    assert await holders(club, role, ann, bob) == ["Bob"]
    assert "not the last one" in said(await club.press_id(director, told, "season-role:1"))
    await erase(club, ann)
    await finish(club, 3, (12345, "Departed"), pair(bob))
    assert "gave the" in (await end_season(club, director)).content
    assert await holders(club, role, ann, bob) == []


async def test_an_entrant_who_is_overtaken_is_refunded_and_told(club, director):
    ann, bob, cat, dan = (club.member(name) for name in ("Ann", "Bob", "Cat", "Dan"))
    await finish(club, 100, pair(ann), pair(bob), pair(cat))
    await club.run(director, "tournament create", name="Final", start="in 9 days", entry_top=2)
    for player in (ann, bob):
        await club.run(player, "tournament register")
    assert "you rank 3" in await club.run(cat, "tournament register")
    await submit(club, director, "season-adjust", player=cat, points="2", reason="Level with Bob")
    assert club.event().is_in(bob.id) and not club.pings()
    await submit(club, director, "season-adjust", player=cat, points="1", reason="Past Bob")
    assert not club.event().is_in(bob.id) and await club.wallet(bob) == 10_000
    assert [each.raw_mentions for each in club.pings()] == [[bob.id]]

    await club.run(cat, "tournament register")
    await club.run(club.member("Admin", manage_guild=True), "razz-admin defaults", season_field=2)
    await submit(club, director, "season-adjust", player=dan, points="4", reason="Level with Cat")
    hall = club.guild.create_text_channel("hall")
    options = {"name": "Night", "start": "when full", "max_players": 2, "starting_stack": 200}
    await club.run(director, "tournament create", hall, **options)
    for player in (bob, dan):
        await club.run(player, "tournament register", hall)
    await club.wait(30)
    (thread,) = hall.threads
    while view := club.view(thread):
        moves = ("raise", "complete", "bet", "call", "bringin")
        await (club.act(*moves, channel=thread) if view.awaited else club.wait(7))
    assert not club.event().is_in(cat.id) and await club.wallet(cat) == 10_000

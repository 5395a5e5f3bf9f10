from bot.storage import guilds, results
from tests.cogs.tournaments import finish
from tests.harness import answer, said


async def test_results_are_saved_once_and_read_by_place(club):
    for _ in range(2):
        rows = await finish(club, 1, (9, "A"), (3, "B"), (5, "C"))
    assert await results.of_tournament(club.bot.database.reader, 1) == rows


async def test_a_player_is_listed_once_under_their_latest_name_and_ties_share_a_rank(club):
    me = club.member("Me")
    assert "No tournament has finished" in await club.run(me, "season standings")
    await finish(club, 2, (me.id, "Me"), (1, "**New**"))
    await finish(club, 1, (1, "Old"), (me.id, "Me"))
    await finish(club, 3, (2, "Third"), (3, "Fourth"))
    await finish(club, 4, (me.id, "Me"), (4, "Elsewhere"), guild_id=77)
    text = await club.run(me, "season standings")
    assert "3 tournaments · 4 players" in text
    assert "1: **New**, 6 from 2 played." in text
    assert "1: Me (you), 6 from" in text and "3: Third" in text
    assert "You rank **1** with **6 points**: 2 played, 1 won, 200 chips in prizes." in text
    assert "√(field ÷ place)" in text and "Old" not in text and "Elsewhere" not in text


async def test_my_rank_shows_on_every_page(club):
    me = club.member("Me")
    await finish(club, 1, *((n, f"Player{n}") for n in range(1, 11)), (me.id, "Me"))
    first, second = [await club.run(me, "season standings", page=page) for page in (1, 2)]
    assert "Player1," in first and "(you)" not in first and "You rank **10**" in first
    assert "(you)" in second and "Player" not in second
    message = answer(await me.slash(club.channel, "season standings"))
    turned = await club.press(me, message, "season:1:2")
    assert said(turned) == second and said(await club.press(me, turned.response, "season:1:1")) == first
    assert "only 2 pages" in await club.run(me, "season standings", page=3)
    assert "You have no points" in await club.run(club.member("Newcomer"), "season standings")


async def test_a_new_season_starts_from_zero_and_the_old_one_stays(club):
    director, member = club.member("Director", manage_events=True), club.member("Member")
    await finish(club, 1, (1, "Early"), (2, "Other"))
    assert "Manage Events" in await club.run(member, "season new")
    assert "no season 2" in await club.run(member, "season standings", season=2)
    asked = answer(await director.slash(club.channel, "season new", name="Spring"))
    assert "Early" in await club.run(member, "season standings") and not club.public()
    await club.press(director, asked, "season-end")
    assert any("**Season 2 · Spring** has begun" in m.content for m in club.channel.history(viewer=director))
    assert "no results yet" in await club.run(director, "season new", name="Spring")
    await finish(club, 2, (3, "Late"), (2, "Other"))
    new, old = (
        await club.run(member, "season standings"),
        await club.run(member, "season standings", season=1),
    )
    assert "Spring" in new and "Late" in new and "Early" not in new
    assert "**Season 1** (final)" in old and "Early" in old and "Late" not in old
    (entry,) = await guilds.journal(club.bot.database.reader, club.guild.id, 10)
    assert (entry.actor_id, entry.deed) == (director.id, "started Season 2 · Spring")
    choices = await member.autocomplete(club.channel, "season standings", "season", "")
    assert [choice["value"] for choice in choices] == [2, 1]


async def test_an_empty_season_is_renamed_rather_than_closed(club):
    director = club.member("Director", manage_events=True)
    for name in ("Wintr", "Winter"):
        assert f"carries on as **Season 1 · {name}**" in await club.run(director, "season new", name=name)
    assert "**Season 1 · Winter**\n" in await club.run(director, "season standings")

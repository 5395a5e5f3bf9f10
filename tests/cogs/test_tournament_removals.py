"""Removing a player and letting them back, and what a practice tournament tells its members."""

from bot.storage import guilds
from bot.storage.results import Result
from bot.tournaments.seasons.results import as_csv
from bot.ui.pages.page import Page
from tests.cogs.tournaments import create, thread_of
from tests.harness import answer, said, text_of


async def test_someone_removed_before_the_start_can_be_let_back(club):
    director = club.member("Director", manage_events=True)
    (player,) = await create(club, director, "Cup", players=1)
    await club.run(director, "tournament remove", player=player)
    assert "removed you" in await club.run(player, "tournament register")
    manage = answer(await club.press(director, club.lobby(), "tmanage"))
    kept_out = answer(await club.press(director, manage, "tkeptout"))
    assert player.user.name in text_of(kept_out)
    assert "may register" in said(await club.press(director, kept_out, "tletback"))
    await club.run(player, "tournament register")
    assert club.event().is_in(player.id)


async def test_a_removal_in_play_is_asked_first_even_if_it_was_asked_before_the_start(club):
    director = club.member("Director", manage_events=True)
    player, *_ = await create(club, director, "Cup", players=3)
    manage = answer(await club.press(director, club.lobby(), "tmanage"))
    players = answer(await club.press(director, manage, "tplayers"))
    early = answer(await club.press(director, players, f"tremove:1:{player.id}"))
    await club.bot.director.start_now(1, director.id)
    assert "disqualified" in await club.run(director, "tournament remove", player=player)
    again = answer(await club.press(director, early, "tremovenow"))
    assert "disqualified" in text_of(again) and club.event().is_in(player.id)
    await club.press(director, again, "tremovenow")
    assert not club.event().is_in(player.id)


async def test_leaving_ones_own_sit_and_go_by_removal_is_not_logged(club):
    ann = club.member("Ann")
    await club.run(ann, "tournament create", name="Mine", start="when full")
    await club.run(ann, "tournament register")
    assert "is removed" in await club.run(ann, "tournament remove", player=ann)
    assert await guilds.journal(club.bot.database.reader, club.guild.id, 5) == []


def test_only_people_are_pinged():
    page = Page("Cancelled.").pinging([7, -1, 0])
    assert page.content == "<@7> Cancelled."
    assert page.arguments()["allowed_mentions"].to_dict()["users"] == [7]


async def test_a_practice_prize_is_marked_as_for_show(club):
    director = club.member("Director", manage_events=True)
    await create(club, director, "Cup", players=1, practice=True, table_size=2, payouts="60/40")
    await club.confirm(director, "tournament start", tournament="1")
    await club.wait(1)
    thread = thread_of(club, club.event().tables[0])
    await club.press_id(director, club.lobby(), "ticmnow:1")
    assert any("Prize (for show): **500**" in each.content for each in thread.history())
    sheet = as_csv([Result(1, "Ann", 1, 2, 1, 500, 500, 0)], practice=True)
    assert b"Paid (for show),Prize (for show),Net (for show)" in sheet


async def test_cancelling_a_running_practice_sends_one_notice_to_its_people(club):
    director = club.member("Director", manage_events=True)
    (player,) = await create(club, director, "Cup", players=1, practice=True, table_size=2)
    await club.confirm(director, "tournament start", tournament="1")
    await club.confirm(director, "tournament cancel", tournament="1")
    await club.wait(1)
    (notice,) = [each.content for each in club.channel.history() if player.mention in each.content]
    assert "cancelled" in notice and notice.count("<@") == 1

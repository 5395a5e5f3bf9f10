import json

import pytest

from bot.storage import records, results
from bot.storage.hands import Purse
from bot.storage.results import Counting, Result
from tests.cogs.played_hands import play_a_steal
from tests.cogs.privacy_menu import download, erase, menu
from tests.engine.plays import act, stacked_play
from tests.harness import answer, buttons_of, ids_of, said, text_of
from tests.storage.dump import in_bytes, query
from tests.storage.finished import finished

WALK = act(stacked_play("9c9dKc", "Ac2c3c"), "bringin fold")
"""The first player wins an eighth of a big bet."""


async def practise(club, member, won, lost=0):
    async with club.bot.database.transaction() as tx:
        for seats in [(member.id, -1)] * won + [(-1, member.id)] * lost:
            await records.add(tx, finished(WALK, seats, guild_id=club.guild.id, purse=Purse.PRACTICE))


async def test_someone_who_only_practises_sees_it_at_once_and_can_download_and_erase_it(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    club.stack_deck("As2d3c", "KhQdKs")
    await ann.slash(club.channel, "practice", opponents=1)
    while club.view().table.in_hand:
        await (
            club.tap(ann, "act:...:fold", "act:...:check") if ann.id in club.view().awaited else club.wait(1)
        )
    await club.run(ann, "leave")
    page = answer(await ann.slash(club.channel, "stats"))
    assert page.ephemeral and page.content == "**Your practice** · all games"
    assert page.embeds[0].description.splitlines()[:4] == [
        "**−37.5** big bets per 100 hands, over **1 practice hand**",
        "So few hands show mostly luck. Your habits below settle sooner.",
        "",
        "Plays third street: **0%** (0 of 1)",
    ]
    assert club.picture(page).startswith(b"\x89PNG") and list(buttons_of(page)) == ["Hands", "Drills"]
    assert ids_of((await club.press(ann, page, "history")).response, "hand") == ["hand:1:0"]
    other_game = await club.run(ann, "stats", game="razzdugi")
    assert (
        "not played a hand of Razzdugi at a practice table" in other_game and "Games: Razz (1)" in other_game
    )
    assert await club.run(bob, "stats", player=ann) == "**Ann** has not played a cash hand here yet."
    assert "Nobody has played" in await club.run(ann, "leaderboard", period="all")

    _, files = await download(club, ann, await menu(club, ann))
    exported = json.loads(files["data.json"])["practice_statistics"]
    assert [(each["game"], each["net"]) for each in exported] == [("", -15), ("razz", -15)]
    assert "Your data is erased" in await erase(club, ann)
    assert in_bytes(club.path, ann.id) == [] == query(club.path, "SELECT * FROM practice_curve")


async def test_practice_is_behind_a_button_and_changes_no_other_figure(club):
    other, _, thief = await play_a_steal(club)
    cash, board = await club.run(thief, "stats", game="razz"), await club.run(thief, "leaderboard")
    as_seen = await club.run(other, "stats", player=thief)
    await practise(club, thief, won=3)
    page = answer(await thief.slash(club.channel, "stats", game="razz"))
    assert (
        text_of(page) == cash.replace("\nDrills", "\nPractice figures\nDrills")
        and await club.run(thief, "leaderboard") == board
    )
    assert await club.run(other, "stats", player=thief) == as_seen
    page = (await club.press(thief, page, "stats:practice")).response
    assert "Your practice** · Razz" in page.content and "over **3 practice hands**" in text_of(page)
    assert text_of((await club.press(thief, page, "stats:cash")).response) == cash.replace(
        "\nDrills", "\nPractice figures\nDrills"
    )
    assert "not played a hand at a practice" in said(
        await club.press_id(other, club.hand_message(), "stats:practice:")
    )
    assert "not a game that I know" in said(await club.press_id(thief, page.message, "stats:practice:holdem"))


@pytest.mark.parametrize(
    ("won", "lost", "note"),
    [
        (99, 0, "So few hands show mostly luck."),
        (52, 48, "Give or take 3: too close to tell from luck."),
        (80, 20, "Give or take 2: you are very likely winning, luck aside."),
        (20, 80, "Give or take 2: you are very likely losing, luck aside."),
    ],
)
async def test_the_rate_says_how_far_it_can_be_trusted(club, won, lost, note):
    ann = club.member("Ann")
    await practise(club, ann, won, lost)
    assert note in await club.run(ann, "stats")


async def test_a_practice_tournament_counts_by_its_result_and_only_as_practice(club):
    ann = club.member("Ann")
    await club.press_in_help(ann, "tpractice")
    while not query(club.path, "SELECT 1 FROM hands"):
        await club.wait(30)
    assert query(club.path, "SELECT count(*) FROM practice_totals") == [(0,)]
    assert ids_of(answer(await ann.slash(club.channel, "history", table="practice")), "hand")
    async with club.bot.database.transaction() as tx:
        result = Result(ann.id, "Ann", 2, 6, 1, 100, 180, 0)
        await results.save(tx, club.guild.id, 9, 0.0, [result], Counting.PRACTICE)
    text = await club.run(ann, "stats")
    assert "**Practice tournaments**\n1 played · 0 won · 1 in the prizes\nBest finish: 2nd of 6" in text
    assert "Prizes" not in text and "Cash and tournaments" not in text

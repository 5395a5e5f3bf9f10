from bot.storage import records, results
from bot.storage.results import Result
from tests.cogs.daily_hands import play_today
from tests.cogs.played_hands import play_a_steal
from tests.engine.plays import act, stacked_play
from tests.harness import answer, buttons_of, ids_of, said, text_of
from tests.storage.finished import finished


async def test_stats_after_a_steal(club):
    bring_in, _, thief = await play_a_steal(club)
    message = answer(await thief.slash(club.channel, "stats"))
    assert message.ephemeral and message.content == "**Player3** · all games"
    assert message.embeds[-1].description.splitlines() == [
        "**+20 chips** in **1 cash hand**",
        "**+50.0** big bets per 100 hands (early days)",
        "",
        "Plays third street: **100%** (1 of 1)",
        "Steals: **100%** (1 of 1)",
        "Reaches showdown: **0%** (0 of 1)",
        "Wins at showdown: none reached",
        "Biggest pot: **35** in hand #1",
        "Games: Razz (1)",
    ]
    assert club.picture(message).startswith(b"\x89PNG")
    assert message.attachments[0].description == (
        "Graph of winnings over 1 hand. It starts at 0, ranges from 0 to +20 chips, and ends at +20."
    )
    text = await club.run(thief, "stats", player=bring_in)
    assert "**Player1**" in text and "**−15 chips**" in text and "**−37.5** big bets" in text
    assert "third street: **0%** (0 of 1)" in text and "no chance yet" in text and "none won yet" in text


async def test_games_and_stakes_are_counted_each_on_their_own_terms(club):
    *_, thief = await play_a_steal(club)
    other = club.guild.create_text_channel("high")
    club.stack_deck("9c9dKc", "2c3c4c", then="As 9h5d Ah 9s7d Ad TcJc Ac TdJd")
    await club.run(thief, "table open", other, game="2-7-razz", stakes="high")
    for player in (thief, club.member("Rival")):
        await club.run(player, "sit", other)
    await club.wait(10)
    await club.play_on(other)
    # Half a big bet at 20/40, then the ante of 20 and the bring-in of 30 at 100/200.
    text = await club.run(thief, "stats")
    assert "**+70 chips** in **2 cash hands**\n**+37.5** big bets" in text
    assert "Reaches showdown: **50%** (1 of 2)\nWins at showdown: **100%** (1 of 1)" in text
    assert "Biggest pot: **100**" in text and "Games: 2-7 Razz (1), Razz (1)" in text
    assert "**+50 chips** in **1 cash hand**\n**+25.0**" in await club.run(thief, "stats", game="2-7-razz")
    assert "not played a cash hand of Razzdugi here yet. Leave `game` out" in await club.run(
        thief, "stats", game="razzdugi"
    )


async def test_someone_with_no_hands_is_told_how_to_start(club):
    me, other = club.member("Me"), club.member("*Star*")
    assert await club.run(me, "stats") == (
        "You have not played a cash hand here yet. `/sit` takes a seat, and `/table open` starts a table.\nDrills"
    )
    assert await club.run(me, "stats", player=other) == r"**\*Star\*** has not played a cash hand here yet."
    assert "Nobody has played a cash hand in this time" in await club.run(me, "leaderboard")


async def test_tournament_results_show_without_any_cash_hand(club):
    me = club.member("Me")
    finishes = [
        (club.guild.id, 2, 6, 180),
        (club.guild.id, 2, 30, 600),
        (club.guild.id, 9, 9, 0),
        (7, 1, 2, 200),
    ]
    async with club.bot.database.transaction() as tx:
        for number, (guild_id, place, field, prize) in enumerate(finishes):
            await results.save(
                tx, guild_id, number, 0.0, [Result(me.id, "Me", place, field, 1, 100, prize, 1)]
            )
    assert (await club.run(me, "stats")).endswith(
        "3 played · 0 won · 2 in the prizes\nBest finish: 2nd of 30\nPrizes 780 − buy-ins 300 = **+480**\nDrills"
    )


async def test_the_leaderboard_counts_only_the_table_and_its_buttons_switch_period(club):
    loser, *_ = await play_a_steal(club)
    await club.run(loser, "daily")
    message = answer(await loser.slash(club.channel, "leaderboard"))
    standings = (
        "` 1` Player3 · **+20** · 1 hand\n` 2` Player2 · **−5** · 1 hand\n` 3` Player1 (you) · **−15** · 1 hand\n\n"
        "You are **3rd** of 3, with **−15 chips** in 1 hand."
    )
    assert standings in text_of(message) and "this week**\nSince Monday" in text_of(message)
    assert list(buttons_of(message)) == ["This week", "This month", "All time", "Standings in today's hands"]
    switched = said(await club.press(loser, message, "leaderboard:all"))
    assert "Leaderboard · all time" in switched and standings in switched

    public = club.hand_message()
    assert standings in said(await club.press_id(loser, public, "leaderboard:month"))
    assert "Leaderboard" not in text_of(club.hand_message())
    assert "not one of mine" in said(await club.press_id(loser, public, "leaderboard:year"))


async def test_ties_share_a_rank_and_mine_shows_below_the_leaders(club):
    me, walk = club.member("Me"), act(stacked_play("9c9dKc", "Ac2c3c"), "bringin fold")
    async with club.bot.database.transaction() as tx:
        for winner, name in [(1, "Old"), *((n, f"P{n}") for n in range(2, 13)), (1, "**@everyone**")]:
            await records.add(tx, finished(walk, (winner, me.id), guild_id=club.guild.id, names=(name, "Me")))
    text = await club.run(me, "leaderboard", period="all")
    assert "` 1` \\*\\*@\u200beveryone\\*\\* · **+10** · 2 hands\n` 2` P2 · **+5** · 1 hand\n` 2` P3" in text
    assert "P10" in text and "P11" not in text and "(you)" not in text
    assert "You are **13th** of 13, with **−65 chips** in 13 hands." in text
    assert "Nobody has played" in await club.run(me, "leaderboard", period="month")
    assert "13 players. Play a cash hand" in await club.run(club.member("New"), "leaderboard", period="all")


async def test_a_record_in_todays_hands_is_a_button_away_from_cash_figures(club):
    ann, bo = await club.deal()
    await club.act("fold")
    entry = await play_today(club, ann)
    assert not ids_of(answer(await bo.slash(club.channel, "stats")), "dayrecord")
    stats = answer(await bo.slash(club.channel, "stats", player=ann.user))
    record = text_of(answer(await club.press(bo, stats, "dayrecord")))
    assert ann.name in record and "**1 day** finished · **0** won" in record
    assert f"Best score: **−{-entry.score}**" in record

"""A league's whole season, through the commands and buttons."""

from datetime import UTC, datetime

from bot.tournaments.seasons.standings import look_up
from bot.tournaments.state import Status
from tests.cogs.league import settle_in_one_hand, take_seats
from tests.harness import answer, ids_of, said, text_of
from tests.tournaments.staging import set_stacks

WEEK = 7 * 86_400
FIRST_NIGHT = datetime(2026, 1, 2, 20, tzinfo=UTC).timestamp()


async def vote_a_deal(club, thread, players):
    await club.wait(6)
    menu = answer(await club.press(players[0], club.hand_message(thread), "menu"))
    await club.press(players[0], answer(await club.press(players[0], menu, "deal")), "propose:...:even")
    while club.view(thread).table.in_hand:
        await club.act("fold", channel=thread)
    ballot = club.waiting_message(thread)
    for player in players:
        await club.press(player, ballot, "vote:...:1")


async def outcome(club, number):
    results = await club.shown_in_standings(next(iter(club.members.values())), number)
    return [(result.name, result.prize) for result in results]


async def test_four_weekly_nights_a_final_for_the_leaders_and_a_champion(club):
    director = club.member("Director", manage_events=True)
    players = ann, bob, cat, dan, eve = [club.member(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    terms = {"repeat": "weekly", "bounty": 100, "late_registration": 0, "payouts": "50/30/20"}
    await club.run(director, "tournament create", name="League", start="friday 8pm", **terms)

    # The first night: Ann takes every bounty.
    _, seated = await take_seats(club, 1, players)
    await settle_in_one_hand(club, 1, seated, players)
    assert await outcome(club, 1) == [("Ann", 1_500), ("Bob", 600), ("Cat", 400), ("Dan", 0), ("Eve", 0)]

    # The second is moved by itself. Eve gives up and Dan is removed.
    await club.press(eve, club.lobby(2), "register")
    await club.confirm(director, "tournament edit", button="tedit:...:this*", start="9 jan 21:00")
    assert club.last_message().raw_mentions == [eve.id] and ids_of(club.last_message(), "unregister")
    thread, _ = await take_seats(club, 2, players[:4])
    assert club.env.now().timestamp() == FIRST_NIGHT + WEEK + 3_600
    await club.press(eve, answer(await eve.slash(thread, "leave")), "forfeit")
    await club.confirm(director, "tournament remove", thread, player=dan)
    first, *others = [club.members[seat.user_id] for seat in club.view(thread).table.seats]
    await settle_in_one_hand(club, 2, [*others, first], [bob, ann, cat])
    assert await outcome(club, 2) == [("Bob", 1_000 + 200 + 300), ("Ann", 600), ("Cat", 400), ("Eve", 0)]

    # The third is skipped, and the fourth is back at the usual hour. It ends in a deal.
    assert club.event(3).tournament.starts_at == FIRST_NIGHT + 2 * WEEK
    await club.press(cat, club.lobby(3), "register")
    await club.confirm(director, "tournament cancel", button="tcancelnow:3:0")
    assert club.event(4).tournament.starts_at == FIRST_NIGHT + 3 * WEEK
    thread, seated = await take_seats(club, 4, players[:4])
    with club.env._bot_scope():
        await set_stacks(club.bot, lambda: club.event(4), [9_000 - 1_000 * players.index(p) for p in seated])
    await vote_a_deal(club, thread, seated)
    assert await outcome(club, 4) == [(name, 500) for name in ("Ann", "Bob", "Cat", "Dan")]
    await club.run(director, "tournament cancel", tournament="5", stop_repeating=True)
    assert club.event(5).tournament.status is Status.CANCELLED

    # The final is for the four leaders.
    await club.run(
        director, "tournament create", name="Final", start="in 1 hour", entry_top=4, late_registration=0
    )
    assert "top 4" in said(await club.press(eve, club.lobby(6), "register"))
    _, seated = await take_seats(club, 6, players[:4])
    await settle_in_one_hand(club, 6, seated, [cat, ann, bob, dan])

    standings = await look_up(club.bot.database.reader, club.guild.id, ann.id, None, 1)
    points = [
        ("Ann", 13 + 5 + 11 + 5),
        ("Bob", 7 + 11 + 5 + 3),
        ("Cat", 4 + 3 + 3 + 11),
        ("Dan", 4),
        ("Eve", 2),
    ]
    assert [(each.name, each.points) for each in standings.listed] == points
    await club.press(director, answer(await director.slash(club.channel, "season new")), "season-end")
    assert "Ann" in text_of(club.public()[-1]) and club.picture(club.public()[-1])
    assert [await club.wallet(each) for each in players] == [10_600, 10_600, 11_300, 8_500, 9_000]

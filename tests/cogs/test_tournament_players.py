"""What a tournament's players do at its tables: go out, re-enter, give up, deal and practise."""

import pytest

from bot.storage.database import rows
from bot.tournaments.state import Status
from tests.harness import answer, ids_of, said, text_of
from tests.tournaments.staging import set_stacks

WHEEL_AND_KINGS = ("As2s3s", "KhKdKc")
RUN_OUT = "9s4sQh 9h5sQd 9d6sQc 9c7sJh"


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def begin(club, director, stacks, **options):
    """Gives the thread and the players, in the first hand's seat order, before that hand is dealt."""
    await club.run(director, "tournament create", name="Cup", start="in 5 minutes", **options)
    for number in range(len(stacks)):
        await club.press(club.member(f"Player{number}"), club.lobby(), "register")
    await club.wait(300)
    with club.env._bot_scope():
        users = await set_stacks(club.bot, club.event, stacks)
    return club.channel.threads[0], [club.members[user] for user in users]


def told(club, thread, member):
    (message,) = [
        m for m in club.pings(thread) if m.raw_mentions == [member.id] and ids_of(m, "places", "stayout")
    ]
    return message


async def test_a_knockout_names_who_did_it_and_the_winner_is_pinged(club, director):
    thread, (winner, loser) = await begin(club, director, (1_000, 4), bounty=100, late_registration=0)
    club.stack_deck(*WHEEL_AND_KINGS, then=RUN_OUT)
    await club.wait(25)
    assert f"{winner.name} knocked you out, in **2nd** place." in told(club, thread, loser).content
    assert "you win **Cup**! Prize: **800**. Bounties: **200**." in told(club, thread, winner).content
    assert winner.name in text_of(club.waiting_message(thread))
    assert winner.name in said(await club.press(loser, told(club, thread, loser), "places"))


async def test_the_loser_of_a_heads_up_event_re_enters_from_their_ping(club, director):
    thread, (_, loser) = await begin(club, director, (1_000, 4), re_entries=1, late_registration=10)
    club.stack_deck(*WHEEL_AND_KINGS, then=RUN_OUT)
    await club.wait(50)
    assert "Re-enter for 500" in text_of(told(club, thread, loser))
    await club.press(loser, told(club, thread, loser), "register")
    await club.wait(12)
    assert club.shown(thread).table.in_hand and await club.wallet(loser) == 9_000


async def test_leave_asks_before_giving_up(club, director):
    thread, (ann, bob, _) = await begin(club, director, (1_000, 1_000, 1_000), late_registration=0)
    await club.press(ann, answer(await ann.slash(thread, "leave")), "playon")
    await club.press(bob, answer(await bob.slash(thread, "leave")), "forfeit")
    assert club.view(thread).table.is_seated(ann.id) and not club.view(thread).table.is_seated(bob.id)
    assert "**3rd** place" in told(club, thread, bob).content


async def test_the_panels_more_has_a_deal_and_giving_up(club, director):
    thread, (ann, *_) = await begin(club, director, (1_000, 1_000, 1_000), late_registration=0)
    await club.wait(6)
    panel = answer(await club.press(ann, club.hand_message(thread), "cards"))
    menu = (await club.press(ann, panel, "more")).response
    assert ids_of(answer(await club.press(ann, menu, "deal")), "propose")
    assert ids_of(answer(await club.press(ann, menu, "giveup")), "forfeit")


async def test_a_deal_from_the_tables_menu_with_a_secret_no_first(club, director):
    options = {"buy_in": 1_000, "payouts": "50/30/20", "late_registration": 0}
    thread, players = await begin(club, director, (5_000, 3_000, 2_000), **options)
    await club.wait(6)

    async def propose(member):
        menu = answer(await club.press(member, club.hand_message(thread), "menu"))
        offer = answer(await club.press(member, menu, "deal"))
        await club.press(member, offer, "propose:...:icm")
        while club.view(thread).table.in_hand:
            await club.act("fold", channel=thread)
        return club.waiting_message(thread)

    ballot = await propose(players[0])
    before = {message.id: text_of(message) for message in club.public(thread)}
    assert club.shown(thread).table.vote
    await club.press(players[0], ballot, "vote:...:1")
    assert {message.id: text_of(message) for message in club.public(thread)} == before
    await club.press(players[1], ballot, "vote:...:0")
    await club.wait(10)
    ballot = await propose(players[2])
    shares = [share.chips for share in club.shown(thread).table.vote.shares]
    for player in players:
        await club.press(player, ballot, "vote:...:1")
    assert [await club.wallet(player) - 9_000 for player in players] == shares and sum(shares) == 3_000


async def test_three_friends_practise_at_a_full_table_to_the_end_and_no_chips_move(club):
    friends = [club.member(name) for name in ("Ann", "Bob", "Cat")]
    options = {"practice": True, "structure": "turbo", "starting_stack": 200, "late_registration": 0}
    await club.run(friends[0], "tournament create", name="Try", start="in 5 minutes", **options)
    for friend in friends:
        await club.press(friend, club.lobby(), "register")
    await club.wait(306)
    (thread,) = club.channel.threads
    assert [bool(seat.house) for seat in club.view(thread).table.seats].count(True) == 5
    while view := club.view(thread):
        if view.awaited and view.awaited[0] > 0:
            await club.act("raise", "bet", "complete", "call", "bringin", channel=thread)
        else:
            await club.wait(3)
    assert club.shown_in_lobby().tournament.status is Status.FINISHED
    assert all(told(club, thread, friend) for friend in friends) and club.results()
    assert await rows(club.bot.database.reader, "SELECT * FROM transfers WHERE reason != 'welcome'") == []
    assert "Ann" not in await club.run(friends[0], "season standings")


async def test_help_starts_a_practice_tournament_with_one_press_and_giving_up_ends_it(club):
    ann = club.member("Ann")
    await club.press_in_help(ann, "tpractice")
    await club.wait(6)
    (thread,) = club.channel.threads
    assert len(club.shown(thread).hand.players) == 6 and club.pings(thread)[0].raw_mentions == [ann.id]
    await club.press(ann, answer(await ann.slash(thread, "leave")), "forfeit")
    await club.wait(60)
    assert "**6th** place" in told(club, thread, ann).content and club.event().tournament.over

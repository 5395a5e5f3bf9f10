import discord
import pytest

from bot.engine.games import Rules, Stakes
from bot.tables.state import Ending, Happening, Terms
from tests.harness import deeds, ids_of, news_of, said, showed_down, won_uncalled

LOW, HIGH = "As2d3c", "KhQdKs"


async def test_open_needs_no_options(club):
    await club.run(club.member("Host"), "table open")
    assert club.view().table.terms == Terms(Rules("razz", Stakes(5, 10, 20, 40)), 8, 45)
    assert club.shown() and ids_of(club.waiting_message(), "sit")


async def test_open_takes_every_option(club):
    options = {"stakes": "30/60 ante 4 bring-in 9", "seats": 5, "turn_time": 20, "raises": 3}
    await club.run(club.member("Host"), "table open", game="razzdeucey", bring_in_suit="low", **options)
    terms = club.view().table.terms
    assert (terms.rules, terms.seats, terms.turn_seconds) == (
        Rules("razzdeucey", Stakes(4, 9, 30, 60), 3, "low"),
        5,
        20,
    )
    assert club.shown().table.terms == terms


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"stakes": "lots"}, "cannot read those stakes"),
        ({"stakes": "20/40 bring-in 20"}, "less than the small bet"),
        ({"game": "super-razz", "seats": 8}, "at most 7"),
    ],
)
async def test_bad_options_open_nothing(club, options, why):
    assert why in await club.run(club.member("Host"), "table open", **options)
    assert club.view() is None


async def test_stakes_are_suggested(club):
    host = club.member("Host")
    assert len(await host.autocomplete(club.channel, "table open", "stakes", "")) == 6
    (custom,) = await host.autocomplete(club.channel, "table open", "stakes", "30/60")
    assert custom["value"] == "30/60, ante 6, bring-in 9"


async def test_missing_permissions_are_named_before_anything_opens(club):
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.bot.user: denied})
    assert "**Embed Links** and **Attach Files**" in await club.run(club.member("Host"), "table open", bare)
    assert club.view(bare) is None


async def test_one_table_a_channel_and_many_at_once(club):
    second = club.guild.create_text_channel("second")
    host, _ = await club.deal()
    await club.deal(3, second, game="2-7-razz")
    assert "`/sit` joins it" in await club.run(club.member("Onlooker"), "table open")
    assert "Use another channel, or `/leave` first" in await club.run(host, "table open")
    assert await club.run(host, "table list") == (
        f"{club.channel.mention} · Razz 20/40 · 2 of 8 seats\n{second.mention} · 2-7 Razz 20/40 · 3 of 8 seats"
    )
    await club.play_on(second)
    assert club.view().table.in_hand and not club.view(second).table.in_hand


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"practice": True, "house_players": 3}, "practice chips · 4 of 8 seats · 1 person, 3 house players"),
        ({"speed": "slow"}, "slow, played from DMs · 1 of 8 seats"),
    ],
)
async def test_sitting_down_and_the_list_say_what_kind_of_table_it_is(club, options, words):
    host = club.member("Host")
    await club.run(host, "table open", **options)
    assert words in await club.run(host, "sit") and words in await club.run(host, "table list")


async def test_the_first_hand_comes_ten_seconds_after_the_second_player(club):
    ann, bob, cat = map(club.member, ("Ann", "Bob", "Cat"))
    await club.run(ann, "table open")
    await club.press(ann, club.last_message(), "sit")
    await club.wait(60)
    assert "1,000 chips" in said(await club.press(bob, club.channel.history(viewer=cat)[-1], "sit"))
    await club.wait(9)
    await club.run(cat, "sit", buy_in=300)
    assert club.view().hand is None
    await club.wait(1)
    assert len(club.view().hand.players) == 3 and len(club.channel.history(viewer=club.member("Dan"))) == 1
    assert await club.wallet(cat) == 9_700


async def test_seats_are_refused_with_a_reason(club):
    ann, bob, cat = map(club.member, ("Ann", "Bob", "Cat"))
    assert "no table in this channel" in await club.run(ann, "sit")
    await club.run(ann, "table open", seats=2, stakes="nosebleed")
    assert "from 5,000 to 250,000" in await club.run(ann, "sit", buy_in=10)
    assert "your wallet has 10,000" in await club.run(ann, "sit", buy_in=20_000)
    assert "10,000 chips" in await club.run(ann, "sit")
    assert "seated already" in await club.run(ann, "sit")
    await club.run(bob, "sit")
    assert "full" in await club.run(cat, "sit")


async def test_leaving_mid_hand_freezes_nothing(club):
    club.stack_deck(LOW, "4s5d6c", HIGH)
    first, second, _ = await club.deal(3)
    assert club.actor() is first
    assert "995 chips are back" in await club.run(second, "leave")
    assert await club.wallet(second) == 9_995 and await club.faults() == []
    await club.act("call")
    assert "Player2 fold" in deeds(club.shown())
    await club.run(club.actor(), "leave")
    assert won_uncalled(club.shown())
    assert len(club.view().table.ready_seats) == 1 and club.public()[-1] == club.waiting_message()
    assert await club.wallet(first) == 9_985


async def test_a_player_who_leaves_all_in_is_still_paid(club):
    low, high = club.member("Low"), club.member("High")
    third = club.member("Third")
    await club.run(high, "table open", stakes="20/40 ante 20")
    await club.run(high, "sit")
    await club.run(low, "sit", buy_in=200)
    await club.run(third, "sit")
    club.stack_deck(LOW, "QsJsTs", HIGH, then="9c 4h Jc Qc 9d 5s Jd Qh")
    await club.wait(10)
    while club.view().hand.players[0].stack:
        await club.act("raise", "complete", "bet", "call")
    assert "0 chips are back" in await club.run(low, "leave")
    await club.play_on()
    assert await club.wallet(low) == 10_400


async def test_sitting_out_and_coming_back(club):
    first, _, _ = await club.deal(3)
    assert "not sitting out" in await club.run(first, "back")
    await club.run(first, "sitout")
    await club.play_on()
    await club.wait(7)
    assert len(club.view().hand.players) == 2 and club.shown().table.seat_of(first.id).away
    await club.press(first, club.hand_message(), "back")
    await club.play_on()
    await club.wait(7)
    assert len(club.view().hand.players) == 3


async def test_a_top_up_during_a_hand_plays_from_the_next(club):
    club.stack_deck(LOW, HIGH)
    low, _ = await club.deal()
    assert "added 500 chips. They play from the next hand." in await club.run(low, "topup", amount=500)
    assert club.view().hand.players[0].stack == 995
    assert "from 1 to 8,500" in await club.run(low, "topup", amount=9_000)
    await club.act("fold")
    assert club.view().table.seat_of(low.id).stack == 1_495 and await club.wallet(low) == 8_500


async def test_a_slow_player_is_pinged_then_folded_sat_out_and_stood_up(club):
    club.stack_deck(LOW, HIGH)
    slow, _ = await club.deal()
    await club.wait(15)
    ping = club.last_message()
    assert club.pings() == [ping] and ping.raw_mentions == [slow.id]
    club.stack_deck(HIGH, LOW)
    await club.wait(30)
    assert "Player1 fold" in deeds(club.shown())
    assert ping.id not in [message.id for message in club.channel.history()]
    await club.wait(3 + 45)
    assert (Happening.SAT_OUT, slow.name, 0) in news_of(club.shown())
    assert club.last_message() == club.waiting_message()
    await club.wait(600)
    assert (Happening.STOOD_UP, slow.name, 990) in news_of(club.shown())
    assert club.last_message() == club.waiting_message()
    assert await club.wallet(slow) == 9_990


async def test_a_time_out_checks_when_that_is_free(club):
    await club.deal()
    await club.act("call")
    await club.wait(45 + 30)
    assert deeds(club.shown())[-1].endswith(" check") and club.view().table.in_hand


async def test_an_idle_table_closes_and_returns_its_chips(club):
    host = club.member("Host")
    await club.run(host, "table open")
    await club.run(host, "sit")
    await club.wait(60 * 60)
    assert club.view() is None and await club.wallet(host) == 10_000
    assert club.shown().table.ending is Ending.IDLE and club.public()[-1] == club.waiting_message()
    assert "is open" in await club.run(host, "table open")


async def test_only_the_opener_or_a_moderator_runs_a_table(club):
    guest, _ = await club.deal()
    for command in ("table close", "table pause", "table resume"):
        assert "or a moderator" in await club.run(guest, command)
    assert "or a moderator" in await club.run(guest, "table kick", player=guest)
    assert "Paused" in await club.run(club.member("Mod", manage_messages=True), "table pause")


async def test_a_pause_stops_the_clock(club):
    _, host = await club.deal()
    actor = club.actor()
    await club.run(host, "table pause")
    await club.wait(1_000)
    assert club.actor() is actor and club.shown().table.paused_at
    await club.run(host, "table resume")
    await club.wait(44)
    assert club.actor() is actor
    await club.wait(1)
    assert not club.view().table.in_hand


async def test_close_and_kick_wait_for_the_hand_so_that_nobody_is_robbed_of_a_pot(club):
    guest, other, host = await club.deal(3)
    assert "when this hand ends" in await club.run(host, "table kick", player=guest)
    await club.play_on()
    assert not club.view().table.is_seated(guest.id)
    assert "were removed" in await club.run(guest, "sit")
    await club.wait(7)
    assert "after this hand" in await club.run(host, "table close")
    await club.play_on()
    assert club.view() is None and showed_down(club.shown())
    assert sum([await club.wallet(player) for player in (guest, other, host)]) == 30_000


async def test_a_buried_table_comes_back_down(club):
    talker, _ = await club.deal()
    old = club.hand_message()
    for _ in range(20):
        await talker.send(club.channel, "chat")
    await club.wait(3)
    assert club.last_message().id == club.hand_message().id != old.id
    assert old.id not in [message.id for message in club.channel.history()]
    await club.act("call")
    assert club.view().hand.street == 4


async def test_the_picture_is_uploaded_only_when_it_differs(club):
    await club.deal(3)
    address = club.hand_message().attachments[0].url
    await club.act("call")
    assert club.hand_message().attachments[0].url == address and club.picture(club.hand_message())
    await club.act("call")
    assert club.hand_message().attachments[0].url != address

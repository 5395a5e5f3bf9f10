"""What keeps an evening going: practice's buttons, chat, tonight's result, new terms, and leaving."""

import pytest

from bot.engine.games import Stakes
from bot.tables.state import Happening
from tests.harness import answer, buttons_of, cards_in, ids_of, news_of, said, text_of

LOW, HIGH = "As2d3c", "KhQdKs"


async def practise(club, **options):
    ann = club.member("Ann")
    await ann.slash(club.channel, "practice", **options)
    await to_turn(club, ann)
    return ann


async def to_turn(club, member):
    while member.id not in club.view().awaited:
        await club.wait(1)


async def test_a_first_practice_hand_teaches_and_its_result_waits(club):
    club.stack_deck(HIGH, LOW)
    ann = await practise(club, opponents=1)
    assert "🎓" in text_of(club.panel(ann))
    await club.tap(ann, "act:...:fold")
    await club.wait(15)
    assert club.view().table.hand.id == 1


async def test_next_hand_after_a_fold_does_not_wait_for_the_house_players(club):
    club.stack_deck("Ah2h3h", "Ad2c4d", "KhQdKs", "9s9d9c")
    ann = await practise(club)
    await club.tap(ann, "act:...:fold")
    assert club.view().table.in_hand
    (stale,) = ids_of(club.panel(ann), "next")
    await club.tap(ann, "next")
    await club.wait(0.35)
    assert club.shown_to(ann).table.hand.id == 2
    await club.press_id(ann, club.panel(ann), stale)
    assert club.view().table.hand.id == 2 and not club.view().table.hurried


async def test_next_hand_is_refused_while_a_friend_plays_and_at_a_cash_table(club):
    first, _, _ = await club.deal(3, practice=True)
    await club.act("fold")
    assert "still playing" in said(await club.press_id(first, club.hand_message(), "next:1:1"))
    cash = club.guild.create_text_channel("cash")
    player, _ = await club.deal(2, cash)
    assert "Only a practice table" in said(await club.press_id(player, club.hand_message(cash), "next:2:2"))


async def test_changing_to_a_super_game_sends_a_house_player_away_and_play_again_repeats_it(club):
    ann = await practise(club, opponents=7, strength="casual")
    await club.tap(ann, "more:...:games")
    await club.tap(ann, "setgame:...:super-razz")
    while club.view().table.in_hand:
        await (
            club.tap(ann, "act:...:check", "act:...:call") if ann.id in club.view().awaited else club.wait(1)
        )
    await club.tap(ann, "next")
    assert (club.view().hand.rules.game_key, len(club.view().hand.players)) == ("super-razz", 7)
    await club.tap(ann, "leave")
    await club.wait(2)
    assert club.view() is None
    await club.press(ann, club.waiting_message(), "practice")
    table = club.shown_to(ann).table
    assert table.terms.rules.game_key == "super-razz"
    assert [seat.house for seat in table.seats] == [None] + ["casual"] * 6


async def test_helps_buttons_start_a_game(club):
    ann, other = club.member("Ann"), club.guild.create_text_channel("other")
    await club.press(ann, answer(await ann.slash(club.channel, "help")), "practice")
    await club.press_in_help(ann, "open", other)
    assert club.shown_to(ann).table.in_hand and club.view(other).table.opener_id == ann.id


@pytest.mark.parametrize("forged", ["practice:holdem:3:strong", "practice::0:strong", "practice::99:strong"])
async def test_a_forged_play_again_opens_nothing(club, forged):
    ann = club.member("Ann")
    await club.run(ann, "help")
    told = said(await club.press_id(ann, club.panel(ann), forged))
    assert "went wrong" not in told and club.view() is None


async def test_leaving_one_of_two_tables_with_the_same_name(club):
    ann, bob = await club.deal()
    await club.run(ann, "leave")
    for _ in range(2):
        await club.run(ann, "practice")
    first, second = club.channel.threads
    question = answer(await ann.slash(club.channel, "leave"))
    menu = answer(await club.press(ann, question, f"menu:{club.view(second).table.id}"))
    await club.press(ann, menu, "leave")
    await club.wait(2)
    assert club.view(second) is None and club.view(first).table.is_seated(ann.id)
    assert club.view().table.is_seated(bob.id)


async def test_leave_gives_the_net_and_chips_accounts_for_the_pot(club):
    club.stack_deck(LOW, "4s5d6c", HIGH)
    first, _, _ = await club.deal(3)
    for move in ("complete", "fold", "fold"):
        await club.act(move)
    await club.wait(3)
    in_pot = club.view().hand.players[club.view().table.hand.index_of(first.id)].total
    assert f"**{1_020 - in_pot:,}** at the table" in (told := await club.run(first, "chips"))
    assert f"{in_pot} more in the pot" in told
    told = await club.run(first, "leave")
    assert f"Your result: **{await club.wallet(first) - 10_000:+}**" in told


async def test_anyone_can_see_tonights_result_and_the_cards_as_text(club):
    club.stack_deck(LOW, HIGH)
    await club.deal()
    await club.act("fold")
    await club.wait(3)
    onlooker = club.member("Onlooker")
    menu = answer(await club.press(onlooker, club.hand_message(), "menu"))
    assert "**Player2** +5 in 1 hand\n**Player1** −5 in 1 hand" in text_of(menu)
    assert not ids_of(menu, "terms", "leave")
    await club.press(onlooker, menu, "boards")
    assert cards_in([club.panel(onlooker)]) == cards_in([club.hand_message()]) != set()


async def set_terms(club, opener, **values):
    menu = answer(await club.press(opener, club.hand_message(), "menu"))
    return said(await opener.submit_modal(await club.press(opener, menu, "terms"), values))


async def test_the_opener_changes_stakes_and_game_from_the_next_hand_after_a_countdown(club):
    guest, opener = await club.deal()
    assert "cannot read" in await set_terms(club, opener, game=["razz"], stakes="lots")
    assert "or a moderator" in said(await club.press_id(guest, club.hand_message(), "terms:1"))
    await set_terms(club, opener, game=["super-razz"], stakes="50/100")
    assert club.shown().hand.rules.stakes.big_bet == 40
    await club.act("fold")
    await club.wait(9)
    assert not club.shown().table.in_hand and club.waiting_message()
    await club.wait(1)
    rules = club.shown().hand.rules
    assert (rules.game_key, rules.stakes, club.view().table.terms.seats) == (
        *("super-razz", Stakes(10, 15, 50, 100), 7),
    )


async def test_a_super_game_is_refused_while_eight_people_sit(club):
    *_, opener = await club.deal(8)
    assert "at most 7" in await set_terms(club, opener, game=["super-razz"], stakes="50/100")
    assert club.view().table.terms.rules == club.view().hand.rules


@pytest.mark.parametrize("invite_only", [True, False])
async def test_an_invitation_lets_back_someone_who_was_kicked(club, invite_only):
    host, guest = club.member("Host"), club.member("Guest")
    await club.run(host, "table open", invite_only=invite_only)
    await host.slash(club.channel, "table invite", player=guest)
    await club.run(guest, "sit")
    await club.run(host, "table kick", player=guest)
    await host.slash(club.channel, "table invite", player=guest)
    await club.press(guest, answer(await club.press(guest, club.pings()[-1], "join")), "sit")
    assert club.shown().table.is_seated(guest.id)
    assert Happening.KICKED not in [what for what, *_ in news_of(club.view())]


async def test_the_notice_of_sitting_out_goes_when_the_player_is_back(club):
    club.stack_deck(LOW, HIGH)
    slow, _ = await club.deal()
    await club.run(slow, "cards")
    club.stack_deck(HIGH, LOW)
    await club.wait(45 + 3 + 45)
    assert (Happening.SAT_OUT, slow.name, 0) in news_of(club.view())
    await club.press(slow, club.panel(slow), "back")
    await club.wait(10)
    assert club.shown().table.in_hand and news_of(club.view()) == []


async def test_outs_are_one_press_away_and_stay_on(club):
    club.stack_deck(LOW, HIGH)
    low, _ = await club.deal()
    await club.run(low, "cards")
    plain = club.picture(club.panel(low))
    await club.press(low, club.panel(low), "outs")
    assert club.shown_to(low) and club.picture(club.panel(low)) != plain
    await club.restart()
    assert "Outs on my panel: on" in await club.run(low, "settings")


async def test_a_panel_uploads_only_when_cards_change(club):
    players = await club.deal(3)
    await club.run(players[0], "cards")
    address = club.panel(players[0]).attachments[0].url
    await club.act("call")
    assert club.shown_to(players[0]) and club.panel(players[0]).attachments[0].url == address
    await club.act("call")
    assert club.shown_to(players[0]) and club.panel(players[0]).attachments[0].url != address


@pytest.mark.parametrize("why", ["setting", "refused"])
async def test_without_its_picture_a_panel_has_every_card_in_the_text(club, why):
    club.stack_deck(LOW, HIGH)
    low, _ = await club.deal()
    if why == "setting":
        await club.run(low, "settings", cards="text")
    else:
        club.env.inject_error("PATCH", "/webhooks/*", status=400, code=400001)
    await low.slash(club.channel, "cards")
    panel = club.panel(low)
    assert not panel.attachments and cards_in([panel]) == {"A♠", "2♦", "3♣", "K♠"}
    await club.tap(low, "act:...:call")
    assert club.shown_to(low) and not club.panel(low).attachments


async def test_a_slow_tables_turn_comes_with_its_picture(club):
    await club.deal(speed="slow")
    assert club.picture(club.dms(club.actor())[-1]).startswith(b"\x89PNG")


async def test_the_discard_is_chosen_by_tapping_two_cards(club):
    club.stack_deck("KsAs2dQd3c", "KhQh4c5c6d")
    first, _ = await club.deal(game="super-razz")
    await club.play_on(until=lambda view: view.hand.actor is None)
    await club.run(first, "cards")
    for label in ("A♠", "A♠", "Q♦", "K♠", "Discard K♠ Q♦"):
        await club.tap(first, buttons_of(club.panel(first))[label])
    assert cards_in([club.panel(first)]) >= {"A♠", "2♦"}
    assert sorted(club.bot.tables.own_view(1, first.id).discards) == [41, 47]


async def test_sixteen_lines_of_chat_a_hand_post_nothing_again_and_nobody_misses_a_turn(club):
    players = await club.deal(4)
    for player in players[:2]:
        await club.run(player, "cards")
    tables, panels, lines, reminded = set(), set(), 0, 0
    while (view := club.view()).table.in_hand:
        if lines < 16:
            await players[3].send(club.channel, "chat")
            lines += 1
        await club.wait(7)
        tables.add(club.hand_message().id)
        panels |= {club.panel(player).id for player in players[:2]}
        actor, pings = club.actor(), club.pings()
        assert bool(pings) == (lines >= 8) and not any(seat.absent for seat in view.table.seats)
        reminded += bool(pings)
        await (
            club.press(actor, pings[-1], "act:...:check", "act:...:call")
            if pings
            else club.act("check", "call")
        )
    assert (len(tables), len(panels), lines) == (1, 2, 16) and reminded > 8


@pytest.mark.parametrize("nick", ["李小龍", "สมชาย", "राहुल", "🦄🦄"], ids=ascii)
async def test_a_name_that_cannot_be_drawn_gives_way_to_the_username(club, nick):
    lee = club.guild.add_member(club.env.create_user("lee_99"), nick=nick)
    await lee.slash(club.channel, "practice")
    message = club.hand_message()
    assert "lee_99: " in message.attachments[0].description and "lee\\_99" in text_of(message)
    assert message.embeds[0].image.description == message.attachments[0].description
    assert nick not in text_of(message)

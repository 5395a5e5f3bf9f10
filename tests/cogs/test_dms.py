"""DMs are announced, and each has a button that stops them."""

from tests.harness import buttons_of, cards_in, deeds, ids_of, moves_of, said, text_of


async def test_sitting_down_tells_of_dms_only_those_who_will_get_them(club):
    reader, refuser = club.member("Reader"), club.member("Refuser")
    await club.run(refuser, "settings", dms=False)
    await club.run(reader, "table open")
    assert "by DM" in await club.run(reader, "sit")
    assert "DM" not in await club.run(refuser, "sit")


async def test_practice_tells_of_dms_on_its_first_panel(club):
    learner = club.member("Learner")
    await club.run(learner, "practice", opponents=1)
    assert "by DM" in text_of(club.panel(learner))


async def test_entering_a_tournament_tells_of_dms(club):
    director = club.member("Director", manage_events=True)
    await club.run(director, "tournament create", name="Cup", start="in 2 hours")
    assert "by DM" in await club.run(club.member("Entrant"), "tournament register", tournament="Cup")
    assert "by DM" in said(await club.press_id(club.member("Learner"), club.lobby(), "tpractice"))


async def test_one_press_stops_dms_and_keeps_the_cards(club):
    club.stack_deck("As2d3c", "KhQdKs")
    low, high = await club.deal()
    await club.press(low.user, club.dms(low)[0], "stopdms")
    stopped = club.dms(low)[0]
    assert list(buttons_of(stopped)) == ["✓ DMs stopped"] and cards_in([stopped]) == {"A♠", "2♦", "3♣"}
    await club.act("fold")
    await club.wait(10)
    assert (len(club.dms(low)), len(club.dms(high))) == (1, 2)


async def test_a_slow_tables_turn_can_still_be_played_from_the_dm_that_was_stopped(club):
    await club.deal(speed="slow")
    player = club.actor()
    before = club.dms(player)[-1]
    await club.press(player.user, before, "stopdms")
    after = club.dms(player)[-1]
    assert moves_of(after) == moves_of(before) != [] and club.picture(after) == club.picture(before)
    await club.press(player.user, after, "act:...:call")
    assert deeds(club.view())[-1] == f"{player.name} call 10" and "✓ DMs stopped" in buttons_of(
        club.dms(player)[-1]
    )


async def test_the_panel_that_replaces_a_discards_dm_is_not_hidden(club):
    player, _ = await club.deal(game="super-razz")
    await club.play_on(until=lambda view: view.hand.actor is None)
    (letter,) = club.dms(player)
    assert not letter.flags.suppress_embeds and ids_of(letter, "stopdms")
    for pattern in ("pick:1:1", "pick:1:3", "discard"):
        await club.press(player.user, club.dms(player)[0], pattern)
    (panel,) = club.dms(player)
    assert panel.embeds and not panel.flags.suppress_embeds and ids_of(panel, "stopdms")

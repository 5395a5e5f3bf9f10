"""Panels spend few requests, and are never left behind."""

from tests.harness import moves_of, text_of


async def with_panels(club, count, **options):
    players = await club.deal(count, **options)
    for player in players:
        await club.run(player, "cards")
    return players


async def test_a_busy_bot_merges_what_a_player_only_watches_but_never_their_turn(club, monkeypatch):
    monkeypatch.setattr("bot.ui.delivery.panels.Panels.gap_seconds", 5)
    players = await with_panels(club, 6)
    watcher = players[players.index(club.actor()) - 2]
    before = text_of(club.panel(watcher))
    for _ in range(2):
        await club.wait(1)
        presser = club.actor()
        await club.tap(presser, "act:...:call")
        assert club.shown_to(presser) and club.shown_to(club.actor()) and moves_of(club.panel(club.actor()))
        assert text_of(club.panel(watcher)) == before
    await club.wait(3)
    assert club.shown_to(watcher) and text_of(club.panel(watcher)) != before


async def test_a_busy_bot_takes_a_player_who_folded_straight_to_the_next_hand(club, monkeypatch):
    monkeypatch.setattr("bot.ui.delivery.panels.Panels.gap_seconds", 5)
    await with_panels(club, 3)
    early, hand_id = club.actor(), club.view().table.hand.id
    await club.tap(early, "act:...:fold")
    folded, late = text_of(club.panel(early)), club.actor()
    await club.tap(late, "act:...:fold")
    assert club.shown().hand.awards and club.shown_to(late)
    assert text_of(club.panel(early)) == folded
    await club.wait(4)
    assert club.shown_to(early).table.hand.id != hand_id


async def test_eight_panels_at_a_fast_table_keep_under_the_follow_up_rate_and_show_every_hand(club):
    players, posted = await with_panels(club, 8, speed="fast"), {}
    opened = {club.panel(player).id for player in players}
    for _ in range(7):
        hand_id = club.view().table.hand.id
        while club.view().table.in_hand:
            await club.act("fold")
        while club.view().table.hand.id == hand_id:
            await club.wait(1)
        await club.wait(8)
        for player in players:
            club.shown_to(player)
            if (panel := club.panel(player)).id not in opened:
                posted[panel.id] = panel.created_at.timestamp()
    in_a_minute = [sum(start <= each < start + 60 for each in posted.values()) for start in posted.values()]
    assert max(in_a_minute) == 16 < len(posted)

"""A table's screens fit 390 by 640 from heading to buttons, for a newcomer, whose lessons make them tallest."""

import pytest
from msgspec.structs import replace

from bot.ui.pages.pagination import spare_lines
from bot.ui.pages.table.hand import hand_page
from bot.ui.pages.table.menu import menu_page
from bot.ui.pages.table.panel import private_page
from bot.ui.pages.table.panel_buttons import Menu
from tests.cli.fitting import overflows

NAMES = ("Alexandria", "Bartholomew", "Dee", "Hal", "Maximilian", "Josephine", "Kit", "Wilhelmina")
TALLEST = 2


async def screens_of_a_hand(club, game, count):
    """By kind, every screen of a hand in which someone bets on each street and everyone calls."""
    players, screens = [club.member(name) for name in NAMES[:count]], {}

    def note():
        view = club.view()
        if view.hand:
            screens.setdefault("table" if view.table.in_hand else "table's result", []).append(
                hand_page(view, {})
            )
        screens.setdefault("table's More", []).append(menu_page(view.table, players[0].id, True))
        for player in [each for each in players if each is players[0] or each.id in view.awaited[:1]]:
            reader = club.bot.tables.private_view(view, player.id)
            page = private_page(reader)
            if not view.table.in_hand:
                kind = "result" if view.hand else "waiting"
            elif player.id not in view.awaited:
                kind = "ahead"
            else:
                kind = "discard" if view.hand.actor is None else "turn"
                kind += " to check" * any(each.label == "Check" for each in page.rows[-1])
                screens.setdefault("DM", []).append(private_page(reader, in_dm=True))
            screens.setdefault(kind, []).append(page)
            screens.setdefault("More", []).append(private_page(reader, menu=Menu.SEAT))

    await club.run(players[0], "table open", game=game)
    for player in players:
        await club.run(player, "sit")
    note()
    await club.wait(10)
    if game == "razzdugi":
        await club.press_id(players[0], club.hand_message(), f"outs:{club.view().table.id}:1")
    bet_on = None
    while (view := club.view()).table.in_hand:
        note()
        if view.hand.actor is None:
            await club.play_on(until=lambda view: view.hand.actor is not None)
        elif (
            bet_on != view.hand.street and view.hand.actor % 2 and {"bet", "complete"} & {*view.hand.options}
        ):
            bet_on = view.hand.street
            await club.act("bet", "complete")
        else:
            await club.act("check", "call", "bringin")
    note()
    return screens


@pytest.mark.parametrize(("game", "count"), [("super-razz", 7), ("razzdugi", 8)])
async def test_the_tallest_screens_fit(club, game, count):
    screens = await screens_of_a_hand(club, game, count)
    assert {"waiting", "turn", "turn to check", "ahead", "result", "table", "DM"} <= screens.keys()
    tallest = [(kind, page) for kind in screens for page in sorted(screens[kind], key=spare_lines)[:TALLEST]]
    # Above the heading are only the fingerprint, and the words of a DM's notification.
    over = await overflows(club, [replace(page, content="") for _, page in tallest])
    assert [(kind, by) for (kind, _), by in zip(tallest, over, strict=True) if by > 0] == []

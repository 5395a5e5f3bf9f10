"""Makes the pictures in docs/images from the real bot: `make screenshots`. Needs Chromium on the PATH."""

import asyncio
import tempfile
from pathlib import Path

from tests.camera import photograph
from tests.harness import open_club

IMAGES = Path(__file__).parent.parent / "docs" / "images"
NAMES = ("North", "East", "South", "West")


async def cash_table(club):
    players = [club.member(name) for name in NAMES]
    await club.run(players[-1], "table open")
    for player in (players[-1], *players[:-1]):
        await club.run(player, "sit")
    club.stack_deck("As4d6c", "2h7s3d", "JcTd9h", "5c8dKs", then="Qc 2s 8h 4c Qd 9s 5h Kd Qh Jd Ad Qs 7h Th")
    await club.wait(10)
    for move in ("complete", "call", "fold", "call"):
        await club.act(move)
    await club.play_on(until=lambda view: view.hand.street == 5)
    await club.act("bet")
    await photograph(club, players[0], IMAGES / "table.png", message=club.hand_message())
    await club.act("fold")
    await club.run(players[0], "cards")
    await photograph(club, players[0], IMAGES / "panel.png", message=club.panel(players[0]))
    await club.play_on()
    await photograph(club, players[0], IMAGES / "showdown.png", message=club.hand_message())


async def tournament(club):
    organiser = club.member("Organiser", manage_events=True)
    await club.run(
        organiser,
        "tournament create",
        name="Friday Razz",
        start="friday 8pm",
        repeat="weekly",
        starting_stack=400,
    )

    for number in range(1, 13):
        await club.press(club.member(f"Player {number}"), club.lobby(), "register")
    await photograph(club, organiser, IMAGES / "lobby.png", message=club.lobby())
    await club.wait(club.bot.director.view(1).tournament.starts_at - club.env.now().timestamp() + 300)
    await photograph(club, organiser, IMAGES / "lobby-running.png", message=club.lobby())
    while not club.results():
        await club.wait(600)
    await photograph(club, organiser, IMAGES / "results.png", message=club.results())


async def main():
    IMAGES.mkdir(exist_ok=True)
    for shoot in (cash_table, tournament):
        with tempfile.TemporaryDirectory() as folder:
            async with open_club(Path(folder) / "razzbot.sqlite3") as club:
                await shoot(club)


if __name__ == "__main__":
    asyncio.run(main())

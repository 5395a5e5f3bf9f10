"""Makes the pictures in docs/images from the real bot: `make screenshots`. Needs Chromium on the PATH."""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from bot.study.strategy import Strength, advise
from tests.camera import film, photograph
from tests.harness import answer, ids_of, open_club
from tests.sets.players import CALLING, FOLDING, RAISING, play_out, pressing, start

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


async def animated_hand(club):
    """From the deal to a showdown that the last card wins, as the winner's panel shows it."""
    players = me, rival, folder, chaser = [club.member(name) for name in ("Robin", "Maya", "Theo", "Jun")]
    await club.run(chaser, "table open")
    for player in (chaser, *players[:-1]):
        await club.run(player, "sit")
    club.stack_deck("As4d2c", "2h7s3d", "JcTd9h", "5c8dKs", then="Qc 6s 8h 4c Qd Kh 5h Kd Qh 9s Jd Qs 3h Th")
    await club.wait(10)
    await club.run(me, "cards")

    def moves(player, street):
        if player is folder or (player is chaser and street == 5):
            return "fold", "check"
        if player is rival and street >= 5:
            return "bet", "call"
        return ("complete", "bet", "call") if player is me else ("bringin", "check", "call")

    async with film(club, me, IMAGES / "hand.webp") as reel:
        while club.view().table.in_hand:
            player = club.actor()
            wanted = moves(player, club.view().hand.street)
            if player is me:
                custom_id = ids_of(club.panel(me), *[f"act:...:{move}" for move in wanted])[0]
                await reel.shoot(club.panel(me), seconds=1.9)
                await reel.shoot(club.panel(me), seconds=0.5, pressing=custom_id)
                await club.tap(me, custom_id)
            else:
                await club.act(*wanted)
        assert [award.player for award in club.view().hand.awards] == [0]
        await reel.shoot(club.panel(me), seconds=5)


async def todays_hands(club):
    """On a member's third day running, after four others have played."""
    me, now = club.member("Robin"), club.bot.clock.now
    for days_ago in (2, 1):
        club.bot.clock.now = lambda days_ago=days_ago: now() - days_ago * 86_400
        await start(club, me)
        await play_out(club, me, FOLDING)
    club.bot.clock.now = now
    for name, style in (("Maya", RAISING), ("Theo", FOLDING), ("Jun", CALLING), ("Ada", FOLDING)):
        await start(club, other := club.member(name))
        await play_out(club, other, style)
    page = await start(club, me)
    while not ids_of(page, "setshare"):
        page = await pressing(club, me, *await _sensible(club, me), *CALLING)
    await photograph(club, me, IMAGES / "today.png", message=page)
    await photograph(club, me, IMAGES / "today-hand.png", message=await pressing(club, me, "sethand"))


async def _sensible(club, member):
    """The strong house player's move, if it is the member's turn."""
    hand_set = await club.bot.sets.todays(club.guild.id, member.id)
    entry = await club.bot.sets.entry(hand_set, member.id)
    if entry.is_finished:
        return []
    own = (await club.bot.sets.positions.at(hand_set, len(entry.nets), entry.paths[-1])).own
    return [f"setact:...:{advise(own, Strength.STRONG, Random(1)).move}"]


async def review(club):
    """A call on fifth street with two bad cards, against three good ones."""
    me, rival = club.member("Robin"), club.member("Maya")
    await club.run(rival, "table open")
    for player in (rival, me):
        await club.run(player, "sit")
    club.stack_deck("As4d8c", "2h7s3d", then="Qc Js 5h Qd Kh 6c Qh 9s Td Qs Jd Th")
    await club.wait(10)
    await club.play_on(until=lambda view: view.hand.street == 5)
    await club.act("bet")
    await club.play_on()
    page = answer(await club.press(me, club.hand_message(), "review")).message
    await photograph(club, me, IMAGES / "review.png", message=page)
    for pattern in ("ask", "postspot"):
        await club.press(me, club.panel(me), pattern)
    for name, choice in (("Sam", 0), ("Kai", 1), ("Noor", 0), ("Lee", 2), ("Jo", 0)):
        reader = club.member(name)
        page = answer(await club.press(reader, club.public()[-1], f"spot:...:{choice}")).message
    await photograph(club, reader, IMAGES / "spot.png", message=club.public()[-1])
    await photograph(club, reader, IMAGES / "spot-answer.png", message=page)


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


async def lookups(club):
    reader = club.member("Robin")
    await club.run(reader, "table open", game="razz", stakes="50/100")
    for command, options in (
        ("rules", {"topic": "who has to bet first with a king showing"}),
        ("compare", {"hands": "8s 6d 5h 4c 2s Jd Kh vs 8h 7c 5d 3s Ad 3c Qs"}),
    ):
        page = answer(await reader.slash(club.channel, command, **options)).message
        await photograph(club, reader, IMAGES / f"{command}.png", message=page, height=1200)


async def main():
    IMAGES.mkdir(exist_ok=True)
    for shoot in (animated_hand, todays_hands, cash_table, review, tournament, lookups):
        with tempfile.TemporaryDirectory() as folder:
            async with open_club(Path(folder) / "razzbot.sqlite3") as club:
                club.env.backend.bot_user.name = "Razzbot"
                await shoot(club)


if __name__ == "__main__":
    asyncio.run(main())

"""Members playing a set through its buttons."""

from bot.storage import sets
from tests.harness import answer, ids_of

CALLING = ("setact:...:check", "setact:...:call", "setdiscard", "setnext")
FOLDING = ("setact:...:fold", *CALLING)
RAISING = ("setact:...:complete", "setact:...:bet", *CALLING)


async def start(club, member):
    """Their first screen of today's hands."""
    await club.press(member, answer(await member.slash(club.channel, "daily")), "today")
    return club.panel(member)


async def pressing(club, member, *patterns):
    await club.press(member, club.panel(member), *patterns)
    return club.panel(member)


async def play_out(club, member, style=CALLING):
    """Every screen from the present one to the score."""
    screens = [club.panel(member)]
    while not ids_of(screens[-1], "setshare"):
        screens.append(await pressing(club, member, *style))
    return screens


async def stored(club, member, set_id=1):
    return await sets.entry(club.bot.database.reader, set_id, member.id)


def move_clock(club, seconds):
    before = club.bot.clock.now
    club.bot.clock.now = lambda: before() + seconds


async def finish(club, name, style=FOLDING):
    member = club.member(name)
    await start(club, member)
    await play_out(club, member, style)
    return member

"""Hands that several tests play through the cogs."""

from tests.harness import answer

LOW, HIGH = "As2d3c", "KhQdKs"
RUN_OUT = "9c 4h Jc 9d 6s Jd 9h 8c Th 9s 8d Tc"
MUCKED = {"K♥", "Q♦", "10♣"}


async def fold(club, member, channel):
    """Gives up a hand against house players. Returns its message, once it is over."""
    while (view := club.view(channel)).table.in_hand:
        if member.id in view.awaited:
            await club.act("fold", "check", "bringin", channel=channel)
        else:
            await club.wait(2)
    return club.hand_message(channel)


async def play_a_steal(club):
    """At 20/40 with an ante of 5, the third player takes the first's bring-in of 10."""
    club.stack_deck("9c9dKc", "Ad2d6d", "Ac2c3c")
    players = await club.deal(3)
    for move in ("fold", "complete", "fold"):
        await club.act(move)
    return players


async def share_page(club, member, **options):
    """The page of a replay that has the Share buttons."""
    replay = answer(await member.slash(club.channel, "hand", **options))
    return (await club.press(member, replay, "step:...:0:1")).response

"""Making challenges through the cog, and playing their hands through the layer below it."""

from bot.sets import play
from bot.sets.paths import steps_of
from tests.harness import answer, ids_of

FOLD, CALL, RAISE = ("fold", "check"), ("call", "check"), ("raise", "bet", "complete", "call")
OPTIONS = ("friend", *(f"friend{number}" for number in range(2, 8)))


async def challenge(club, member, *friends, **options):
    """The private answer."""
    named = dict(zip(OPTIONS, friends, strict=False))
    return answer(await member.slash(club.channel, "challenge", **named, **options))


def message_of(club, number=1):
    (found,) = [each for each in club.public() if ids_of(each, f"set:{number}", f"rematch:{number}")]
    return found


async def play_set(club, member, style, number=1, hands=None):
    """Makes the first open move of `style` at every turn, to the end or for so many hands. Gives the entry."""
    keeper = club.bot.sets
    with club.bot_scope():
        hand_set = await keeper.find(club.guild.id, number)
        entry = await keeper.enter(hand_set, member.id, member.name)
        while not entry.is_finished and len(entry.nets) != hands:
            at, path = len(entry.nets), entry.paths[-1]
            offered = play.choices((await keeper.positions.at(hand_set, at, path)).own)
            choice = next((each for each in style if each in offered), offered[0])
            entry = await keeper.choose(hand_set, member.id, at, len(steps_of(path)), choice)
    await club.env.settle()
    return entry

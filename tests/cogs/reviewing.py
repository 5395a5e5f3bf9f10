"""What the tests of reviews, uploads and spots share."""

from msgspec.structs import replace

from bot.engine.cards import from_codes, label
from bot.study.phh import History, action_lines, as_seen_by, dumps


def named(codes):
    return {label(card) for card in from_codes(codes)}


async def hopeless_call(club, channel=None):
    """The first player checks down a full house, and calls a bet on seventh street from a 7-6 low."""
    club.stack_deck("KcKdKh", "Ac2c3c", then="2s Qc 4d 3s Qd 5d 4s Qh 6d 5s Jc 7d")
    caller, winner = await club.deal(2, channel)
    await club.play_on(channel, until=lambda view: view.hand.street == 7)
    await club.act("bet", channel=channel)
    await club.act("call", channel=channel)
    return caller, winner


async def pressing(club, member, *patterns):
    """Presses buttons of the member's newest private message, one after another."""
    for pattern in patterns:
        await club.press(member, club.panel(member), pattern)
    return club.panel(member)


async def bring(club, member, text, name="hands.txt"):
    await member.slash(club.channel, "review", file=(name, text.encode()))
    return club.panel(member)


def phh(play, number=1, seen_by=None, players=()):
    history = History(play.setup.rules, play.setup.stacks, action_lines(play), play.hand.stacks)
    return dumps(
        replace(history if seen_by is None else as_seen_by(history, seen_by), players=players), number
    )

"""Plays a league's nights in one hand each, and sends a season's forms."""

from tests.harness import answer, said
from tests.tournaments.staging import set_stacks, stack_hands

BEST_TO_WORST = ("As2s3s4s5s9s9h", "Ah2h3h4h6hThTs", "Ad2d3d4d7dJdJs", "Ac2c3c4c8cQcQs", "KhKdKcQhQdJcJh")


async def take_seats(club, number, players):
    """Enters them and waits for the start. Gives the thread, and the players in the first hand's seat order."""
    for player in players:
        await club.press(player, club.lobby(number), "register")
    await club.wait(club.event(number).tournament.starts_at - club.env.now().timestamp())
    (table,) = club.event(number).tables
    first, *others = [club.members[seat.user_id] for seat in table.seats]
    return next(each for each in club.channel.threads if each.id == table.channel_id), [*others, first]


async def settle_in_one_hand(club, number, seated, finishing):
    """All are all in for the ante. The first of `finishing` has the best hand, and the stacks place the rest."""
    stacks = [1_000 if each is finishing[0] else 15 - finishing.index(each) for each in seated]
    with club.env._bot_scope():
        await set_stacks(club.bot, lambda: club.event(number), stacks)
    stack_hands(club, *[BEST_TO_WORST[finishing.index(each)] for each in seated])
    await club.wait(30)


async def set_rule(club, director, form, /, **typed):
    values = {
        key: [value] if key in ("ends", "decides") or (form, key) == ("final", "day") else value
        for key, value in typed.items()
    }
    standings = answer(await director.slash(club.channel, "season standings"))
    manage = answer(await club.press(director, standings, "season-manage"))
    return said(await director.submit_modal(await club.press(director, manage, f"season-{form}"), values))

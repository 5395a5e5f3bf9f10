"""Making a challenge or a rematch, within the limits."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from bot.clock import Clock
from bot.sets.keeper import SetKeeper
from bot.storage import bars, challenges, invitations, sets
from bot.storage.backups import DAY_SECONDS
from bot.storage.challenges import Challenge
from bot.storage.database import Connection, Database
from bot.storage.invitations import Obstacle
from bot.tables.state import Person

HANDS, DAYS, MAX_FRIENDS, MAX_OPEN = 10, 3, 7, 3


class Unfit(Enum):
    ONESELF = auto()
    NAMED_TWICE = auto()
    BOT = auto()
    OUTSIDER = auto()
    """They are not in the server, or cannot see the channel."""
    BARRED = auto()


Hindrance = Unfit | Obstacle | Challenge
"""Why a friend cannot be challenged. A `Challenge` is the one that the two have open already."""


class Request(Struct, frozen=True):
    guild_id: int
    channel_id: int
    challenger: Person
    friends: tuple[Person, ...]
    """With none, it is open to the channel."""
    game_key: str
    rematch_of: int | None = None


class Issued(Struct, frozen=True):
    id: int
    left_out: Mapping[Person, Hindrance]
    """A rematch goes ahead without those who cannot be asked."""


class Hindered(Struct, frozen=True):
    friends: Mapping[Person, Hindrance]


class AtLimit(Struct, frozen=True):
    open: list[Challenge]


class Rematched(Struct, frozen=True):
    """Somebody has asked for this rematch already."""

    rematch: Challenge


Outcome = Issued | Hindered | AtLimit | Rematched


async def issue(database: Database, keeper: SetKeeper, clock: Clock, request: Request) -> Outcome:
    # Checked before dealing, which takes a while, and again where nothing can come between the check and the write.
    checked = await _check(database.reader, request, clock.now())
    if not isinstance(checked, dict):
        return checked
    pack = await keeper.deal(request.game_key, HANDS)
    async with database.transaction() as tx:
        now = clock.now()
        checked = await _check(tx, request, now)
        if not isinstance(checked, dict):
            return checked
        friends = [each for each in request.friends if each not in checked]
        closes_at, sender = now + DAYS * DAY_SECONDS, request.challenger
        hand_set = await sets.add(tx, request.guild_id, None, closes_at, closes_at, pack)
        members = {each.user_id: each.name for each in (sender, *friends)}
        await challenges.add(tx, hand_set.id, request.channel_id, members, request.rematch_of)
        await invitations.record(
            tx, request.guild_id, sender.user_id, [each.user_id for each in friends], now
        )
    return Issued(hand_set.id, checked)


async def rematch_request(
    connection: Connection, guild_id: int, challenge_id: int, asker: Person, now: float
) -> Request | None:
    """The same game, channel and people. None unless the challenge is over, and the asker was in it."""
    challenge = await challenges.get(connection, challenge_id)
    hand_set = await sets.get(connection, guild_id, challenge_id)
    if challenge is None or hand_set is None or now < hand_set.closes_at:
        return None
    if asker.user_id not in challenge.members and not await sets.entry(
        connection, challenge_id, asker.user_id
    ):
        return None
    others = [Person(*each) for each in challenge.members.items() if each[0] != asker.user_id]
    if not (others or challenge.open_to_all):
        return None
    friends = () if challenge.open_to_all else tuple(others)
    return Request(guild_id, challenge.channel_id, asker, friends, hand_set.game.key, challenge_id)


async def _check(
    connection: Connection, request: Request, now: float
) -> dict[Person, Hindrance] | Hindered | AtLimit | Rematched:
    """Why the request fails, or else the friends that it goes ahead without."""
    guild_id, own_id = request.guild_id, request.challenger.user_id
    await bars.check(connection, guild_id, own_id, now)
    if request.rematch_of and (rematch := await challenges.rematch_of(connection, request.rematch_of)):
        return Rematched(rematch)
    current = [
        each for each in await challenges.open_with(connection, own_id, now) if each.guild_id == guild_id
    ]
    # Only their own count, or friends could use up a member's three.
    own = [each for each in current if each.challenger_id == own_id]
    if len(own) >= MAX_OPEN:
        return AtLimit(own)
    hindered: dict[Person, Hindrance] = {}
    for friend in request.friends:
        pair = (own_id, friend.user_id)
        shared = [each for each in current if each.challenger_id in pair and friend.user_id in each.members]
        if friend.user_id == own_id:
            hindered[friend] = Unfit.ONESELF
        elif request.friends.count(friend) > 1:
            hindered[friend] = Unfit.NAMED_TWICE
        elif await bars.is_barred(connection, guild_id, friend.user_id, now):
            hindered[friend] = Unfit.BARRED
        elif shared:
            hindered[friend] = shared[0]
    free = {each.user_id: each for each in request.friends if each not in hindered}
    for user_id, obstacle in (await invitations.obstacles(connection, own_id, list(free), now)).items():
        hindered[free[user_id]] = obstacle
    if hindered and (request.rematch_of is None or len(hindered) == len(request.friends)):
        return Hindered(hindered)
    return hindered

"""Who may play a challenge, where it stands, and when it closes."""

from msgspec import Struct

from bot.challenges.results import Result, result_of
from bot.errors import Refusal
from bot.storage import bars, challenges, sets, users
from bot.storage.challenges import Challenge, Rivalry
from bot.storage.database import Connection, Database
from bot.storage.sets import Entry, HandSet


class ChallengeView(Struct, frozen=True):
    """What the channel may know. It has no card or score until the challenge has closed."""

    challenge: Challenge
    game_name: str
    closes_at: float
    finished: tuple[str, ...]
    awaited: tuple[str, ...]
    result: Result | None
    head_to_head: tuple[str, Rivalry] | None
    """In a match of two who have met: the name of one, and their record against the other."""


async def require_named(connection: Connection, hand_set: HandSet, user_id: int) -> None:
    challenge = await challenges.get(connection, hand_set.id) if hand_set.day is None else None
    if challenge and not challenge.open_to_all and user_id not in challenge.members:
        raise Refusal("This challenge is for the members that it names. `/challenge` starts one of your own.")


async def bring_up_to_date(database: Database, challenge_id: int, now: float) -> ChallengeView | None:
    """Closes the challenge if its time is up or it has nobody to wait for. None if it has been erased."""
    async with database.transaction() as tx:
        challenge = await challenges.get(tx, challenge_id)
        hand_set = await sets.get(tx, challenge.guild_id, challenge_id) if challenge else None
        if challenge is None or hand_set is None:
            return None
        entries = await sets.entries(tx, challenge_id)
        awaited = await _awaited(tx, challenge, hand_set, entries)
        has_play_left = challenge.open_to_all or len(awaited) > (0 if entries else 1)
        result = None
        if now >= hand_set.closes_at or not has_play_left:
            await challenges.close(tx, challenge_id)
            result = result_of(hand_set.pack, entries)
    finished = tuple([each.name for each in entries if each.is_finished])
    players = {each.user_id: each.name for each in entries} if result else challenge.members
    record = await _head_to_head(database.reader, challenge.guild_id, players, now)
    return ChallengeView(challenge, hand_set.game.name, hand_set.closes_at, finished, awaited, result, record)


async def _awaited(
    connection: Connection, challenge: Challenge, hand_set: HandSet, entries: list[Entry]
) -> tuple[str, ...]:
    """Leaves out a friend who has declined invitations without starting, and anyone barred until it closes."""
    begun = {each.user_id: each for each in entries}
    preferences = await users.preferences_of(connection, list(challenge.members))
    names = []
    for user_id, name in challenge.members.items():
        if entry := begun.get(user_id):
            is_expected = not entry.is_finished
        else:
            is_expected = user_id == challenge.challenger_id or preferences[user_id].invitations
        if is_expected and not await bars.is_barred(
            connection, challenge.guild_id, user_id, hand_set.closes_at
        ):
            names.append(name)
    return tuple(names)


async def _head_to_head(
    connection: Connection, guild_id: int, players: dict[int, str], now: float
) -> tuple[str, Rivalry] | None:
    if len(players) != 2:
        return None
    (user_id, name), (rival_id, _) = players.items()
    records = await challenges.rivalries(connection, guild_id, user_id, now) if user_id > 0 else []
    return next(((name, each) for each in records if each.rival_id == rival_id), None)

from random import Random

import pytest

from bot.storage import invitations, users
from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Database, scalar
from bot.storage.invitations import BETWEEN_TWO, FROM_ONE, TO_ONE, Obstacle, Reason


@pytest.fixture
async def tx(tmp_path):
    database = await Database.open(tmp_path / "razzbot.sqlite3")
    async with database.transaction() as tx:
        yield tx
    await database.close()


async def test_each_ration_says_when_it_has_room_again(tx):
    for at in range(BETWEEN_TWO):
        await invitations.record(tx, at, 1, [2], at)
    for at in range(TO_ONE):
        await invitations.record(tx, 1, 100 + at, [3], 10 + at)
    await users.save_preferences(tx, 4, users.Preferences(invitations=False))
    assert await invitations.obstacles(tx, 1, [2, 3, 4, 5], 50) == {
        2: Obstacle(Reason.PAIR_SPENT, DAY_SECONDS),
        3: Obstacle(Reason.GUEST_SPENT, DAY_SECONDS + 10),
        4: Obstacle(Reason.DECLINED),
    }
    assert list(await invitations.obstacles(tx, 1, [2, 3, 4, 5], DAY_SECONDS + 10)) == [4]
    await invitations.record(tx, 1, 1, range(200, 200 + FROM_ONE - BETWEEN_TWO - 1), 60)
    assert not await invitations.obstacles(tx, 1, [5], 70)
    spent = Obstacle(Reason.SENDER_SPENT, DAY_SECONDS + 1)
    assert await invitations.obstacles(tx, 1, [5, 6, 7], 70) == dict.fromkeys([5, 6, 7], spent)
    await invitations.drop_old(tx, DAY_SECONDS + 60)
    assert not await scalar(tx, "SELECT count(*) FROM invitations")


async def test_no_day_ever_passes_a_limit(tx):
    rng, now, sent = Random(1), 0, []
    for _ in range(150):
        now += rng.choice([1, 60, 3_600])
        sender, guests = rng.randrange(5), rng.sample(range(10, 22), rng.randint(1, 7))
        stopped = await invitations.obstacles(tx, sender, guests, now)
        guests = [each for each in guests if each not in stopped]
        await invitations.record(tx, 1, sender, guests, now)
        sent += [(now, sender, each) for each in guests]
    days = [[each for each in sent if 0 <= end - each[0] < DAY_SECONDS] for end, _, _ in sent]
    for part, limit in ((slice(1, 2), FROM_ONE), (slice(2, 3), TO_ONE), (slice(1, 3), BETWEEN_TWO)):
        assert max(sum(each[part] == day[-1][part] for each in day) for day in days) == limit

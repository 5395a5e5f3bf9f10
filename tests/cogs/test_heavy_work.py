"""What members ask for stays out of the way of play."""

import asyncio
from unittest import mock

import pytest

from bot import work
from bot.storage import data_export
from tests.harness import answer, ids_of
from tests.in_process import standing_in

RATIONED = {
    "compare": {"hands": "86542 vs 8753A"},
    "odds": {"hands": "A23 vs 456"},
    "stats": {},
    "leaderboard": {},
    "history": {},
    "season standings": {},
    "structure list": {},
}


@pytest.fixture
def no_ration():
    with mock.patch.object(work, "RATION_SECONDS", 0):
        yield


async def test_a_member_past_their_ration_is_refused_heavy_work_and_nothing_else(club, no_ration):
    ann = club.member("Ann")
    for command, options in RATIONED.items():
        assert "took a lot of work" in await club.run(ann, command, **options), command
    await club.run(ann, "table open")
    await club.run(ann, "sit")
    assert club.view().table.is_seated(ann.id)


async def test_a_page_whose_picture_is_refused_comes_in_words(club):
    ann = club.member("Ann")

    assert answer(await ann.slash(club.channel, "help")).attachments
    with mock.patch.object(work, "RATION_SECONDS", 0):
        message = answer(await ann.slash(club.channel, "help"))
    assert not message.attachments and ids_of(message, "help")


async def test_a_balance_is_current_while_a_download_has_a_cursor_open(club):
    ann = club.member("Ann")
    await club.run(ann, "daily")
    before, seen = await club.wallet(ann), []
    loop = asyncio.get_running_loop()

    async def spend_and_look():
        async with club.bot.database.transaction() as tx:
            await tx.execute("UPDATE accounts SET balance = balance + 1 WHERE user_id = ?", (ann.id,))
        seen.append(await club.wallet(ann))
        async with club.bot.database.transaction() as tx:
            await tx.execute("UPDATE accounts SET balance = balance - 1 WHERE user_id = ?", (ann.id,))

    async def part(connection, *_):
        async with connection.execute("SELECT * FROM entries", ()):
            asyncio.run_coroutine_threadsafe(spend_and_look(), loop).result(10)

    with standing_in(data_export, "part", part):
        await club.bot.privacy.download(ann.id, 1, 1)
    assert seen == [before + 1]

import asyncio
import re
from pathlib import Path

import bot
from bot.storage import meta
from bot.storage.database import BUSY_SECONDS, Database, scalar


async def test_the_log_is_emptied_only_between_writes(tmp_path):
    database, log = await Database.open(tmp_path / "db"), tmp_path / "db-wal"
    try:
        async with database.transaction() as tx:
            emptying = asyncio.create_task(database.empty_log())
            await meta.put(tx, "key", 1)
            await meta.put(tx, "key", 2)
            assert not emptying.done()
        await emptying
        assert log.stat().st_size == 0
        async with database.transaction() as tx:
            assert await scalar(tx, "PRAGMA busy_timeout") == BUSY_SECONDS * 1000
    finally:
        await database.close()


def test_the_bot_checkpoints_from_no_second_connection():
    sources = {path.name: path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py")}
    assert [name for name, text in sources.items() if re.search(r"erasure\.empty_log", text)] == []

"""`razzbot doctor`, `backup` and `restore`, and the backup before a migration."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from bot.cli import main
from bot.cli.lock import sole_use_of
from bot.errors import Refusal
from bot.storage import backups, migrations
from tests.cogs.daily_hands import play_today
from tests.cogs.privacy_menu import erase
from tests.fixtures.make import fill
from tests.harness import stop
from tests.in_process import workers_in_process
from tests.storage.dump import dump, query, tables_naming

TOKEN = "not.a-real.token"
FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-5.db"
DAY = 86_400


@pytest.fixture
def razzbot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAZZBOT_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def run(*arguments):
        code = await asyncio.to_thread(main, [str(each) for each in arguments])
        printed = "".join(capsys.readouterr())
        assert TOKEN not in printed
        return code, printed

    with workers_in_process():
        yield run


@pytest.fixture
def database(tmp_path):
    path = Path(shutil.copy(FIXTURE, tmp_path / "razzbot.sqlite3"))
    path.chmod(0o600)
    migrations.migrate(path)
    shutil.rmtree(backups.folder(path), ignore_errors=True)
    query(path, "UPDATE meta SET value = ? WHERE key = ?", time.time() + DAY, backups.DUE_KEY)
    return path


def scribble(path):
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'accounts'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)


def age(path, days):
    os.utime(path, (time.time() - days * DAY,) * 2)


def stale_backup(path):
    age(backups.daily(path, time.time()), 5)


def open_to_all(path):
    path.parent.chmod(0o755)
    path.chmod(0o644)


def shared_dotenv(path):
    (path.parent / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    (path.parent / ".env").chmod(0o644)


def running(sql):
    return lambda path: query(path, sql)


async def test_doctor_passes_a_sound_installation(database, razzbot):
    code, printed = await razzbot("doctor")
    assert code == 0 and printed.count("ok  ") == 9 and printed.endswith("All is well.\n")


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (Path.unlink, "Run the bot once"),
        (scribble, "restore"),
        (lambda path: path.write_text("no database" * 50), "not a database"),
        (running("DELETE FROM transfers WHERE id = 1"), "Rows of entries refer to missing transfers"),
        (running("UPDATE accounts SET balance = balance + 1 WHERE id = 2"), "but its entries sum to"),
        (running("PRAGMA user_version = 99"), "Upgrade Razzbot"),
        (running("PRAGMA user_version = 1"), "Start the bot once"),
        (
            running("UPDATE meta SET value = 1 WHERE key = 'next_backup_at'"),
            "There is none. Run `razzbot backup`",
        ),
        (stale_backup, "5 days old"),
        (open_to_all, "chmod go="),
        (shared_dotenv, "chmod 600"),
        (lambda _: os.environ.update(DISCORD_TOKEN=""), "set DISCORD_TOKEN"),
        (lambda _: os.environ.update(DISCORD_TOKEN=f"{TOKEN} and more"), "is not a token"),
        (lambda path: os.environ.update(RAZZBOT_DATA_DIR=f"{path.parent}/nowhere"), "There is no folder"),
    ],
)
async def test_doctor_says_what_to_fix(database, razzbot, harm, advice):
    harm(database)
    code, printed = await razzbot("doctor")
    assert code == 1 and advice in printed and printed.count("FIX") == 1


async def test_doctor_minds_the_disk_and_sqlite(database, razzbot):
    with (
        mock.patch("shutil.disk_usage", return_value=mock.Mock(free=2**20)),
        mock.patch("sqlite3.sqlite_version_info", (3, 36, 0)),
    ):
        code, printed = await razzbot("doctor")
    assert code == 1 and "Only 1.0 MiB is free" in printed and "3.37 or newer" in printed


async def test_a_backup_is_whole_and_private_even_in_the_middle_of_a_write(database, razzbot, tmp_path):
    query(database, "PRAGMA wal_checkpoint")
    with closing(sqlite3.connect(database, isolation_level=None)) as writer:
        writer.execute("INSERT INTO meta VALUES ('only in the log', 1)")
        committed = dump(database)
        writer.executescript("BEGIN IMMEDIATE; DELETE FROM entries;")
        assert (await razzbot("backup", "copy"))[0] == 0
    assert dump(tmp_path / "copy") == committed and (tmp_path / "copy").stat().st_mode & 0o777 == 0o600
    for target, why in (
        ("copy", "exists already"),
        (database, "exists already"),
        ("no/where", "Cannot write"),
    ):
        code, printed = await razzbot("backup", target)
        assert code == 1 and why in printed


@pytest.mark.parametrize("harm", [scribble, running("DELETE FROM transfers WHERE id = 1")])
def test_a_damaged_database_makes_no_backup_and_costs_no_old_one(database, harm):
    good = [backups.daily(database, day * DAY) for day in range(7)]
    harm(database)
    with pytest.raises(Refusal):
        backups.daily(database, 8 * DAY)
    assert sorted(backups.folder(database).iterdir()) == good


def test_only_razzbots_own_old_files_are_pruned(database):
    days = {
        "manual-2026-01-01-000000.sqlite3": 31,
        "replaced-2026-01-01-000000.sqlite3-wal": 31,
        ".draft-x": 2,
    }
    spared = {"upgrade-2026-01-01-000000.sqlite3": 29, "manual-mine.sqlite3": 400, ".draft-y": 0}
    backups.folder(database).mkdir()
    for name, old in (days | spared).items():
        (backups.folder(database) / name).touch()
        age(backups.folder(database) / name, old)
    new = backups.daily(database, time.time())
    assert {path.name for path in backups.folder(database).iterdir()} == {new.name, *spared}


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (scribble, "cannot be restored"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "cannot be restored"),
        (lambda path: path.write_text("a letter" * 99), "cannot be restored"),
        (lambda path: path.write_text(""), "not a Razzbot database"),
        (running("DROP TABLE entries"), "not a Razzbot database"),
        (running("PRAGMA user_version = 99"), "newer Razzbot"),
        (Path.unlink, "no file"),
    ],
)
async def test_restore_refuses_a_bad_file_and_changes_nothing(database, razzbot, tmp_path, harm, why):
    await razzbot("backup", "copy")
    harm(tmp_path / "copy")
    before = database.read_bytes()
    code, printed = await razzbot("restore", "copy")
    assert code == 1 and why in printed and database.read_bytes() == before


@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        ("UPDATE accounts SET balance = balance + 7 WHERE kind = 'wallet'", "but its entries sum to"),
        ("UPDATE tournament_entries SET state = '{'", "Tournament 1 cannot be read"),
    ],
)
async def test_restore_says_when_the_books_do_not_balance(database, razzbot, tmp_path, harm, fault):
    await razzbot("backup", "copy")
    query(tmp_path / "copy", harm)
    code, printed = await razzbot("restore", "copy")
    assert code == 1 and "do not balance" in printed and fault in printed and "start the bot" not in printed


async def test_restore_refuses_while_the_bot_runs(database, razzbot, tmp_path):
    with sole_use_of(tmp_path):
        code, printed = await razzbot("restore", FIXTURE)
    assert code == 1 and "Stop it, and then restore" in printed


async def test_restore_keeps_a_ruined_database_and_leaves_no_stale_log(database, razzbot, tmp_path):
    await razzbot("backup", "copy")
    database.write_bytes(b"ruined" * 999)
    Path(f"{database}-wal").write_bytes(b"log" * 99)
    code, printed = await razzbot("restore", "copy")
    assert code == 0 and "/privacy again" in printed
    assert {path.name for path in tmp_path.glob("*.sqlite3*")} == {database.name}
    kept = sorted(backups.folder(database).iterdir())
    assert [path.read_bytes() for path in kept] == [b"ruined" * 999, b"log" * 99]
    assert query(database, "SELECT value FROM meta WHERE key = 'last_hand_id'") == [(1_000_005,)]
    assert (await razzbot("doctor"))[0] == 0


async def test_a_restore_rewinds_chips_but_not_ids_erasures_or_a_deck_that_was_seen(club, razzbot):
    zed = club.member("Zebedee")
    await club.run(zed, "daily")
    await club.deal(2)
    await club.act("complete")
    await razzbot("backup", "copy")
    for _ in range(2):
        await club.play_on()
        await club.wait(7)
    await erase(club, zed)
    await stop(club.env)
    assert (await razzbot("restore", "copy"))[0] == 0
    assert query(club.path, "SELECT 1 FROM meta WHERE key = 'commands'") == []
    await club.restart()
    await club.wait(10)
    assert [seat.stack for seat in club.view().table.seats] == [1000, 1000]
    assert club.view().table.hand.id == 4 and club.shown().table.hand.id == 4
    assert tables_naming(club.path, zed.id) == set()


async def test_a_restore_erases_again_a_member_who_never_had_a_wallet(club, razzbot):
    zed = club.member("Zebedee")
    await play_today(club, zed, hands=1)
    assert tables_naming(club.path, zed.id) == {"set_entries"}
    await razzbot("backup", "copy")
    await erase(club, zed)
    await stop(club.env)
    assert (await razzbot("restore", "copy"))[0] == 0
    await club.restart()
    await club.wait(10)
    assert tables_naming(club.path, zed.id) == set()


async def test_a_restored_tournament_deals_again_and_a_player_in_it_is_erased_once_it_ends(club, razzbot):
    await fill(club)
    director, _, _, cat, _ = club.members.values()
    await razzbot("backup", "copy")
    await club.confirm(director, "tournament cancel")
    await erase(club, cat)
    await stop(club.env)
    await razzbot("restore", "copy")
    await club.restart()
    await club.wait(30)
    (table,) = club.bot.director.view(1).tables
    assert table.hand.id > 5 and [seat.stack for seat in table.seats] == [270, 330]
    await club.confirm(director, "tournament cancel")
    await club.wait(900)
    assert tables_naming(club.path, cat.id) == set()


def old_database(path):
    with mock.patch.object(migrations, "scripts", return_value=migrations.scripts()[:1]):
        migrations.migrate(path)
    query(path, "INSERT INTO guilds (id) VALUES (7)")
    return path


def test_a_migration_is_backed_up_first_or_not_made(tmp_path):
    path = old_database(tmp_path / "razzbot.sqlite3")
    before = dump(path)
    backups.folder(path).write_text("in the way")
    with pytest.raises(Refusal, match="Cannot write"):
        migrations.migrate(path)
    assert dump(path) == before
    backups.folder(path).unlink()
    for _ in range(2):
        migrations.migrate(path)
    (backup,) = backups.folder(path).iterdir()
    assert dump(backup) == before != dump(path) and query(backup, "PRAGMA user_version") == [(1,)]


async def test_a_backup_of_an_older_format_is_restored_into_an_empty_folder(razzbot, tmp_path):
    assert (await razzbot("restore", old_database(tmp_path / "old")))[0] == 0
    assert query(tmp_path / "razzbot.sqlite3", "SELECT id FROM guilds") == [(7,)]
    assert (await razzbot("audit"))[0] == 0


def test_a_newer_database_is_refused_untouched(database):
    query(database, "PRAGMA user_version = 99")
    before = database.read_bytes()
    with pytest.raises(Refusal, match="newer Razzbot"):
        migrations.migrate(database)
    assert database.read_bytes() == before and list(database.parent.iterdir()) == [database]


async def test_the_doctor_says_when_no_worker_can_run(razzbot, database):
    assert "ok  Workers" in (await razzbot("doctor"))[1]
    with mock.patch("tests.in_process.ThreadWorker.perform", side_effect=PermissionError):
        code, printed = await razzbot("doctor")
    assert code == 1 and "FIX Workers" in printed and "/dev/shm" in printed

"""`razzbot audit` and `razzbot export`, against the database of a running bot."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from pokerkit import HandHistory

from bot.cli import main
from bot.study.phh import final_hand, loads
from tests.harness import open_club


@pytest.fixture
def razzbot(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RAZZBOT_DATA_DIR", str(tmp_path))

    async def run(*arguments):
        code = await asyncio.to_thread(main, arguments)
        return code, "".join(capsys.readouterr())

    return run


async def test_export_gives_finished_hands_that_replay_and_that_pokerkit_reads(club, razzbot):
    await club.deal(3)
    stacks = []
    for _ in range(3):
        await club.act("complete")
        await club.act("fold")
        await club.play_on()
        stacks.append([player.stack for player in club.view().hand.players])
        await club.wait(7)
    code, printed = await razzbot("export")
    assert code == 0 and club.view().table.in_hand
    histories = [entry.history for entry in loads(printed)]
    assert [list(history.finishing_stacks) for history in histories] == stacks
    assert [list(final_hand(history).stacks) for history in histories] == stacks
    assert [list(history)[-1].stacks for history in HandHistory.loads_all(printed)] == stacks


async def test_audit_passes_mid_hand(club, razzbot):
    await club.deal(3)
    code, printed = await razzbot("audit")
    assert code == 0 and "On tables:   3,000" in printed and "Every chip is accounted for." in printed


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE kind = 'wallet'", "but its entries sum to"),
        ("UPDATE entries SET amount = amount + 1 WHERE amount = 10000", "out of balance by +1"),
        (
            "UPDATE tables SET state = json_set(state, '$.seats[0].stack', 999)",
            "1,000 in the ledger, but 999",
        ),
        ("DELETE FROM tables", "1,000 in the ledger, but 0 in play"),
        ("UPDATE tables SET state = '{'", "cannot be read"),
    ],
)
async def test_audit_finds_a_stray_chip(tmp_path, razzbot, sql, fault):
    async with open_club(tmp_path / "razzbot.sqlite3") as club:
        await club.deal()
    with closing(sqlite3.connect(club.path)) as connection, connection:
        connection.execute(sql)
    code, printed = await razzbot("audit")
    assert code == 1 and fault in printed


@pytest.mark.parametrize("command", ["audit", "export"])
async def test_a_missing_or_damaged_database_gets_a_message(tmp_path, razzbot, command):
    code, printed = await razzbot(command)
    assert code == 1 and "There is no database" in printed
    (tmp_path / "razzbot.sqlite3").write_text("not a database, but long enough to be read as one" * 9)
    code, printed = await razzbot(command)
    assert code == 1 and "cannot be used" in printed

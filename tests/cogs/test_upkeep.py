from unittest import mock

from bot.storage import backups, departures
from tests.fixtures.make import fill
from tests.harness import stop
from tests.simulation import full_disk_error
from tests.storage.dump import dump, in_bytes, query, tables_naming

DAY = 86_400


def kept(club):
    return sorted(path.name for path in backups.folder(club.path).glob("*"))


async def test_backups_are_daily_whatever_the_restarts_and_a_week_of_them_is_kept(club):
    await club.run(club.member("Ann"), "daily")
    for _ in range(3):
        await club.restart(down_for=DAY / 4)
    assert kept(club) == []
    await club.wait(DAY / 4)
    await club.restart()
    (first,) = kept(club)
    wallets = "SELECT balance FROM accounts WHERE kind = 'wallet'"
    assert query(backups.folder(club.path) / first, wallets) == [(11_000,)]
    await club.restart(down_for=3 * DAY)
    await club.wait(1)
    assert len(kept(club)) == 2
    await club.wait(6 * DAY)
    assert len(kept(club)) == 7 and first not in kept(club)


async def test_a_failed_backup_is_logged_and_tried_again_while_play_goes_on(club, caplog):
    backups.folder(club.path).write_text("in the way")
    await club.wait(DAY)
    assert "The daily backup failed" in caplog.text
    await club.deal(2)
    await club.play_on()
    assert club.view().table.hand.settled
    backups.folder(club.path).unlink()
    await club.wait(900)
    assert len(kept(club)) == 1


async def test_a_server_is_erased_thirty_days_after_removal_and_no_other_is_touched(club):
    await fill(club)
    admin = club.member("Admin", manage_guild=True)
    await club.run(admin, "razz-admin defaults", daily_chips=5)
    await club.run(admin, "season new", name="Spring")
    other = club.env.create_guild("Other")
    ann = next(member for member in club.members.values() if member.name == "Ann")
    await club.run(other.add_member(ann.user), "daily", other.create_text_channel("general"))
    theirs = [line for line in dump(club.path) if str(other.id) in line]
    await club.remove_bot()
    await club.wait(29 * DAY)
    await club.restart()
    assert {"accounts", "hands", "structures", "guilds"} <= tables_naming(club.path, club.guild.id)

    erase_some, audits = departures.erase_some, []

    async def audited(tx, guild_id):
        audits.append(await club.faults())
        return await erase_some(tx, guild_id)

    with mock.patch.multiple(departures, ROWS_AT_ONCE=2, erase_some=audited):
        await club.wait(DAY)
    assert len(audits) > 15 and not any(audits)
    traces = [club.guild.id, *(club.members.keys() - {ann.id}), "Club Night"]
    assert tables_naming(club.path, *traces) == set() and in_bytes(club.path, *traces) == []
    assert [line for line in dump(club.path) if str(other.id) in line] == theirs
    assert query(club.path, "SELECT id FROM users") == [(ann.id,)]


async def test_an_erasure_that_is_cut_short_leaves_wallets_whole_and_ends_after_a_restart(club):
    await fill(club)
    ann = next(member for member in club.members.values() if member.name == "Ann")
    await club.remove_bot()
    with mock.patch.object(departures, "_spent_accounts", side_effect=full_disk_error()):
        await club.wait(30 * DAY)
    assert query(club.path, "SELECT count(*) FROM hands") == [(0,)] and await club.faults() == []
    assert await club.wallet(ann) == 11_030
    await club.restart()
    await club.wait(0)
    assert tables_naming(club.path, club.guild.id) == set()


async def test_a_removal_while_the_bot_was_down_counts_from_its_next_start(club):
    await club.deal(2)
    await stop(club.env)
    with mock.patch.object(club.env.backend, "emit"):
        await club.remove_bot()
    await club.restart(down_for=40 * DAY)
    await club.wait(29 * DAY)
    assert "accounts" in tables_naming(club.path, club.guild.id)
    await club.wait(DAY + 1)
    assert tables_naming(club.path, club.guild.id) == set()


async def test_an_outage_is_no_removal(club):
    ann = club.member("Ann")
    await club.run(ann, "daily")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    club.env.create_guild("Other")
    await club.wait(31 * DAY)
    assert club.bot.get_guild(club.guild.id).unavailable
    assert query(club.path, "SELECT * FROM departures") == [] and await club.wallet(ann) == 11_000


async def test_adding_the_bot_back_calls_the_erasure_off(club):
    ann = club.member("Ann")
    await club.run(ann, "daily")
    await club.remove_bot()
    await club.wait(29 * DAY)
    assert len(query(club.path, "SELECT * FROM departures")) == 1
    with mock.patch.object(club.env.backend, "reserve_id", lambda wanted: wanted):
        club.env.create_guild(id=club.guild.id)
    await club.wait(2 * DAY)
    assert query(club.path, "SELECT * FROM departures") == [] and await club.wallet(ann) == 11_000

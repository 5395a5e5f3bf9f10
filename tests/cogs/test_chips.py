import pytest

from bot.engine.games import Stakes
from bot.storage import ledger
from tests.cogs.daily_hands import now_of, open_in_new_york, play_today, seconds_until


async def test_wallets_start_at_ten_thousand_in_each_server(club):
    ann = club.member("Ann")
    await club.run(ann, "table open")
    await club.run(ann, "sit")
    told = await club.run(ann, "chips")
    assert "**9,000** chips in your wallet" in told and "**1,000** at the table" in told
    other = club.env.create_guild("Other")
    assert "**10,000**" in await club.run(
        other.add_member(ann.user), "chips", other.create_text_channel("general")
    )


async def test_daily_chips_come_once_a_day(club):
    ann = club.member("Ann")
    assert "Here are **1,000** chips. Your wallet has **11,000**" in await club.run(ann, "daily")
    await club.restart()
    assert "You have had today's chips. Your wallet has **11,000**" in await club.run(ann, "daily")
    await club.wait(86_400)
    assert "**12,000**" in await club.run(ann, "daily")


async def test_grants_and_takings_are_recorded(club):
    admin, ann = club.member("Admin", manage_guild=True), club.member("Ann")
    assert "**10,500**" in await club.run(
        admin, "razz-admin grant", player=ann, amount=500, reason="'; **x**"
    )
    assert "only 10,500" in await club.run(admin, "razz-admin take", player=ann, amount=20_000)
    assert "**10,300**" in await club.run(admin, "razz-admin take", player=ann, amount=200)
    _, taken, _, _, granted, _ = (await club.run(admin, "razz-admin log")).splitlines()
    assert taken == "**Admin** took 200 chips (Ann)"
    assert "granted 500 chips (Ann)\\: '; \\*\\*x\\*\\*" in granted


async def test_moving_the_zone_back_and_forth_never_pays_twice_or_deals_again(club):
    admin = await open_in_new_york(club)
    assert "Here are" in await club.run(admin, "daily")
    entry, midnight = await play_today(club, admin), seconds_until(club, 0, days=1)
    for zone in ("Auckland", "Honolulu", "Pacific/Kiritimati", "Pacific/Pago_Pago"):
        await club.run(admin, "razz-admin defaults", time_zone=zone)
        assert "You have had today's" in await club.run(admin, "daily")
        assert await play_today(club, admin) == entry
    await club.restart(down_for=midnight + 1)
    assert "Here are" in await club.run(admin, "daily")
    assert (await play_today(club, admin)).set_id != entry.set_id


@pytest.mark.parametrize("hour", [1, 22])
async def test_chips_taken_under_a_key_of_the_day_in_utc_count_for_the_servers_day(club, hour):
    ann = await open_in_new_york(club)
    await club.restart(down_for=seconds_until(club, hour, days=1))
    now, amounts = now_of(club), {ledger.HOUSE: -1000, ledger.wallet(ann.id): 1000}
    async with club.bot.database.transaction() as tx:
        key = f"daily.{club.guild.id}.{ann.id}.{now // 86_400:.0f}"
        await ledger.post(tx, ledger.Transfer(key, club.guild.id, "daily", now, amounts))
    assert "You have had today's" in await club.run(ann, "daily")
    await club.restart(down_for=seconds_until(club, 0, 1, days=1))
    assert "Here are" in await club.run(ann, "daily")


async def test_manage_server_is_checked_even_where_a_server_opens_the_command_to_all(club):
    ann = club.member("Ann")
    club.open_command_to_all("razz-admin")
    assert "Manage Server" in await club.run(ann, "razz-admin grant", player=ann, amount=1)
    assert "Manage Server" in await club.run(ann, "razz-admin defaults", daily_chips=5)
    assert await club.wallet(ann) == 10_000


async def test_a_servers_defaults_are_used(club):
    admin = club.member("Admin", manage_guild=True)
    changes = {
        "game": "razzdugi",
        "stakes": "micro",
        "turn_time": 90,
        "starting_chips": 700,
        "daily_chips": 9,
    }
    assert "Saved" in await club.run(admin, "razz-admin defaults", **changes)
    await club.run(admin, "table open")
    terms = club.view().table.terms
    assert (terms.rules.game_key, terms.rules.stakes, terms.turn_seconds) == (
        "razzdugi",
        Stakes(1, 2, 5, 10),
        90,
    )
    assert "**709**" in await club.run(admin, "daily")
    assert "Razzdugi" in await club.run(admin, "razz-admin log")

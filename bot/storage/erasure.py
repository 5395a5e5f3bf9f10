"""Erasing a member. Rows that other members need are kept, under an anonymous stand-in id."""

import hashlib

from bot.errors import Refusal
from bot.storage import ledger, meta
from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Connection, Transaction, rows, scalar

NAME = "Erased player"
NOBODY = 0
"""The id that replaces an erased member's as a table's opener, an organiser or an actor in the journal."""
FIRST_STAND_IN = -100
"""Stand-ins' ids run down from here, clear of the house players'."""
AGAIN_DAYS = 30
"""Days before a member may erase again. Each erasure brings new starting chips, which could be abused."""
HANDS_AT_ONCE = 200

# Every place where a stored table or tournament holds a member's id. A new one must be added here.
_TABLE_NAMES_USER = """(
    ?1 IN (
        json_extract(state, '$.opener_id'), json_extract(state, '$.chooser_id'), json_extract(state, '$.may_show[1]')
    )
    OR ?1 IN (
        SELECT json_extract(value, '$.user_id') FROM json_each(state, '$.seats')
        UNION ALL SELECT json_extract(value, '$.user_id') FROM json_each(state, '$.hand.players')
        UNION ALL SELECT json_extract(value, '$.user_id') FROM json_each(state, '$.waiting_list')
        UNION ALL SELECT value FROM json_each(state, '$.invited')
        UNION ALL SELECT value FROM json_each(state, '$.barred')
        UNION ALL SELECT CAST(key AS INTEGER) FROM json_each(state, '$.takings')
    )
)"""
_TOURNAMENT_NAMES_USER = (
    "(?1 = json_extract(state, '$.organiser_id') OR ?1 IN (SELECT value FROM json_each(state, '$.barred')))"
)


def fingerprint(user_id: int) -> bytes:
    return hashlib.sha256(f"erased {user_id}".encode()).digest()


async def barred_until(connection: Connection, user_id: int, now: float) -> float | None:
    sql = "SELECT until FROM erased WHERE fingerprint = ? AND until > ?"
    until: float | None = await scalar(connection, sql, fingerprint(user_id), now)
    return until


async def drop_fingerprints(tx: Transaction, now: float) -> None:
    await tx.execute("DELETE FROM erased WHERE until <= ?", (now,))
    await tx.execute("DELETE FROM bars WHERE until <= ?", (now,))
    await tx.execute(
        "DELETE FROM set_tries WHERE (SELECT closes_at FROM sets WHERE id = set_id) <= ?", (now,)
    )


async def tables_sat_at(connection: Connection, user_id: int) -> set[int]:
    sql = "SELECT place_id FROM accounts WHERE user_id = ? AND kind = 'seat'"
    return {table_id for (table_id,) in await rows(connection, sql, user_id)}


async def servers_entered(connection: Connection, user_id: int) -> list[int]:
    """The ids of the servers where the member has an entry in a current tournament."""
    sql = (
        "SELECT DISTINCT guild_id FROM tournament_entries JOIN tournaments ON id = tournament_id"
        " WHERE user_id = ? AND NOT archived"
    )
    return [guild_id for (guild_id,) in await rows(connection, sql, user_id)]


async def tournaments_naming(connection: Connection, user_id: int) -> list[tuple[int, int]]:
    """The server id and id of each tournament that the member organised or was removed from."""
    return await rows(
        connection, f"SELECT guild_id, id FROM tournaments WHERE {_TOURNAMENT_NAMES_USER}", user_id
    )


async def tables_naming(connection: Connection, user_id: int) -> set[int]:
    """The ids of the tables that hold the member's id, in any role."""
    found = await rows(connection, f"SELECT id FROM tables WHERE {_TABLE_NAMES_USER}", user_id)
    return {table_id for (table_id,) in found}


async def begin(tx: Transaction, user_id: int, tournament_ids: list[int], now: float) -> None:
    """Erases all but the member's hands, which may be many, and notes that those are still to do."""
    await _require_out_of_play(tx, user_id)
    stand_in = int(await meta.get(tx, "last_stand_in") or FIRST_STAND_IN) - 1
    await meta.put(tx, "last_stand_in", stand_in)
    wallets = "SELECT guild_id, balance FROM accounts WHERE user_id = ? AND kind = 'wallet'"
    for guild_id, chips in await rows(tx, wallets, user_id):
        await _close_wallet(tx, guild_id, user_id, chips, f"closed.{guild_id}.{-stand_in}", now)
    await tx.execute(
        "INSERT OR IGNORE INTO set_tries SELECT id, ? FROM set_entries JOIN sets ON id = set_id"
        " WHERE user_id = ? AND closes_at > ?",
        (fingerprint(user_id), user_id, now),
    )
    values = {"user": user_id, "stand_in": stand_in, "name": NAME, "nobody": NOBODY}
    for sql in (
        "UPDATE accounts SET user_id = :stand_in WHERE user_id = :user",
        "UPDATE results SET user_id = :stand_in, name = :name WHERE user_id = :user",
        "UPDATE standings SET user_id = :stand_in, name = :name WHERE user_id = :user",
        "UPDATE season_leavers SET user_id = :stand_in WHERE user_id = :user",
        "UPDATE corrections SET user_id = :stand_in, name = :name, reason = '' WHERE user_id = :user",
        "UPDATE bars SET user_id = NULL, reason = '' WHERE user_id = :user",
        "DELETE FROM practice_totals WHERE user_id = :user",
        "UPDATE set_entries SET user_id = :stand_in, name = :name WHERE user_id = :user",
        "DELETE FROM regulars WHERE user_id = :user",
        "DELETE FROM reminders WHERE user_id = :user",
        "DELETE FROM alert_subscribers WHERE user_id = :user",
        "DELETE FROM alerts WHERE user_id = :user",
        "UPDATE alerts SET caller_id = :nobody WHERE caller_id = :user",
        "DELETE FROM drills WHERE user_id = :user",
        "DELETE FROM hand_copies WHERE user_id = :user",
        "DELETE FROM spot_answers WHERE user_id = :user",
        "UPDATE challenges SET challenger_id = :nobody WHERE challenger_id = :user"
        " AND set_id IN (SELECT set_id FROM challenge_members WHERE user_id = :user)",
        "DELETE FROM challenge_members WHERE user_id = :user",
        "DELETE FROM invitations WHERE sender_id = :user OR guest_id = :user",
        "DELETE FROM role_holders WHERE user_id = :user",
        "UPDATE tournament_entries SET user_id = :stand_in,"
        " state = json_set(state, '$.user_id', :stand_in, '$.name', :name) WHERE user_id = :user",
        "UPDATE journal SET actor_id = :nobody WHERE actor_id = :user",
        "UPDATE journal SET subject_id = NULL, reason = '' WHERE subject_id = :user",
        "DELETE FROM users WHERE id = :user",
        "INSERT OR REPLACE INTO erasures"
        " SELECT :user, coalesce(max(hand_id), 0) FROM hand_players WHERE user_id = :user",
    ):
        await tx.execute(sql, values)
    await tx.executemany(
        "UPDATE tournaments SET state = json_replace(state,"
        " '$.organiser_id', coalesce(nullif(json_extract(state, '$.organiser_id'), :user), :nobody),"
        " '$.barred', json((SELECT json_group_array(value) FROM json_each(state, '$.barred') WHERE value != :user))"
        ") WHERE id = :id",
        [values | {"id": each} for each in tournament_ids],
    )
    # To the day, so that the time does not pair the fingerprint with the stand-in.
    until = (now // DAY_SECONDS + AGAIN_DAYS) * DAY_SECONDS
    await tx.execute("INSERT OR REPLACE INTO erased VALUES (?, ?)", (fingerprint(user_id), until))


async def unfinished(connection: Connection) -> list[tuple[int, int | None]]:
    """Each unfinished erasure: the member's id, and their last hand's id or None if `begin` has yet to run."""
    return await rows(connection, "SELECT user_id, last_hand_id FROM erasures")


async def erase_some_hands(tx: Transaction, user_id: int, last_hand_id: int) -> bool:
    """Takes the member's id and name off a batch of hands, and returns whether there may be more.

    The stand-in id comes from the position, so it is unique in a hand and does not link one hand to another.
    """
    renamed = await rows(
        tx,
        "UPDATE hand_players SET user_id = ? - position, name = ? || ' ' || (position + 1), revealed = 0"
        " WHERE (hand_id, position) IN"
        " (SELECT hand_id, position FROM hand_players WHERE user_id = ? AND hand_id <= ? LIMIT ?) RETURNING 1",
        *(FIRST_STAND_IN, NAME, user_id, last_hand_id, HANDS_AT_ONCE),
    )
    if not renamed:
        await tx.execute("DELETE FROM erasures WHERE user_id = ?", (user_id,))
    return bool(renamed)


async def _require_out_of_play(tx: Transaction, user_id: int) -> None:
    """Refuses while a table or tournament holds the member, since its copy in memory would write them back."""
    if await scalar(
        tx,
        f"SELECT 1 FROM tables WHERE {_TABLE_NAMES_USER} UNION ALL"
        f" SELECT 1 FROM tournaments WHERE NOT archived AND ({_TOURNAMENT_NAMES_USER}"
        " OR EXISTS (SELECT 1 FROM tournament_entries WHERE tournament_id = id AND user_id = ?1))",
        user_id,
    ):
        raise Refusal("A table or tournament of yours is just starting or ending. Try again in a minute.")


async def _close_wallet(
    tx: Transaction, guild_id: int, user_id: int, chips: int, key: str, now: float
) -> None:
    amounts = {ledger.wallet(user_id): -chips, ledger.HOUSE: chips}
    await ledger.post_once(tx, ledger.Transfer(key, guild_id, "erased", now, amounts))
    await tx.execute(
        "UPDATE transfers SET key = 'erased.' || id WHERE key = ?1 OR key BETWEEN ?2 || '0' AND ?2 || ':'",
        (f"welcome.{guild_id}.{user_id}", f"daily.{guild_id}.{user_id}."),
    )
    for table in ("record_winnings", "record_totals"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))

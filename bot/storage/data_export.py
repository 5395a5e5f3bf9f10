"""What is stored about one member, in every server, for them to download."""

import io
import zipfile
from typing import Any

import msgspec
from msgspec import Struct

from bot.storage import erasure, hands, users
from bot.storage.database import Connection, rows
from bot.study.phh import History, as_seen_by, dumps

HANDS_PER_PART = 5_000
TRANSFERS_PER_PART = 20_000
"""With eight-handed hands, about 11 MB of text. Zipped, that is well within Discord's 10 MiB."""
NEWEST = 2**63 - 1

_IN_THEIR_SERVERS = "guild_id IN (SELECT guild_id FROM accounts WHERE user_id = ?1) AND user_id = ?1"
_SECTIONS = {
    "accounts": "SELECT guild_id, kind, place_id AS table_id, balance FROM accounts WHERE user_id = ?",
    "winnings": f"SELECT * FROM record_winnings WHERE {_IN_THEIR_SERVERS}",
    "statistics": f"SELECT * FROM record_totals WHERE {_IN_THEIR_SERVERS}",
    "practice_statistics": "SELECT * FROM practice_totals WHERE user_id = ?",
    "reminders": "SELECT * FROM reminders WHERE user_id = ?",
    "every_night": "SELECT * FROM regulars WHERE user_id = ?",
    "notify_me": "SELECT guild_id FROM alert_subscribers WHERE user_id = ?",
    "notify_me_pings": "SELECT guild_id, at, iif(caller_id = ?1, 'about you', 'to you') AS role"
    " FROM alerts WHERE ?1 IN (caller_id, user_id)",
    "drills": "SELECT * FROM drills WHERE user_id = ?",
    "hands_brought_or_posted": "SELECT guild_id, id, kind, until, content FROM hand_copies WHERE user_id = ?",
    "spot_answers": "SELECT post_id, choice FROM spot_answers WHERE user_id = ?",
    "set_entries": "SELECT guild_id, set_id, date(day * 86400, 'unixepoch') AS day, name, started_at,"
    " paths AS choices, nets AS results, score, finished_at"
    " FROM set_entries JOIN sets ON id = set_id WHERE user_id = ?",
    "seats": "SELECT tables.id AS table_id, json_extract(value, '$.name') AS name,"
    " ifnull(json_extract(value, '$.lessons'), 0) AS taught_hands_left"
    " FROM tables, json_each(state, '$.seats') WHERE json_extract(value, '$.user_id') = ?",
    "slow_table_dms": "SELECT tables.id AS table_id, json_extract(value, '$.message_id') AS message_id,"
    " json_extract(value, '$.notice') AS last_notice"
    " FROM tables, json_each(posted, '$.dms') WHERE key = CAST(? AS TEXT)",
    "tournament_entries": "SELECT tournament_id, number, json_extract(state, '$.name') AS name"
    " FROM tournament_entries WHERE user_id = ?",
    "tournaments_organised": "SELECT guild_id, id, json_extract(state, '$.plan.name') AS name"
    " FROM tournaments WHERE json_extract(state, '$.organiser_id') = ?",
    "results": "SELECT * FROM results WHERE user_id = ?",
    "season_standings": "SELECT * FROM standings WHERE user_id = ?",
    "finals_missed_by_leaving": "SELECT guild_id, season FROM season_leavers WHERE user_id = ?",
    "point_adjustments": "SELECT guild_id, season, at, name, points, reason FROM corrections WHERE user_id = ?",
    "challenges": "SELECT guild_id, set_id, name, iif(challenger_id = user_id, 'by you', 'to you') AS role"
    " FROM challenge_members JOIN challenges USING (set_id) JOIN sets ON id = set_id WHERE user_id = ?",
    "invitations": "SELECT guild_id, at, iif(sender_id = ?1, 'by you', 'to you') AS role"
    " FROM invitations WHERE sender_id = ?1 OR guest_id = ?1",
    "champion_roles": "SELECT guild_id, role_id FROM role_holders WHERE user_id = ?",
    "admin_log": "SELECT guild_id, at, deed, reason, iif(actor_id = ?1, 'by you', 'about you') AS role"
    " FROM journal WHERE ?1 IN (actor_id, subject_id)",
}
_BARS = "SELECT guild_id, at, until, reason FROM bars WHERE fingerprint = ?"
_TRANSFERS = """
    SELECT transfer_id, transfers.guild_id, at, reason, json_group_object(kind, amount) AS amounts
    FROM accounts JOIN entries ON account_id = accounts.id JOIN transfers ON transfer_id = transfers.id
    WHERE user_id = ? AND transfer_id < ? GROUP BY transfer_id ORDER BY transfer_id DESC LIMIT ?
"""


class Part(Struct, frozen=True):
    archive: bytes
    hands: int
    older: tuple[int, int] | None
    """The `before_hand` and `before_transfer` that fetch the next part, or None if this is the last."""


async def part(connection: Connection, user_id: int, before_hand: int, before_transfer: int) -> Part:
    """A zip of the hands and transfers before these ids. Given `NEWEST`, it also has the member's other data."""
    data: dict[str, Any] = {"user_id": user_id}
    if before_hand == NEWEST:
        data["preferences"] = msgspec.structs.asdict(await users.preferences(connection, user_id))
        data["direct_messages"] = await users.mailbox(connection, user_id)
        for name, sql in _SECTIONS.items():
            data[name] = await _records(connection, sql, user_id)
        data["bars"] = await _records(connection, _BARS, erasure.fingerprint(user_id))
    transfers = await _records(connection, _TRANSFERS, user_id, before_transfer, TRANSFERS_PER_PART + 1)
    data["transfers"] = [
        each | {"amounts": msgspec.Raw(each["amounts"])} for each in transfers[:TRANSFERS_PER_PART]
    ]
    sql = (
        "SELECT guild_id, hand_id FROM hand_players WHERE user_id = ? AND hand_id < ? ORDER BY 2 DESC LIMIT ?"
    )
    played = await rows(connection, sql, user_id, before_hand, HANDS_PER_PART + 1)
    seen: dict[int, list[History]] = {}
    for guild_id, hand_id in reversed(played[:HANDS_PER_PART]):
        if hand := await hands.load(connection, guild_id, hand_id):
            seen.setdefault(guild_id, []).append(as_seen_by(hand.history, hand.index_of(user_id)))
    older = (
        played[-1][1] + 1 if len(played) > HANDS_PER_PART else 0,
        transfers[-1]["transfer_id"] + 1 if len(transfers) > TRANSFERS_PER_PART else 0,
    )
    archive = _zipped(data, seen)
    return Part(archive, sum(map(len, seen.values())), older if any(older) else None)


async def _records(connection: Connection, sql: str, *parameters: object) -> list[dict[str, Any]]:
    async with connection.execute(sql, parameters) as cursor:
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]


def _zipped(data: dict[str, Any], seen: dict[int, list[History]]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", msgspec.json.format(msgspec.json.encode(data)))
        for guild_id, histories in seen.items():
            with archive.open(f"hands-in-server-{guild_id}.phhs", "w") as hands_file:
                for number, history in enumerate(histories, start=1):
                    hands_file.write(("\n" * (number > 1) + dumps(history, number)).encode())
    return file.getvalue()

"""Hands that are kept for a short time: those that members bring from elsewhere, and those that they post."""

import msgspec
from msgspec import Struct

from bot.errors import Refusal
from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Connection, Transaction, as_json, one, rows, scalar
from bot.study.phh import History
from bot.study.review.uploads import Upload

UPLOAD_HOURS, POST_DAYS = 24, 7
UPLOADS_EACH = 10
"""A member's older ones are deleted."""


class Post(Struct, frozen=True):
    """It stands alone, so it outlasts its upload and holds no other member's name."""

    history: History
    """As its player saw it."""
    player: int
    in_tournament: bool
    decision: int | None
    """The place of the one that is asked about, or None if the whole hand was shared."""


async def add_upload(
    tx: Transaction, id_: int, guild_id: int, user_id: int, upload: Upload, now: float
) -> None:
    await _add(tx, id_, guild_id, user_id, "upload", now + UPLOAD_HOURS * 3600, upload)
    await tx.execute(
        "DELETE FROM hand_copies WHERE id IN (SELECT id FROM hand_copies WHERE user_id = ? AND kind = 'upload'"
        " ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (user_id, UPLOADS_EACH),
    )


async def upload(connection: Connection, user_id: int, id_: int) -> Upload:
    sql = "SELECT content FROM hand_copies WHERE id = ? AND user_id = ? AND kind = 'upload'"
    if stored := await scalar(connection, sql, id_, user_id):
        return msgspec.json.decode(stored, type=Upload)
    raise Refusal(
        f"I keep what you bring for {UPLOAD_HOURS} hours, and only the last {UPLOADS_EACH}. "
        "Give it to `/review` again."
    )


async def add_post(tx: Transaction, id_: int, guild_id: int, user_id: int, post: Post, now: float) -> None:
    await _add(tx, id_, guild_id, user_id, "post", now + POST_DAYS * DAY_SECONDS, post)


async def post(connection: Connection, guild_id: int, id_: int) -> tuple[Post, int]:
    """With the id of the member who posted it."""
    sql = "SELECT content, user_id FROM hand_copies WHERE id = ? AND guild_id = ? AND kind = 'post'"
    if row := await one(connection, sql, id_, guild_id):
        return msgspec.json.decode(row[0], type=Post), row[1]
    raise Refusal(
        f"That hand is no longer kept. A post lasts {POST_DAYS} days. `/review` can post one of yours."
    )


async def answer(tx: Transaction, post_id: int, user_id: int, choice: int) -> None:
    """A member's first answer stands."""
    await tx.execute(
        "INSERT OR IGNORE INTO spot_answers SELECT id, ?, ? FROM hand_copies WHERE id = ?",
        (user_id, choice, post_id),
    )


async def answers(connection: Connection, post_id: int) -> dict[int, int]:
    """By member."""
    return dict(await rows(connection, "SELECT user_id, choice FROM spot_answers WHERE post_id = ?", post_id))


async def drop_old(tx: Transaction, now: float) -> float:
    """Returns when to come back. Nothing that is added meanwhile is due sooner."""
    await tx.execute("DELETE FROM hand_copies WHERE until <= ?", (now + 1,))
    latest = now + UPLOAD_HOURS * 3600
    return min(await scalar(tx, "SELECT min(until) FROM hand_copies") or latest, latest)


async def _add(
    tx: Transaction, id_: int, guild_id: int, user_id: int, kind: str, until: float, content: Upload | Post
) -> None:
    await tx.execute(
        "INSERT INTO hand_copies VALUES (?, ?, ?, ?, ?, ?)",
        (id_, guild_id, user_id, kind, until, as_json(content)),
    )

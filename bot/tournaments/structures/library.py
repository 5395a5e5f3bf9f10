"""The structures that a server can choose from: the built-in ones and its own."""

import re
import unicodedata
from functools import cache

import msgspec

import data
from bot.errors import Refusal
from bot.storage import guilds, structures
from bot.storage.database import Connection, Database, Transaction, as_json
from bot.tournaments.structures import sheet
from bot.tournaments.structures.levels import Reading
from bot.tournaments.structures.questions import Answers, Unclear
from bot.tournaments.structures.structure import Structure

BUILT_IN = ("turbo", "standard", "deep")
MAX_PER_SERVER = 20
"""With the built-in ones, they all fit in Discord's 25 suggestions."""
MAX_NAME_LENGTH = 32


@cache
def built_in(name: str) -> Structure:
    return sheet.read((data.FOLDER / "structures" / f"{name}.csv").read_bytes(), name)


async def names(connection: Connection, guild_id: int) -> list[str]:
    return [*BUILT_IN, *await structures.names(connection, guild_id)]


async def find(connection: Connection, guild_id: int, name: str) -> Structure:
    key = _key(name)
    if key in BUILT_IN:
        return built_in(key)
    if stored := await structures.load(connection, guild_id, key):
        try:
            return msgspec.json.decode(stored, type=Structure)
        except msgspec.DecodeError:
            raise Refusal("That structure's record is damaged. `/structure import` it again.") from None
    raise Refusal(f"No structure has that name. Choose from: {', '.join(await names(connection, guild_id))}.")


async def add(tx: Transaction, guild_id: int, structure: Structure, *, replace: bool = False) -> bool:
    """Stores a structure, and returns whether it replaced one of the same name."""
    name = valid_name(structure.name)
    replacing = await check_room(tx, guild_id, name, replace=replace)
    await structures.save(tx, guild_id, _key(name), name, as_json(structure))
    return replacing


async def check_room(connection: Connection, guild_id: int, name: str, *, replace: bool) -> bool:
    """Refuses a name that cannot be stored now, and returns whether it is in use."""
    taken = [_key(each) for each in await structures.names(connection, guild_id)]
    replacing = _key(name) in taken
    if replacing and not replace:
        raise Refusal(
            f"There is a structure called {name} already. Choose another name, or add `replace: True`."
        )
    if not replacing and len(taken) >= MAX_PER_SERVER:
        raise Refusal(f"A server can keep {MAX_PER_SERVER} structures. Make room with `/structure delete`.")
    return replacing


async def find_own(connection: Connection, guild_id: int, name: str) -> Structure:
    """One that can be deleted."""
    if _key(name) in BUILT_IN:
        raise Refusal("The built-in structures cannot be deleted.")
    return await find(connection, guild_id, name)


async def remove(tx: Transaction, guild_id: int, name: str) -> Structure:
    structure = await find_own(tx, guild_id, name)
    await structures.delete(tx, guild_id, _key(name))
    return structure


async def save(
    database: Database,
    guild_id: int,
    director_id: int,
    structure: Structure,
    now: float,
    *,
    replace: bool = False,
) -> bool:
    """Does `add` and records it in the journal, in one transaction."""
    async with database.transaction() as tx:
        replaced = await add(tx, guild_id, structure, replace=replace)
        deed = f"{'replaced' if replaced else 'added'} the structure {structure.name}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return replaced


async def delete(database: Database, guild_id: int, director_id: int, name: str, now: float) -> Structure:
    """Does `remove` and records it in the journal, in one transaction."""
    async with database.transaction() as tx:
        gone = await remove(tx, guild_id, name)
        deed = f"deleted the structure {gone.name}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return gone


def read_upload(content: bytes, name: str, answers: Answers) -> Reading:
    """Reads a member's sheet. A refusal says first that nothing was saved, and then lists the faults."""
    try:
        return sheet.examine(content, name, answers)
    except Unclear:
        raise
    except Refusal as faults:
        raise Refusal(f"**Nothing was saved.**\n{faults}") from None


def file_name(structure: Structure) -> str:
    return f"{'-'.join(re.findall(r'[a-z0-9]+', structure.name.lower())) or 'structure'}.csv"


def valid_name(typed: str) -> str:
    """A name for a new structure. It can hold no markup, mention or link, so messages can quote it as it is."""
    name = _tidy(typed)
    # Many scripts write their vowels as marks.
    letters = "".join(char for char in name if not unicodedata.category(char).startswith("M"))
    if len(name) > MAX_NAME_LENGTH or not re.fullmatch(r"[^\W_](?:[^\W_]|[ '’&+.()-])*", letters):
        raise Refusal(
            f"A structure's name has up to {MAX_NAME_LENGTH} letters, digits, spaces and ' & + . ( ) -, "
            "and starts with a letter or digit."
        )
    if _key(name) in BUILT_IN:
        raise Refusal(f"The built-in {_key(name)} structure cannot be replaced. Choose another name.")
    return name


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _key(name: str) -> str:
    return _tidy(name).casefold()

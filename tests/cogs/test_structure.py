from unittest import mock

import discord
import pytest

from bot.tournaments.structures import library, sheet
from tests.harness import answer
from tests.tournaments.structures.test_sheet import PLAIN


@pytest.fixture
async def director(club):
    return club.member("Director", manage_events=True)


async def upload(club, member, name, text=PLAIN, **options):
    return await club.run(
        member, "structure import", file=("levels.csv", text.encode()), name=name, **options
    )


async def stored(club):
    return (await library.names(club.bot.database.reader, club.guild.id))[len(library.BUILT_IN) :]


async def test_a_sheet_is_imported_shown_exported_and_deleted(club, director):
    ann = club.member("Ann")
    assert "Saved" in await upload(club, director, "Club Night")
    await club.restart()
    assert "**Club Night**\n7.5–12 min levels" in await club.run(ann, "structure list")
    shown = await club.run(ann, "structure show", name="club  NIGHT", players=12)
    assert "12 players: about" in shown and "simulated players" in shown
    assert ["3", "500", "750", "2.5k/5k", "7.5"] in [line.split() for line in shown.splitlines()]
    assert len(await ann.autocomplete(club.channel, "structure show", "name", "clu")) == 1
    (file,) = answer(await ann.slash(club.channel, "structure export", name="Club Night")).attachments
    assert (file.filename, club.env.backend.cdn.get(file.url)) == ("club-night.csv", PLAIN.encode())
    other = club.env.create_guild("Other")
    elsewhere = other.add_member(ann.user), "structure show", other.create_text_channel("general")
    assert "Choose from: turbo, standard, deep." in await club.run(*elsewhere, name="Club Night")
    assert "Deleted" in await club.run(director, "structure delete", name="club night")
    assert await stored(club) == []
    assert "deleted the structure Club Night" in await club.run(
        club.member("Admin", manage_guild=True), "razz-admin log"
    )


async def test_only_directors_change_structures(club, director):
    ann = club.member("Ann")
    assert "8 players: about" in await club.run(
        director, "structure create", name="Hour", minutes=60, players=8
    )
    assert "Manage Events" in await club.run(ann, "structure create", name="Mine", minutes=60, players=8)
    assert "Manage Events" in await upload(club, ann, "Mine")
    assert "Manage Events" in await club.run(ann, "structure delete", name="Hour")
    assert await stored(club) == ["Hour"]


async def test_nothing_is_overwritten_unasked(club, director):
    await upload(club, director, "Club")
    faster = PLAIN.replace(",12\n", ",3\n")
    assert "already" in await upload(club, director, "CLUB", faster)
    assert "7.5–12 min" in await club.run(director, "structure list")
    assert "Replaced" in await upload(club, director, "CLUB", faster, replace=True)
    assert "3–7.5 min" in await club.run(director, "structure list")
    assert "cannot be replaced" in await upload(club, director, "Turbo", replace=True)
    assert "cannot be deleted" in await club.run(director, "structure delete", name="DEEP")
    assert await stored(club) == ["CLUB"]


async def test_bad_imports_store_nothing(club, director):
    assert "Row 3: Big bet `1.5`" in await upload(club, director, "Club", PLAIN.replace("1500", "1.5"))
    for name in ("x" * 33, "@everyone", "=1+1", "**bold**", "https://example.com", " "):
        assert "up to 32 letters" in await upload(club, director, name)
    with mock.patch.object(discord.Attachment, "read") as download:
        assert "64 KB" in await upload(club, director, "Club", PLAIN.ljust(sheet.MAX_BYTES + 1))
    download.assert_not_called()
    assert await stored(club) == []


async def test_a_server_keeps_twenty(club, director):
    for number in range(20):
        await upload(club, director, f"Club {number}")
    assert "can keep 20" in await upload(club, director, "One more")
    assert "Replaced" in await upload(club, director, "Club 3", replace=True)
    assert len(await stored(club)) == 20


async def test_built_in_structures_fit_a_phone(club, director):
    for name in library.BUILT_IN:
        grid = (
            (await club.run(director, "structure show", name=name)).split("```")[1].strip("\n").splitlines()
        )
        assert len(grid) == len(library.built_in(name).steps) + 1
        assert max(map(len, grid)) <= 30


async def test_a_long_structure_has_pages(club, director):
    rows = "".join(f"{level},1,2,{10**11 + level},{10**12 - 1},240\n" for level in range(1, 101))
    assert "`page: 2`" in await upload(club, director, "Long", f"{PLAIN.splitlines()[0]}\n{rows}")
    last = await club.run(director, "structure show", name="Long", page=4)
    assert "100000000100/" in last and "keep rising" in last
    assert "only 4 pages" in await club.run(director, "structure show", name="Long", page=5)

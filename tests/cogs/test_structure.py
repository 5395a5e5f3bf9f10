from unittest import mock

import discord
import pytest

from bot.tournaments.structures import drafts, library, sheet
from tests.harness import answer, buttons_of, ids_of, said, text_of
from tests.tournaments.structures.sheets import PLAIN, ROWS, told, xlsx


@pytest.fixture
async def director(club):
    return club.member("Director", manage_events=True)


async def offer(club, member, name, text=PLAIN, **options):
    file = ("levels.xlsx", text) if isinstance(text, bytes) else ("levels.csv", text.encode())
    message = answer(await member.slash(club.channel, "structure import", file=file, name=name, **options))
    assert message.ephemeral
    return current(club, member, message)


def current(club, member, message):
    return next(each for each in club.channel.history(viewer=member) if each.id == message.id)


async def press(club, member, message, pattern):
    """The same message, after the press."""
    await club.press(member, message, pattern)
    return current(club, member, message)


async def upload(club, member, name, text=PLAIN, **options):
    message = await offer(club, member, name, text, **options)
    if ids_of(message, "sheetsave"):
        message = await press(club, member, message, "sheetsave")
    return text_of(message)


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
    question = answer(await director.slash(club.channel, "structure delete", name="club night"))
    assert "Delete **Club Night**?" in question.content and await stored(club) != []
    assert "Deleted" in said(await club.press(director, question, "sheetdelete"))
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
    rows = "".join(f"{level},1,2,{10**11 + level},{10**12 - 1},240\n" for level in range(2, 101))
    rows = f"1,1,2,5,10,240\n{rows}"
    assert "`page: 2`" in await upload(club, director, "Long", f"{PLAIN.splitlines()[0]}\n{rows}")
    last = await club.run(director, "structure show", name="Long", page=4)
    assert "100000000100/" in last and "keep rising" in last
    assert "only 4 pages" in await club.run(director, "structure show", name="Long", page=5)


async def test_a_sheet_is_asked_about_and_shown_before_it_is_saved(club, director):
    text = "Level,Ante,Opener,Limits\n1,25,50,200/400\nBreak\n2,100,200,600/1200\n"
    message = await offer(club, director, "Club", text)
    assert list(buttons_of(message)) == ["Opener: 50, 200…", "Cancel"]
    message = await press(club, director, message, "sheetanswer:...:bring-in:C")
    message = await press(club, director, message, "sheetanswer:...:minutes:15")
    message = await press(club, director, message, "sheetagain")
    message = await press(club, director, message, "sheetanswer:...:bring-in:C")
    message = await press(club, director, message, "sheetanswer:...:minutes:20")
    form = await club.press(director, message, "sheetminutes")
    assert "from 1 to 240" in said(await director.submit_modal(form, {"minutes": "999"}))
    await director.submit_modal(await club.press(director, message, "sheetminutes"), {"minutes": "7,5"})
    message = current(club, director, message)
    rows = [line.split() for line in text_of(message).splitlines()]
    assert ["1", "25", "50", "200/400", "20"] in rows and ["Break", "7.5"] in rows
    assert await stored(club) == []
    (save,) = ids_of(message, "sheetsave")
    assert ids_of(await press(club, director, message, "sheetsave")) == []
    found = await library.find(club.bot.database.reader, club.guild.id, "Club")
    assert [step.minutes for step in found.steps] == [20, 7.5, 20]
    assert "no longer have" in said(await club.press_id(director, message, save))


async def test_a_workbook_is_imported(club, director):
    message = await offer(club, director, "Club", xlsx(Fast=ROWS, Slow=ROWS[:2]))
    message = await press(club, director, message, "sheetanswer:...:worksheet:1")
    await press(club, director, message, "sheetsave")
    assert told(await library.find(club.bot.database.reader, club.guild.id, "Club")) == "7.5 15 30"


async def test_a_preview_that_is_cancelled_old_or_anothers_saves_nothing(club, director):
    message = await offer(club, director, "Club")
    (save,) = ids_of(message, "sheetsave")
    other = club.member("Other", manage_events=True)
    assert "no longer have" in said(await club.press_id(other, await offer(club, other, "Mine"), save))
    await press(club, director, message, "sheetcancel")
    assert "no longer have" in said(await club.press_id(director, message, save))
    message = await offer(club, director, "Club")
    await club.wait(drafts.KEPT_SECONDS + 1)
    assert "no longer have" in said(await club.press(director, message, "sheetsave"))
    assert await stored(club) == []


async def test_every_row_of_a_long_preview_can_be_seen(club, director):
    rows = "".join(f"{level},1,2,{level + 10},{level + 500},5\n" for level in range(1, 41))
    message = await offer(club, director, "Long", f"{PLAIN.splitlines()[0]}\n{rows}")
    assert "50/540" not in text_of(message)
    assert "50/540" in text_of(await press(club, director, message, "sheetpage"))

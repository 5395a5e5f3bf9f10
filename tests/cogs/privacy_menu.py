"""What a member does in `/privacy`."""

import io
import zipfile

from tests.harness import answer, text_of


async def menu(club, member):
    return answer(await member.slash(club.channel, "privacy"))


async def erase(club, member):
    """The last thing that the member is told."""
    result = await club.press(member, await menu(club, member), "erase")
    if not result.followups:
        result = await club.press(member, club.panel(member), "erase-now")
    return text_of(result.followups[-1] if result.followups else club.channel.history(viewer=member)[-1])


async def download(club, member, message):
    reply = answer(await club.press(member, message, "dossier"))
    assert reply.ephemeral
    archive = zipfile.ZipFile(io.BytesIO(club.env.backend.cdn.get(reply.attachments[0].url)))
    return reply, {name: archive.read(name).decode() for name in archive.namelist()}

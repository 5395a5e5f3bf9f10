"""/structure: the levels and breaks that tournaments are played on."""

import io

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.errors import Refusal
from bot.storage.database import Connection
from bot.tournaments.structures import library, pace, sheet
from bot.tournaments.structures.drafts import Draft, Drafts
from bot.tournaments.structures.questions import Topic, Unclear
from bot.tournaments.structures.schedule import answered_minutes
from bot.tournaments.structures.structure import Structure
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.attachments import content_of
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.options import ShortText
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.structure_options import (
    suggest_own_structures,
    suggest_structures,
)
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import structures
from bot.work import Lane

Players = Range[int, 2, 1000]
_NEW_NAME = f"What to call it, in up to {library.MAX_NAME_LENGTH} characters"
_REPLACE = "Overwrite this server's structure of the same name"


class Structures(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._drafts = Drafts()

    structure = app_commands.Group(name="structure", description="The levels and breaks of tournaments")

    @structure.command(name="list", description="See the structures that this server can use")
    async def list_(self, interaction: Interaction) -> None:
        guild_id = guild_of(interaction)
        await defer_private(interaction)
        await reply(interaction, await self.bot.read(interaction.user.id, _catalogue, guild_id))

    @structure.command(description="See a structure's levels, and how long it takes")
    @app_commands.describe(
        name="Which structure", players="Estimate the length for this field", page="For a long structure"
    )
    @app_commands.autocomplete(name=suggest_structures)
    async def show(
        self,
        interaction: Interaction,
        name: ShortText,
        players: Players | None = None,
        page: Range[int, 1, 9] = 1,
    ) -> None:
        found = await self._find(interaction, name)
        await reply(
            interaction, await self.bot.work.run(interaction.user.id, structures.levels, found, players, page)
        )

    @structure.command(description="Build a structure to last a given time. For directors")
    @app_commands.describe(
        name=_NEW_NAME,
        minutes="How long the event should last, breaks included",
        players="How many you expect",
        replace=_REPLACE,
    )
    async def create(
        self,
        interaction: Interaction,
        name: ShortText,
        minutes: Range[int, 10, 720],
        players: Players,
        replace: bool = False,
    ) -> None:
        await self._admit(interaction)
        built = await self.bot.work.run(
            interaction.user.id, pace.build, library.valid_name(name), minutes, players
        )
        await reply(interaction, await self._save(interaction, built, replace, players))

    @structure.command(name="import", description="Add a structure from a spreadsheet. For directors")
    @app_commands.describe(
        file="A CSV or .xlsx sheet of levels. /structure export gives one to start from",
        name=_NEW_NAME,
        replace=_REPLACE,
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, name: ShortText, replace: bool = False
    ) -> None:
        await self._admit(interaction)
        name = library.valid_name(name)
        sheet.check_size(file.size, file.filename.lower().endswith(".xlsx"))
        guild_id = guild_of(interaction)
        await library.check_room(self.bot.database.reader, guild_id, name, replace=replace)
        content = await content_of(file)
        draft = Draft(
            interaction.id, guild_id, interaction.user.id, name, content, replace, self.bot.clock.now()
        )
        self._drafts.add(draft)
        await reply(interaction, await self._review(draft))

    @control("sheetanswer")
    async def answered(self, press: Interaction, draft_id: int, topic: Topic, choice: str) -> None:
        draft = await self._resume(press, draft_id)
        draft.answers[topic] = choice
        await amend(press, await self._review(draft))

    @control("sheetminutes")
    async def other_minutes_pressed(self, press: Interaction, draft_id: int, topic: Topic) -> None:
        await press.response.send_modal(structures.minutes_form(self._draft(press, draft_id), topic).modal())

    @control("sheettyped")
    async def minutes_typed(self, form: Interaction, draft_id: int, topic: Topic) -> None:
        minutes = answered_minutes(form_values(form).get("minutes", ""))
        await self.answered(form, draft_id, topic, f"{minutes:g}")

    @control("sheetpage")
    async def page_pressed(self, press: Interaction, draft_id: int, page: int) -> None:
        await amend(press, await self._review(await self._resume(press, draft_id), page))

    @control("sheetagain")
    async def again_pressed(self, press: Interaction, draft_id: int) -> None:
        draft = await self._resume(press, draft_id)
        draft.answers.clear()
        await amend(press, await self._review(draft))

    @control("sheetcancel")
    async def cancel_pressed(self, press: Interaction, draft_id: int) -> None:
        self._drafts.drop(await self._resume(press, draft_id))
        await amend(press, structures.discarded())

    @control("sheetsave")
    async def save_pressed(self, press: Interaction, draft_id: int) -> None:
        draft = await self._resume(press, draft_id)
        reading = await self.bot.work.run(
            press.user.id, library.read_upload, draft.content, draft.name, dict(draft.answers), lane=Lane.LONG
        )
        page = await self._save(press, reading.structure, draft.replace)
        self._drafts.drop(draft)
        await amend(press, page)

    @structure.command(description="Download a structure as a CSV sheet")
    @app_commands.describe(name="Which structure")
    @app_commands.autocomplete(name=suggest_structures)
    async def export(self, interaction: Interaction, name: ShortText) -> None:
        found = await self._find(interaction, name)
        file = discord.File(io.BytesIO(sheet.write(found).encode()), library.file_name(found))
        await reply(interaction, structures.exported(found), files=[file])

    @structure.command(description="Delete one of this server's structures. For directors")
    @app_commands.describe(name="Which structure")
    @app_commands.autocomplete(name=suggest_own_structures)
    async def delete(self, interaction: Interaction, name: ShortText) -> None:
        await self._admit(interaction)
        found = await library.find_own(self.bot.database.reader, guild_of(interaction), name)
        await reply(interaction, structures.deletion_question(found))

    @control("sheetdelete")
    async def delete_confirmed(self, press: Interaction, name: str) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        gone = await library.delete(
            self.bot.database, guild_of(press), press.user.id, name, self.bot.clock.now()
        )
        await amend(press, structures.deleted(gone))

    async def _find(self, interaction: Interaction, name: str) -> Structure:
        await defer_private(interaction)
        return await library.find(self.bot.database.reader, guild_of(interaction), name)

    async def _admit(self, interaction: Interaction) -> None:
        guild_of(interaction)
        await defer_private(interaction)
        await require_director(self.bot, interaction)

    async def _save(
        self, interaction: Interaction, new: Structure, replace: bool, players: int | None = None
    ) -> Page:
        guild_id, now = guild_of(interaction), self.bot.clock.now()
        replaced = await library.save(
            self.bot.database, guild_id, interaction.user.id, new, now, replace=replace
        )
        return structures.saved(new, players, replaced)

    def _draft(self, press: Interaction, draft_id: int) -> Draft:
        return self._drafts.find(draft_id, guild_of(press), press.user.id, self.bot.clock.now())

    async def _resume(self, press: Interaction, draft_id: int) -> Draft:
        await acknowledge(press)
        await require_director(self.bot, press)
        return self._draft(press, draft_id)

    async def _review(self, draft: Draft, page: int = 1) -> Page:
        """The next question, or else the preview."""
        # Outside the `try`, since a full queue is no fault of the sheet's.
        queued = self.bot.work.run(
            draft.director_id,
            library.read_upload,
            draft.content,
            draft.name,
            dict(draft.answers),
            lane=Lane.LONG,
        )
        try:
            reading = await queued
        except Unclear as unclear:
            return structures.question(draft, unclear)
        except Refusal as faults:
            return structures.unreadable(draft, faults)
        reader = self.bot.database.reader
        replacing = await library.check_room(reader, draft.guild_id, draft.name, replace=draft.replace)
        return await self.bot.work.run(draft.director_id, structures.preview, draft, reading, replacing, page)


async def _catalogue(reader: Connection, guild_id: int) -> Page:
    names = await library.names(reader, guild_id)
    return structures.catalogue([await library.find(reader, guild_id, name) for name in names])


async def setup(bot: App) -> None:
    await bot.add_cog(Structures(bot))

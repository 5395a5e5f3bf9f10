"""Scheduling and editing a tournament by form."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from discord import Interaction

from bot.errors import Refusal
from bot.tournaments import hosting
from bot.tournaments.scheduling import calendar
from bot.tournaments.state import Status, Tournament
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director, require_director
from bot.ui.interactions.permissions import require_tournament_channel
from bot.ui.interactions.replies import Question, acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.table_lookup import channel_of, guild_of
from bot.ui.interactions.tournament import nights, planning, typed_terms
from bot.ui.interactions.tournament.drafts import Draft, Drafts
from bot.ui.interactions.tournament.lookup import numbered
from bot.ui.interactions.tournament_options import PlanOptions, zone_of
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import form as pages
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.form import Section


class TournamentForms(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._drafts = Drafts(bot.clock)

    @control("tform")
    async def schedule_pressed(self, press: Interaction) -> None:
        require_tournament_channel(press)
        await press.response.send_modal(pages.schedule_form().modal())

    @control("tnew")
    async def first_form_submitted(self, form: Interaction) -> None:
        draft = self._drafts.keep(Draft(form.id, form.user.id, _typed(form, Section.BASICS)))
        await self._show_preview(form, draft, Section.BASICS)

    @control("tchange")
    async def change_pressed(
        self, press: Interaction, tournament_id: int, section: Section, ordinal: int = 0
    ) -> None:
        await require_director(self.bot, press)
        day = nights.day_of(ordinal)
        tournament = calendar.subject((await numbered(self.bot, press, tournament_id)).tournament, day)
        before = pages.as_typed(tournament, await zone_of(self.bot, press) or "UTC")
        draft = self._drafts.keep(Draft(press.id, press.user.id, dict(before), tournament_id, before, day))
        section = Section.RUNNING if tournament.status is Status.RUNNING else section
        await press.response.send_modal(pages.terms_form(draft.id, section, draft.typed).modal())

    @control("tfill")
    async def fill_pressed(self, press: Interaction, draft_id: int, section: Section) -> None:
        draft = self._find(press, draft_id, {})
        await press.response.send_modal(pages.terms_form(draft.id, section, draft.typed).modal())

    @control("ttyped")
    async def form_submitted(self, form: Interaction, draft_id: int, section: Section) -> None:
        typed = _typed(form, section)
        draft = self._find(form, draft_id, typed)
        draft.typed |= typed
        if draft.tournament_id is None:
            await self._show_preview(form, draft, section)
        else:
            await self._edit(form, draft, draft.tournament_id, section)

    @control("tmore")
    async def more_pressed(self, press: Interaction, draft_id: int) -> None:
        await self._show_preview(press, self._find(press, draft_id, {}), Section.BASICS, more=True)

    @control("tpublish")
    async def publish_pressed(self, press: Interaction, draft_id: int) -> None:
        draft = self._find(press, draft_id, {})
        try:
            with _using(draft):
                await acknowledge(press)
                page = await self._publish(press, draft)
        except Refusal as refusal:
            page = _problem(draft, Section.BASICS, refusal)
        await amend(press, page)

    def _find(self, interaction: Interaction, draft_id: int, typed: Mapping[str, str]) -> Draft:
        draft = self._drafts.find(draft_id, interaction.user.id)
        if draft is None:
            raise Question(pages.gone_page(typed))
        if draft.used:
            raise Refusal(pages.USED)
        return draft

    async def _show_preview(
        self, interaction: Interaction, draft: Draft, section: Section, more: bool = False
    ) -> None:
        await (acknowledge if is_private(interaction) else defer_private)(interaction)
        try:
            unpublished = await self._unpublished(interaction, draft)
            page = await self._preview(interaction, draft, unpublished, more or section is not Section.BASICS)
        except Refusal as refusal:
            page = _problem(draft, section, refusal)
        await amend(interaction, page)

    async def _unpublished(self, interaction: Interaction, draft: Draft) -> Tournament:
        place, user_id = (guild_of(interaction), channel_of(interaction)), interaction.user.id
        assert interaction.guild
        given = typed_terms.new_options(interaction.guild, draft.typed)
        plan, start = await planning.prepare(self.bot, interaction, given)
        now, starts_at = self.bot.clock.now(), start.at if start else None
        directs = await is_director(self.bot, interaction)
        return Tournament(
            0, *place, user_id, now, plan, Status.REGISTERING, start, starts_at, by_director=directs
        )

    async def _preview(self, interaction: Interaction, draft: Draft, new: Tournament, more: bool) -> Page:
        draft.previewed = new.created_at, new.starts_at or 0
        return pages.preview_page(draft.id, new, await zone_of(self.bot, interaction), more)

    async def _publish(self, press: Interaction, draft: Draft) -> Page:
        new = await self._unpublished(press, draft)
        if draft.means_another_time(new.starts_at or 0, new.created_at):
            raise Question(pages.start_moved(await self._preview(press, draft, new, False)))
        zone = await zone_of(self.bot, press)
        tournament = await hosting.create(
            self.bot.director,
            self.bot.tables.allowances,
            new.guild_id,
            new.channel_id,
            new.organiser_id,
            new.plan,
            new.scheduled,
            new.by_director,
        )
        return replies.opened(tournament, zone, self.bot.clock.now())

    async def _edit(self, form: Interaction, draft: Draft, tournament_id: int, section: Section) -> None:
        await defer_private(form)
        view = await numbered(self.bot, form, tournament_id)
        assert form.guild
        try:
            given = typed_terms.changed_options(form.guild, draft.before, draft.typed)
            if given == PlanOptions():
                await reply(form, pages.UNCHANGED)
                return
            with _using(draft):
                await planning.edit(self.bot, form, view, given, day=draft.day)
        except Refusal as refusal:
            await reply(form, _problem(draft, section, refusal))


@contextmanager
def _using(draft: Draft) -> Iterator[None]:
    """Marks the draft before any wait, so that a second press finds it used. A refusal frees it again."""
    draft.used = True
    try:
        yield
    except Refusal:
        draft.used = False
        raise


def _typed(form: Interaction, section: Section) -> dict[str, str]:
    values = form_values(form)
    return {key: values.get(key, "").strip() for key in pages.KEYS[section]}


def _problem(draft: Draft, section: Section, refusal: Refusal) -> Page:
    return (
        refusal.page if isinstance(refusal, Question) else pages.problem_page(draft.id, section, str(refusal))
    )


async def setup(bot: App) -> None:
    await bot.add_cog(TournamentForms(bot))

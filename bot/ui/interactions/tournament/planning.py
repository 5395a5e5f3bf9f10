"""Creating and editing a tournament, which a command and a form both offer."""

from datetime import date

from discord import Interaction
from msgspec.structs import asdict, replace

from bot.errors import Refusal
from bot.tournaments import hosting, plans
from bot.tournaments.scheduling import added_prize, calendar, editing, series, times
from bot.tournaments.scheduling.pending_edits import Edit
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Tournament
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App
from bot.ui.interactions.directors import is_director, may_add_chips, require_director, require_right_to_plan
from bot.ui.interactions.permissions import require_tournament_channel
from bot.ui.interactions.replies import amend, reply
from bot.ui.interactions.table_lookup import channel_of, guild_of
from bot.ui.interactions.tournament.directing import naming
from bot.ui.interactions.tournament.lookup import numbered
from bot.ui.interactions.tournament.nights import announce
from bot.ui.interactions.tournament.outsiders import ask_after_edit
from bot.ui.interactions.tournament_options import PlanOptions, is_when_full, read_choices, zone_of
from bot.ui.pages.forms import Form
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import changes, confirmations, replies
from bot.ui.pages.tournament.form import schedule_form


def form_for(interaction: Interaction, given: PlanOptions) -> Form | None:
    """The form that asks for a missing name or start, unless it has no field for something that was given."""
    typed = {key: str(value) for key, value in asdict(given).items() if value is not None}
    form = schedule_form()
    if (given.name and given.start) or not typed.keys() <= {field.key for field in form.fields}:
        return None
    require_tournament_channel(interaction)
    return replace(form, fields=tuple(replace(f, value=typed.get(f.key, f.value)) for f in form.fields))


async def prepare(bot: App, interaction: Interaction, given: PlanOptions) -> tuple[Plan, Start | None]:
    """Checks the member's rights and reads their options, changing nothing. A sit-and-go has no start."""
    require_tournament_channel(interaction)
    if given.start is None:
        raise Refusal("Give a `start` too, such as `friday 8pm`, or `when full` for a sit-and-go.")
    sit_and_go = is_when_full(given.start)
    await require_right_to_plan(bot, interaction, given, new_sit_and_go=sit_and_go)
    choices = await read_choices(bot, interaction, given)
    zone = await zone_of(bot, interaction)
    start = None if sit_and_go else times.read_start(given.start, bot.clock.now(), zone or "UTC")
    plan = plans.make(replace(choices, zone=zone), start)
    plans.check_new(plan, start)
    return plan, start


async def create(bot: App, interaction: Interaction, given: PlanOptions) -> None:
    plan, start = await prepare(bot, interaction, given)
    place = guild_of(interaction), channel_of(interaction)
    directs = await is_director(bot, interaction)
    tournament = await hosting.create(
        bot.director, bot.tables.allowances, *place, interaction.user.id, plan, start, directs
    )
    zone = await zone_of(bot, interaction)
    await reply(interaction, replies.opened(tournament, zone, bot.clock.now(), given.min_players))


async def edit(
    bot: App,
    interaction: Interaction,
    view: TournamentView,
    given: PlanOptions,
    applies_to: str | None = None,
    *,
    inferred: bool = False,
    day: date | None = None,
) -> None:
    """Asks first if it repeats and `applies_to` is missing, or if it was `inferred` from another channel.

    `day` names a later night of the series, to edit in place of the one whose lobby is open.
    """
    await require_director(bot, interaction)
    tournament, now = view.tournament, bot.clock.now()
    with naming(calendar.subject(tournament, day)):
        wanted = await _read_edit(bot, interaction, view, given, day)
        nights = AppliesTo(applies_to) if applies_to else None
        only_the_repeat = wanted.start is None and wanted.choices.given().keys() == {"repeat_days"}
        if (
            not series.repeats(tournament)
            or only_the_repeat
            or wanted.choices.repeat_days == 0
            or wanted.choices.in_turn
        ):
            nights = AppliesTo.EVERY_ONE
        # Tried out first, so that nobody is asked about an edit that would be refused.
        too_late = ""
        try:
            after = _preview(view, wanted, now, nights or AppliesTo.THIS_ONE)
        except editing.Settled as settled:
            following = series.following(tournament, max(now, tournament.starts_at or 0))
            if following is None or nights is AppliesTo.THIS_ONE:
                raise
            too_late, nights = settled.reason, AppliesTo.EVERY_ONE
            wanted = await _read_edit(bot, interaction, view, given, following.day)
            after = _preview(view, wanted, now, nights)
        dropped = calendar.dropped(tournament, after)
        wanted = replace(wanted, dropped=tuple(night.day for night in dropped))
        if not may_add_chips(interaction):
            added_prize.check_edit(tournament, after, now)
        if nights and not (inferred or dropped or too_late):
            page = await _apply(bot, interaction, wanted, nights)
        else:
            bot.director.pending_edits.hold(interaction.id, wanted)
            page = confirmations.edit(
                calendar.subject(tournament, wanted.day),
                calendar.subject(after, wanted.day),
                interaction.id,
                nights,
                dropped,
                too_late,
            )
    await reply(interaction, page)


async def confirm_edit(bot: App, press: Interaction, key: int, applies_to: AppliesTo) -> None:
    await require_director(bot, press)
    wanted = bot.director.pending_edits.find(key, press.user.id)
    view = await numbered(bot, press, wanted.tournament_id)
    with naming(view.tournament):
        if wanted.start and wanted.start.at <= bot.clock.now():
            raise Refusal("That start has passed since I asked. Make the edit again, with a later one.")
        after = _preview(view, wanted, bot.clock.now(), applies_to)
        if lost := [
            each for each in calendar.dropped(view.tournament, after) if each.day not in wanted.dropped
        ]:
            bot.director.pending_edits.hold(
                key, replace(wanted, dropped=(*wanted.dropped, *(each.day for each in lost)))
            )
            old, new = (calendar.subject(each, wanted.day) for each in (view.tournament, after))
            await amend(press, confirmations.edit(old, new, key, applies_to, lost))
            return
        page = await _apply(bot, press, wanted, applies_to)
    bot.director.pending_edits.drop(key)
    await amend(press, page)


def _preview(view: TournamentView, wanted: Edit, now: float, applies_to: AppliesTo) -> Tournament:
    return plans.preview(view, wanted.choices, wanted.start, now, applies_to, wanted.day)


async def _read_edit(
    bot: App, interaction: Interaction, view: TournamentView, given: PlanOptions, day: date | None
) -> Edit:
    clears_role = given.role is not None and given.role.is_default()
    choices = await read_choices(bot, interaction, replace(given, role=None) if clears_role else given)
    if clears_role:
        choices = replace(choices, role_id=0)
    start = None
    if given.start and not is_when_full(given.start):
        zone = await zone_of(bot, interaction) or "UTC"
        night = calendar.subject(view.tournament, day).starts_at
        start, choices = (
            times.read_start(given.start, bot.clock.now(), zone, night),
            replace(choices, zone=zone),
        )
    elif given.start and view.tournament.scheduled:
        raise Refusal("A scheduled tournament cannot become a sit-and-go. Cancel it, and create one.")
    return Edit(view.tournament.id, interaction.user.id, choices, start, given.for_journal(), day)


async def _apply(bot: App, interaction: Interaction, wanted: Edit, applies_to: AppliesTo) -> Page:
    before, after = await bot.director.edit(
        wanted.tournament_id,
        wanted.director_id,
        wanted.choices,
        wanted.start,
        wanted.detail,
        applies_to=applies_to,
        day=wanted.day,
        may_add_chips=may_add_chips(interaction),
    )
    if notice := changes.calendar_notice(before, after):
        await announce(bot, after, notice)
    old, new = calendar.subject(before, wanted.day), calendar.subject(after, wanted.day)
    edited = changes.edited_page(old, new, bot.clock.now(), await zone_of(bot, interaction))
    return await ask_after_edit(bot, before, after, edited)

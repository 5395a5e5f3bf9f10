"""A director's page and forms for the current season, and the record of their corrections."""

from collections.abc import Sequence

from bot.storage.corrections import Correction, CorrectionKind, Event
from bot.storage.results import Season, Standing
from bot.storage.season_rules import Ends
from bot.tournaments import limits
from bot.tournaments.seasons.calendar import title
from bot.tournaments.seasons.correcting import REASON_LENGTH, Record, label
from bot.tournaments.seasons.standings import SeasonStandings
from bot.tournaments.state import Tournament
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.forms import ChoiceField, Field, Form, MemberField, TextField
from bot.ui.pages.page import GOLD, Page, paragraphs
from bot.ui.pages.text import counted, plain, signed, timestamp
from bot.ui.pages.tournament.season_rules import ending_line, final_line, points_line

MOST_CHOICES = 25
MOST_PINGED = 50
SAVED = "Saved."
_REASON = TextField("reason", "Reason", help="Every member can read it", max_length=REASON_LENGTH.high)


def manage_page(found: SeasonStandings, any_void: bool, news: str) -> Page:
    season, number = found.season, found.season.number
    rules, counts = (
        found.rules,
        f"Counts each player's best {season.best}." if season.best else "Counts every result.",
    )
    blocks = [
        [f"📅 {ending_line(rules)}"],
        [f"🏁 {final_line(rules)}"],
        [f"🔢 {points_line(rules.scoring)}.", counts],
    ]
    footer = f"A director's tournament earns points with {found.least_field:,} or more people."
    if rules.ends is not Ends.BY_HAND:
        # Inside an embed, a mention can show as a raw id.
        news = f"{news} I announce the season's end in <#{rules.channel_id}>.".strip()
    ruling = [
        button("Ending", "season-ends", number),
        button("Final", "season-final", number),
        button("Points", "season-points", number),
    ]
    correcting = [button("Adjust points", "season-adjust", number)]
    correcting += [button("Void event", "season-void", number, 1)] * bool(found.turnout.tournaments)
    correcting += [button("Reinstate", "season-void", number, 0)] * any_void
    others = [button("Standings", "season", number, 1), button("Settings", "season-terms", number)]
    others += [button("End season…", "season-ending", number, style=ButtonStyle.danger)] * bool(
        found.turnout.players
    )
    return Page(
        news, paragraphs(blocks), footer, title=title(season), colour=GOLD, rows=[ruling, correcting, others]
    )


def terms_form(season: Season) -> Form:
    name = TextField("name", "Name", season.name, required=False, max_length=limits.NAME_LENGTH.high)
    hint = "How many of each player's results count. Leave it empty for all"
    best = TextField("best", "Best results", str(season.best or ""), hint, required=False, max_length=10)
    return Form(f"Season {season.number}", f"season-terms-set:{season.number}", (name, best))


def adjust_form(number: int) -> Form:
    points = TextField("points", "Points", help="5 adds five, and -5 takes five away", max_length=10)
    return Form(
        "Adjust points", f"season-adjusted:{number}", (MemberField("player", "Player"), points, _REASON)
    )


def void_form(number: int, void: bool, events: Sequence[Event]) -> Form:
    """With more events than a list can hold, it also takes a number."""
    choices = tuple([(str(each.id), label(each)) for each in events[:MOST_CHOICES]])
    hint = "Its points stop counting. Prizes stay paid" if void else "Its points count again"
    fields: list[Field] = [ChoiceField("event", "Tournament", choices, help=hint)]
    if len(events) > MOST_CHOICES:
        hint = "Only for one that is too old for the list. It is used in place of the choice above"
        fields.append(TextField("older", "Or its number", help=hint, required=False, max_length=10))
    heading = "Void a tournament" if void else "Reinstate a tournament"
    return Form(heading, f"season-voided:{number}:{int(void)}", (*fields, _REASON))


def adjusted(name: str, points: int, standing: Standing | None) -> str:
    now = f"**{counted(standing.points, 'point')}**, and ranks {standing.rank:,}" if standing else "no points"
    return f"Recorded: {signed(points)}. {plain(name)} now has {now}."


def voided(event: Event, void: bool) -> str:
    return f"Recorded: **{plain(label(event))}** {'no longer counts' if void else 'counts again'}."


def overtaken_page(final: Tournament, user_ids: Sequence[int]) -> Page:
    told = (
        f"You are no longer in the season's top {final.plan.entry_top:,}, so I have withdrawn you from "
        f"**{plain(final.plan.name)}** (#{final.id}) with a refund. You can register again if you climb back."
    )
    return Page(told).pinging(user_ids)


def record_page(record: Record) -> Page:
    number, page = record.season, record.page
    turning = [
        button("Newer", "season-record", number, page - 1, disabled=page == 1),
        button("Older", "season-record", number, page + 1, disabled=page == record.pages),
    ]
    return Page(
        f"**Corrections to season {number}**",
        "\n".join(map(_line, record.listed)) or "There are none.",
        colour=GOLD,
        rows=[turning * (record.pages > 1), [button("Standings", "season", number, 1)]],
    )


def _line(made: Correction) -> str:
    what = signed(made.points) if made.kind is CorrectionKind.POINTS else made.kind
    return f"{timestamp(made.at, 'd')} {plain(made.name)} **{what}**" + (
        made.reason and f" · {plain(made.reason)}"
    )

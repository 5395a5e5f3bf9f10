"""Today's hands across a server: a day's results, the standings, a member's record, and reminders."""

from collections.abc import Sequence

from bot.render.posters import podium
from bot.render.posters.day_results import STREAKS, DayPoster, ending_chips, ending_name
from bot.sets import days
from bot.sets.reminding import LAPSE_DAYS, Notice
from bot.sets.results import DayResults
from bot.sets.standings import Record, Span, Standing
from bot.storage.reminders import Reminder
from bot.ui.pages.buttons import Button, Dropdown, button
from bot.ui.pages.page import GOLD, Page, paragraphs
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.text import countdown, counted, listed, ordinal, plain, shortened, signed, spread, timestamp

LEADERS = 10
THIS_DAY = 0
"""In a button's id, the day on which it is pressed."""
_NAME_LENGTH, _ALSO_NAMED, _HOURS_A_PRESS = 16, 4, 2
_POINTS = "A day earns 1 point, plus the share of its finishers that you beat."

REMINDERS_STOPPED = Page(
    "Your reminders have stopped. **Remind me**, after a day's hands, starts them again."
)


def standings_button(label: str = "Standings", day: int = THIS_DAY) -> Button:
    """Opens a week's standings in a message of their own."""
    return button(label, "dayboard", day)


def remind_button() -> Button:
    return button("Remind me", "remind")


def record_button(user_id: int) -> Button:
    return button("Daily record", "dayrecord", user_id)


def results_page(results: DayResults) -> Page:
    top = results.placings[: podium.STEPS]
    finishers = tuple(podium.Finisher(each.rank, each.name, each.score) for each in top)
    streaks = results.streaks[:STREAKS]
    in_words = [
        [f"`{each.rank}` {plain(each.name)} · **{signed(each.score)}**" for each in top],
        [f"{plain(each.name)} has a streak of {each.days:,} days." for each in streaks],
    ]
    if split := results.split:
        endings = [f"{ending_name(each)}: {each.members:,} ({ending_chips(each)})" for each in split.endings]
        in_words.append([f"**Hand {split.number + 1} split the room:** {spread(split.cards)}", *endings])
    return Page(
        _winners(results),
        _also_placed(results),
        footer=f"{_date(results.day)} · {len(results.placings):,} finished · par {signed(results.par)}",
        colour=GOLD,
        picture=DayPoster(podium.Podium(finishers, scores=True), streaks, results.split),
        picture_in_words=paragraphs(in_words),
        rows=[[TODAY, standings_button(day=results.day)]],
    )


def _also_placed(results: DayResults) -> str:
    """Those who tie for the podium's last step, and do not fit on it."""
    level = [each for each in results.placings[podium.STEPS :] if each.rank <= podium.STEPS]
    names = [plain(shortened(each.name, _NAME_LENGTH)) for each in level]
    if len(names) > _ALSO_NAMED:
        names[_ALSO_NAMED - 1 :] = [counted(len(names) - _ALSO_NAMED + 1, "other")]
    return f"Also {ordinal(level[0].rank)}: {listed(names)}." if level else ""


def _winners(results: DayResults) -> str:
    names = [f"**{plain(each.name)}**" for each in results.placings if each.rank == 1]
    weekday = f"{days.date_of(results.day):%A}"
    if len(results.placings) == 1:
        return f"{names[0]} played {weekday}'s hands. Who will join in today?"
    if len(names) == 1:
        return f"{names[0]} won {weekday}'s hands."
    if len(names) <= podium.STEPS:
        return f"{listed(names)} tied for first in {weekday}'s hands."
    return f"**{len(names):,} members** tied for first in {weekday}'s hands."


def standings_page(
    standings: Sequence[Standing], span: Span, period: range, today: int, user_id: int
) -> Page:
    own = next((each for each in standings if each.user_id == user_id), None)
    if own:
        lead = f"You are **{ordinal(own.rank)}** of {len(standings):,}, with **{own.points:.2f}** points."
    elif today in period:
        lead = "Finish today's hands to join in." if standings else "Nobody has finished yet. Be the first."
    else:
        lead = f"{counted(len(standings), 'member')} played."
    # As code, because Discord would renumber "1." as a list and so hide ties.
    lines = [
        f"`{each.rank:>2}` {_standing_name(each, each is own)} · **{each.points:.2f}** · {counted(each.days, 'day')}"
        for each in standings[:LEADERS]
    ]
    first = days.date_of(period[0])
    title = f"Week of {first.day} {first:%B}" if span is Span.WEEK else f"{first:%B %Y}"
    options = []
    for each in Span:
        start = each.around(today)[0]
        options += [
            button(f"This {each}", "dayspan", each, start),
            button(f"Last {each}", "dayspan", each, each.around(start - 1)[0]),
        ]
    return Page(
        f"**Today's hands** · {title}",
        paragraphs([[lead], lines]),
        _POINTS,
        GOLD,
        rows=[[TODAY]],
        dropdowns=(Dropdown(tuple(options), button("", "dayspan", span, period[0]).id),),
    )


def _standing_name(standing: Standing, own: bool) -> str:
    name = plain(shortened(standing.name, _NAME_LENGTH))
    return f"**{name}**" if own else name


def record_page(name: str, record: Record) -> Page:
    lines = [
        f"**{counted(record.days, 'day')}** finished · **{record.wins:,}** won",
        f"Streak: **{counted(record.streak, 'day')}** (longest {record.longest_streak:,})",
        f"Best score: **{signed(record.best_score)}**",
        f"Against par: **{signed(round(record.over_par / record.days))}** a day",
    ]
    return Page(f"**{plain(name)}** · today's hands", "\n".join(lines), rows=[[TODAY, standings_button()]])


def reminder_set_page(reminder: Reminder) -> Page:
    earlier, later = reminder.hour - _HOURS_A_PRESS, reminder.hour + _HOURS_A_PRESS
    return Page(
        f"I will DM you at **{timestamp(reminder.due_at, 't')}** on days when you have not played.\n"
        f"-# Your DMs from this server must be open. Reminders stop after {LAPSE_DAYS} days without play.",
        rows=[
            [
                button("Earlier", "remind-at", earlier % 24),
                button("Later", "remind-at", later % 24),
                button("Stop", "remind-stop", reminder.guild_id),
            ]
        ],
    )


def reminder_page(reminder: Reminder, notice: Notice, server: str) -> Page:
    lines = [f"Today's hands are waiting in **{plain(server)}**. Type `/daily` in <#{reminder.channel_id}>."]
    if notice.streak:
        lines.append(f"Your {notice.streak:,}-day streak ends {countdown(notice.ends_at)}, unless you play.")
    if notice.is_last:
        lines.append("-# This is the last reminder, unless you play today.")
    return Page("\n".join(lines), rows=[[button("Stop reminders", "remind-stop", reminder.guild_id)]])


def _date(day: int) -> str:
    date = days.date_of(day)
    return f"{date.day} {date:%B}"

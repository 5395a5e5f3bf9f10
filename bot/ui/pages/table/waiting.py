"""The public message for a table that is not dealing: waiting, paused or closed."""

from collections.abc import Sequence

from bot.engine.games import GAMES
from bot.render.waiting import Waiting, waiting_scene
from bot.tables import stakes
from bot.tables.assignment import Hold
from bot.tables.play.mixing import HANDS_PER_GAME
from bot.tables.state import Ending, Happening, Seat, Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, in_rows, laid_out
from bot.ui.pages.page import GREY, Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.answers import again_button, sit_button
from bot.ui.pages.table.hand import RECENT_NEWS, UNSAVED, seat_buttons
from bot.ui.pages.table.tournament import vote_page
from bot.ui.pages.text import countdown, counted, duration, listed, plain, signed

SUMMARY_LINES = 30
_USUAL_RAISES = 4
_ENDINGS = {
    Ending.ASKED: "This table is closed.",
    Ending.IDLE: "This table closed because nobody was playing.",
    Ending.UNREACHABLE: "This table closed because I could not post here.",
    Ending.FAULT: "This table closed because of a fault of mine.",
    Ending.BROKEN: "This table has broken up.",
    Ending.WON: "The tournament is over.",
    Ending.CALLED_OFF: "The tournament was cancelled, and every buy-in refunded.",
}
_HOLDS = {
    Hold.START: "⏳ Waiting for the other tables to open. All start together, and I will ping you.",
    Hold.BREAK: "☕ A break starts when every table has finished its hand.",
    Hold.HAND_FOR_HAND: "**Hand for hand**, one place from the prizes: waiting for the other tables.",
    Hold.RE_ENTRY: "There is a minute to re-enter. If nobody does, the tournament is over.",
    Hold.FINAL_TABLE: "The **final table** is drawn when the other table finishes its hand.",
}


def waiting_page(view: TableView) -> Page | None:
    table, rules = view.table, view.table.terms.rules
    if table.closed and table.ending:
        return _closed_page(table, table.ending)
    if table.vote:
        return vote_page(table, table.vote)
    if table.chooser_id and table.deadline and (chooser := table.seat_of(table.chooser_id)):
        ask = f"### {plain(chooser.name)} chooses the game\nIt stays {rules.game.name} {countdown(table.deadline)}."
        return Page(body=ask, rows=choice_rows(table, [button("More", "menu", table.id)]))
    if table.in_hand or (table.rolling and not view.unsaved and not (table.hand and table.hand.unattended)):
        return None
    news = [f"*{line}*" for line in _news(table)[-RECENT_NEWS:]]
    return Page(
        content=_tournament_heading(table),
        body="\n".join([f"### {rules.game.name} {stakes.limits(rules.stakes)}", status(view), *news]),
        footer=describe_terms(table),
        rows=_waiting_rows(table),
        picture=seats_picture(table),
        picture_in_words=seats_in_words(table),
    )


def _closed_page(table: Table, ending: Ending) -> Page:
    if not table.kind.open_seating:
        heading = f"{_tournament_heading(table)} · lobby in <#{table.home_channel_id}>"
        return Page(heading, "\n".join([*_news(table), _ENDINGS[ending]]), colour=GREY)
    chips = (
        "These were practice chips." if table.kind.free_chips else "Every chip is back in its owner's wallet."
    )
    body = "\n".join([f"**{_ENDINGS[ending]}**", *takings_lines(table)])
    return Page(body=body, footer=chips, colour=GREY, rows=[[again_button(table)]])


def _news(table: Table) -> list[str]:
    return [phrases.news(item) for item in table.news if item.what is not Happening.SAT]


def _tournament_heading(table: Table) -> str:
    return f"**{plain(table.assignment.event)}** · {table.assignment.title}" if table.assignment else ""


def _waiting_rows(table: Table) -> Rows:
    costly = []
    if table.kind.open_seating and table.free_seats and not table.ending:
        # Green only while it is the next step for everyone who can see it.
        style = ButtonStyle.secondary if table.people else ButtonStyle.success
        costly = [sit_button(table.id, stakes.usual_buy_in(table.terms.rules.stakes), style)]
    return laid_out(costly, [*seat_buttons(table), button("More", "menu", table.id)])


def choice_rows(table: Table, foot: Sequence[Button]) -> Rows:
    games = [
        button(GAMES[key].name, "game", table.id, key, style=ButtonStyle.primary)
        for key in dict.fromkeys(table.terms.mix)
    ]
    return laid_out([], foot, in_rows(games, 2), spacer="Dealer's choice")


def seats_picture(table: Table) -> Waiting:
    seats = [(seat.name, seat.stack, seat.away) for seat in table.seats]
    return waiting_scene(table.terms.rules.game, seats, table.terms.seats)


def seats_in_words(table: Table) -> str:
    seats = [
        f"**{plain(seat.name)}** · {seat.stack:,}" + (" · away" if seat.away else "") for seat in table.seats
    ]
    taken = f"**Seats** {len(table.seats)} of {table.terms.seats}"
    return "\n".join([phrases.reminder(table.terms.rules.game), taken, *seats])


def takings_lines(table: Table) -> list[str]:
    ranked = sorted(table.takings.values(), key=lambda takings: -takings.net)
    lines = [f"**{plain(each.name)}** {signed(each.net)} in {counted(each.hands, 'hand')}" for each in ranked]
    if len(lines) > SUMMARY_LINES:
        half = SUMMARY_LINES // 2
        lines[half:-half] = [f"…and {len(lines) - SUMMARY_LINES} more"]
    return lines


def describe_terms(table: Table) -> str:
    rules = table.terms.rules
    usual_raises = rules.max_raises == _USUAL_RAISES
    terms = [
        f"Ante {rules.stakes.ante:,}",
        f"bring-in {rules.stakes.bring_in:,}",
        f"{duration(table.terms.turn_seconds)} a turn",
        *([] if usual_raises else [f"{rules.max_raises} raises a round"]),
    ]
    if rules.bring_in_suit == "low":
        terms.append("the lowest suit brings in")
    if table.terms.dealers_choice:
        terms.append(f"dealer's choice every {HANDS_PER_GAME} hands")
    elif table.terms.mix:
        terms.append(f"{HANDS_PER_GAME} hands each of {listed([GAMES[key].name for key in table.terms.mix])}")
    notes = {
        "turns come by DM": table.terms.slow,
        "no aids": not table.terms.aids,
        "by invitation": table.terms.invite_only,
        "practice chips": table.kind.free_chips,
    }
    return " · ".join([*terms, *(note for note, applies in notes.items() if applies)])


def unanswered(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.called and seat.away]


def status(view: TableView) -> str:
    table = view.table
    if view.unsaved:
        return UNSAVED
    if table.paused_at is not None:
        return (
            "⏸️ Paused. `/table resume` deals again."
            if table.kind.open_seating
            else "⏸️ A director has paused play."
        )
    if table.vote:
        return "The table is voting on a deal."
    if assignment := table.assignment:
        if assignment.resumes_at:
            return f"☕ **Break.** Play resumes {countdown(assignment.resumes_at)}."
        if assignment.hold:
            return _HOLDS[assignment.hold]
        if table.deadline is None:
            return "Waiting for a player from another table."
        if table.unattended:
            return "Everyone here is away. Hands are still being dealt, and antes paid."
        return f"**Dealing {countdown(table.deadline)}.**"
    if table.deadline is not None:
        return f"**Dealing {countdown(table.deadline)}.**"
    if asked := unanswered(table):
        return f"Waiting for {listed([plain(seat.name) for seat in asked])} to answer a ping."
    return "Waiting for a player." if table.ready_seats else "Waiting for two players."

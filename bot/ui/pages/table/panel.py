"""The My cards panel: one picture of a player's hand among the others, and a few words on what to do."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.phases import STREET_NAMES
from bot.engine.view import OwnView
from bot.render.panel import panel_scene
from bot.tables.play.turns import TIMEOUTS_TO_SIT_OUT
from bot.tables.stakes import limits
from bot.tables.state import Seat, Table
from bot.tables.views import PrivateView, TableView, forgetting_folded_cards
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import FELT, GOLD, GREY, Page
from bot.ui.pages.pagination import lines_in
from bot.ui.pages.table import answers, phrases
from bot.ui.pages.table.aids import aid_lines
from bot.ui.pages.table.cards import card_lines, plain_cards
from bot.ui.pages.table.dms import DM_NOTICE
from bot.ui.pages.table.hand import hold_lines, next_game_lines, time_left, turn_heading
from bot.ui.pages.table.in_words import board_lines, result_lines
from bot.ui.pages.table.lessons import lesson
from bot.ui.pages.table.panel_buttons import Menu, is_alone, is_out, menu_rows, panel_rows
from bot.ui.pages.table.play import waiting_lines
from bot.ui.pages.table.recap import recap_lines
from bot.ui.pages.table.waiting import seats_in_words, seats_picture, status

YOUR_TURN = 0x5865F2
_NAME_LENGTH = 14
_SHORT_HANDED = 4
_FULL_TABLE_LINES = 4
"""What a phone has room for above the picture of a fuller table."""


def private_page(
    reader: PrivateView,
    hint: str = "",
    *,
    in_dm: bool = False,
    menu: Menu = Menu.NONE,
    picked: int | None = None,
) -> Page:
    """`picked` is as in `decision.discard_rows`."""
    view, seat, own = reader.public, reader.seat, reader.own
    table = view.table
    if seat is None or seat.gone or table.closed:
        return answers.parting(table, reader.user_id)
    if menu is not Menu.NONE:
        return _menu_page(reader, seat, menu)
    rows = panel_rows(reader, in_dm, picked)
    if not (own and table.hand):
        waiting = ["### You are in the next hand"] if table.in_hand else ["### You have a seat", status(view)]
        if is_alone(table, seat):
            waiting = waiting_lines(table)
        notice = [DM_NOTICE] if seat.preferences.dms and table.kind.open_seating and not in_dm else []
        page = Page(
            body="\n".join([*(_why_out(view, seat) or waiting), *_choices_made(reader, seat)]),
            footer="\n".join([f"You have {seat.stack:,} chips", *notice]),
            colour=GREY,
            rows=rows,
            picture=seats_picture(table),
            picture_in_words=seats_in_words(table),
        )
        return page.in_words() if seat.preferences.cards_as_text else page

    names = phrases.written_names(table.hand.names, _NAME_LENGTH)
    outs, is_playing = seat.preferences.outs and table.terms.aids, table.in_hand and not own.me.folded
    lines = [*_lines(view, seat, own, names, hint), *_choices_made(reader, seat)]
    page = Page(
        # A title takes less height than a heading, but shows escapes as typed. A turn's names nobody.
        title=lines.pop(0).removeprefix("### ") if seat.user_id in view.awaited else "",
        content=_dm_heading(table, own) if in_dm else "",
        body="\n".join(lines),
        footer=""
        if (in_dm or table.kind.house_players) and len(rows) > 2 and not table.in_hand
        else _footer(table, seat, own),
        colour=YOUR_TURN
        if seat.user_id in view.awaited
        else FELT
        if is_playing
        else GREY
        if table.in_hand
        else GOLD,
        rows=rows,
        picture=panel_scene(own, table.hand.names, aids=table.terms.aids, outs=outs),
        picture_in_words=_in_words(view, own, names, outs),
    )
    if seat.preferences.dms and not in_dm and _has_just_begun_practice(table, seat):
        page = replace(page, footer=f"{page.footer}\n{DM_NOTICE}".lstrip())
    return page.in_words() if seat.preferences.cards_as_text else page


def _has_just_begun_practice(table: Table, seat: Seat) -> bool:
    """`/practice` deals at once, so its first panel says what sitting down would have said."""
    is_theirs = table.kind.free_chips and table.opener_id == seat.user_id and table.terms.house_players > 0
    return is_theirs and not seat.acted_in and seat.user_id not in table.takings


def asleep_page(table_id: int) -> Page:
    wake = button("Show my cards", "wake", table_id, style=ButtonStyle.primary)
    return Page("This panel has stopped updating.", rows=[[wake]])


def _menu_page(reader: PrivateView, seat: Seat, menu: Menu) -> Page:
    """It has no picture, which leaves a phone room for its buttons."""
    view, own = reader.public, reader.own
    table, my_turn = view.table, seat.user_id in view.awaited
    rules = table.terms.rules
    lines = [f"{rules.game.name} {limits(rules.stakes)}"]
    if own and table.hand and table.in_hand and not own.me.folded:
        names = phrases.written_names(table.hand.names, _NAME_LENGTH)
        clock = time_left(view) if my_turn else ""
        turn = f"**{turn_heading(own.public, names, own.player)}**"
        lines = [" · ".join(filter(None, [turn, clock])), plain_cards(own)]
    return Page(
        title="Change game" if menu is Menu.GAMES else "Your seat",
        body="\n".join([*lines, *_choices_made(reader, seat)]),
        footer=_footer(table, seat, own) if own else f"You have {seat.stack:,}",
        colour=YOUR_TURN if my_turn else GREY,
        rows=menu_rows(reader, menu),
    )


def _choices_made(reader: PrivateView, seat: Seat) -> list[str]:
    """What will happen when this hand ends."""
    view, own = reader.public, reader.own
    if not view.table.in_hand:
        return []
    if seat.leaving:
        return ["✓ You leave after this hand."]
    lines = []
    if seat.away and not is_out(view.table, seat):
        lines.append("✓ You sit out from the next hand.")
    if own and (added := seat.stack - own.me.stack - own.me.total) > 0:
        lines.append(f"✓ {added:,} more from the next hand.")
    return [*lines, *next_game_lines(view)]


def _dm_heading(table: Table, own: OwnView) -> str:
    assert table.hand
    terms = f"{own.public.rules.game.name} {limits(own.public.rules.stakes)}"
    return f"{plain_cards(own)}\n-# {terms}, hand #{table.hand.id} · [Table]({phrases.link(table)})"


def _lines(view: TableView, seat: Seat, own: OwnView, names: Sequence[str], hint: str) -> list[str]:
    table, hand = view.table, own.public
    assert table.hand
    taught = [f"🎓 {lesson(own)}"] if seat.lessons else []
    if not table.in_hand:
        recap = [] if own.me.folded else recap_lines(own, table.hand.names)
        heading = _why_out(view, seat) or [f"### {phrases.winners(hand, names, own.player)}", *taught, *recap]
        if table.kind.free_chips and seat.stack != own.me.stack:
            heading.append(f"You had {own.me.stack:,} left, so your stack is refilled.")
        waiting = [] if table.rolling or is_out(table, seat) else [status(view)]
        return [*heading, *next_game_lines(view), *waiting]
    if own.me.folded:
        # Nothing here changes with the others' play, which saves an edit for each of their actions.
        return _why_out(view, seat) or (
            ["### You ran out of time"] if seat.timeouts else ["### You folded", *taught]
        )

    heading = _why_out(view, seat) or [f"### {turn_heading(hand, names, own.player)}"]
    if hint:
        return [*heading, hint]
    new_game = (
        [f"🔄 New game: **{hand.rules.game.name}**"] if table.hand.new_game and hand.street == 3 else []
    )
    clock = time_left(view) if seat.user_id in view.awaited else ""
    recap = recap_lines(own, table.hand.names, clock)
    # The lesson gives way to the betting, which a player cannot do without.
    is_full = len(hand.players) > _SHORT_HANDED
    if taught and is_full and lines_in("\n".join([*taught, *recap])) > _FULL_TABLE_LINES:
        taught = []
    return [*heading, *(hold_lines(view) or [*(taught or new_game), *recap])]


def _footer(table: Table, seat: Seat, own: OwnView) -> str:
    hand = own.public
    if not table.in_hand or own.me.folded:
        return f"You have {own.me.stack if table.in_hand else seat.stack:,}"
    chips = f"you have {own.me.stack:,}" if own.me.stack else "you are all in"
    return f"{STREET_NAMES[hand.street].capitalize()} street · pot {hand.pot:,} · {chips}"


def _why_out(view: TableView, seat: Seat) -> list[str]:
    if not is_out(view.table, seat):
        return []
    if not seat.stack:
        return ["### You are out of chips"]
    if seat.called:
        return ["### Someone has come to play", "You pay nothing until you are dealt in."]
    cost = " Your hands are folded." if view.table.kind.deals_in_absent else ""
    why = f"You ran out of time twice.{cost}" if seat.timeouts >= TIMEOUTS_TO_SIT_OUT else cost.strip()
    return ["### You are sitting out", *[why] * bool(why)]


def _in_words(view: TableView, own: OwnView, names: Sequence[str], outs: bool) -> str:
    if own.me.folded and view.table.in_hand:
        return "\n".join(card_lines(own))
    return hand_in_words(own, names, outs, view.table.terms.aids)


def hand_in_words(own: OwnView, names: Sequence[str], outs: bool, with_aids: bool = True) -> str:
    hand = own.public if with_aids else forgetting_folded_cards(own.public)
    aids = aid_lines(own, names) if outs and not hand.face_up else []
    boards, results = board_lines(hand, names, own.player), result_lines(hand, names, own.player)
    return "\n".join([*boards, *card_lines(own), *aids, *results])

"""The My cards panel: everything that one player needs to play."""

from collections.abc import Sequence

from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.tables.stakes import limits
from bot.tables.state import PreActionKind, Seat, Table
from bot.tables.views import PrivateView, TableView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button
from bot.ui.pages.page import FELT, GOLD, GREY, Page, paragraphs
from bot.ui.pages.table import phrases
from bot.ui.pages.table.aids import aid_lines
from bot.ui.pages.table.cards import card_lines, discard_buttons
from bot.ui.pages.table.hand import action_buttons, next_game_lines, player_lines, turn_lines
from bot.ui.pages.table.waiting import choice_buttons, status
from bot.ui.pages.text import plain

_YOUR_TURN = 0x5865F2


def panel_page(
    view: TableView, own: OwnView | None, user_id: int, hint: str = "", *, in_dm: bool = False
) -> Page:
    """As `private_page`, without the marks of the seat's private choices."""
    return private_page(PrivateView(view, user_id, view.table.seat_of(user_id), own), hint, in_dm=in_dm)


def private_page(reader: PrivateView, hint: str = "", *, in_dm: bool = False) -> Page:
    view, user_id, seat, own = reader.public, reader.user_id, reader.seat, reader.own
    table, hand = view.table, view.on_show
    if seat is None or seat.gone or table.closed:
        return Page(_parting(table, user_id))
    extras: list[Sequence[Button]] = [[] if in_dm else _seat_buttons(table, seat)]
    if table.may_show and table.may_show[1] == user_id:
        label = "Show last hand's cards" if table.in_hand else "Show my winning cards"
        extras = [[*extras[0], button(label, "show", table.id, table.may_show[0])]]
    if table.chooser_id == user_id:
        extras = [*choice_buttons(table), *extras]
    if not (own and hand and table.hand):
        wait = (
            "You are sitting out."
            if seat.away
            else "You are in the next hand."
            if table.in_hand
            else status(view)
        )
        return Page(body=f"You have **{seat.stack:,}** chips. {wait}", colour=GREY, rows=extras)

    names = [plain(name) for name in table.hand.names]
    my_turn = user_id in view.awaited
    rows: Rows
    if not table.in_hand:
        blocks = [
            [*phrases.results(hand, names), *phrases.beaten(hand, names, own.player)],
            [f"You have **{seat.stack:,}** chips."],
            next_game_lines(view),
        ]
        blocks.append([] if table.rolling else [status(view)])
        colour, rows = GOLD, extras
    elif own.me.folded:
        # Nothing here changes with the others' play, which saves an edit for each of their actions.
        blocks, colour, rows = [[f"You have **{own.me.stack:,}** chips."]], GREY, extras
    else:
        aids = aid_lines(own, names) if table.terms.aids and not hand.face_up else []
        blocks = [
            player_lines(hand, names, own.player),
            aids,
            turn_lines(view, names, own.player),
            [hint] * bool(hint),
        ]
        colour, rows = (
            _YOUR_TURN if my_turn else FELT,
            [*_play_buttons(table, seat, own, my_turn, in_dm), *extras],
        )
    lines, game = card_lines(own), hand.rules.game
    if table.hand.new_game and table.in_hand:
        lines.insert(0, f"🔄 **New game: {game.name}**")
    if in_dm:
        lines.append(
            f"-# {game.name} {limits(hand.rules.stakes)}, hand #{table.hand.id} · [Table]({phrases.link(table)})"
        )
    return Page(
        "\n".join(lines), paragraphs(blocks), phrases.reminder(game), colour, [row for row in rows if row]
    )


def asleep_page(table_id: int) -> Page:
    wake = button("Wake my panel", "wake", table_id, style=ButtonStyle.primary)
    return Page("This panel has stopped updating.", rows=[[wake]])


def _parting(table: Table, user_id: int) -> str:
    takings = table.takings.get(user_id)
    if not table.kind.open_seating:
        return f"You are no longer at this table. The lobby is in <#{table.home_channel_id}>."
    return "You have left this table." + (f" Your result here: **{takings.net:+,}**." if takings else "")


def _play_buttons(table: Table, seat: Seat, own: OwnView, my_turn: bool, in_dm: bool) -> Rows:
    """Actions and pre-actions keep to their own rows, so that neither appears under a thumb meant for the other."""
    assert table.hand
    hand = own.public
    aside = [button("Hint", "hint", table.id)] if table.kind.house_players else []
    if hand.phase is Phase.DISCARD:
        return [*discard_buttons(table, own), aside] if my_turn else []
    if hand.phase is not Phase.BET or not own.me.stack:
        return []
    if my_turn:
        spent = seat.drawing_bank or seat.bank < 1
        bank = button(
            f"Time bank +{int(seat.bank)} s" if not spent else "Time bank", "bank", table.id, disabled=spent
        )
        return [action_buttons(table, table.hand, hand), [*aside, *([] if table.terms.slow else [bank])]]
    owed = min(hand.price - own.me.bet, own.me.stack)
    offers = (
        {PreActionKind.CHECK_FOLD: "Fold", PreActionKind.CALL: f"Call {owed:,}"}
        if owed
        else {PreActionKind.CHECK_FOLD: "Check/Fold", PreActionKind.CHECK: "Check"}
    )
    ahead = []
    for wish, label in (offers | {PreActionKind.CALL_ANY: "Call any"}).items():
        if seat.pre_action and seat.pre_action.wish is wish:
            ahead.append(button(f"✓ {label}", "unpre", table.id, style=ButtonStyle.primary))
        else:
            ahead.append(button(label, "pre", table.id, table.hand.id, hand.street, hand.price, wish))
    return [[button("Choose ahead of your turn:", "wake", table.id, disabled=True)], ahead]


def _seat_buttons(table: Table, seat: Seat) -> list[Button]:
    def toggle(label: str, kind: str, on: bool) -> Button:
        style = ButtonStyle.primary if on else ButtonStyle.secondary
        return button(f"✓ {label}" if on else label, kind, table.id, int(not on), style=style)

    playing = table.is_playing(seat.user_id)
    if not seat.stack and table.kind.open_seating:
        row = [button("Top up", "topup", table.id, style=ButtonStyle.success)]
    elif seat.absent or (seat.away and not playing):
        row = [button("I'm back", "back", table.id, style=ButtonStyle.success)]
    else:
        row = [toggle("Sit out next", "sitout", seat.away)] if table.kind.open_seating else []
    if table.kind.open_seating:
        row.append(toggle("Leave after" if playing else "Leave", "last", seat.leaving))
    return [*row, button("Hide", "hide", table.id)]

"""The panel's buttons.

The top row holds only this turn's decision, and everything else keeps to the bottom row. So a thumb that is on
its way to a pre-action as the turn arrives cannot land on a bet.
"""

from enum import StrEnum

from bot.engine.cards import label, labels
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.strategy import Strength
from bot.study.strategy.starts import suggested_discards
from bot.tables.play.practice import may_set_strength
from bot.tables.state import PreActionKind, Seat, Table
from bot.tables.views import PrivateView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, in_rows, placeholder
from bot.ui.pages.table.cards import discard_buttons
from bot.ui.pages.table.dms import stop_dms_button
from bot.ui.pages.table.hand import action_buttons, review_button, why_button
from bot.ui.pages.table.waiting import choice_buttons
from bot.ui.pages.text import compact


class Menu(StrEnum):
    """What takes the place of the bottom row."""

    NONE = "none"
    SEAT = "seat"
    GAMES = "games"


def panel_rows(reader: PrivateView, in_dm: bool, menu: Menu, picked: int | None) -> Rows:
    table, seat = reader.public.table, reader.seat
    assert seat
    own = reader.own if table.in_hand and reader.own and not reader.own.me.folded else None
    turn = own if reader.user_id in reader.public.awaited else None
    if turn and in_dm and turn.public.phase is Phase.DISCARD:
        return [*discard_buttons(table, turn), [stop_dms_button(seat.preferences.dms)]]
    top = [_decision(table, turn, picked)] if turn else []
    if table.chooser_id == seat.user_id:
        top = [list(row) for row in choice_buttons(table)]
    close = button("Back", "more", table.id, Menu.NONE)
    if menu is Menu.GAMES:
        games = [button(game.name, "setgame", table.id, game.key) for game in GAMES.values()]
        return [*top[:1], games[:3], games[3:5], [games[5], close]]
    if menu is Menu.SEAT:
        chores = [*_chores(table, seat, own, turn is not None), close]
        return [*top[:1], *in_rows(chores, 3)]

    more = [stop_dms_button(seat.preferences.dms)] if in_dm else [button("More", "more", table.id, Menu.SEAT)]
    # A hand is looked up by its server, which a press in a DM does not name.
    looking_back = [] if in_dm else _looking_back(table, seat)
    if is_out(table, seat):
        return [*top, *in_rows([_way_back(table, seat), *looking_back, *more], 3)]
    if turn and turn.public.phase is Phase.DISCARD:
        return [*top, [_suggested_discard(table, turn), *more]]
    if turn:
        return [*top, [*_outs(table, seat), *_help(table, seat), *more]]
    if own and own.public.phase is Phase.BET and own.me.stack:
        return [[placeholder("Choose ahead of your turn:")], [*_pre_actions(table, seat, own)[:2], *more]]
    onward = [] if own else _onward(table, seat)
    return [*top, *in_rows([*onward[:1], *looking_back, *onward[1:], *more], 3)]


def is_out(table: Table, seat: Seat) -> bool:
    """Whether the player must do something to play again. One who sits out after this hand need not yet."""
    return seat.absent or (seat.away and not table.is_playing(seat.user_id))


def _looking_back(table: Table, seat: Seat) -> list[Button]:
    if table.hand is None or table.in_hand:
        return []
    played = table.hand.index_of(seat.user_id) is not None
    return [why_button(table.hand.id), *[review_button(table.hand.id)] * played]


def _decision(table: Table, own: OwnView, picked: int | None) -> list[Button]:
    assert table.hand
    if own.public.phase is not Phase.DISCARD:
        return action_buttons(table, table.hand, own.public)
    turn = (table.id, table.hand.id)
    return [
        button(
            label(card),
            "pick",
            table.id,
            place,
            style=ButtonStyle.danger if place == picked else ButtonStyle.secondary,
        )
        if picked in (None, place)
        else button(label(card), "throw", *turn, picked or 0, place)
        for place, card in enumerate(own.down)
    ]


def _suggested_discard(table: Table, own: OwnView) -> Button:
    assert table.hand
    cards = suggested_discards(own)
    places = map(own.down.index, cards)
    return button(
        f"Discard {labels(cards)}", "discard", table.id, table.hand.id, *places, style=ButtonStyle.primary
    )


def _outs(table: Table, seat: Seat) -> list[Button]:
    """Blue while on. Its label stays the same, so that the buttons beside it do not move."""
    on = seat.preferences.outs
    style = ButtonStyle.primary if on else ButtonStyle.secondary
    return [button("Outs", "outs", table.id, int(not on), style=style)] if table.terms.aids else []


def _help(table: Table, seat: Seat) -> list[Button]:
    if table.kind.house_players:
        return [button("Hint", "hint", table.id)]
    return _time_bank(table, seat)


def _time_bank(table: Table, seat: Seat) -> list[Button]:
    spent = seat.drawing_bank or seat.bank < 1
    text = "Time bank" if spent else f"+{int(seat.bank)} seconds"
    return [] if table.terms.slow else [button(text, "bank", table.id, disabled=spent)]


def _pre_actions(table: Table, seat: Seat, own: OwnView) -> list[Button]:
    """The two that fit beside More, then Call any."""
    assert table.hand
    hand, owed = own.public, min(own.public.price - own.me.bet, own.me.stack)
    offers = (
        {PreActionKind.CHECK_FOLD: "Fold", PreActionKind.CALL: f"Call {compact(owed)}"}
        if owed
        else {PreActionKind.CHECK_FOLD: "Check/Fold", PreActionKind.CHECK: "Check"}
    ) | {PreActionKind.CALL_ANY: "Call any"}
    chosen = seat.pre_action.wish if seat.pre_action else None
    buttons = [
        button(f"✓ {text}", "unpre", table.id, style=ButtonStyle.primary)
        if kind is chosen
        else button(text, "pre", table.id, table.hand.id, hand.street, hand.price, kind)
        for kind, text in offers.items()
    ]
    return [buttons[0], buttons[2], buttons[1]] if chosen is PreActionKind.CALL_ANY else buttons


def _way_back(table: Table, seat: Seat) -> Button:
    if not seat.stack and table.kind.open_seating:
        return button("Top up", "topup", table.id, style=ButtonStyle.success)
    return button("I'm back", "back", table.id, style=ButtonStyle.success)


def _onward(table: Table, seat: Seat) -> list[Button]:
    """For a player who has folded, or whose hand is over."""
    if not (table.kind.house_players and table.hand):
        return _show(table, seat)
    onward = button("Next hand", "next", table.id, table.hand.id, style=ButtonStyle.success)
    return [onward, *_change_game(table, seat)]


def _change_game(table: Table, seat: Seat) -> list[Button]:
    is_theirs = table.kind.free_chips and table.opener_id == seat.user_id
    return [button("Change game", "more", table.id, Menu.GAMES)] if is_theirs else []


def _expert(table: Table, seat: Seat) -> list[Button]:
    if not may_set_strength(table, seat.user_id):
        return []
    if table.terms.strength is Strength.EXPERT:
        return [button("✓ Expert", "strength", table.id, Strength.STRONG, style=ButtonStyle.primary)]
    return [button("Play the expert", "strength", table.id, Strength.EXPERT)]


def _show(table: Table, seat: Seat) -> list[Button]:
    if not (table.may_show and table.may_show[1] == seat.user_id):
        return []
    return [
        button("Show last hand" if table.in_hand else "Show my cards", "show", table.id, table.may_show[0])
    ]


def _chores(table: Table, seat: Seat, own: OwnView | None, my_turn: bool) -> list[Button]:
    def toggle(text: str, kind: str, on: bool) -> Button:
        style = ButtonStyle.primary if on else ButtonStyle.secondary
        return button(f"✓ {text}" if on else text, kind, table.id, int(not on), style=style)

    chores = []
    if own and own.public.phase is Phase.BET and own.me.stack:
        if not my_turn:
            chores += [_pre_actions(table, seat, own)[2], *_outs(table, seat)]
        elif table.kind.house_players:
            chores += _time_bank(table, seat)
    chores += _show(table, seat)
    if table.kind.open_seating and not is_out(table, seat):
        chores.append(toggle("Sit out", "sitout", seat.away))
    if table.kind.free_chips:
        # Practice deals again within seconds, and the result's own Review goes with it.
        chores += [review_button(0)] if table.in_hand and seat.user_id in table.takings else []
        chores += [button("Leave", "leave", table.id), *_change_game(table, seat)]
    elif table.kind.open_seating:
        playing = table.is_playing(seat.user_id)
        chores += [
            toggle("Leave after" if playing else "Leave", "last", seat.leaving),
            button("Top up", "topup", table.id),
        ]
    return [
        *chores,
        button("Tonight" if table.kind.open_seating else "Table", "menu", table.id),
        button("Hide", "hide", table.id),
        *_expert(table, seat),
    ]

"""The panel's buttons, all placed by `laid_out`.

A menu never shows a turn's moves, so the clock cannot put Fold where its Top up or Leave stood.
"""

from enum import StrEnum

from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.strategy import Strength
from bot.tables.play.practice import may_set_strength
from bot.tables.stakes import usual_buy_in
from bot.tables.state import PreActionKind, Seat, Table
from bot.tables.views import PrivateView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, in_rows, laid_out, placeholder
from bot.ui.pages.table.answers import leave_button, top_up_button
from bot.ui.pages.table.cards import discard_buttons
from bot.ui.pages.table.dms import stop_dms_button
from bot.ui.pages.table.hand import action_rows, review_button, why_button
from bot.ui.pages.table.play import meanwhile_buttons
from bot.ui.pages.table.tournament import player_buttons
from bot.ui.pages.table.waiting import choice_rows
from bot.ui.pages.text import compact


class Menu(StrEnum):
    """What takes the place of the panel's picture and buttons."""

    NONE = "none"
    SEAT = "seat"
    GAMES = "games"


def panel_rows(reader: PrivateView, in_dm: bool, picked: int | None) -> Rows:
    table, seat, own = reader.public.table, reader.seat, _live_hand(reader)
    assert seat
    more = [stop_dms_button(seat.preferences.dms)] if in_dm else [button("More", "more", table.id, Menu.SEAT)]
    if table.chooser_id == seat.user_id:
        return choice_rows(table, more)
    if own and table.hand and reader.user_id in reader.public.awaited:
        if own.public.phase is Phase.DISCARD:
            return [more if in_dm else _show(table, seat), *discard_buttons(table, own, picked)]
        aids = [*_outs(table, seat), *_help(table, seat)]
        # Beside Check and a DM's long button, a second would wrap the bottom row.
        return action_rows(table, table.hand, own.public, [*(aids[-1:] if in_dm else aids), *more])
    looking_back = _looking_back(table, seat)
    if in_dm and looking_back:
        return _dm_result_rows(reader, seat, looking_back, more)
    if is_out(table, seat):
        if not seat.stack and table.kind.open_seating:
            return laid_out([_top_up(reader)], [*looking_back, *more])
        back = button(
            "Deal me in" if seat.called else "I'm back", "back", table.id, style=ButtonStyle.success
        )
        return laid_out([], [back, *looking_back[:1], *more])
    if own:
        return _ahead(table, seat, own, more) if _may_choose_ahead(own) else laid_out([], more)
    if is_alone(table, seat) and not (in_dm or reader.own):
        return laid_out([], [*meanwhile_buttons(table), *more])
    if table.kind.house_players and table.hand:
        onward = button("Next hand", "next", table.id, table.hand.id, style=ButtonStyle.success)
        above = [[*looking_back, *_change_game(table, seat)]] if looking_back else []
        return laid_out([], [onward, *more], above, spacer=f"You have {seat.stack:,}")
    return laid_out([], [*_show(table, seat), *looking_back[: 1 if _show(table, seat) else 2], *more])


def _dm_result_rows(reader: PrivateView, seat: Seat, looking_back: list[Button], stop: list[Button]) -> Rows:
    """A DM has no More, and its stop button leaves room beside it for only two short ones."""
    table, costly = reader.public.table, []
    if not is_out(table, seat):
        onward = _show(table, seat)
        if table.kind.house_players and table.hand:
            onward = [button("Next hand", "next", table.id, table.hand.id, style=ButtonStyle.success)]
    elif not seat.stack and table.kind.open_seating:
        onward, costly = [], [_top_up(reader)]
    else:
        onward = [button("I'm back", "back", table.id, style=ButtonStyle.success)]
    if onward:
        return laid_out([], [*onward, *stop], [looking_back], spacer=f"You have {seat.stack:,}")
    return laid_out(costly, [*looking_back, *stop])


def menu_rows(reader: PrivateView, menu: Menu) -> Rows:
    table, seat, own = reader.public.table, reader.seat, _live_hand(reader)
    assert seat
    my_turn = reader.user_id in reader.public.awaited
    style = ButtonStyle.primary if my_turn else ButtonStyle.secondary
    back = button("Back to your turn" if my_turn else "Back", "more", table.id, Menu.NONE, style=style)
    if menu is Menu.GAMES:
        coming = table.terms.rules.game_key
        games = [_switch(g.name, g.key == coming, "setgame", table.id, g.key) for g in GAMES.values()]
        return laid_out([], [back], in_rows(games, 2), spacer="From the next hand")

    playing, costly, choices = table.is_playing(seat.user_id), [], []
    if table.kind.uses_wallets:
        costly.append(_top_up(reader))
    if table.kind.free_chips or (table.kind.open_seating and not playing):
        costly.append(leave_button(table, seat.user_id, folds=own is not None))
    if table.kind.open_seating and not is_out(table, seat):
        choices.append(_switch("Sit out", seat.away, "sitout", table.id, int(not seat.away)))
    if table.kind.uses_wallets and playing:
        choices.append(_switch("Leave after", seat.leaving, "last", table.id, int(not seat.leaving)))
    choices += [*_change_game(table, seat), *_expert(table, seat), *_show(table, seat)]
    if own and _may_choose_ahead(own):
        if not my_turn:
            choices += _outs(table, seat)
            costly += [_pre_action(table, own, PreActionKind.CALL_ANY, "Call any")] if _owed(own) else []
        elif table.kind.house_players:
            choices += _time_bank(table, seat)
    if table.kind.free_chips and table.in_hand and seat.user_id in table.takings:
        choices.append(review_button(0))
    elif not table.kind.house_players and (_show(table, seat) or is_out(table, seat)):
        choices += _looking_back(table, seat)[1:]  # the result had no room for it
    if table.kind.free_chips:
        choices.append(button("Drills", "drills", table.terms.rules.game_key))
    if is_alone(table, seat) and reader.own:
        choices += meanwhile_buttons(table)  # the result had no room for them
    if table.assignment:
        choices += player_buttons(table)
    about = button("Tonight" if table.kind.open_seating else "Table", "menu", table.id)
    foot = [back, button("Hide", "hide", table.id)]
    return laid_out(costly, foot, in_rows([*choices, about], 3), spacer=f"You have {_behind(reader):,}")


def is_out(table: Table, seat: Seat) -> bool:
    """Whether the player must do something to play again. One who sits out after this hand need not yet."""
    return seat.absent or (seat.away and not table.is_playing(seat.user_id))


def is_alone(table: Table, seat: Seat) -> bool:
    lone = table.lone_seat
    return lone is not None and lone.user_id == seat.user_id and table.paused_at is None


def _live_hand(reader: PrivateView) -> OwnView | None:
    return reader.own if reader.public.table.in_hand and reader.own and not reader.own.me.folded else None


def _behind(reader: PrivateView) -> int:
    """The seat's chips that are not in the pot."""
    assert reader.seat
    return reader.seat.stack - (reader.own.me.total if reader.own and reader.public.table.in_hand else 0)


def _top_up(reader: PrivateView) -> Button:
    table = reader.public.table
    short = usual_buy_in(table.terms.rules.stakes) - _behind(reader)
    return top_up_button(table.id, short) if short > 0 else placeholder("Topped up")


def _looking_back(table: Table, seat: Seat) -> list[Button]:
    if table.hand is None or table.in_hand:
        return []
    played = table.hand.index_of(seat.user_id) is not None
    return [why_button(table.hand.id), *[review_button(table.hand.id)] * played]


def _switch(text: str, on: bool, kind: str, *arguments: int | str) -> Button:
    style = ButtonStyle.primary if on else ButtonStyle.secondary
    return button(f"✓ {text}" if on else text, kind, *arguments, style=style)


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
    """Its label is short, so that it shares a phone's row with three others."""
    spent = seat.drawing_bank or seat.bank < 1
    return [] if table.terms.slow else [button(f"+{int(seat.bank)} s", "bank", table.id, disabled=spent)]


def _may_choose_ahead(own: OwnView) -> bool:
    return own.public.phase is Phase.BET and own.me.stack > 0


def _owed(own: OwnView) -> int:
    return min(own.public.price - own.me.bet, own.me.stack)


def _pre_action(table: Table, own: OwnView, wish: PreActionKind, text: str) -> Button:
    assert table.hand
    return button(text, "pre", table.id, table.hand.id, own.public.street, own.public.price, wish)


def _ahead(table: Table, seat: Seat, own: OwnView, more: list[Button]) -> Rows:
    """Each choice stands where the same move will when the turn comes, and none where Raise will."""
    owed = _owed(own)
    if seat.pre_action:
        chosen = {
            PreActionKind.CHECK_FOLD: "✓ You will fold" if owed else "✓ You will check, or fold to a bet",
            PreActionKind.CHECK: "✓ You will check",
            PreActionKind.CALL: f"✓ You will call {compact(owed)}",
            PreActionKind.CALL_ANY: "✓ You will call any bet",
        }
        undo = button("Undo", "unpre", table.id, style=ButtonStyle.primary)
        return laid_out([placeholder(chosen[seat.pre_action.wish])], [undo, *more])
    fold, when = _pre_action(table, own, PreActionKind.CHECK_FOLD, "Fold"), placeholder("in advance")
    if owed:
        call = _pre_action(table, own, PreActionKind.CALL, f"Call {compact(owed)}")
        return laid_out([fold, call, when], more)
    call = _pre_action(table, own, PreActionKind.CALL_ANY, "Call any")
    check = _pre_action(table, own, PreActionKind.CHECK, "Check in advance")
    return laid_out([fold, call, placeholder("if there is a bet")], [check, *more])


def _change_game(table: Table, seat: Seat) -> list[Button]:
    is_theirs = table.kind.free_chips and table.opener_id == seat.user_id
    return [button("Change game", "more", table.id, Menu.GAMES)] if is_theirs else []


def _expert(table: Table, seat: Seat) -> list[Button]:
    if not may_set_strength(table, seat.user_id):
        return []
    if table.terms.strength is Strength.EXPERT:
        return [_switch("Expert", True, "strength", table.id, Strength.STRONG)]
    return [button("Play the expert", "strength", table.id, Strength.EXPERT)]


def _show(table: Table, seat: Seat) -> list[Button]:
    if not (table.may_show and table.may_show[1] == seat.user_id):
        return []
    return [
        button("Show last hand" if table.in_hand else "Show my cards", "show", table.id, table.may_show[0])
    ]

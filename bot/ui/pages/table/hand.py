"""The public message for one hand. Its text is complete without the picture."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.events import Acted, RoundOpened
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import HandView
from bot.tables.stakes import limits
from bot.tables.state import CurrentHand, Happening, Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button
from bot.ui.pages.page import FELT, GOLD, RED, Page, paragraphs
from bot.ui.pages.table import phrases
from bot.ui.pages.table.run_out import Equities, equity_lines
from bot.ui.pages.text import countdown, listed, plain, spread

RECENT_ACTIONS = RECENT_NEWS = 3
_PARTINGS = (Happening.KNOCKED_OUT, Happening.MOVED)
UNSAVED = "⚠️ I cannot save anything just now, so play is on hold and the clock is stopped."


def hand_page(view: TableView, equities: Equities) -> Page:
    table, current, hand = view.table, view.table.hand, view.on_show
    assert current and hand
    names = [plain(name) for name in current.names]
    over = hand.phase is Phase.OVER
    if over:
        partings = [phrases.news(item) for item in table.news if item.what in _PARTINGS and table.rolling]
        story = equity_lines(equities, names) or _recent(hand, names)
        blocks = [
            player_lines(hand, names),
            story,
            phrases.results(hand, names),
            partings,
            next_game_lines(view),
        ]
    else:
        asides = [phrases.last_result(table.last_wins)] if table.last_wins else []
        asides += map(phrases.news, table.news[-RECENT_NEWS:])
        blocks = [
            [*player_lines(hand, names), *_onlookers(table, current)],
            [*(f"*{aside}*" for aside in asides), *_recent(hand, names)],
            equity_lines(equities, names),
            turn_lines(view, names),
        ]
    heading = f"**{hand.rules.game.name} {limits(hand.rules.stakes)}** · hand #{current.id}"
    if not table.kind.open_seating:
        heading += f" · ante {hand.rules.stakes.ante:,}"
    if table.kind.free_chips:
        heading += " · practice"
    if current.new_game:
        heading += f"\n🔄 **New game!** {phrases.reminder(hand.rules.game)}"
    return Page(
        content=heading,
        body=paragraphs(blocks),
        footer=f"{phrases.reminder(hand.rules.game)} · Deck {current.fingerprint}",
        colour=GOLD if over else RED if view.unsaved else FELT,
        rows=[_back_button(table) if table.kind.deals_in_absent and not table.closed else []]
        if over
        else _rows(table, current, hand),
    )


def next_game_lines(view: TableView) -> list[str]:
    rules = view.table.terms.rules
    if view.table.closed or view.hand is None or view.hand.rules.game_key == rules.game_key:
        return []
    return [f"🔄 **Next hand** is {phrases.reminder(rules.game)}."]


def player_lines(hand: HandView, names: Sequence[str], reader: int | None = None) -> list[str]:
    """For a `reader`'s own panel, only those who are still in."""
    if hand.phase is Phase.OVER:
        stage = "Showdown" if sum(not player.folded for player in hand.players) > 1 else "Hand over"
    elif hand.phase is Phase.DEAL:
        stage = "All in"
    else:
        stage = f"{STREET_NAMES[hand.street].capitalize()} street"
    lines = [f"**{stage}** · pot **{hand.pot:,}**"]
    for index, (player, name) in enumerate(zip(hand.players, names, strict=True)):
        if player.folded or player.mucked:
            state = "folded" if player.folded else "mucked"
            lines += (
                []
                if reader is not None
                else [f"~~{name}~~ {spread(player.board)} {player.stack:,} · {state}"]
            )
            continue
        down = [card for card in player.shown if card not in player.board]
        cards = (f"{spread(down)} " if down else "") + spread(player.board)
        chips = f"{player.stack:,}" if player.stack or hand.phase is Phase.OVER else "all in"
        bet = f" · bet {player.bet:,}" if player.bet else ""
        lines.append(
            f"{'👉 ' if index == hand.actor else ''}**{'You' if index == reader else name}** {cards} {chips}{bet}"
        )
    if hand.community:
        lines.append(f"Community card: {spread(hand.community)}")
    return lines


def turn_lines(view: TableView, names: Sequence[str], reader: int | None = None) -> list[str]:
    """`reader` is the player that a private page is for."""
    table, hand = view.table, view.on_show
    assert hand
    until = "" if table.deadline is None or view.unsaved else f" · time is up {countdown(table.deadline)}"
    if any(seat.drawing_bank for seat in table.seats):
        until += " (time bank)"
    if all(user_id < 0 for user_id in view.awaited):
        until = ""
    if hand.phase is Phase.DEAL:
        lines = [f"{STREET_NAMES[hand.street].capitalize()} street is coming…"]
    elif hand.actor is None:
        waiting = f"**Discard two down cards**: waiting for {listed([names[i] for i in hand.waiting])}"
        lines = [f"{'**Your turn** to discard' if reader in hand.waiting else waiting}{until}"]
    else:
        opened = next(event for event in reversed(hand.events) if isinstance(event, RoundOpened))
        price = f" · {hand.options[Move.CALL]:,} to call" if Move.CALL in hand.options else ""
        who = "**Your turn**" if hand.actor == reader else f"**{names[hand.actor]}** to act"
        why = (
            [f"*{phrases.why_first(opened, hand, names)}*"]
            if reader is None
            else _recent(hand, names, this_street=True)
        )
        lines = (
            [*why, "", f"{who}{price}{until}"]
            if reader is not None and why
            else [*why, f"{who}{price}{until}"]
        )
    if view.unsaved:
        lines.append(UNSAVED)
    elif table.paused_at is not None:
        lines.append("⏸️ Paused: the clock is stopped.")
    elif table.ending:
        lines.append("The table closes after this hand.")
    return lines


def action_buttons(table: Table, current: CurrentHand, hand: HandView) -> list[Button]:
    """Fold is left out where checking is free, so that it cannot be a slip."""
    return [
        button(
            phrases.offer(move, amount),
            "act",
            table.id,
            current.id,
            current.decision,
            move,
            style=_style(move),
        )
        for move, amount in hand.options.items()
        if move is not Move.FOLD or Move.CHECK not in hand.options
    ]


def _style(move: Move) -> ButtonStyle:
    if move is Move.FOLD:
        return ButtonStyle.danger
    return ButtonStyle.success if move in AGGRESSIVE else ButtonStyle.primary


def _rows(table: Table, current: CurrentHand, hand: HandView) -> Rows:
    actions = action_buttons(table, current, hand)
    if hand.phase is Phase.DISCARD:
        actions = [button("Choose my discards", "choose", table.id, style=ButtonStyle.primary)]
    if hand.deciding and all(current.players[index].user_id < 0 for index in hand.deciding):
        actions = [replace(each, disabled=True) for each in actions]
    hint = [button("Hint", "hint", table.id)] if table.kind.house_players else []
    return [actions, [button("My cards", "cards", table.id), *hint, *seat_buttons(table)]]


def seat_buttons(table: Table) -> list[Button]:
    buttons = []
    if table.kind.open_seating and not table.ending:
        style = ButtonStyle.secondary if table.in_hand else ButtonStyle.success
        waiting = f" ({len(table.waiting_list)})" if table.waiting_list else ""
        sit, queue = (
            button("Sit down", "sit", table.id, style=style),
            button(f"Waiting list{waiting}", "queue", table.id),
        )
        buttons.append(sit if table.free_seats else queue)
    return buttons + _back_button(table)


def _back_button(table: Table) -> list[Button]:
    away = any(seat.away for seat in table.seats)
    return [button("I'm back", "back", table.id)] if away else []


def _onlookers(table: Table, current: CurrentHand) -> list[str]:
    return [
        f"{plain(seat.name)} · {seat.stack:,} · {'in next hand' if seat.out_since is None else 'sitting out'}"
        for seat in table.seats
        if current.index_of(seat.user_id) is None
    ]


def _recent(hand: HandView, names: Sequence[str], this_street: bool = False) -> list[str]:
    told: list[str] = []
    street = hand.street
    for event in reversed(hand.events):
        if line := phrases.happening(event, names):
            if isinstance(event, Acted) and event.street != street:
                if this_street:
                    break
                street = event.street
                line = f"{line} on {STREET_NAMES[street]}"
            told.insert(0, line)
            if len(told) == RECENT_ACTIONS:
                break
    return ["> " + " → ".join(told)] if told else []

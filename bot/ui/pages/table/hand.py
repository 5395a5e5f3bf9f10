"""The public message for one hand. The cards are in its picture, and what changes with each action in its text."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.events import Acted
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import HandView
from bot.render.table import scene
from bot.study.strategy import Strength
from bot.tables.stakes import limits
from bot.tables.state import CurrentHand, Happening, Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, laid_out
from bot.ui.pages.page import FELT, GOLD, RED, Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.decision import betting_rows
from bot.ui.pages.table.in_words import board_lines, result_lines
from bot.ui.pages.table.run_out import Equities, equity_lines
from bot.ui.pages.text import countdown, listed, plain

RECENT_NEWS = 2
_FOOT_LETTERS = 21
"""The most that four buttons can have between them, on one line of a phone."""
_MOST_LINES = 4
"""With more players still in, they share a paragraph, which leaves a phone room for the picture."""
_AFTERMATH = (
    Happening.KNOCKED_OUT,
    Happening.FORFEITED,
    Happening.REMOVED,
    Happening.MOVED,
    Happening.NO_DEAL,
    Happening.REFILLED,
)
UNSAVED = "⚠️ I cannot save anything just now, so play is on hold and the clock is stopped."


def hand_page(view: TableView, equities: Equities, on_panels: bool = False) -> Page:
    """`on_panels`: those who must act have a live panel, which is then the one place to do so."""
    table, current, hand = view.table, view.table.hand, view.on_show
    assert current and hand
    names = phrases.written_names(current.names)
    over = hand.phase is Phase.OVER
    if over:
        aftermath = [item for item in table.news if item.what in _AFTERMATH and not item.carried]
        lines = [
            f"### {phrases.winners(hand, names)}",
            *equity_lines(equities, names),
            *map(phrases.news, aftermath if table.rolling else ()),
        ]
    else:
        lines = [
            *_turn_lines(view, names),
            *_stack_lines(hand, names),
            *equity_lines(equities, names),
            *(f"*{aside}*" for aside in _asides(table, current)),
        ]
        if current.new_game:
            lines.insert(1, f"🔄 **New game:** {hand.rules.game.name}")
    return Page(
        content=f"-# Deck ||{current.fingerprint}||",
        body="\n".join([*lines, *next_game_lines(view)]),
        footer=f"{_terms(table, hand)} · hand #{current.id}",
        colour=GOLD if over else RED if view.unsaved else FELT,
        rows=_result_rows(table, current) if over else _rows(table, current, hand, on_panels),
        picture=scene(hand, current.names),
        picture_in_words="\n".join([*board_lines(hand, names), *result_lines(hand, names)]),
    )


def _turn_lines(view: TableView, names: Sequence[str]) -> list[str]:
    """A heading that says who must do what, then the pot and the clock."""
    table, hand = view.table, view.on_show
    assert hand
    clock = time_left(view)
    return [
        f"### {turn_heading(hand, names)}",
        f"Pot **{hand.pot:,}**{clock and f' · {clock}'}",
        *hold_lines(view),
        *(["The table closes after this hand."] if table.ending else []),
    ]


def turn_heading(hand: HandView, names: Sequence[str], reader: int | None = None) -> str:
    """`reader` is a private page's player."""
    if hand.phase is Phase.DEAL:
        return f"All in: {STREET_NAMES[hand.street]} street is coming"
    if hand.actor is None:
        if reader in hand.waiting:
            return "Your turn: discard two"
        return (
            f"{listed([names[i] for i in hand.waiting]) if len(hand.waiting) < 3 else 'Everyone'} to discard"
        )
    if reader not in (None, hand.actor):
        return f"{names[hand.actor]} to act"
    return f"{'Your turn' if reader is not None else f'{names[hand.actor]} to act'}: {phrases.price(hand)}"


def time_left(view: TableView) -> str:
    """Empty while no person is on the clock."""
    table = view.table
    if table.deadline is None or view.unsaved or all(user_id < 0 for user_id in view.awaited):
        return ""
    if any(seat.drawing_bank for seat in table.seats):
        # To the second, since Discord rounds a countdown to minutes, which the bank may not change.
        return f"time bank ends at <t:{int(table.deadline)}:T>"
    return f"time up {countdown(table.deadline)}"


def hold_lines(view: TableView) -> list[str]:
    if view.unsaved:
        return [UNSAVED]
    way_on = " `/table resume` goes on." if view.table.kind.open_seating else ""
    return [] if view.table.paused_at is None else [f"⏸️ Paused: the clock is stopped.{way_on}"]


def next_game_lines(view: TableView) -> list[str]:
    """Tells of another game, or of other stakes that the opener has set."""
    table, rules = view.table, view.table.terms.rules
    if table.closed or view.hand is None:
        return []
    if view.hand.rules.game_key != rules.game_key:
        return [f"🔄 **Next hand:** {rules.game.name} {limits(rules.stakes)}"]
    if view.hand.rules.stakes != rules.stakes:
        return [f"🔄 **Next hand:** {limits(rules.stakes)}, ante {rules.stakes.ante:,}"]
    return []


def action_rows(table: Table, current: CurrentHand, hand: HandView, foot: Sequence[Button]) -> Rows:
    return betting_rows(hand, f"act:{table.id}:{current.id}:{current.decision}", foot)


def seat_buttons(table: Table) -> list[Button]:
    """The ways into the game that move no chips. Join asks first, and names the buy-in."""
    back = _back_button(table)
    if not table.kind.open_seating or table.ending:
        return back
    if table.free_seats:
        return [*back, button("Join", "join", table.id)] if table.in_hand else back
    waiting = f" ({len(table.waiting_list)})" if table.waiting_list else ""
    return [*back, button(f"Waiting list{waiting}", "queue", table.id)]


def why_button(hand_id: int) -> Button:
    return button("Why?", "why", hand_id)


def review_button(hand_id: int) -> Button:
    return button("Review", "review", hand_id)


def _rows(table: Table, current: CurrentHand, hand: HandView, on_panels: bool) -> Rows:
    foot = [button("My cards", "cards", table.id), button("More", "menu", table.id), *seat_buttons(table)]
    if on_panels or all(current.players[index].user_id < 0 for index in hand.deciding):
        return _fitted([], foot)
    if hand.phase is Phase.DISCARD:
        choose = button("My discards", "choose", table.id, style=ButtonStyle.primary)
        return _fitted([], [choose, *foot[1:]])
    costly, foot_with_check = action_rows(table, current, hand, foot)
    return _fitted(costly, foot_with_check)


def _fitted(costly: Sequence[Button], harmless: Sequence[Button]) -> Rows:
    """What would wrap the bottom row on a phone goes on top."""
    fits = 3 if sum(len(each.label) for each in harmless[:4]) > _FOOT_LETTERS else 4
    fits -= sum(len(each.label) for each in harmless[:3]) > _FOOT_LETTERS + 4
    return laid_out(costly, harmless[:fits], [harmless[fits:]], spacer="Hand in play")


def _result_rows(table: Table, current: CurrentHand) -> Rows:
    back = _back_button(table) if table.kind.deals_in_absent and not table.closed else []
    looking_back = [
        button("Replay", "hand", current.id, 0),
        why_button(current.id),
        review_button(current.id),
    ]
    return laid_out([], [*back, *looking_back[bool(back) :]])


def _back_button(table: Table) -> list[Button]:
    away = any(seat.away for seat in table.seats)
    style = ButtonStyle.secondary if table.in_hand else ButtonStyle.success
    return [button("I'm back", "back", table.id, style=style)] if away else []


def _terms(table: Table, hand: HandView) -> str:
    stakes = hand.rules.stakes
    if table.kind.free_chips:
        is_expert = table.terms.house_players and table.terms.strength is Strength.EXPERT
        return f"{'Expert practice' if is_expert else 'Practice'} {limits(stakes)}"
    return limits(stakes) if table.kind.open_seating else f"{limits(stakes)}, ante {stakes.ante:,}"


def _stack_lines(hand: HandView, names: Sequence[str]) -> list[str]:
    """Those still in, each with their last action on this street, and then those who folded on it."""
    last = {e.player: e for e in hand.events if isinstance(e, Acted) and e.street == hand.street}
    lines, crowded = [], sum(not player.folded for player in hand.players) > _MOST_LINES
    for index, (player, name) in enumerate(zip(hand.players, names, strict=True)):
        if not player.folded:
            chips = f"{player.stack:,}" if player.stack else "all in"
            deed = [phrases.deed(replace(last[index], all_in=False))] if index in last else []
            lines.append((", " if crowded else " · ").join([f"**{name}** {chips}", *deed]))
    if crowded:
        lines = [" · ".join(lines)]
    if folded := [names[index] for index in last if hand.players[index].folded]:
        lines.append(f"*{listed(folded)} folded*")
    if not last and (closing := phrases.closing_action(hand, names)):
        lines.append(f"*{closing}*")
    return lines


def _asides(table: Table, current: CurrentHand) -> list[str]:
    watching = [seat for seat in table.seats if current.index_of(seat.user_id) is None]
    groups = {
        "In next hand": [plain(seat.name) for seat in watching if not seat.away],
        "Sitting out": [plain(seat.name) for seat in watching if seat.away],
    }
    news = [item for item in table.news if item.what is not Happening.SAT][-RECENT_NEWS:]
    return [*map(phrases.news, news), *(f"{what}: {listed(who)}" for what, who in groups.items() if who)]

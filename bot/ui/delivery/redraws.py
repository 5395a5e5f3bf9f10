"""How long a panel may put off showing a change, so that a busy bot merges redraws that nobody is waiting on."""

from math import inf

from bot.tables.views import TableView

QUIET_TABLES, TABLES_FOR_A_SECOND, LONGEST_GAP_SECONDS = 40, 16, 10


def gap_seconds(tables_on_panels: int) -> float:
    """Between such redraws. A quiet bot draws every change at once."""
    return min(max(tables_on_panels - QUIET_TABLES, 0) / TABLES_FOR_A_SECOND, LONGEST_GAP_SECONDS)


def redraw_delay(before: TableView, after: TableView, user_id: int, gap: float, since_drawn: float) -> float:
    """Infinite for a change that this player's panel does not show."""
    old, new = before.table, after.table
    if not (
        before.hand and after.hand and old.hand and new.hand and old.in_hand and old.hand.id == new.hand.id
    ):
        return 0
    index = old.hand.index_of(user_id)
    has_folded = index is not None and before.hand.players[index].folded
    if not new.in_hand:
        # The table's message has the result, and the next hand comes by itself.
        return gap if has_folded and new.rolling and not new.kind.house_players else 0
    if old.hand.decision == new.hand.decision:
        return 0
    if has_folded and (old.may_show, old.seat_of(user_id)) == (new.may_show, new.seat_of(user_id)):
        return inf
    if before.hand.street == after.hand.street and user_id not in (*before.awaited, *after.awaited):
        return gap - since_drawn
    return 0

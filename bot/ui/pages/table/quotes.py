"""A table's own figures, for a rule that depends on them."""

from collections.abc import Sequence

from bot.engine.games import Rules
from bot.study.rulebook import TableTerm
from bot.tables.stakes import MAX_BUY_IN_BETS, MIN_BUY_IN_BETS, USUAL_BUY_IN_BETS, describe
from bot.tables.state import TIME_BANK_SECONDS
from bot.tables.views import TableView
from bot.ui.pages.text import duration


def rules_in_force(view: TableView) -> Rules:
    """Those of the hand in play, or else of the next."""
    return view.hand.rules if view.hand and view.table.in_hand else view.table.terms.rules


def quoted(view: TableView, terms: Sequence[TableTerm]) -> str:
    return " ".join(_QUOTES[term](view) for term in terms)


def _stakes(view: TableView) -> str:
    rules, coming = rules_in_force(view), view.table.terms.rules.stakes
    stakes = rules.stakes
    text = (
        f"The ante is **{stakes.ante:,}** and the bring-in **{stakes.bring_in:,}**. "
        f"Bets are **{stakes.small_bet:,}**, then **{stakes.big_bet:,}** from fifth street."
    )
    if rules.bring_in_suit == "low":
        text += " On equal ranks, the lowest suit brings in."
    return text if coming == stakes else f"{text} The next hand is {describe(coming)}."


def _raises(view: TableView) -> str:
    rules = rules_in_force(view)
    heads_up = "with no cap if it starts heads-up" if rules.uncapped_heads_up else "even heads-up"
    return f"A round allows **{rules.max_raises} raises**, {heads_up}."


def _turn_time(view: TableView) -> str:
    turn = duration(view.table.terms.turn_seconds)
    return f"You have **{turn}** a turn, and a time bank of up to {duration(TIME_BANK_SECONDS)}."


def _buy_in(view: TableView) -> str:
    kind, big_bet = view.table.kind, view.table.terms.rules.stakes.big_bet
    if not kind.open_seating:
        return "These are tournament chips, so you cannot top up or take them away."
    if kind.free_chips:
        return "Practice chips are free, and a short stack is filled again."
    return (
        f"You can sit with **{MIN_BUY_IN_BETS * big_bet:,}** to **{MAX_BUY_IN_BETS * big_bet:,}** chips, "
        f"and {USUAL_BUY_IN_BETS * big_bet:,} is usual."
    )


def _seats(view: TableView) -> str:
    return f"There are **{view.table.terms.seats} seats**, with {len(view.table.seats)} taken."


_QUOTES = {"stakes": _stakes, "raises": _raises, "turn_time": _turn_time, "buy_in": _buy_in, "seats": _seats}

"""A player's own cards, for a DM or a message that only they can see."""

from bot.engine.cards import labels
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.ranking import best_hands, describe
from bot.engine.view import OwnView
from bot.tables.state import Table
from bot.ui.pages.buttons import Rows
from bot.ui.pages.page import Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.decision import discard_rows
from bot.ui.pages.table.dms import stop_dms_button
from bot.ui.pages.text import spread


def cards_page(table: Table, own: OwnView, table_message_id: int | None, *, in_dm: bool = True) -> Page:
    """The link is in angle brackets, which keep Discord from unfurling it."""
    assert table.hand
    hand = own.public
    lines = [
        plain_cards(own),
        *(
            ["Discard two down cards after this betting."]
            if _must_discard(own) and hand.phase is Phase.BET
            else []
        ),
        *([f"🔄 **New game!** {phrases.reminder(hand.rules.game)}"] if table.hand.new_game else []),
        f"-# {hand.rules.game.name}, hand #{table.hand.id}, {STREET_NAMES[hand.street]} street · "
        f"[Back to the table](<{phrases.link(table, table_message_id)}>)",
    ]
    return Page("\n".join(lines), rows=[*[[stop_dms_button()]] * in_dm, *discard_buttons(table, own)])


def plain_cards(own: OwnView) -> str:
    """A DM's first line. It has no markup, since a notification would show that as typed."""
    thrown = f", {labels(own.discards)} discarded" if own.discards else ""
    return f"{labels(own.down)} down, {labels(own.me.board + own.public.community)} up{thrown}"


def card_lines(own: OwnView) -> list[str]:
    hand = own.public
    lines = [f"### Down: {spread(own.down)}", f"Up: {spread(own.me.board + hand.community)}"]
    if own.discards:
        lines[-1] += f"\nDiscarded: {spread(own.discards)}"
    if own.me.folded:
        return lines
    if _must_discard(own):
        lines.append(
            f"Discard two down cards {'now' if hand.phase is Phase.DISCARD else 'after this betting'}."
        )
    else:
        for made in best_hands(hand.rules.game, own.cards):
            what = "Badugi" if made.ranking.is_badugi else "Best hand" if hand.street == 7 else "So far"
            chosen = f"\n{spread(made.cards)}" if len(made.cards) < len(own.cards) else ""
            lines.append(f"{what}: **{describe(made).removesuffix(' badugi')}**{chosen}")
    return lines


def discard_buttons(table: Table, own: OwnView, picked: int | None = None) -> Rows:
    if not (table.hand and _must_discard(own)):
        return ()
    return discard_rows(own, picked, f"pick:{table.id}", f"discard:{table.id}:{table.hand.id}")


def _must_discard(own: OwnView) -> bool:
    hand = own.public
    return hand.rules.game.is_super and hand.phase is not Phase.OVER and not (own.discards or own.me.folded)

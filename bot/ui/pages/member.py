"""A member's own wallet and settings."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.users import Preferences
from bot.tables.views import TableView
from bot.ui.pages.buttons import ButtonStyle, button, in_rows
from bot.ui.pages.page import Page
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.text import countdown

SETTINGS = {
    "auto_bring_in": "Post my bring-in automatically",
    "dms": "Send my hole cards by DM",
    "show_beaten": "Show my beaten hands, instead of mucking them",
    "auto_top_up": "Top my stack up to my buy-in between hands",
    "outs": "Show outs and live cards on my panel",
}


class Switch(NamedTuple):
    """`on` and `off` say what happens once it is set so, and from when."""

    label: str
    on: str
    off: str


SWITCHES = {
    "dms": Switch("Hole cards by DM", "Your hole cards come by DM.", "Your hole cards no longer come by DM."),
    "invitations": Switch("Invitations", "Friends can invite you to play.", "Nobody can invite you to play."),
    "auto_bring_in": Switch(
        "Post my bring-in for me",
        "From the next hand, your bring-in is posted for you.",
        "From the next hand, you choose to bring in or complete.",
    ),
    "show_beaten": Switch(
        "Show my beaten hands",
        "Your beaten hands are shown, from the next showdown.",
        "Your beaten hands are mucked, from the next showdown.",
    ),
    "auto_top_up": Switch(
        "Top up to my buy-in",
        "Between hands, your wallet tops your stack up to your buy-in.",
        "Your stack is topped up only when you ask.",
    ),
    "outs": Switch(
        "Outs on my panel",
        "Your panel shows outs, at tables that allow aids.",
        "Your panel no longer shows outs.",
    ),
    "cards_as_text": Switch(
        "Cards as text", "Your cards are shown as text.", "Your cards are shown as pictures."
    ),
}


def chips_page(wallet: int, seats: Sequence[TableView], user_id: int) -> Page:
    lines = [f"You have **{wallet:,}** chips in your wallet."]
    for view in seats:
        if view.table.kind.uses_wallets and (seat := view.table.seat_of(user_id)):
            index = view.table.hand.index_of(user_id) if view.table.hand and view.table.in_hand else None
            in_pot = view.hand.players[index].total if view.hand and index is not None else 0
            pot = f", with {in_pot:,} more in the pot" if in_pot else ""
            lines.append(f"And **{seat.stack - in_pot:,}** at the table in <#{view.table.channel_id}>{pot}.")
    return Page("\n".join(lines))


def daily_page(chips: int | None, wallet: int, next_at: float) -> Page:
    given = "You have had today's chips." if chips is None else f"Here are **{chips:,}** chips."
    return Page(f"{given} Your wallet has **{wallet:,}**. More {countdown(next_at)}.", rows=[[TODAY]])


def settings_page(preferences: Preferences, changed: Sequence[str] = ()) -> Page:
    """`changed` names the preferences that were just set. A switch carries the value that it sets."""
    switches, told = [], []
    for name, switch in SWITCHES.items():
        on = getattr(preferences, name)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        label = f"{switch.label}: {'on' if on else 'off'}"
        switches.append(button(label, "switch", name, int(not on), style=style))
        if name in changed:
            told.append(switch.on if on else switch.off)
    note = " ".join(told) or "Press one to switch it. They hold in every server."
    # A message holds five rows.
    return Page(f"### Your settings\n{note}", rows=[switches[:2], *in_rows(switches[2:5], 1), switches[5:]])

"""A member's own wallet and settings."""

from collections.abc import Sequence

from bot.storage.users import Preferences
from bot.tables.views import TableView
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown

SETTINGS = {
    "auto_bring_in": "Post my bring-in automatically",
    "dms": "Send my hole cards by DM",
    "show_beaten": "Show my beaten hands, instead of mucking them",
    "auto_top_up": "Top my stack up to my buy-in between hands",
    "outs": "Show outs and live cards on my panel",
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
    return Page(f"{given} Your wallet has **{wallet:,}**. More {countdown(next_at)}.")


def settings_page(preferences: Preferences, changed: bool) -> Page:
    lines = [
        f"{text}: **{'on' if getattr(preferences, name) else 'off'}**" for name, text in SETTINGS.items()
    ]
    lines.append(f"Show my cards as: **{'text' if preferences.cards_as_text else 'pictures'}**")
    note = "Saved." if changed else "To change one, give it to `/settings`."
    return Page("\n".join([*lines, f"-# {note}"]))

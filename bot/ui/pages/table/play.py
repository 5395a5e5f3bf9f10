"""Play, which finds a member a game in one press, and Notify me."""

from bot.storage.guilds import GuildSettings
from bot.tables.stakes import usual_buy_in
from bot.ui.pages.buttons import Button, ButtonStyle, button


def play_button(settings: GuildSettings) -> Button:
    """A costly button. Its id carries the buy-in, so an old one never takes more than it names."""
    chips = usual_buy_in(settings.stakes)
    return button(f"Play with {chips:,}", "play", chips, style=ButtonStyle.success)


def notify_button() -> Button:
    return button("Notify me", "notify")

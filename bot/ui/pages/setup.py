"""The greeting that a new server gets, and the Set up form with its answers."""

from collections.abc import Mapping

from bot.engine.cards import from_codes
from bot.render.posters.best_hand import BestHand
from bot.storage.guilds import GuildSettings
from bot.tournaments.scheduling import series, zones
from bot.tournaments.state import Tournament
from bot.ui.pages.buttons import ButtonStyle, button, laid_out
from bot.ui.pages.forms import ChannelField, ChoiceField, Field, Form, TextField
from bot.ui.pages.page import Page
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.table.play import play_button
from bot.ui.pages.text import plain, timestamp

SET_UP = button("Set up", "setup")
NIGHTS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NO_NIGHT = "none"
CHOOSE_A_CHANNEL = "Choose an ordinary text channel that you can see."
CHOOSE_A_NIGHT = "Choose a night from the list."


def greeting_page(settings: GuildSettings) -> Page:
    """The sentence is outside the embed, so that it shows where the bot may only send messages."""
    return Page(
        "I deal **Razz**, the poker in which the lowest hand wins, for free play chips.",
        picture=BestHand(from_codes("5c4d3h2sAh")),
        rows=laid_out([play_button(settings)], [TODAY, SET_UP]),
    )


def setup_form(values: Mapping[str, str], has_league: bool) -> Form:
    fields: list[Field] = [
        ChannelField("channel", "Channel for games and results", values["channel"]),
        TextField("zone", "Time zone", values["zone"], "Name a big city, such as London"),
    ]
    if not has_league:
        nights = ((NO_NIGHT, "No weekly tournament"), *((night, night) for night in NIGHTS))
        fields += [
            ChoiceField("night", "Weekly league night", nights, values.get("night", NO_NIGHT)),
            TextField("time", "Starting at", values.get("time", "8pm"), required=False, max_length=20),
        ]
    return Form("Set up Razzbot", "setup-save", tuple(fields))


def try_again_page(trouble: str) -> Page:
    return Page(trouble, rows=[[button("Try again", "setup", style=ButtonStyle.primary)]])


def done_page(channel_id: int, zone: str, league: Tournament | None) -> Page:
    lines = [
        f"**All set.** <#{channel_id}> shows what is on, and gets each day's results.",
        f"Days turn at midnight, {zones.spoken(zone)}.",
    ]
    if league and league.starts_at:
        lines.append(
            f"**{plain(series.title(league))}** is on {timestamp(league.starts_at, 'F')}, and the league repeats "
            f"by itself. Its lobby in <#{league.channel_id}> has **Register**, and **Manage** to change it."
        )
    return Page("\n\n".join(lines), rows=[[TODAY, button("Change", "setup")]])

"""The options of /tournament that give the terms of a new or edited tournament."""

from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from msgspec import Struct
from msgspec.structs import asdict

from bot.errors import Refusal
from bot.storage import guilds
from bot.tournaments import limits, payouts
from bot.tournaments.plans import Choices
from bot.tournaments.scheduling import times
from bot.tournaments.structures import library
from bot.ui.interactions.app import App
from bot.ui.interactions.options import read_games, suggest_games
from bot.ui.interactions.structure_options import suggest_structures
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament import lookup
from bot.ui.pages.text import listed
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.form import IN_TURN

Name = Range[str, limits.NAME_LENGTH.low, limits.NAME_LENGTH.high]
Amount = Range[int, limits.AMOUNT.low, limits.AMOUNT.high]
Stack = Range[int, limits.STACK.low, limits.STACK.high]
TableSize = Range[int, limits.TABLE_SIZE.low, limits.TABLE_SIZE.high]
FieldSize = Range[int, limits.FIELD_SIZE.low, limits.FIELD_SIZE.high]
LateMinutes = Range[int, limits.LATE_MINUTES.low, limits.LATE_MINUTES.high]
ReEntries = Range[int, limits.RE_ENTRIES.low, limits.RE_ENTRIES.high]
Description = Range[str, limits.DESCRIPTION_LENGTH.low, limits.DESCRIPTION_LENGTH.high]
EntryTop = Range[int, limits.ENTRY_TOP.low, limits.ENTRY_TOP.high]
Repeat = Literal["never", "daily", "weekly", "fortnightly", "monthly"]
Nights = Literal["this one", "every one"]

WHEN_FULL = "when full"


class PlanOptions(Struct, frozen=True, kw_only=True):
    """The options that `create` and `edit` share, as the member gave them."""

    name: str | None = None
    game: str | None = None
    structure: str | None = None
    buy_in: int | None = None
    starting_stack: int | None = None
    table_size: int | None = None
    min_players: int | None = None
    max_players: int | None = None
    late_registration: int | None = None
    re_entries: int | None = None
    payouts: str | None = None
    repeat: Repeat | None = None
    role: discord.Role | None = None
    turn_time: int | None = None
    added_prize: int | None = None
    bounty: int | None = None
    description: str | None = None
    practice: bool | None = None
    counts: bool | None = None
    entry_role: discord.Role | None = None
    entry_top: int | None = None
    start: str | None = None

    def for_journal(self) -> str:
        given = asdict(self) | {
            "role": self.role and self.role.name,
            "entry_role": self.entry_role and self.entry_role.name,
        }
        return listed([f"{option} {value}" for option, value in given.items() if value is not None])


async def zone_of(bot: App, interaction: Interaction) -> str | None:
    return (await guilds.settings(bot.database.reader, guild_of(interaction))).time_zone


def is_when_full(start: str) -> bool:
    return " ".join(start.lower().split()) in (WHEN_FULL, "full")


async def read_choices(bot: App, interaction: Interaction, given: PlanOptions) -> Choices:
    """Reads every option but the start."""
    reader, guild_id = bot.database.reader, guild_of(interaction)
    games, in_turn = (None, None) if given.game is None else _games(given.game)
    return Choices(
        structure=None if given.structure is None else await library.find(reader, guild_id, given.structure),
        name=None if given.name is None else " ".join(given.name.split()),
        games=games,
        in_turn=in_turn,
        buy_in=given.buy_in,
        starting_stack=given.starting_stack,
        table_size=given.table_size,
        min_players=given.min_players,
        max_players=given.max_players,
        late_minutes=given.late_registration,
        re_entries=given.re_entries,
        shares=None if given.payouts is None else payouts.read_payouts(given.payouts),
        repeat_days=None if given.repeat is None else limits.REPEAT_DAYS[given.repeat],
        role_id=None if given.role is None else _role_id(interaction, given.role),
        turn_seconds=given.turn_time,
        added=given.added_prize,
        bounty=given.bounty,
        description=None if given.description is None else _description(given.description),
        practice=given.practice,
        counts=given.counts,
        entry_role_id=None if given.entry_role is None else _entry_role_id(given.entry_role),
        entry_top=given.entry_top,
    )


def _games(text: str) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """The first night's games, and those that the nights take in turn."""
    text = text.strip().lower()
    games = read_games(text.removesuffix(IN_TURN))
    return (games[:1], games) if text.endswith(IN_TURN) and games[1:] else (games, None)


def _description(text: str) -> str:
    """Discord does not send an empty option, so a word stands for no description."""
    return "" if text.strip().casefold() == "none" else " ".join(text.split())


def _entry_role_id(role: discord.Role) -> int:
    return 0 if role.is_default() else role.id


def _role_id(interaction: Interaction, role: discord.Role) -> int:
    if role.is_default():
        raise Refusal("I do not ping everyone. Choose a role that players can opt into.")
    if not role.mentionable and not (
        interaction.permissions.mention_everyone and interaction.app_permissions.mention_everyone
    ):
        raise Refusal(
            "That role cannot be pinged. Allow anyone to mention it in its settings, then try again."
        )
    return role.id


async def suggest_starts(interaction: Interaction[App], typed: str) -> list[Choice[str]]:
    """Shows how the text was read, or why it was not."""
    zone, now = await zone_of(interaction.client, interaction) or "UTC", interaction.client.clock.now()
    night = await _night_being_edited(interaction)
    choices = []
    for text in [typed[:100]] if typed.strip() else ["in 15 minutes", "20:00", "friday 8pm", WHEN_FULL]:
        if WHEN_FULL.startswith(text.strip().lower()) and len(text) > 2:
            choices.append(Choice(name="When full: a sit-and-go", value=WHEN_FULL))
            continue
        try:
            reading = times.describe(times.read_start(text, now, zone, night).at, now, zone)
        except Refusal as refusal:
            reading = replies.refusal_as_suggestion(refusal)
        choices.append(Choice(name=reading[:100], value=text))
    return choices


async def _night_being_edited(interaction: Interaction[App]) -> float | None:
    if not (interaction.command and interaction.command.name == "edit"):
        return None
    try:
        view = await lookup.choose(interaction.client, interaction, interaction.namespace.tournament)
    except Refusal:
        return None
    return view.tournament.starts_at


async def suggest_payouts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    usual = ["standard", "winner takes all", "65/35", "50/30/20"]
    return [Choice(name=text, value=text) for text in dict.fromkeys([typed.strip()[:100], *usual]) if text]


def plan_options(command: Any) -> Any:
    """Describes and completes the options that `create` and `edit` share."""
    described = app_commands.describe(
        name="What to call it",
        start="in 2 hours, 20:00, friday 8pm, 2027-01-08 20:00; or when full, for a sit-and-go",
        game="One game (Razz), or several with commas: one a level, or one a night if you add: in turn",
        structure="How the stakes rise (standard; turbo for a sit-and-go)",
        buy_in="Play chips to enter; 0 for a freeroll (500)",
        starting_stack="Tournament chips for each player (the structure's)",
        table_size="Players at a table (as many as the game allows)",
        min_players="With fewer than this it is cancelled (2). A sit-and-go waits until it is full",
        max_players="The largest field (1,000; one table for a sit-and-go)",
        late_registration="Minutes of play in which people can still enter (15; none for a sit-and-go)",
        re_entries="Times a player may enter again during late registration (0)",
        payouts="standard, winner takes all, or percentages such as 50/30/20",
        repeat="Run it again at the same local time",
        role="A role to ping when the lobby opens and before the start. In an edit, @everyone clears it",
        turn_time="Seconds for each decision (30)",
        added_prize="Chips that the house adds to the prize pool. Needs Manage Server",
        bounty="The part of the buy-in that goes to whoever knocks a player out (0)",
        description="A few words for the lobby, or none",
        practice="House players fill the seats, and no wallet or season is touched",
        counts="Whether it counts toward the season (yes, if a director creates it)",
        entry_role="Only members with this role may enter. Choose @everyone for no limit",
        entry_top="Only this many of the season's leaders may enter; 0 for no limit",
    )
    completed = app_commands.autocomplete(
        start=suggest_starts, game=suggest_games, structure=suggest_structures, payouts=suggest_payouts
    )
    return described(completed(command))

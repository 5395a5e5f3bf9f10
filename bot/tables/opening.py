"""Opening a cash or practice table, from a member's choices and the server's defaults."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from bot.engine.games import GAMES, BringInSuit, Rules, Stakes
from bot.errors import Refusal
from bot.storage import bars, guilds, users
from bot.storage.hands import lessons_due
from bot.study.strategy import Strength
from bot.tables import allowances
from bot.tables.house import check_house_players, seat_house_players
from bot.tables.manager import TableManager
from bot.tables.play import hands, seating
from bot.tables.state import Person, Table, Terms

SPEEDS = {"fast": 15, "normal": 45, "slow": 24 * 3600}
PRACTICE_TURN_SECONDS = 120
MAX_PRACTICE_TABLES_EACH = 2
MAX_CASH_TABLES_EACH = 5


class TableChoices(Struct, frozen=True, kw_only=True):
    """None leaves a choice to the server's defaults, or to the game."""

    game_key: str | None = None
    stakes: Stakes | None = None
    seats: int | None = None
    turn_seconds: int | None = None
    max_raises: int = 4
    bring_in_suit: BringInSuit = "high"
    mix: tuple[str, ...] = ()
    dealers_choice: bool = False
    aids: bool = True
    invite_only: bool = False
    practice: bool = False
    house_players: int = 0
    strength: Strength = Strength.STRONG


async def terms_for(tables: TableManager, guild_id: int, choices: TableChoices) -> Terms:
    """Refuses what `open_table` would, so that a caller can ask before it makes the table a thread."""
    defaults = await guilds.settings(tables.database.reader, guild_id)
    if not {choices.game_key or defaults.game_key, *choices.mix} <= GAMES.keys():
        raise Refusal("That is not one of the six games. Choose from the list.")
    game_key, mix = choices.game_key, tuple(GAMES) if choices.dealers_choice else choices.mix
    if mix and not choices.dealers_choice:
        if game_key and game_key not in mix:
            raise Refusal(f"{GAMES[game_key].name} is not in that mix. Add it, or leave `game` out.")
        first = mix.index(game_key or mix[0])
        mix, game_key = mix[first:] + mix[:first], mix[first]
    game_key = game_key or defaults.game_key
    terms = Terms(
        Rules(game_key, choices.stakes or defaults.stakes, choices.max_raises, choices.bring_in_suit),
        seats=choices.seats or min(GAMES[key].max_seats for key in (game_key, *mix)),
        turn_seconds=choices.turn_seconds or defaults.turn_seconds,
        mix=mix,
        dealers_choice=choices.dealers_choice,
        aids=choices.aids,
        practice=choices.practice,
        invite_only=choices.invite_only,
        house_players=choices.house_players,
        strength=choices.strength,
    )
    terms.check()
    check_house_players(terms, choices.house_players)
    return terms


async def open_table(
    tables: TableManager,
    guild_id: int,
    channel: int | Callable[[], Awaitable[int]],
    opener_id: int,
    choices: TableChoices,
    *,
    trusted: bool = False,
) -> int:
    """Returns the table's id. Moderators and directors are `trusted`, and may open any number.

    A `channel` that has to be made is asked for once nothing else can refuse the member.
    """
    await bars.check(tables.database.reader, guild_id, opener_id, tables.clock.now())
    terms = await terms_for(tables, guild_id, choices)
    async with tables.opener_lock(opener_id):
        if not trusted:
            (check_may_practise if terms.practice else _check_may_host)(tables, guild_id, opener_id)
        with tables.allowances.spending(allowances.TABLES, guild_id, opener_id, trusted=trusted):
            channel_id = channel if isinstance(channel, int) else await channel()
            async with tables.open(guild_id, channel_id, opener_id, terms) as change:
                seat_house_players(change, choices.house_players, choices.strength)
    return change.table.id


def practice_choices(game_key: str | None, opponents: int, strength: Strength) -> TableChoices:
    return TableChoices(
        game_key=game_key,
        turn_seconds=PRACTICE_TURN_SECONDS,
        practice=True,
        house_players=opponents,
        strength=strength,
    )


def _tables_in(tables: TableManager, guild_id: int) -> list[Table]:
    return [view.table for view in tables.views() if view.table.guild_id == guild_id]


def _check_may_host(tables: TableManager, guild_id: int, user_id: int) -> None:
    own = [t for t in _tables_in(tables, guild_id) if t.kind.uses_wallets and t.opener_id == user_id]
    if len(own) >= MAX_CASH_TABLES_EACH:
        quietest = min(own, key=lambda table: len(table.seats))
        raise Refusal(
            f"You have {len(own)} tables open, which is the limit. `/table close` one first, "
            f"such as <#{quietest.channel_id}>, or ask a friend to open this one."
        )


def check_may_practise(tables: TableManager, guild_id: int, user_id: int) -> None:
    practising = [
        table
        for table in _tables_in(tables, guild_id)
        if table.kind.free_chips and (table.is_seated(user_id) or table.opener_id == user_id)
    ]
    if len(practising) >= MAX_PRACTICE_TABLES_EACH:
        table = min(practising, key=lambda each: len(each.people))
        way_out = "/table close" if table.opener_id == user_id else "/leave"
        raise Refusal(f"You are practising already, in <#{table.channel_id}>. `{way_out}` there first.")


async def open_practice(
    tables: TableManager,
    guild_id: int,
    channel_id: int,
    person: Person,
    choices: TableChoices,
    elsewhere: Callable[[], Awaitable[int]] | None = None,
) -> int:
    """Seats the member among house players, and deals at once. Returns the table's id.

    If the channel has a table, `elsewhere` makes another channel, once nothing else can refuse the member.
    """
    await bars.check(tables.database.reader, guild_id, person.user_id, tables.clock.now())
    terms = await terms_for(tables, guild_id, choices)
    if not choices.house_players:
        raise Refusal("Practice takes at least one opponent.")
    preferences = await users.preferences(tables.database.reader, person.user_id)
    due = await lessons_due(tables.database.reader, [person.user_id])
    async with tables.opener_lock(person.user_id):
        check_may_practise(tables, guild_id, person.user_id)
        with tables.allowances.spending(allowances.TABLES, guild_id, person.user_id):
            if elsewhere and tables.view_in(channel_id):
                channel_id = await elsewhere()
            async with tables.open(guild_id, channel_id, person.user_id, terms) as change:
                seating.sit(change, person, preferences, None, seating.UNLIMITED).lessons = due[
                    person.user_id
                ]
                seat_house_players(change, choices.house_players, choices.strength)
                hands.deal(change)
    return change.table.id

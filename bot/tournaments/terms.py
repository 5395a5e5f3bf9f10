"""A tournament's terms, as its organiser chose them."""

from msgspec import Struct

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tournaments import limits, payouts
from bot.tournaments.structures.structure import Structure

MAX_PLAYERS = limits.FIELD_SIZE.high


class Plan(Struct, frozen=True):
    """What the organiser chose. Each repeat of the tournament uses the same plan."""

    name: str
    structure: Structure
    starting_stack: int
    games: tuple[str, ...] = ("razz",)
    """One for each level, in rotation."""
    buy_in: int = 500
    added: int = 0
    """Prize chips from the house."""
    table_size: int = 8
    min_players: int = 2
    max_players: int = MAX_PLAYERS
    late_minutes: int = 0
    re_entries: int = 0
    shares: tuple[int, ...] = ()
    """As `payouts.read_payouts` gives them."""
    repeat_days: int = 0
    zone: str = "UTC"
    role_id: int | None = None
    turn_seconds: int = 30
    bounty: int = 0
    """The part of the buy-in that goes to whoever knocks the player out."""
    description: str = ""
    practice: bool = False
    """House players fill its seats, and it touches no wallet or season."""
    counts: bool = True
    """False marks it as no part of the season."""
    entry_role_id: int | None = None
    """Only members with this role may enter."""
    entry_top: int = 0
    """If not 0, only this many of the season's leaders may enter."""
    in_turn: tuple[str, ...] = ()
    """The games that a series takes one a night, starting with this night's."""

    @property
    def price(self) -> int:
        """What an entry takes from a wallet."""
        return 0 if self.practice else self.buy_in

    def check(self) -> None:
        """Refuses a plan that cannot be played, or that `/tournament create` would not accept."""
        self._check_each_value()
        smallest = min((GAMES[key] for key in self.games + self.in_turn), key=lambda game: game.max_seats)
        if self.table_size > smallest.max_seats:
            raise Refusal(
                f"{smallest.name} seats at most {smallest.max_seats}, so choose a smaller table size."
            )
        if self.min_players > self.max_players:
            raise Refusal("The minimum field cannot be more than the maximum.")
        if self.bounty > self.buy_in:
            raise Refusal(f"The bounty is part of the buy-in, so it can be at most {self.buy_in:,}.")
        if self.re_entries and not self.late_minutes:
            raise Refusal("Players re-enter during late registration, so give that some minutes too.")
        stakes = self.structure.step(0).stakes
        if stakes and self.starting_stack < stakes.big_bet:
            raise Refusal(f"The starting stack must be at least level 1's big bet, {stakes.big_bet:,}.")

    def _check_each_value(self) -> None:
        if not self.name.strip():
            raise Refusal("Give the tournament a name.")
        limits.NAME_LENGTH.check(len(self.name), "The length of the name")
        limits.ROTATION.check(len(self.games), "The number of games")
        if not set(self.games + self.in_turn) <= GAMES.keys():
            raise Refusal(f"Choose games from: {', '.join(GAMES)}.")
        limits.AMOUNT.check(self.buy_in, "The buy-in")
        limits.AMOUNT.check(self.bounty, "The bounty")
        limits.DESCRIPTION_LENGTH.check(len(self.description), "The length of the description")
        limits.ENTRY_TOP.check(self.entry_top, "The number of leaders who may enter")
        limits.AMOUNT.check(self.added, "The added prize")
        # An imported structure may suggest a stack that is outside the option's range.
        if self.starting_stack != self.structure.starting_stack:
            limits.STACK.check(self.starting_stack, "The starting stack")
        limits.TABLE_SIZE.check(self.table_size, "The table size")
        limits.FIELD_SIZE.check(self.min_players, "The minimum field")
        limits.FIELD_SIZE.check(self.max_players, "The maximum field")
        limits.LATE_MINUTES.check(self.late_minutes, "The minutes of late registration")
        limits.RE_ENTRIES.check(self.re_entries, "The number of re-entries")
        limits.TURN_SECONDS.check(self.turn_seconds, "The seconds for each decision")
        if self.repeat_days not in limits.REPEAT_DAYS.values():
            raise Refusal(limits.NO_SUCH_REPEAT)
        paid = sorted((share for share in self.shares if share > 0), reverse=True)[: payouts.MAX_SHARES]
        if self.shares and (tuple(paid) != self.shares or sum(paid) != payouts.WHOLE):
            raise Refusal(f"List up to {payouts.MAX_SHARES} paid places, largest first, adding up to 100%.")

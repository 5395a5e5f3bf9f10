"""A table as it is stored. The only cards in it are those that a winner chose to show.

Its seats hold their players' private choices, so messages are made from `views.public_table`.

A `Table` is changed only as the private copy inside a `Change`. Once committed it is never touched again.
"""

from copy import copy
from enum import StrEnum

from msgspec import Struct, field

from bot.engine.cards import Cards
from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage.hands import Purse
from bot.storage.users import Preferences
from bot.study.strategy import Strength
from bot.tables import kinds
from bot.tables.assignment import Assignment, Farewell, Vote

TIME_BANK_SECONDS = 30
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 10, 86_400
SLOW_SECONDS = 3600
MAX_MIX = 12


class Terms(Struct, frozen=True):
    rules: Rules
    """For the next hand."""
    seats: int
    turn_seconds: int
    mix: tuple[str, ...] = ()
    """Games to take in turn or, with `dealers_choice`, to choose from."""
    dealers_choice: bool = False
    aids: bool = True
    practice: bool = False
    invite_only: bool = False
    house_players: int = 0
    strength: Strength = Strength.STRONG
    """With `house_players`, how the table was opened, so that it can be opened again."""

    def check(self) -> None:
        keys = (self.rules.game_key, *self.mix)
        if not set(keys) <= GAMES.keys() or len(self.mix) > MAX_MIX or (self.dealers_choice and not self.mix):
            raise Refusal(f"A table deals one of the six games, or a mix of up to {MAX_MIX} of them.")
        smallest = min((GAMES[key] for key in keys), key=lambda game: game.max_seats)
        if self.seats > smallest.max_seats:
            raise Refusal(f"{smallest.name} seats at most {smallest.max_seats}.")
        if self.seats < 2:
            raise Refusal("A table needs at least two seats.")
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise Refusal(f"A turn lasts from {MIN_TURN_SECONDS} seconds to a day.")
        if self.rules.max_raises not in (3, 4):
            raise Refusal("A round allows three raises or four.")

    @property
    def fast(self) -> bool:
        return self.turn_seconds <= 20

    @property
    def slow(self) -> bool:
        """Played from DMs."""
        return self.turn_seconds >= SLOW_SECONDS


class PreActionKind(StrEnum):
    CHECK_FOLD = "checkfold"
    CHECK = "check"
    CALL = "call"
    CALL_ANY = "callany"


class PreAction(Struct, frozen=True):
    """A choice made ahead of one's turn, with what the table looked like then. For its owner's eyes only."""

    wish: PreActionKind
    hand_id: int
    street: int
    price: int


class Waiter(Struct, frozen=True):
    user_id: int
    name: str
    offer_until: float | None = None


class Takings(Struct, frozen=True, array_like=True):
    name: str
    net: int
    hands: int


class Person(Struct, frozen=True):
    user_id: int
    name: str


class Seat(Struct, omit_defaults=True):
    number: int
    user_id: int
    name: str
    preferences: Preferences
    stack: int = 0
    """During a hand, still includes what is in the pot. At a cash table, equal to the seat's ledger account."""
    out_since: float | None = None
    """Set while the player sits out, and so is not dealt in."""
    timeouts: int = 0
    """In a row."""
    absent: bool = False
    """The table acts for this player without waiting."""
    leaving: bool = False
    """Stands up when the hand ends."""
    gone: bool = False
    """Has left mid-hand: folds in turn, and the seat is kept only to settle the pot."""
    moved: bool = False
    """Came from another table of the same tournament."""
    buy_in: int = 0
    """What an automatic top-up goes back to."""
    house: Strength | None = None
    """Set for a house player, whose `user_id` is negative."""
    pre_action: PreAction | None = None
    bank: float = TIME_BANK_SECONDS
    drawing_bank: bool = False
    acted_in: int = 0
    """The last hand in which the player made a choice of their own."""
    lessons: int = 0
    """How many of the member's first hands are left, this one included. Their panel explains each step."""
    broke: bool = False
    """Sitting out only for want of chips, so an automatic top-up may deal the player in again."""
    sat_out_for: float = 0
    """Seconds since last being dealt in, so that coming back for a moment does not keep the seat."""
    waiting_since: float | None = None
    """When the player was left with nobody to play. It lasts until they answer or are dealt in."""
    called: bool = False
    """Someone has come since. If the player is also sitting out, that is only until they answer."""

    @property
    def away(self) -> bool:
        return self.absent or self.out_since is not None


class CurrentHand(Struct):
    """The hand in play, or else the last one, which stays on show until the next is dealt."""

    id: int
    players: tuple[Person, ...]
    """In seat order."""
    fingerprint: str
    decision: int = 0
    """Counts the decisions made. A button carries it, so that it can act only once."""
    settled: bool = False
    new_game: bool = False
    """The hand before was of another game."""
    unattended: bool = False
    """Everyone was absent when it was dealt."""
    pauses: int = 0
    """Not counting a moderator's."""
    by_the_table: tuple[int, ...] = ()
    """The places, among the hand's actions, of those made for a player who was away. A review leaves them out."""

    def index_of(self, user_id: int) -> int | None:
        return next((index for index, player in enumerate(self.players) if player.user_id == user_id), None)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])


class Happening(StrEnum):
    SAT = "sat"
    LEFT = "left"
    KICKED = "kicked"
    TIMED_OUT = "timed out"
    SAT_OUT = "sat out"
    STOOD_UP = "stood up"
    BROKE = "broke"
    VOIDED = "voided"
    AWAY = "away"
    KNOCKED_OUT = "knocked out"
    MOVED = "moved"
    SHOWED = "showed"
    REFILLED = "refilled"
    FORFEITED = "forfeited"
    REMOVED = "removed"
    NO_DEAL = "no deal"


class News(Struct, frozen=True, omit_defaults=True):
    what: Happening
    name: str = ""
    number: int = 0
    """Chips; a finishing place; or the channel moved to."""
    cards: Cards = ()
    carried: bool = False
    """It is from before the present hand."""
    by: tuple[str, ...] = ()
    """Who knocked the player out."""


class Win(Struct, frozen=True):
    name: str
    chips: int
    hands: tuple[str, ...]
    """In words. Empty for an uncalled win."""


class Ending(StrEnum):
    ASKED = "asked"
    IDLE = "idle"
    UNREACHABLE = "unreachable"
    FAULT = "fault"
    BROKEN = "broken"
    WON = "won"
    CALLED_OFF = "called off"


class Table(Struct, omit_defaults=True):
    id: int
    guild_id: int
    channel_id: int
    """Negative while a tournament table waits for its thread."""
    opener_id: int
    terms: Terms
    active_at: float
    """When a hand last ended or somebody last sat down."""
    version: int = 0
    seats: list[Seat] = field(default_factory=list)
    """By seat number."""
    marker: int = -1
    """The dealer marker's seat number."""
    hand: CurrentHand | None = None
    deadline: float | None = None
    """When the present turn runs out or, between hands, when the next is dealt."""
    rolling: bool = False
    """The next hand follows on from the last, so there is no wait to announce."""
    paused_at: float | None = None
    ending: Ending | None = None
    """Set when the table is to close, which it does as soon as no hand is in play."""
    closed: bool = False
    barred: tuple[int, ...] = ()
    news: tuple[News, ...] = ()
    last_wins: tuple[Win, ...] = ()
    may_show: tuple[int, int] | None = None
    """The last finished hand and its winner, if they won uncalled and have not shown."""
    assignment: Assignment | None = None
    invited: tuple[int, ...] = ()
    waiting_list: tuple[Waiter, ...] = ()
    takings: dict[int, Takings] = field(default_factory=dict)
    """By user. Replaced, never altered, since copies share it."""
    mix_round: int = 0
    hands_of_this_game: int = 0
    chooser_id: int | None = None
    """Who is choosing the next game."""
    vote: Vote | None = None
    farewells: tuple[Farewell, ...] = ()
    hurried: bool = False
    """A player has asked for the next hand, so the house players finish this one without a pause."""
    time_left: float | None = None
    """During a pause, the seconds that the present turn had left."""
    paused_by_moderator: bool = False

    @property
    def kind(self) -> kinds.TableKind:
        if self.assignment:
            return kinds.PRACTICE_TOURNAMENT if self.terms.practice else kinds.TOURNAMENT
        return kinds.PRACTICE if self.terms.practice else kinds.CASH

    @property
    def purse(self) -> Purse:
        return self.kind.purse

    @property
    def tournament_id(self) -> int | None:
        return self.assignment.tournament_id if self.assignment else None

    @property
    def home_channel_id(self) -> int:
        """A tournament's lobby, which outlasts its threads; otherwise the table's own channel."""
        return self.assignment.lobby_channel_id if self.assignment else self.channel_id

    @property
    def may_deal(self) -> bool:
        """Neither paused nor held by a director."""
        return self.paused_at is None and not (self.assignment and self.assignment.hold)

    @property
    def free_seats(self) -> int:
        """Not counting those on offer to the waiting list."""
        offered = sum(bool(each.offer_until) for each in self.waiting_list)
        return max(self.terms.seats - len(self.seats) - offered, 0)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.house]

    @property
    def unattended(self) -> bool:
        return bool(self.seats) and all(seat.absent for seat in self.seats)

    @property
    def in_hand(self) -> bool:
        return self.hand is not None and not self.hand.settled

    @property
    def ready_seats(self) -> list[Seat]:
        """Who would be dealt in."""
        return [seat for seat in self.seats if seat.stack and seat.out_since is None and not seat.leaving]

    @property
    def lone_seat(self) -> Seat | None:
        """The one player who is up for a game now, for wallet chips, and has nobody to play."""
        if not self.kind.uses_wallets or self.terms.slow or self.in_hand:
            return None
        ready = self.ready_seats
        return ready[0] if len(ready) == 1 else None

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def net_of(self, user_id: int) -> int:
        """The user's result here. What they left behind in a live pot counts as lost."""
        seat, takings = self.seat_of(user_id), self.takings.get(user_id)
        return (takings.net if takings else 0) - (seat.stack if seat and seat.gone else 0)

    def is_playing(self, user_id: int) -> bool:
        """Whether the user was dealt into a hand that is still in play."""
        return self.hand is not None and self.in_hand and self.hand.index_of(user_id) is not None

    def is_seated(self, user_id: int) -> bool:
        return any(seat.user_id == user_id and not seat.gone for seat in self.seats)

    def draft(self) -> "Table":
        twin = copy(self)
        twin.seats = [copy(seat) for seat in self.seats]
        twin.hand = copy(self.hand)
        twin.version += 1
        return twin

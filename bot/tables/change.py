"""One table's next state, with everything that must be stored along with it."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from bot.engine.cards import Cards
from bot.engine.dealer import Play, Prompt, Setup
from bot.engine.phases import deciding
from bot.errors import Refusal
from bot.storage.hands import SettledHand
from bot.storage.ledger import Account, Transfer
from bot.tables.state import CurrentHand, Happening, News, Seat, Table

NEWS_KEPT = 8


class StoredPlay(Struct, frozen=True):
    setup: Setup
    decisions: tuple[Prompt, ...]

    def __repr__(self) -> str:
        return "StoredPlay(...)"


class Change:
    """Table logic works on this and awaits nothing. If it raises, the change is dropped whole."""

    def __init__(
        self, table: Table, play: Play | None, now: float, rng: Random, new_hand_id: Callable[[], int]
    ) -> None:
        self.before, self.table = table, table.draft()
        self.play = play
        self.now = now
        self.rng = rng
        self.new_hand_id = new_hand_id
        self.transfers: list[Transfer] = []
        self.finished: list[SettledHand] = []
        self.dealt = False
        self.hand_ended = self.vote_lapsed = False
        self.relocated = False
        """The table has been given a thread, or has lost one."""
        self.clock_started = False

    def seat(self, user_id: int) -> Seat:
        seat = self.table.seat_of(user_id)
        if seat is None or seat.gone:
            raise Refusal("You have no seat at this table. `/sit` takes one.")
        return seat

    def live(self) -> tuple[CurrentHand, Play]:
        if self.table.hand is None or self.play is None or self.table.hand.settled:
            raise Refusal("No hand is being played just now.")
        return self.table.hand, self.play

    def seat_at(self, index: int) -> Seat:
        """The seat of a player in the live hand, which is always kept until the hand is settled."""
        seat = self.table.seat_of(self.live()[0].players[index].user_id)
        assert seat is not None
        return seat

    def index_of(self, user_id: int) -> int | None:
        """The user's place in the live hand, if they were dealt into it."""
        return self.table.hand.index_of(user_id) if self.table.hand and self.table.in_hand else None

    def awaited(self) -> tuple[int, ...]:
        hand = self.live()[1].hand
        return deciding(hand.phase, hand.waiting)

    def transfer(self, reason: str, amounts: dict[Account, int]) -> None:
        """Only a cash table's chips are in the ledger."""
        table = self.table
        if not table.kind.uses_wallets:
            return
        key = f"t{table.id}.{table.version}.{len(self.transfers)}"
        self.transfers.append(Transfer(key, table.guild_id, reason, self.now, amounts))

    def announce(
        self, what: Happening, name: str = "", number: int = 0, cards: Cards = (), by: tuple[str, ...] = ()
    ) -> None:
        self.table.news = (*self.table.news, News(what, name, number, cards, by=by))[-NEWS_KEPT:]

    def retract(self, name: str, *whats: Happening) -> None:
        """Takes down news of a player that is no longer true."""
        self.table.news = tuple([n for n in self.table.news if n.name != name or n.what not in whats])

    def start_clock(self, seconds: float) -> None:
        self.table.deadline = self.now + seconds
        self.clock_started = True

"""A hand in progress, hidden cards and all. Only views of it leave the table."""

from msgspec import Struct

from bot.engine.cards import Cards
from bot.engine.games import Rules
from bot.engine.phases import Phase

CLOCKWISE = [[(*range(first, seats), *range(first)) for first in range(seats)] for seats in range(9)]
"""The players in clockwise order, looked up by the number of players and by who is first."""


# Frozen values cannot form a cycle, so the garbage collector need not track them.
class Player(Struct, frozen=True, gc=False):
    stack: int
    total: int
    """Put in during the whole hand: the ante and this round's bet included."""
    bet: int = 0
    down: Cards = ()
    up: Cards = ()
    discards: Cards = ()
    folded: bool = False
    shown: bool = False
    mucked: bool = False

    def __repr__(self) -> str:
        # Keeps hidden cards out of any log or error message that prints a hand.
        return f"Player(stack={self.stack}, total={self.total}, bet={self.bet}, folded={self.folded})"


class Round(Struct, frozen=True, gc=False):
    limit: int = 0
    price: int = 0
    full_bet: int = 0
    full_bets: int = 0
    capped: bool = True
    acted: tuple[int, ...] = ()
    """Who has acted since the last full bet, and so may not raise."""
    aggressor: int | None = None
    bring_in_due: bool = False
    bring_in_forced: bool = False


class Hand(Struct, frozen=True, gc=False):
    rules: Rules
    players: tuple[Player, ...]
    phase: Phase
    waiting: tuple[int, ...]
    """Who must still be dealt to, act, discard or show in this phase. Only betting insists on the order."""
    street: int = 3
    round: Round = Round()
    community: Cards = ()
    deck_size: int = 52
    out_of_deck: int = 0
    """A bit for each card known not to be in the deck."""
    face_up: bool = False
    """An all-in has ended the betting, so every live hand is public."""

    def __repr__(self) -> str:
        return f"Hand({self.rules.game_key}, street={self.street}, phase={self.phase}, {self.players})"

    @property
    def live(self) -> tuple[int, ...]:
        return tuple([index for index, player in enumerate(self.players) if not player.folded])

    @property
    def pot(self) -> int:
        return sum([player.total for player in self.players])

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple([player.stack for player in self.players])

    def cards_of(self, index: int) -> Cards:
        """A player's own cards in the order dealt, without discards."""
        player = self.players[index]
        first = self.rules.game.down_cards - len(player.discards)
        return player.down[:first] + player.up + player.down[first:]


def with_player(hand: Hand, index: int, player: Player) -> tuple[Player, ...]:
    players = list(hand.players)
    players[index] = player
    return tuple(players)


def waiting_without(hand: Hand, index: int) -> tuple[int, ...]:
    waiting = hand.waiting
    if waiting[0] == index:
        return waiting[1:]
    return tuple([other for other in waiting if other != index])


def clockwise(hand: Hand, first: int) -> list[int]:
    """Every live player once, starting at or after `first`."""
    players = hand.players
    return [index for index in CLOCKWISE[len(players)][first] if not players[index].folded]

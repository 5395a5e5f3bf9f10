"""The six games, and the terms that one hand is played under."""

from enum import StrEnum
from typing import Literal, assert_never

from msgspec import Struct

from bot.errors import Refusal

MAX_BET = 10**12


class Ranking(StrEnum):
    ACE_TO_FIVE = "A-5 low"
    DEUCE_TO_SEVEN = "2-7 low"
    BADUGI = "badugi"

    @property
    def is_badugi(self) -> bool:
        """Callers word and draw every other ranking as a five-card low, so one that is neither is an error."""
        match self:
            case Ranking.BADUGI:
                return True
            case Ranking.ACE_TO_FIVE | Ranking.DEUCE_TO_SEVEN:
                return False
            case _:
                assert_never(self)

    @property
    def counts_straights_and_flushes(self) -> bool:
        match self:
            case Ranking.DEUCE_TO_SEVEN:
                return True
            case Ranking.ACE_TO_FIVE | Ranking.BADUGI:
                return False
            case _:
                assert_never(self)


class Game(Struct, frozen=True):
    key: str
    name: str
    phh_variant: str
    aces_low: bool
    halves: tuple[Ranking, ...]
    """What the pot is played for. The five-card hand comes first."""
    down_cards: int
    """Dealt face down on third street."""
    max_seats: int

    @property
    def is_super(self) -> bool:
        return self.down_cards > 2

    @property
    def is_split(self) -> bool:
        return len(self.halves) > 1


_A5, _27, _BADUGI = Ranking.ACE_TO_FIVE, Ranking.DEUCE_TO_SEVEN, Ranking.BADUGI
GAMES = {
    game.key: game
    for game in (
        Game("razz", "Razz", "FR", True, (_A5,), 2, 8),
        Game("2-7-razz", "2-7 Razz", "FR27", False, (_27,), 2, 8),
        Game("razzdugi", "Razzdugi", "FRDUGI", True, (_A5, _BADUGI), 2, 8),
        Game("razzdeucey", "Razzdeucey", "FRDEUCEY", False, (_27, _BADUGI), 2, 8),
        Game("super-razz", "Super Razz", "FSR", True, (_A5,), 4, 7),
        Game("super-2-7-razz", "Super 2-7 Razz", "FSR27", False, (_27,), 4, 7),
    )
}


class Stakes(Struct, frozen=True):
    ante: int
    bring_in: int
    small_bet: int
    big_bet: int

    def __post_init__(self) -> None:
        if self.ante < 0:
            raise Refusal("The ante cannot be negative.")
        if not 0 < self.bring_in < self.small_bet:
            raise Refusal("The bring-in must be at least 1 and less than the small bet.")
        if self.big_bet < self.small_bet:
            raise Refusal("The big bet must be at least the small bet.")
        if max(self.ante, self.big_bet) > MAX_BET:
            raise Refusal(f"No ante or bet can be more than {MAX_BET:,}.")


BringInSuit = Literal["high", "low"]


class Rules(Struct, frozen=True):
    game_key: str
    stakes: Stakes
    max_raises: int = 4
    bring_in_suit: BringInSuit = "high"
    uncapped_heads_up: bool = True

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

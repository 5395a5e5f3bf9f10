"""Who won a challenge, and in which hand. It is read from stored results, without the engine."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.cards import Cards
from bot.sets.comparing import folded_on, ranked
from bot.sets.paths import steps_of
from bot.storage.sets import Entry, Pack


class Placing(Struct, frozen=True):
    name: str
    rank: int | None = None
    """None for someone who started and did not finish."""
    score: int = 0


class Showing(Struct, frozen=True):
    """One player's part in a hand."""

    name: str
    net: int
    folded_on: int | None
    cards: Cards
    """Those that they were dealt and kept, in order."""


class Decider(Struct, frozen=True):
    """The hand in which the winner gained the most on the runner-up."""

    number: int
    winner: Showing
    runner_up: Showing


class Result(Struct, frozen=True):
    placings: tuple[Placing, ...]
    """Everyone who started, best first."""
    decider: Decider | None

    @property
    def winners(self) -> list[Placing]:
        """Nobody wins unopposed."""
        return [each for each in self.placings if each.rank == 1] if len(self.placings) > 1 else []


def result_of(pack: Pack, entries: Sequence[Entry]) -> Result:
    order = ranked(entries)
    placings = [Placing(entry.name, rank, entry.score) for rank, entry in order]
    placings += [Placing(entry.name) for entry in entries if not entry.is_finished]
    if len(order) < 2 or order[1][0] == 1:
        return Result(tuple(placings), None)
    (_, winner), (_, second) = order[:2]
    number = max(range(len(pack.deals)), key=lambda each: winner.nets[each] - second.nets[each])
    decider = Decider(number, _showing(pack, winner, number), _showing(pack, second, number))
    return Result(tuple(placings), decider)


def _showing(pack: Pack, entry: Entry, number: int) -> Showing:
    deal, steps = pack.deals[number], steps_of(entry.paths[number])
    # Nobody is ever all in, so a player has a choice to make on each street that they see.
    dealt = deal.cards[deal.seat][: pack.rules.game.down_cards + steps[-1].street - 2]
    thrown = {int(place) for step in steps if step.move is None for place in step.choice}
    kept = tuple([card for place, card in enumerate(dealt) if place not in thrown])
    return Showing(entry.name, entry.nets[number], folded_on(entry.paths[number]), kept)

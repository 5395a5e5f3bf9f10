"""What a finished hand adds to each player's statistics, read from its PHH lines without the engine."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.events import Awarded
from bot.study.phh import History

STEAL_SEATS = 2
"""How many of the last players to act before the bring-in are placed to steal."""


class Tally(Struct):
    """One player's hand."""

    net: int
    collected: int = 0
    """From every pot, their own bets included."""
    played: bool = False
    """Called, completed or raised on third street."""
    could_steal: bool = False
    stole: bool = False
    """The player tried to steal, whether or not it worked."""
    showdown: bool = False


def tally(history: History, awards: Sequence[Awarded]) -> list[Tally]:
    """In seat order. The lines must be as `action_lines` writes them."""
    assert history.finishing_stacks is not None
    stacks = zip(history.starting_stacks, history.finishing_stacks, strict=True)
    tallies = [Tally(after - before) for before, after in stacks]
    for award in awards:
        tallies[award.player].collected += award.amount
    folded = {_player(line) for line in history.actions if line.split()[1] == "f"}
    if len(tallies) - len(folded) > 1:
        for index, each in enumerate(tallies):
            each.showdown = index not in folded
    _read_third_street(history, tallies)
    return tallies


def _read_third_street(history: History, tallies: list[Tally]) -> None:
    stakes = history.rules.stakes
    chips = [stack - stakes.ante for stack in history.starting_stacks]
    to_act = {index for index, left in enumerate(chips) if left > 0}
    # A completion takes more than the bring-in, from the player and from someone who could call it.
    deep = {index for index, left in enumerate(chips) if left > stakes.bring_in}
    only_brought_in = False
    for index, verb in _third_street(history.actions):
        to_act.discard(index)
        if only_brought_in and len(to_act) < STEAL_SEATS and index in deep and len(deep) > 1:
            tallies[index].could_steal, tallies[index].stole = True, verb == "cbr"
        if verb == "f":
            deep.discard(index)
        elif verb == "pb":
            only_brought_in = True
        else:
            # Nobody can check on third street, so "cc" is a call.
            tallies[index].played, only_brought_in = True, False


def _third_street(lines: Sequence[str]) -> list[tuple[int, str]]:
    """The first betting round's players and verbs."""
    moves: list[tuple[int, str]] = []
    for line in lines:
        if line[0] == "d":
            if moves:
                break
        elif (verb := line.split()[1]) in ("pb", "f", "cc", "cbr"):
            moves.append((_player(line), verb))
    return moves


def _player(line: str) -> int:
    return int(line[1]) - 1

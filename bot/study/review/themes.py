"""The themes of the drills: which turns belong to each, and which two moves a drill asks between."""

from enum import StrEnum

from bot.engine.actions import Move
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.recap.tally import STEAL_SEATS
from bot.study.strategy.spot import LOW, Spot
from bot.study.strategy.starts import best_start


class Theme(StrEnum):
    STARTS = "starts"
    STEALS = "steals"
    DEFENCE = "defence"
    FOURTH = "fourth"
    FIFTH = "fifth"
    END = "end"

    @property
    def street(self) -> int:
        return {Theme.FOURTH: 4, Theme.FIFTH: 5, Theme.END: 7}.get(self, 3)


def theme_of(own: OwnView) -> Theme | None:
    """None for a turn that no drill asks about, such as one that faces a raise."""
    if own.public.phase is not Phase.BET or Move.BRING_IN in own.public.options:
        return None
    spot = Spot(own)
    if spot.wagers > 1 or not (spot.cost or spot.wager):
        return None
    if spot.street == 3:
        return _third_street_theme(spot)
    if spot.street == 7:
        return Theme.END if spot.cost else None
    return {4: Theme.FOURTH, 5: Theme.FIFTH}.get(spot.street)


def _third_street_theme(spot: Spot) -> Theme | None:
    mine = [act.move for act in spot.acts if act.player == spot.own.player]
    if mine:
        return Theme.DEFENCE if mine == [Move.BRING_IN] and spot.wagers else None
    if spot.wagers:
        return None
    if spot.entered or len(spot.rivals) > STEAL_SEATS:
        return Theme.STARTS
    # Completing with three low cards is for value, wherever one sits.
    return Theme.STEALS if spot.heights(best_start(spot))[2] > LOW else None


def either_or(own: OwnView) -> tuple[Move, Move]:
    """The meeker move, then the bolder. A third is seldom clearly wrong, so it is not offered."""
    options = own.public.options
    if Move.CHECK in options:
        return Move.CHECK, Move.BET
    return Move.FOLD, Move.COMPLETE if Move.COMPLETE in options else Move.CALL

"""Third street: starting standards, steals, and defending against a completion."""

from random import Random

from bot.engine.actions import Move
from bot.engine.cards import Cards, label
from bot.study.strategy.advice import Advice, Style
from bot.study.strategy.reading import read
from bot.study.strategy.share import shares
from bot.study.strategy.spot import ACE_HIGH, BRICK, LOW, Spot
from bot.study.strategy.starts import best_start, roughness, straights_with, suits_in
from bot.study.strategy.value import call_or_fold, edge, for_value
from bot.study.strategy.wording import prospects, ranks

_STANDARDS = (10.3, 9.4, 8.7, 8.2, 7.7)
"""The roughest start worth playing, by how many opponents show a low door card."""
_RANKS_PER_DEAD_CARD = 0.4
_SUPER_STRICTNESS = 1.2
"""Everyone starts with the best three of five cards."""


def decide(spot: Spot, style: Style, rng: Random) -> Advice:
    if spot.own.public.bring_in_forced:
        why = "Your door card is the highest, so you must open, and the minimum gives nothing away."
        return Advice(move=Move.BRING_IN, why=why)
    start = best_start(spot)
    return _defend(spot, style, start, rng) if spot.wagers else _open(spot, style, start, rng)


def _open(spot: Spot, style: Style, start: Cards, rng: Random) -> Advice:
    name, excess = ranks(spot, start), _over_standard(spot, start)
    if excess <= -style.limping and spot.wager:
        suits = " in three suits" * (spot.game.is_split and suits_in(start) == 3)
        grade = "a good start" if spot.heights(start)[2] <= LOW else "good enough to open"
        return Advice(move=spot.wager, why=f"Your {name}{suits} is {grade} {_against(spot)}.")
    if steal := _steal(spot, style, start, rng):
        return steal
    if excess <= style.slack:
        return Advice(
            move=spot.stay, why=f"Your {name} is good enough to see another card for {spot.cost:,}."
        )
    if len(spot.rivals) > 1 and _threats(spot) and spot.bets_to_come:
        return _too_rough(spot, style.slack, start)
    # The standards assume a low hand against you and bets to come. Without them, work the hand out.
    halves = shares(spot, start, spot.rivals, rng)
    if spot.wager and edge(halves, len(spot.rivals)) > style.caution - 0.06:
        return Advice(
            move=spot.wager, why=f"{prospects(spot, start, halves)}, enough to fight for the antes."
        )
    return call_or_fold(spot, style, start, halves, spot.rivals)


def _defend(spot: Spot, style: Style, start: Cards, rng: Random) -> Advice:
    """The decision once someone has completed."""
    rivals = spot.entered or spot.rivals
    # A rough start seldom reaches the showdown that its share assumes, so it stays out unless it has
    # chips in already, is nearly all in, or is lower than the door cards of those who are playing.
    cold = not spot.own.me.bet and spot.bets_to_come > spot.cost
    outdrawn = roughness(spot, start) > min(map(spot.door, rivals))
    maybe_stealing = all(read(spot, rival).wild > 0.3 for rival in rivals)
    slack = style.slack + (0.5 if maybe_stealing else -0.3)
    if cold and outdrawn and _over_standard(spot, start) > slack:
        return _too_rough(spot, slack, start)
    halves = shares(spot, start, rivals, rng)
    return for_value(spot, style, start, halves, len(rivals)) or call_or_fold(
        spot, style, start, halves, rivals
    )


def _steal(spot: Spot, style: Style, start: Cards, rng: Random) -> Advice | None:
    if spot.entered or not spot.can_bluff or rng.random() >= style.nerve:
        return None
    door, best_rival = spot.door(spot.own.player), min(map(spot.door, spot.rivals))
    if not _threats(spot) and door <= min(best_rival - 2, LOW + 1):
        reason = "is much the lowest door card left"
    elif _threats(spot) == 1 and door < min(best_rival, LOW) and spot.heights(start)[1] <= LOW:
        reason = "is the lowest door card left and you hold a second low card"
    else:
        return None
    return Advice(
        move=spot.wager, why=f"Your {label(start[2])} {reason}, so try to steal the pot of {spot.pot:,}."
    )


def _too_rough(spot: Spot, slack: float, start: Cards) -> Advice:
    name, top = ranks(spot, start), spot.heights(start)[2]
    against = "to play against a completion" if spot.wagers else _against(spot)
    if roughness(spot, start) <= _standard(spot) + slack and spot.dead(start) > 1:
        why = f"Your {name} would be playable, but {spot.dead(start)} of the low cards you need are gone."
    elif top == BRICK:
        why = f"Your {name} is paired, which leaves you a whole card behind any three low cards."
    elif not spot.game.aces_low and top == ACE_HIGH:
        why = f"Aces are high in this game, so your {name} is too weak {against}."
    elif top <= _standard(spot) and spot.game.is_split and suits_in(start) < 3:
        why = f"Your {name} repeats a suit, which leaves its badugi too weak {against}."
    elif top <= _standard(spot) and not spot.game.aces_low and straights_with(spot, start) > 1:
        why = f"Your {name} runs into too many straights {against}."
    else:
        why = f"Your {name} is not low enough {against}."
    return Advice(move=Move.FOLD, why=why)


def _threats(spot: Spot) -> int:
    return sum(spot.door(rival) <= LOW for rival in spot.rivals)


def _against(spot: Spot) -> str:
    threats = _threats(spot)
    return f"with {threats or 'no'} low door card{'s' * (threats != 1)} against you"


def _standard(spot: Spot) -> float:
    return _STANDARDS[min(_threats(spot), 4)] - _SUPER_STRICTNESS * spot.game.is_super


def _over_standard(spot: Spot, start: Cards) -> float:
    """By how many ranks a start is too rough to play, dead cards counted."""
    return roughness(spot, start) + _RANKS_PER_DEAD_CARD * spot.extra_dead(start) - _standard(spot)

"""Third street: starting standards, steals, and defending against a completion."""

from random import Random

from bot.engine.actions import Move
from bot.engine.cards import Cards, label
from bot.study.strategy.advice import Advice, Style
from bot.study.strategy.share import shares
from bot.study.strategy.spot import BRICK, LOW, Spot
from bot.study.strategy.starts import RANKS_PER_DEAD_CARD, best_start, roughness
from bot.study.strategy.value import call_or_fold, edge, for_value
from bot.study.strategy.wording import prospects, ranks

_STANDARDS = (10.3, 9.4, 8.7, 8.2, 7.7)
"""The roughest start worth playing, by how many opponents show a low door card."""
_SUPER_STRICTNESS = 1.2
"""Everyone starts with the best three of five cards."""


def decide(spot: Spot, style: Style, rng: Random) -> Advice:
    if spot.own.public.bring_in_forced:
        why = "Your door card is the highest, so you must open, and the minimum gives nothing away."
        return Advice(move=Move.BRING_IN, why=why)
    start = best_start(spot)
    if spot.wagers:
        rivals = spot.entered or spot.rivals
        halves = shares(spot, start, rivals, rng)
        raised = for_value(spot, style, start, halves, len(rivals))
        return raised or call_or_fold(spot, style, start, halves, rivals)
    return _open(spot, style, start, rng)


def _open(spot: Spot, style: Style, start: Cards, rng: Random) -> Advice:
    """Nobody has completed yet."""
    name, threats = ranks(spot, start), sum(spot.door(i) <= LOW for i in spot.rivals)
    standard = _STANDARDS[min(threats, 4)] - _SUPER_STRICTNESS * spot.game.is_super
    on_its_face = roughness(spot, start)
    rough = on_its_face + RANKS_PER_DEAD_CARD * spot.extra_dead(start)
    against = ("no low door card", "one low door card", f"{threats} low door cards")[min(threats, 2)]

    if rough <= standard - 2 * style.limps and spot.wager:
        suits = " in three suits" * (spot.game.is_split and len({card & 3 for card in start}) == 3)
        return Advice(move=spot.wager, why=f"Your {name}{suits} is a good start with {against} against you.")
    if steal := _steal(spot, style, start, threats, rng):
        return steal
    if rough <= standard + style.slack:
        return Advice(
            move=spot.stay, why=f"Your {name} is good enough to see another card for {spot.cost:,}."
        )
    if len(spot.rivals) == 1 or not threats or not spot.bets_to_come:
        # Standards assume a low hand is out against you. Here it is cheaper to work the hand out.
        halves = shares(spot, start, spot.rivals, rng)
        if spot.wager and edge(halves, len(spot.rivals)) > style.caution - 0.06:
            outlook = prospects(spot, start, halves)
            return Advice(
                move=spot.wager, why=f"{outlook} against what is left, enough to fight for the antes."
            )
        return call_or_fold(spot, style, start, halves, spot.rivals)

    if on_its_face <= standard + style.slack and spot.dead(start) > 1:
        why = f"Your {name} would be playable, but {spot.dead(start)} of the low cards you need are gone."
    elif spot.heights(start)[2] == BRICK:
        why = f"Your {name} is paired, which leaves you a whole card behind any three low cards."
    elif not spot.game.aces_low and any(card >= 48 for card in start):
        why = f"Aces are high in this game, so your {name} is too weak with {against} against you."
    elif spot.game.is_split and spot.heights(start)[2] <= standard and len({card & 3 for card in start}) < 3:
        why = f"Your {name} repeats a suit, which hurts its badugi too much with {against} against you."
    else:
        why = f"Your {name} is not low enough with {against} against you."
    return Advice(move=Move.FOLD, why=why)


def _steal(spot: Spot, style: Style, start: Cards, threats: int, rng: Random) -> Advice | None:
    if spot.entered or not spot.can_bluff or rng.random() >= style.nerve:
        return None
    door, best_rival = spot.door(spot.own.player), min(map(spot.door, spot.rivals))
    card, pot = label(start[2]), f"{spot.pot:,}"
    if not threats and door <= min(best_rival - 2, LOW + 1):
        why = f"Your {card} is much the lowest door card left, so you can often steal the {pot} in the pot."
    elif threats == 1 and door < min(best_rival, LOW) and spot.heights(start)[1] <= LOW:
        why = f"Your {card} is the lowest door card left and you have a second low card, so try to steal the {pot}."
    else:
        return None
    return Advice(move=spot.wager, why=why)

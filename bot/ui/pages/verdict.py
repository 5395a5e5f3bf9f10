"""A verdict in words, for a review and for a hint. Every figure is one that the play-outs measured."""

from math import log2

from bot.engine.actions import Move
from bot.engine.cards import labels
from bot.engine.view import OwnView
from bot.render.review import Bar
from bot.study.review import Choice, Reviewed, Verdict, Worth
from bot.study.review.verdict import Estimate, Opponent, Pressure
from bot.study.strategy import starts
from bot.study.strategy.spot import LOW, Spot
from bot.study.strategy.wording import holding
from bot.ui.pages.page import FELT, GOLD, RED
from bot.ui.pages.table import phrases
from bot.ui.pages.text import counted, listed, spread

_OPPONENTS = {
    Opponent.EXPERT: "an expert",
    Opponent.STRAIGHTFORWARD: "a straightforward player",
    Opponent.CALLER: "a passive caller",
}
_MOVES = {
    Move.CHECK: "a check",
    Move.BRING_IN: "the bring-in",
    Move.CALL: "a call",
    Move.COMPLETE: "completing",
    Move.BET: "a bet",
    Move.RAISE: "a raise",
}
_STANDINGS = (
    (0.8, "far ahead"),
    (0.56, "ahead"),
    (0.44, "about level"),
    (0.2, "behind"),
    (0.0, "far behind"),
)
"""By the least share of the pot, heads-up."""
_SELDOM, _OFTEN = 0.1, 0.25
"""Of the times that a wager wins the pot at once."""


def hint(own: OwnView, verdict: Verdict) -> str:
    best = verdict.best
    if not isinstance(best, Move):
        return f"💡 **Discard** {spread(best)}. {starts.discard(Spot(own)).why}"
    offers = {move: phrases.offer(move, amount) for move, amount in own.public.options.items()}
    aside = _disagreement(verdict, best)
    if not aside and verdict.close:
        other = max(verdict.close, key=lambda choice: verdict.worths[choice].value)
        aside = f"{_bold(other)} is about as good."
    return f"💡 **{offers[best]}.** {_explained(own, verdict, best, aside)}"


def heading_and_reason(reviewed: Reviewed) -> tuple[str, str, int]:
    """A page's title, its body and its colour."""
    own, verdict, choice, worth = reviewed.own, reviewed.verdict, reviewed.choice, reviewed.worth
    best, aside = _bold(verdict.best), _disagreement(verdict, choice)
    if worth.is_mistake:
        lost = _rounded(own, verdict.worths[verdict.best].value) - _rounded(own, worth.value)
        title, lead, colour, aside = f"Mistake: costs {_figure(lost)} chips", f"{best} was better.", RED, ""
    elif choice == verdict.best:
        title, lead, colour = "Best play", "", FELT
    elif choice in verdict.suits.values():
        title, lead, colour = "It depends on the opponent", "", GOLD
    elif choice in verdict.close:
        title, lead, colour = "Good play", f"{best} is about as good.", FELT
    elif worth.is_worse:
        kinds = listed([_OPPONENTS[kind] for kind in worth.holds_up_against], "or")
        title, lead, colour = "Doubtful", f"{best} was better, except perhaps against {kinds}.", GOLD
        aside = ""
    elif worth.loss > worth.loss_margin:
        title, lead, colour, aside = "Doubtful", f"{best} was a little better.", GOLD, ""
    else:
        title, lead, colour, aside = "Close decision", f"I lean to {best}.", FELT, ""
    return title, f"{lead} {_explained(own, verdict, choice, aside)}".strip(), colour


def bars(reviewed: Reviewed) -> tuple[Bar, ...]:
    """Folding where a check is free gets a bar only if it was chosen."""
    own, verdict = reviewed.own, reviewed.verdict
    return tuple(
        bar(reviewed, choice, worth.value, _signed(own, worth.value))
        for choice, worth in verdict.worths.items()
        if choice is not Move.FOLD or choice == reviewed.choice or Move.CHECK not in verdict.worths
    )


def bar(reviewed: Reviewed, choice: Choice, value: float, figure: str) -> Bar:
    chosen = choice == reviewed.choice
    return Bar(
        *(_label(reviewed.own, choice), value, figure),
        best=choice == reviewed.verdict.best,
        chosen=chosen,
        mistake=chosen and reviewed.worth.is_mistake,
    )


def margins(own: OwnView, verdict: Verdict) -> str:
    """What each choice wins against each kind of opponent."""

    def line(estimates: dict[Choice, Estimate]) -> str:
        return " · ".join(
            f"{_name(choice)} {_signed(own, each.value)}\N{NO-BREAK SPACE}±{_chips(own, each.margin)}"
            for choice, each in estimates.items()
            if choice is not Move.FOLD
        )

    lines = [f"**On average**\n{line(dict(verdict.worths))}"]
    for kind, name in _OPPONENTS.items():
        against = {choice: worth.against[kind] for choice, worth in verdict.worths.items()}
        lines.append(f"**Against {name}**\n{line(against)}")
    return "\n".join(lines)


def _explained(own: OwnView, verdict: Verdict, choice: Choice, aside: str) -> str:
    """An aside takes the place of the hand's standing, since a phone has no room for both."""
    spot, best = Spot(own), verdict.best
    if not (isinstance(best, Move) and isinstance(choice, Move)):
        usual = starts.discard(spot)
        if set(best) == set(usual.discards):
            return f"{usual.why} {aside}".strip()
        return f"What you kept played out a little better than the usual start. {aside}".strip()
    reason = _reason(spot, verdict, best, _rival_of(spot, verdict, best) if choice is best else choice)
    return f"{reason} {aside}" if aside else f"{_standing(spot, verdict)} {reason}"


def _rival_of(spot: Spot, verdict: Verdict, best: Move) -> Move:
    """The move that a player would most likely make in place of the best one."""
    if (kind := _dissenter(verdict, best)) and isinstance(suited := verdict.suits[kind], Move):
        return suited
    if best is spot.stay:
        may_fold = Move.CHECK not in spot.options and Move.FOLD in spot.options
        return Move.FOLD if not spot.wager or (may_fold and verdict.behind) else spot.wager
    if best is Move.FOLD and spot.wager and spot.wager in verdict.close:
        return spot.wager
    return spot.stay


def _standing(spot: Spot, verdict: Verdict) -> str:
    cards = starts.best_start(spot) if spot.own.me.first_down > 2 else spot.own.cards
    hand = "hand" if spot.game.is_split and spot.street > 3 else holding(spot, cards)
    if spot.street == 3 and len(spot.rivals) > 1:
        # Most of a crowd will fold, so a share against them all says little.
        if low_doors := sum(spot.door(rival) <= LOW for rival in spot.rivals):
            return f"Your {hand} faces {counted(low_doors, 'low door card')}."
        return f"Your {hand} faces no low door card."
    # The power turns an even share among any number of players into a half.
    share = verdict.share ** (1 / log2(len(spot.rivals) + 1))
    standing = next(words for least, words in _STANDINGS if share >= least)
    return f"Your {hand} is {standing}."


def _reason(spot: Spot, verdict: Verdict, best: Move, other: Move) -> str:
    """Why `best` does better than `other`."""
    pressure = verdict.pressure
    if pressure and best is spot.wager:
        return _for_a_wager(spot, verdict.worths[best], best, pressure)
    if best is Move.CHECK and other is Move.FOLD:
        return "A check is free, so a fold saves nothing."
    if Move.FOLD in (best, other):
        move = other if best is Move.FOLD else best
        return _price(spot, verdict, move) or _outcome(spot, verdict.worths[move], move)
    assert pressure
    wager, folds = _MOVES[other].capitalize(), _percent(pressure.folds)
    if pressure.edge <= 0:
        share = _percent(pressure.share)
        if pressure.folds < _SELDOM:
            return f"{wager} seldom wins at once, and your share against hands that stay is {share}."
        return f"{wager} wins at once {folds} of the time, but if called, your share is {share}."
    if pressure.folds >= _OFTEN:
        return f"{wager} ends the hand {folds} of the time, and worse hands then pay you no more."
    bold, meek = verdict.worths[other], verdict.worths[best]
    return (
        f"{wager} wins {_chips(spot.own, bold.gain)} ({_percent(bold.wins)} of the time) "
        f"or loses {_chips(spot.own, bold.cost)}. "
        f"{_MOVES[best].capitalize()} wins {_chips(spot.own, meek.gain)} ({_percent(meek.wins)}) "
        f"or loses {_chips(spot.own, meek.cost)}."
    )


def _for_a_wager(spot: Spot, worth: Worth, move: Move, pressure: Pressure) -> str:
    wager, folds, share = _MOVES[move].capitalize(), _percent(pressure.folds), _percent(pressure.share)
    if pressure.folds > 0.99:
        return f"{wager} wins the pot of {spot.pot:,} at once almost every time."
    if pressure.edge > 0 and pressure.folds < _SELDOM:
        return f"{wager} makes worse hands pay. Few fold, and your share against the rest is {share}."
    if pressure.edge > 0:
        return f"{wager} wins at once {folds} of the time, and if called, your share is still {share}."
    if pressure.folds >= _SELDOM:
        return f"{wager} wins {spot.pot:,} at once {folds} of the time. If called, your share is {share}."
    return _outcome(spot, worth, move)


def _price(spot: Spot, verdict: Verdict, move: Move) -> str:
    """Pot odds, where they settle the matter: nobody is left to act, and no bet is to come."""
    needed = spot.cost / (spot.pot + spot.cost)
    is_last = move is Move.CALL and not spot.bets_to_come and len(spot.own.public.waiting) == 1
    if not is_last or (verdict.share > needed) != (verdict.best is move):
        return ""
    return (
        f"Paying {spot.cost:,} for a pot of {spot.pot:,} needs a share of {_percent(needed)}, "
        f"and yours is {_percent(verdict.share)}."
    )


def _outcome(spot: Spot, worth: Worth, move: Move) -> str:
    name, gain, cost = _MOVES[move], _chips(spot.own, worth.gain), _chips(spot.own, worth.cost)
    if worth.wins < 0.01:
        return f"Played out, {name} almost never wins, and loses {cost} on average."
    if worth.wins > 0.99:
        return f"Played out, {name} almost never loses, and wins {gain} on average."
    return f"Played out, {name} wins {gain} about {worth.wins:.0%} of the time, and otherwise loses {cost}."


def _dissenter(verdict: Verdict, choice: Choice) -> Opponent | None:
    """A kind against whom the best choice is not the one to make: one that the player's own suits, if any."""
    suits = verdict.suits
    return min(
        (kind for kind in Opponent if suits[kind] != verdict.best),
        key=lambda kind: (suits[kind] != choice, verdict.worths[suits[kind]].against[kind].loss),
        default=None,
    )


def _disagreement(verdict: Verdict, choice: Choice) -> str:
    if not (kind := _dissenter(verdict, choice)):
        return ""
    other = verdict.suits[kind]
    against = verdict.worths[other].against
    opposite = max(against, key=lambda each: against[each].loss)
    return f"{_bold(verdict.best)} suits {_OPPONENTS[opposite]}, and {_bold(other)} {_OPPONENTS[kind]}."


def _name(choice: Choice) -> str:
    if isinstance(choice, Move):
        return "Bring in" if choice is Move.BRING_IN else choice.capitalize()
    return f"Discard {labels(choice)}"


def _bold(choice: Choice) -> str:
    return f"**{_name(choice)}**"


def _label(own: OwnView, choice: Choice) -> str:
    return phrases.label(choice, own.public.options[choice]) if isinstance(choice, Move) else _name(choice)


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def _rounded(own: OwnView, big_bets: float) -> float:
    """In chips. At the smallest stakes, whole ones would hide a mistake."""
    big_bet = own.public.rules.stakes.big_bet
    return round(big_bets * big_bet, 1 if big_bet < 20 else 0)


def _figure(chips: float) -> str:
    return f"{abs(chips):,.1f}".removesuffix(".0")


def _chips(own: OwnView, big_bets: float) -> str:
    return _figure(_rounded(own, big_bets))


def _signed(own: OwnView, big_bets: float) -> str:
    chips = _rounded(own, big_bets)
    return f"{'+' if chips > 0 else '−'}{_figure(chips)}" if chips else "0"

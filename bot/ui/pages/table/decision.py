"""A turn's buttons. They need no table: an id is the caller's `prefix`, followed by the choice."""

from collections.abc import Sequence

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import label, labels
from bot.engine.phases import Phase
from bot.engine.view import HandView, OwnView
from bot.study.strategy.starts import suggested_discards
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button, laid_out, placeholder
from bot.ui.pages.table import phrases


def betting_rows(hand: HandView, prefix: str, foot: Sequence[Button]) -> Rows:
    """Fold and call keep their places, greyed, where checking is free. Check is harmless, so it leads `foot`."""
    moves = {
        move: button(phrases.label(move, amount), prefix, move, style=move_style(move))
        for move, amount in hand.options.items()
    }
    if check := moves.pop(Move.CHECK, None):
        bet = [each for move, each in moves.items() if move is not Move.FOLD]
        return laid_out([placeholder("Fold"), placeholder("0 to call"), *bet], [check, *foot])
    return laid_out(list(moves.values()), foot)


def discard_rows(own: OwnView, picked: int | None, pick_prefix: str, discard_prefix: str) -> Rows:
    """The down cards, to mark two of, under the one button that throws those away.

    `picked` has a bit for the place of each marked card. With None, the suggested two are marked.
    """
    if picked is None:
        # No sooner, since the cards that others fold can change it.
        suggested = suggested_discards(own) if own.public.phase is Phase.DISCARD else ()
        picked = sum(1 << own.down.index(card) for card in suggested)
    marked = [place for place in range(len(own.down)) if picked >> place & 1]
    cards = [
        button(label(card), pick_prefix, picked & ~(1 << place), style=ButtonStyle.primary)
        if place in marked
        else button(label(card), pick_prefix, (picked if len(marked) < 2 else 0) | 1 << place)
        for place, card in enumerate(own.down)
    ]
    if len(marked) != 2:
        return laid_out([placeholder("Pick one more" if marked else "Pick two to discard")], cards)
    thrown = labels(tuple([own.down[place] for place in marked]))
    return laid_out([button(f"Discard {thrown}", discard_prefix, *marked, style=ButtonStyle.danger)], cards)


def move_style(move: Move) -> ButtonStyle:
    if move is Move.FOLD:
        return ButtonStyle.danger
    return ButtonStyle.success if move in AGGRESSIVE else ButtonStyle.primary

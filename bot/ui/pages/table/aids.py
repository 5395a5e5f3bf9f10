"""The Razz aids, as a few lines that fit a phone."""

from collections.abc import Sequence

from bot.engine.cards import SUIT_SYMBOLS, suit, value, value_name
from bot.engine.games import Ranking
from bot.engine.phases import Phase
from bot.engine.ranking import NO_PAIR, PAIR, Made, best_hand, describe
from bot.engine.view import OwnView
from bot.study import aids
from bot.ui.pages.text import counted, spread

WIDTH = 38
"""About how many characters a phone shows on a line."""


def aid_lines(own: OwnView, names: Sequence[str]) -> list[str]:
    """`names` are in the hand's seat order, already escaped. Empty once there is nothing left to decide."""
    if own.me.folded or own.public.phase in (Phase.SHOWDOWN, Phase.OVER):
        return []
    return [
        *(_draw_line(own, ranking, draw) for ranking, draw in aids.draws(own).items()),
        *_unseen_lines(own),
        *_folded_lines(own),
        *_opponent_lines(own, names),
    ]


def _draw_line(own: OwnView, ranking: Ranking, draw: aids.Draw | None) -> str:
    half = "badugi" if ranking.is_badugi else "low"
    now = best_hand(ranking, own.cards, own.public.rules.game.aces_low)
    if draw is None:
        if aids.is_complete(now):
            return f"No live card betters your {half}"
        return "No draw to a four-card badugi" if ranking.is_badugi else "No draw to a five-card low"
    if draw.needs > 1:
        return f"{draw.needs} cards from {_a(describe(draw.best))}, {7 - len(own.cards)} to come"
    goal = "better" if aids.is_complete(now) and now.score[1] <= draw.top else value_name(draw.top)
    return f"{counted(len(draw.outs), 'out')} to {_a(goal)} {half} (best {_short(draw.best)})"


def _unseen_lines(own: OwnView) -> list[str]:
    lows = aids.unseen_lows(own)
    if not own.public.rules.game.is_split:
        return ["Live: " + " ".join(f"**{value_name(rank)}**×{len(cards)}" for rank, cards in lows.items())]
    ranks = [
        value_name(rank) + ("".join(SUIT_SYMBOLS[suit(card)] for card in cards) or "×0")
        for rank, cards in lows.items()
    ]
    return [f"Live: `{' '.join(ranks[:4])}`", f"and `{' '.join(ranks[4:])}`"]


def _folded_lines(own: OwnView) -> list[str]:
    game, cards = own.public.rules.game, aids.folded_cards(own.public)
    if not cards:
        return []
    if game.is_split:
        return [f"Folded: {spread(cards)}"]
    return [f"Folded: `{' '.join(value_name(value(card, game.aces_low)) for card in cards)}`"]


def _opponent_lines(own: OwnView, names: Sequence[str]) -> list[str]:
    """The most dangerous first. On third street a door card speaks for itself."""
    lows = aids.best_possible(own) if own.public.street > 3 else {}
    lines: list[str] = []
    width = 0
    for index in sorted(lows, key=lambda index: lows[index].score):
        entry = f"{names[index]} **{_short(lows[index])}**"
        shown = len(entry) - len("****")
        if not lines:
            lines, width = [f"At best: {entry}"], len("At best: ") + shown
        elif (width := width + len(" · ") + shown) <= WIDTH:
            lines[-1] += f" · {entry}"
        else:
            lines[-1] += " ·"
            lines.append(entry)
            width = shown
    return lines


def _short(made: Made) -> str:
    if made.score[0] == NO_PAIR:
        top = "-".join(map(value_name, made.score[1:3]))
        return top if aids.is_complete(made) else f"{value_name(made.score[1])} draw"
    return "paired" if made.score[0] == PAIR else describe(made).split(",")[0]


def _a(words: str) -> str:
    return f"an {words}" if words[0] in "8A" else f"a {words}"

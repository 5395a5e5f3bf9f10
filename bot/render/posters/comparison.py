"""Compared hands, best first. The cards that play are in reading order, and the deciding one is ringed."""

from collections import Counter

from bot.engine.games import Ranking
from bot.engine.ranking import describe
from bot.render.posters.card_rows import CardRows, Face, Group, Row
from bot.study.compare import Comparison, Holding, Verdict

MAX_ROWS = 8
"""With two halves to show, each has room for only its best hands."""


def comparison_picture(comparison: Comparison) -> CardRows:
    game, room = comparison.game, MAX_ROWS // len(comparison.verdicts)
    groups = []
    for verdict in comparison.verdicts:
        rows = hand_rows(comparison, verdict)
        note = f"Best {room} of {len(rows)}" if len(rows) > room else aces_note(game.aces_low)
        groups.append(Group(half_name(verdict.ranking) if game.is_split else game.name, note, rows[:room]))
    return CardRows(tuple(groups))


def hand_rows(comparison: Comparison, verdict: Verdict) -> tuple[Row, ...]:
    result = "ties" if len(verdict.winners) > 1 else "leads" if comparison.is_unfinished else "wins"
    rows = []
    for index, holding in sorted(enumerate(verdict.holdings), key=lambda pair: pair[1].best.score):
        deciding = verdict.deciding[index]
        spare = (Counter(comparison.hands[index]) - Counter(holding.playing)).elements()
        # A pair decides together.
        faces = [
            Face(card, ringed=deciding is not None and card.rank == deciding.rank) for card in holding.playing
        ]
        faces += [Face(card, "spare") for card in spare]
        wins = index in verdict.winners
        label = f"Hand {index + 1}" + (f" {result}" if wins and not verdict.needs_suits else "")
        rows.append(Row(label, worth(holding), tuple(faces), wins))
    return tuple(rows)


def worth(holding: Holding) -> str:
    unsure = holding.best.ranking.is_badugi and not holding.is_exact
    return "at best " * unsure + describe(holding.best)


def half_name(ranking: Ranking) -> str:
    return "The badugi half" if ranking.is_badugi else "The low half"


def aces_note(aces_low: bool) -> str:
    return f"Aces are {'low' if aces_low else 'high'}"

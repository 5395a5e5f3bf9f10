"""Which of several typed hands wins, and why."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from bot.engine.cards import Cards, value_name
from bot.engine.games import Game, Ranking
from bot.engine.ranking import FLUSH, NO_PAIR, PAIR, STRAIGHT, STRAIGHT_FLUSH, Made
from bot.errors import Refusal
from bot.study.typed_cards import Reading, TypedCard, TypedHand, after_discard, discard_notes, read, repeated
from bot.study.typed_cards.missing_suits import best_and_worst

_CLASSES = (
    "an unpaired hand",
    "one pair",
    "two pair",
    "three of a kind",
    "a straight",
    "a flush",
    "a full house",
    "four of a kind",
    "a straight flush",
)
_BADUGI_SIZES = ("four cards", "three", "two", "one")
_PLACES = ("highest", "second", "third", "fourth", "fifth")


class Holding(Struct, frozen=True):
    """What one typed hand is worth, over all the suits that it might have."""

    best: Made
    worst: Made
    playing: TypedHand
    """The cards of `best`, with only the suits that were typed."""

    @property
    def is_exact(self) -> bool:
        return self.best.score == self.worst.score


class Verdict(Struct, frozen=True):
    """The result for one half of the pot. Hands are given by their position, from 0."""

    ranking: Ranking
    holdings: tuple[Holding, ...]
    winners: tuple[int, ...]
    """With `needs_suits`, a 2-7 low presumes no flush, and a badugi has no winner."""
    needs_suits: tuple[int, ...]
    """The hands whose missing suits could change the result."""
    reason: str
    deciding: tuple[TypedCard | None, ...] = ()
    """For each hand, the one of its `playing` cards that decided, if one card did.

    A loser is measured against the winner, and the winner against the runner-up.
    """


class Comparison(Struct, frozen=True):
    game: Game
    hands: tuple[TypedHand, ...]
    verdicts: tuple[Verdict, ...]
    shared: TypedHand
    """Cards in more than one hand. People compare what-ifs, so each hand is judged by itself."""
    notes: tuple[str, ...] = ()
    """Sentences on how the text was read, such as a Super hand's discards."""
    has_unknown_cards: bool = False
    """They are not in `hands`."""

    @property
    def is_unfinished(self) -> bool:
        return self.has_unknown_cards or len(self.hands[0]) < 5


def compare(text: str, game: Game) -> Comparison:
    """A game that the text names takes the place of Razz."""
    reading = read(text, game)
    game = reading.game
    played = [after_discard(game, hand)[0] for hand in reading.hands]
    hands = tuple(hand.known for hand in played)
    if len(hands) < 2:
        raise Refusal("Give two or more hands with `vs` between them, as in `86542 vs 8753A`.")
    sizes = [len(hand) for hand in hands]
    has_unknown = any(len(hand.known) < len(hand.cards) for hand in played)
    is_uneven = min(sizes) < 5 and len(set(sizes)) > 1
    if has_unknown and (is_uneven or not min(sizes) or any(hand.must_discard for hand in played)):
        raise Refusal(
            f"Who wins depends on the unknown cards in `{reading}`. Ask `/odds` for each hand's chances."
        )
    if is_uneven:
        raise Refusal(
            f"I read `{reading}`. Those hands have from {min(sizes)} to {max(sizes)} cards. "
            "Give each five to seven cards, or give them all the same number."
        )
    verdicts = tuple(_verdict(ranking, hands, game.aces_low) for ranking in game.halves)
    return Comparison(game, hands, verdicts, repeated(chain(*hands)), _notes(reading), has_unknown)


def _notes(reading: Reading) -> tuple[str, ...]:
    notes = discard_notes(reading.game, reading.hands)
    if any(len(hand.known) < len(hand.cards) for hand in reading.hands):
        notes.append("Only the known cards are compared. `/odds` allows for the others.")
    if any(hand.is_named for hand in reading.hands):
        notes.append("Only the cards that were named are compared.")
    if reading.dead:
        notes.append("Dead cards make no difference to which hand is better.")
    return tuple(notes)


def _holding(ranking: Ranking, hand: TypedHand, aces_low: bool) -> Holding:
    best, worst = best_and_worst(ranking, hand, aces_low)
    typed = {card.card: card for card in hand}
    return Holding(best, worst, tuple(typed.get(card, TypedCard(card >> 2)) for card in best.cards))


def _verdict(ranking: Ranking, hands: Sequence[TypedHand], aces_low: bool) -> Verdict:
    holdings = tuple(_holding(ranking, hand, aces_low) for hand in hands)
    order = sorted(range(len(hands)), key=lambda index: holdings[index].best.score)
    first, second = holdings[order[0]], holdings[order[1]]
    winners = tuple(index for index in order if holdings[index].best.score == first.best.score)

    to_beat = min(holding.worst.score for holding in holdings)
    contenders = [index for index, holding in enumerate(holdings) if holding.best.score <= to_beat]
    unsure = tuple(index for index in contenders if len(contenders) > 1 and not holdings[index].is_exact)
    undecided = (None,) * len(hands)
    if not ranking.is_badugi:
        # Missing suits can only hurt, so a hand that is behind without a flush need not be asked about.
        unsure = tuple(index for index in unsure if index in winners)
    elif unsure:
        return Verdict(
            ranking, holdings, (), unsure, "A badugi counts only one card of each suit.", undecided
        )
    elif len(winners) == 1 and not (first.is_exact and second.is_exact):
        reason = "No choice of the missing suits would change that."
        return Verdict(ranking, holdings, winners, (), reason, undecided)
    deciding = tuple(
        _deciding(holding, second if index in winners else first) for index, holding in enumerate(holdings)
    )
    return Verdict(ranking, holdings, winners, unsure, _reason(first.best, second.best), deciding)


def judge(ranking: Ranking, hands: Sequence[Cards], aces_low: bool) -> Verdict:
    """For hands that were dealt, and so have all their suits."""
    return _verdict(ranking, [tuple(map(TypedCard.of, hand)) for hand in hands], aces_low)


def _deciding(holding: Holding, rival: Holding) -> TypedCard | None:
    """The first card that differs from the rival's, or the pair that loses to a better class of hand."""
    (kind, *ours), (their_kind, *theirs) = holding.best.score, rival.best.score
    if kind == their_kind:
        differing = (
            card for card, one, other in zip(holding.playing, ours, theirs, strict=True) if one != other
        )
        return next(differing, None)
    is_paired = len(set(ours)) < len(ours)
    return holding.playing[0] if is_paired and kind > their_kind else None


def _reason(winner: Made, runner_up: Made) -> str:
    (kind, *ours), (their_kind, *theirs) = winner.score, runner_up.score
    is_badugi = winner.ranking.is_badugi
    if winner.score == runner_up.score:
        return "The cards that play match rank for rank, and suits never break a tie."
    if kind != their_kind and is_badugi:
        more = ("Four cards", "Three cards", "Two cards")[kind]
        return f"{more} beat {_BADUGI_SIZES[their_kind]}: a repeated suit or rank does not play."
    if kind != their_kind:
        hurts = their_kind in (STRAIGHT, FLUSH, STRAIGHT_FLUSH)
        why = ": straights and flushes count against you in 2-7" if hurts else ""
        return f"{_CLASSES[kind].capitalize()} beats {_CLASSES[their_kind]}{why}."

    place = next(place for place in range(len(ours)) if ours[place] != theirs[place])
    lower = f"{value_name(ours[place])} is lower than {value_name(theirs[place])}"
    if theirs[place] == 14:
        lower += " (aces are high)"
    if place == 0 and not is_badugi and kind not in (NO_PAIR, STRAIGHT, FLUSH, STRAIGHT_FLUSH):
        return f"The lower {'pair' if kind == PAIR else 'group'} decides: {lower}."
    if place == 0:
        return f"The highest card decides: {lower}."
    common = "-".join(map(value_name, ours[:place]))
    return f"Level on {common}, so the {_PLACES[place]} card decides: {lower}."

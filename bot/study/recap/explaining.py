"""Why a finished hand went as it did. It is worked out from views, so it holds no card that the reader may not see."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.actions import Move
from bot.engine.cards import Cards
from bot.engine.events import Acted, Awarded, Dealt, RoundOpened
from bot.engine.games import Ranking
from bot.engine.ranking import best_hand
from bot.engine.view import HandView, OwnView
from bot.study.compare import Verdict, judge


class Opening(Struct, frozen=True):
    """How one street's betting began."""

    street: int
    opened: RoundOpened | None
    """None if all-ins left nobody to bet against."""
    boards: dict[int, Cards]
    """The up-cards, at that time, of everyone who was still in."""


class Contest(Struct, frozen=True):
    """A pot that went to a showdown, or one half of it."""

    ranking: Ranking
    awards: tuple[Awarded, ...]
    """More than one for a tie."""
    rival: int | None
    """The beaten hand to set against the winner's: the reader's own, or else the best that was shown."""
    verdict: Verdict | None
    """Between the first winner and the `rival`, if there is one."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple([award.player for award in self.awards])

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def compared(self) -> tuple[int, ...]:
        """The hands to set side by side: a winner's and the `rival`'s, or else two that tied."""
        return self.winners[:2] if self.rival is None else (self.winners[0], self.rival)


class Layer(Struct, frozen=True):
    """The main pot, or a side pot."""

    level: int
    """What a player had to put in, over the whole hand, to be in it."""
    players: tuple[int, ...]
    contests: tuple[Contest, ...]

    @property
    def amount(self) -> int:
        return sum(contest.amount for contest in self.contests)


def openings(view: HandView) -> list[Opening]:
    """One for each street that was dealt."""
    rounds = {event.street: event for event in view.events if isinstance(event, RoundOpened)}
    last = 7 if view.community else max(event.street for event in view.events if isinstance(event, Dealt))
    folded_on = {e.player: e.street for e in view.events if isinstance(e, Acted) and e.move is Move.FOLD}
    return [
        Opening(
            street,
            rounds.get(street),
            {i: p.board[: street - 2] for i, p in enumerate(view.players) if folded_on.get(i, 7) >= street},
        )
        for street in range(3, last + 1)
    ]


def bring_in(view: HandView) -> Acted | None:
    """The hand's first chips after the antes."""
    return next((e for e in view.events if isinstance(e, Acted) and e.street == 3 and e.amount), None)


def visible_hands(view: HandView, own: OwnView | None) -> dict[int, Cards]:
    """Every card that plays, for those who showed and for the reader, unless they folded."""
    hands = {index: each.shown + view.community for index, each in enumerate(view.players) if each.shown}
    return hands | ({own.player: own.cards} if own and not own.me.folded else {})


def layers(view: HandView, own: OwnView | None) -> list[Layer]:
    """The main pot, then each side pot. There are none to explain after an uncalled win."""
    totals = {index: player.total for index, player in enumerate(view.players) if not player.folded}
    if len(totals) == 1:
        return []
    game, hands, found = view.rules.game, visible_hands(view, own), []
    for pot, level in enumerate(sorted(set(totals.values()))):
        players = tuple([index for index, total in totals.items() if total >= level])
        in_pot = {index: hands[index] for index in players if index in hands}
        contests = [
            _contest(view, pot, ranking, in_pot, own.player if own else None) for ranking in game.halves
        ]
        found.append(Layer(level, players, tuple(contests)))
    return found


def new_contests(layers: Sequence[Layer], number: int) -> list[Contest]:
    """Those of one pot whose winners no earlier pot has shown."""
    if len(layers[number].players) == 1:
        return []
    earlier = {(each.ranking, each.winners) for layer in layers[:number] for each in layer.contests}
    return [each for each in layers[number].contests if (each.ranking, each.winners) not in earlier]


def _contest(
    view: HandView, pot: int, ranking: Ranking, hands: dict[int, Cards], reader: int | None
) -> Contest:
    awards = tuple([a for a in view.awards if a.pot == pot and a.made and a.made.ranking is ranking])
    winners, aces_low = [award.player for award in awards], view.rules.game.aces_low
    beaten = [index for index in hands if index not in winners]
    if not beaten:
        return Contest(ranking, awards, None, None)
    rival = min(beaten, key=lambda index: (index != reader, best_hand(ranking, hands[index], aces_low).score))
    return Contest(ranking, awards, rival, judge(ranking, [hands[winners[0]], hands[rival]], aces_low))

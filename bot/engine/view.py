"""What one onlooker may know of a hand. This is the only place where hidden cards are filtered."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import betting
from bot.engine.actions import Move
from bot.engine.cards import UNKNOWN, Cards
from bot.engine.events import Awarded, Event
from bot.engine.games import Rules
from bot.engine.phases import Phase, deciding
from bot.engine.state import Hand


class PlayerView(Struct, frozen=True):
    stack: int
    bet: int
    total: int
    board: Cards
    first_down: int
    """How many third-street down cards the player has."""
    has_seventh: bool
    folded: bool
    mucked: bool
    shown: Cards
    """Every card in the order dealt, once the hand is face up and wholly known; until then, empty."""


class HandView(Struct, frozen=True):
    """What everyone can see."""

    rules: Rules
    street: int
    phase: Phase
    players: tuple[PlayerView, ...]
    community: Cards
    pot: int
    waiting: tuple[int, ...]
    options: dict[Move, int]
    """The legal moves of `actor`, as in `betting.options`."""
    price: int
    bring_in_forced: bool
    face_up: bool
    events: tuple[Event, ...]

    @property
    def actor(self) -> int | None:
        return self.waiting[0] if self.phase is Phase.BET else None

    @property
    def deciding(self) -> tuple[int, ...]:
        return deciding(self.phase, self.waiting)

    @property
    def awards(self) -> list[Awarded]:
        return [event for event in self.events if isinstance(event, Awarded)]


class OwnView(Struct, frozen=True):
    """What everyone can see, and one player's own cards."""

    public: HandView
    player: int
    down: Cards
    discards: Cards

    def __repr__(self) -> str:
        return f"OwnView(player={self.player})"

    @property
    def me(self) -> PlayerView:
        return self.public.players[self.player]

    @property
    def cards(self) -> Cards:
        """Every card that plays in this hand."""
        return self.down + self.me.board + self.public.community


def public_view(hand: Hand, events: Sequence[Event]) -> HandView:
    players = []
    for index, player in enumerate(hand.players):
        first_down = min(hand.rules.game.down_cards - len(player.discards), len(player.down))
        turned_up = player.shown or (hand.face_up and not player.folded and not player.mucked)
        turned_up = turned_up and UNKNOWN not in player.down
        players.append(
            PlayerView(
                stack=player.stack,
                bet=player.bet,
                total=player.total,
                board=player.up,
                first_down=first_down,
                has_seventh=len(player.down) > first_down,
                folded=player.folded,
                mucked=player.mucked,
                shown=hand.cards_of(index) if turned_up else (),
            )
        )
    return HandView(
        rules=hand.rules,
        street=hand.street,
        phase=hand.phase,
        players=tuple(players),
        community=hand.community,
        pot=hand.pot,
        waiting=hand.waiting,
        options=betting.options(hand),
        price=hand.round.price if hand.phase is Phase.BET else 0,
        bring_in_forced=hand.phase is Phase.BET and hand.round.bring_in_forced,
        face_up=hand.face_up,
        events=tuple(events),
    )


def own_view(hand: Hand, public: HandView, index: int) -> OwnView:
    player = hand.players[index]
    return OwnView(public, index, player.down, player.discards)

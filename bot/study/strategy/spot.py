"""The facts of one decision, read from the player's view."""

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import Card, Cards, value
from bot.engine.events import Acted
from bot.engine.view import OwnView

LOW = 8
"""The height of the worst card that counts as low: an eight, or a nine where aces are high."""
ACE_HIGH = 13
BRICK = 13.5
"""The height of a card that pairs another."""


def height(card: Card, aces_low: bool) -> int:
    """1 for the game's best rank up to 13 for its worst, so a 2-7 nine is as high as a Razz eight."""
    return value(card, aces_low) - (not aces_low)


class Spot:
    def __init__(self, own: OwnView) -> None:
        public = own.public
        self.own, self.game, self.street = own, public.rules.game, public.street
        self.players, self.options = public.players, public.options
        self.rivals = [i for i, player in enumerate(self.players) if i != own.player and not player.folded]
        self.acts = [event for event in public.events if isinstance(event, Acted)]
        self.wagers = sum(act.street == self.street and act.move in AGGRESSIVE for act in self.acts)
        """Completions, bets and raises so far on this street."""
        self.wager = next((move for move in AGGRESSIVE if move in self.options), None)
        self.stay = next((m for m in (Move.CHECK, Move.CALL) if m in self.options), Move.BRING_IN)
        """The cheapest way to go on."""
        self.cost = self.options.get(self.stay, 0)
        self.pot = sum(min(player.total, own.me.total + self.cost) for player in self.players)
        """The part of the pot that this player can win by staying."""
        self.exposed: Cards = tuple(
            card for i, player in enumerate(self.players) if i != own.player for card in player.board
        )
        """Other players' up-cards, folded or not."""

    def height(self, card: Card) -> int:
        return height(card, self.game.aces_low)

    def heights(self, cards: Cards) -> list[float]:
        """Lowest first, with each repeat of a rank counted as a brick."""
        distinct = sorted({self.height(card) for card in cards})
        return [*distinct, *[BRICK] * (len(cards) - len(distinct))]

    def door(self, player: int) -> int:
        return self.height(self.players[player].board[0])

    def board_lead(self, player: int, rival: int) -> float:
        """By how many ranks in all one board looks better than another. Wheel cards all look alike."""
        mine, theirs = (sum(max(h, 5) for h in self.heights(self.players[i].board)) for i in (player, rival))
        return theirs - mine

    def dead(self, cards: Cards) -> int:
        """How many of the low cards that would help these are known to be gone."""
        wanted = set(range(1, LOW + 1)) - {self.height(card) for card in cards}
        gone = {*self.exposed, *self.own.discards, *self.own.down}
        return sum(self.height(card) in wanted for card in gone)

    def extra_dead(self, cards: Cards) -> float:
        """`dead`, less what chance would give."""
        wanted = LOW - sum(h <= LOW for h in self.heights(cards))
        return self.dead(cards) - (len(self.exposed) + 2 * self.game.is_super) * wanted * 4 / 49

    @property
    def entered(self) -> list[int]:
        """The opponents who have put in chips by choice."""
        willing = {act.player for act in self.acts if act.move is not Move.BRING_IN}
        return [i for i in self.rivals if i in willing]

    @property
    def can_bluff(self) -> bool:
        """Whether a bet could make every opponent fold, which one who is all in cannot."""
        return self.wager is not None and all(self.players[i].stack for i in self.rivals)

    @property
    def bets_to_come(self) -> int:
        """One bet on each later street, as far as the stacks allow."""
        public = self.own.public
        stakes = public.rules.stakes
        bets = stakes.small_bet * (self.street == 3) + stakes.big_bet * min(3, 7 - self.street)
        deepest = max(self.players[i].stack + self.players[i].bet - public.price for i in self.rivals)
        return max(0, min(bets, self.own.me.stack - self.cost, deepest))

"""Playing a logged hand through the engine, and writing it down in PHH as it goes."""

from itertools import takewhile

from bot.engine import betting
from bot.engine.cards import codes
from bot.engine.events import Acted, Event
from bot.engine.games import Rules, Stakes
from bot.engine.hand import apply, start
from bot.engine.phases import STREET_NAMES, Phase
from bot.errors import Refusal
from bot.study.phh.history import Entry, History
from bot.study.phh.notation import parse
from bot.study.phh.pokerstars.lines import AWAY, Fault, Line, Log

MAX_RAISES = 3
"""After the bet or completion, heads-up too."""
_STREETS = {"3rd STREET": 3, "4th STREET": 4, "5th STREET": 5, "6th STREET": 6, "RIVER": 7}
_WAGERS = ("bets", "raises", "completes")
_MOVES = ("folds", "checks", "calls", "brings", *_WAGERS)


def transcribe(log: Log) -> Entry:
    """Raises `Refusal` unless every line is legal, and every player ends as the log says."""
    transcript = _Transcript(log)
    for line in log.lines:
        try:
            transcript.follow(line)
        except Refusal as refusal:
            raise Fault(str(refusal), line.number) from None
    return transcript.finished()


def _bring_in(log: Log) -> int | None:
    """The heading leaves it out. A player who is all in may post less, and then the calls tell."""
    opening = takewhile(lambda line: line.verb not in (*_WAGERS, "4th STREET"), log.lines)
    posts = [line for line in opening if line.verb in ("brings", "calls")]
    if not posts or posts[0].amount >= log.small_bet:
        return None
    return max(line.amount for line in posts) if posts[0].all_in else posts[0].amount


def _pairs(cards: str) -> list[str]:
    return [cards[at : at + 2] for at in range(0, len(cards), 2)]


class _Transcript:
    def __init__(self, log: Log) -> None:
        self._log = log
        # Someone who is sitting out has a seat, but at a cash table no cards.
        dealt = {line.name for line in log.lines if line.verb == "Dealt"}
        self._names = [name for name in log.seats if name in dealt]
        self._stacks = tuple([log.seats[name].stack for name in self._names])
        self._bring_in = _bring_in(log)
        ante = max([line.amount for line in log.lines if line.verb == "posts"], default=0)
        stakes = Stakes(ante, self._bring_in or 1, log.small_bet, log.big_bet)
        self._hand = start(Rules("razz", stakes, MAX_RAISES, uncapped_heads_up=False), self._stacks)
        self._actions: list[str] = []
        self._by_the_table: list[int] = []
        self._away: set[str] = set()
        self._heroes: list[int] = []
        self._listed = dict.fromkeys(self._names, "")
        """The cards that the log has dealt to each player so far."""
        self._paid, self._collected = dict.fromkeys(log.seats, 0), dict.fromkeys(log.seats, 0)

    def follow(self, line: Line) -> None:
        verb, name = line.verb, line.name
        if verb in _STREETS:
            self._open_street(_STREETS[verb], line.cards)
        elif verb in AWAY:
            self._away.add(name)
        elif verb == "returned":
            self._away.discard(name)
        elif verb == "posts":
            self._paid[name] += line.amount
        elif verb == "Uncalled":
            self._paid[name] -= line.amount
        elif verb == "collected":
            self._collected[name] += line.amount
        elif name and name not in self._names:
            raise Refusal("That player was dealt no cards.")
        elif verb == "Dealt":
            self._deal(line)
        else:
            self._deal_the_unseen()
            if verb in _MOVES:
                self._act(line)
            elif name:
                self._show_or_muck(line)

    def finished(self) -> Entry:
        log, hand = self._log, self._hand
        if hand.phase is not Phase.OVER:
            raise Refusal(f"Its play stops on {STREET_NAMES[hand.street]} street, before the hand is over.")
        if not sum(self._paid.values()) == log.pot == sum(self._collected.values()) + log.rake:
            raise Refusal("Its bets, winnings and rake do not add up to its total pot.")
        results = {
            name: end - begin for name, begin, end in zip(self._names, self._stacks, hand.stacks, strict=True)
        }
        for name, seat in log.seats.items():
            ours, theirs = results.get(name, 0), self._collected[name] - self._paid[name]
            # Only a winner pays rake.
            if ours < theirs or (ours > theirs and not self._collected[name]):
                raise Refusal(
                    f"It pays differently from our rules, by which seat {seat.number} "
                    f"makes {ours:+,} before rake, not {theirs:+,}."
                )
        history = History(
            *(hand.rules, self._stacks, tuple(self._actions), hand.stacks, tuple(self._names), log.hand_id),
            by_the_table=tuple(self._by_the_table),
        )
        seats = tuple([log.seats[name].number for name in self._names])
        return Entry(str(log.hand_id), history, seats, tuple(self._heroes), log.in_tournament)

    def _play(self, action: str) -> list[Event]:
        parsed = parse(action, self._hand)
        assert parsed
        self._hand, events = apply(self._hand, parsed)
        self._actions.append(action)
        return events

    def _who(self, name: str) -> str:
        return f"p{self._names.index(name) + 1}"

    def _open_street(self, street: int, community: str) -> None:
        if (self._hand.phase, self._hand.street) != (Phase.DEAL, street):
            raise Refusal(f"It is not time for {STREET_NAMES[street]} street.")
        if community:
            self._play(f"d db {community}")

    def _deal(self, line: Line) -> None:
        name, cards = line.name, line.cards
        if line.before != self._listed[name]:
            raise Refusal("Those are not the cards that this player was dealt before.")
        self._listed[name] += cards
        if not line.before and len(cards) == 2:
            cards = "".join(self._down_cards(name)[:2]) + cards
        elif not line.before:
            self._heroes.append(self._names.index(name))
        self._play(f"d dh {self._who(name)} {cards}")

    def _deal_the_unseen(self) -> None:
        """No line deals an opponent's last card."""
        if self._hand.street == 7 and self._hand.phase is Phase.DEAL:
            for name in [self._names[index] for index in self._hand.waiting]:
                self._play(f"d dh {self._who(name)} {self._down_cards(name)[2]}")

    def _down_cards(self, name: str) -> list[str]:
        """An opponent's three, as far as the summary tells."""
        turned_up = _pairs(self._log.seats[name].turned_up)
        up = [line.cards for line in self._log.lines if line.verb in ("Dealt", "RIVER")] if turned_up else []
        return [card for card in turned_up if card not in up] + ["??"] * 3

    def _act(self, line: Line) -> None:
        hand, verb, index = self._hand, line.verb, self._names.index(line.name)
        bet = hand.players[index].bet
        if verb in _WAGERS or (verb == "brings" and self._bring_in is None):
            move = f"cbr {line.amount}"
        else:
            move = {"folds": "f", "brings": "pb"}.get(verb, "cc")
        acted = self._play(f"p{index + 1} {move}")[0]
        assert isinstance(acted, Acted)
        if move in ("cc", "pb") and line.amount not in (acted.amount, betting.most_callable(hand) - bet):
            raise Refusal(f"It costs {acted.amount:,} to stay in here, not {line.amount:,}.")
        if line.all_in and not acted.all_in:
            raise Refusal("That player has chips left, and so is not all in.")
        self._paid[line.name] += line.amount - bet * (verb in _WAGERS)
        if line.amount:
            self._away.discard(line.name)
        # A choice against a bring-in that the log never gives cannot be judged, any more than an absent player's.
        if line.name in self._away or (hand.round.bring_in_due and self._bring_in is None):
            self._by_the_table.append(len(self._actions) - 1)

    def _show_or_muck(self, line: Line) -> None:
        hand, index = self._hand, self._names.index(line.name)
        cards = "".join([card for card in _pairs(line.cards) if card != codes(hand.community)])
        if line.verb != "shows":
            self._play(f"p{index + 1} sm")
        # Once the hand is over, a card or two may be flashed, even from a folded hand. They change nothing.
        elif hand.phase is not Phase.OVER or (
            index in hand.live and len(cards) == 2 * len(hand.cards_of(index))
        ):
            self._play(f"p{index + 1} sm {cards or '-'}")

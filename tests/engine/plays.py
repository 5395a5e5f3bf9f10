"""Hands for tests: seeded random ones, and ones dealt from a stacked deck."""

from bot.engine import betting, dealer
from bot.engine.actions import Act, Discard, Move
from bot.engine.cards import DECK, from_codes
from bot.engine.dealer import Setup, Shuffle
from bot.engine.games import GAMES, Rules, Stakes
from bot.engine.phases import Phase

STAKES = Stakes(ante=5, bring_in=10, small_bet=20, big_bet=40)
DEEP = 1000
POKERKIT_RULES = {"stakes": STAKES, "max_raises": 3, "bring_in_suit": "high", "uncapped_heads_up": False}


def cards(text):
    """`cards("As 2d")` or `cards("As2d")`."""
    return from_codes(text.replace(" ", ""))


def stacked_deck(*hands):
    """A shuffle that deals each player the given cards, in the order dealt.

    The first word of a hand is third street, door card last: `"Ac2c3c 4d 5d 6d 7d"`. Each later word is
    one street. End a hand where its player folds. What is not given comes from the rest of the deck.
    """
    streets = [[cards(word) for word in hand.split()] for hand in hands]
    named = [card for hand in streets for street in hand for card in street]
    assert len(named) == len(set(named)), "a card is named twice"
    rest = [card for card in DECK if card not in named]
    top = []
    for street in range(max(map(len, streets))):
        if street:
            top.append(rest.pop())  # the burn
        top += [card for hand in streets if len(hand) > street for card in hand[street]]
    return Shuffle((*top, *rest), DECK)


def stacked_play(*hands, game_key="razz", stacks=None, stakes=STAKES, always_show=(), **options):
    """A play of `stacked_deck(*hands)`, up to its first decision. `options` go to `Rules`."""
    stacks = tuple(stacks or [DEEP] * len(hands))
    return dealer.begin(Setup(Rules(game_key, stakes, **options), stacks, stacked_deck(*hands), always_show))


def act(play, moves):
    """Makes moves such as `"bringin call raise"`, each for the player whose turn it is."""
    for move in moves.split():
        play = dealer.decide(play, Act(play.hand.waiting[0], Move(move)))
    return play


def check_down(play, until_street=None):
    """Brings in, checks and calls, discarding the first two cards, to the end or to a street's betting."""
    while play.hand.phase is not Phase.OVER and play.hand.street != until_street:
        hand, index = play.hand, play.hand.waiting[0]
        if hand.phase is Phase.DISCARD:
            play = dealer.decide(play, Discard(index, hand.players[index].down[:2]))
        else:
            moves = betting.options(hand)
            play = act(play, next(move for move in (Move.BRING_IN, Move.CHECK, Move.CALL) if move in moves))
    return play


def events(play, kind):
    return [event for event in play.events if isinstance(event, kind)]


def random_setup(rng, game_key, *, seats=None, stacks=None, stakes=None, **options):
    """Whatever is not given is drawn: the seats, short and deep stacks, the stakes and every option."""
    stakes = stakes or rng.choice([STAKES, Stakes(1, 3, 10, 20), Stakes(3, 4, 15, 30), Stakes(0, 1, 2, 4)])
    if stacks is None:
        most = GAMES[game_key].max_seats
        depths = [
            stakes.ante + stakes.bring_in,
            2 * stakes.small_bet,
            8 * stakes.big_bet,
            50 * stakes.big_bet,
        ]
        seats = seats or rng.choice([most, rng.randint(2, most), rng.randint(2, most)])
        stacks = [rng.randint(1, rng.choice(depths)) for _ in range(seats)]
    drawn = {
        "max_raises": rng.choice([3, 4]),
        "bring_in_suit": rng.choice(["high", "low"]),
        "uncapped_heads_up": rng.choice([True, False]),
    }
    shuffle = Shuffle(tuple(rng.sample(DECK, 52)), tuple(rng.sample(DECK, 52)))
    always_show = tuple(index for index in range(len(stacks)) if rng.random() < 0.3)
    return Setup(Rules(game_key, stakes, **drawn | options), tuple(stacks), shuffle, always_show)


def random_decision(rng, hand, fold_weight=0.3):
    """A legal decision. Every move but a fold has weight 1, and nobody folds who could check."""
    if hand.phase is Phase.DISCARD:
        index = rng.choice(hand.waiting)
        return Discard(index, tuple(rng.sample(hand.players[index].down, 2)))
    options = betting.options(hand)
    moves = [move for move in options if move is not Move.FOLD or Move.CHECK not in options]
    weights = [fold_weight if move is Move.FOLD else 1 for move in moves]
    return Act(hand.waiting[0], rng.choices(moves, weights)[0])


def random_course(rng, game_key, *, fold_weight=None, **setup):
    """Yields a random play at each decision, and at its end. `setup` goes to `random_setup`."""
    if fold_weight is None:
        fold_weight = rng.choice([0, 0.05, 0.3, 1])
    play = dealer.begin(random_setup(rng, game_key, **setup))
    while play.hand.phase is not Phase.OVER:
        assert len(play.decisions) < 2000, "the hand does not end"
        yield play
        play = dealer.decide(play, random_decision(rng, play.hand, fold_weight))
    yield play


def random_play(rng, game_key, **arguments):
    """A finished random play. Takes what `random_course` takes."""
    *_, play = random_course(rng, game_key, **arguments)
    return play

"""The example cards for a rule. Only the cards are chosen here: the engine says what they are worth."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import Card, Cards, from_codes, suit, value
from bot.engine.games import GAMES, BringInSuit, Game, Ranking, Stakes
from bot.engine.phases import STREET_NAMES
from bot.engine.ranking import best_discards, best_hand, board_score, describe
from bot.render.posters.card_rows import BACK, CardRows, Face, Group, Look, Row
from bot.render.posters.comparison import aces_note, half_name, hand_rows
from bot.study.compare import compare
from bot.study.rulebook import Picture
from bot.study.typed_cards import TypedCard

_RAZZ, _DEUCE = GAMES["razz"], GAMES["2-7-razz"]
_CLOSE_LOWS = {True: ("8s6d5h4cAsJdKh", "8h7c5d3s2dTcQs"), False: ("8s6d5h4c2sAdKh", "8h7c5d3s2dTcQs")}
"""By whether aces are low, as are the ladders."""
_CLOSE_BADUGIS = "8s5h4d3cJsJdKh", "8h6s3d2cTdQcKs", "2s3h4s5d7s9hQd"
_LADDERS = {
    True: ("5c4d3h2sAh", "8s6d5h4c2d", "KdQsJhTc9s", "AsAd4h3c2c"),
    False: ("7s5d4h3c2s", "KdQsJhTc8s", "Ah6c4d3s2d", "2h2c5s4c3d", "7h6s5h4s3h"),
}


class Setting(Struct, frozen=True):
    """What is known of the reader's game. Without a game, an example is of Razz."""

    game: Game | None = None
    stakes: Stakes | None = None
    bring_in_suit: BringInSuit = "high"
    street: int | None = None
    """The street to pick out."""

    @property
    def shown(self) -> Game:
        return self.game or _RAZZ


def example(name: Picture, setting: Setting) -> CardRows:
    return EXAMPLES[name](setting)


def _face(card: Card, look: Look = "plain", ringed: bool = False) -> Face:
    return Face(TypedCard.of(card), look, ringed)


def _low_game(game: Game) -> Game:
    """The plain game that ranks five cards as this one does."""
    return _RAZZ if game.aces_low else _DEUCE


@cache
def _contest(game: Game, half: int, hands: tuple[str, ...]) -> tuple[Row, ...]:
    comparison = compare(" vs ".join(hands), game)
    rows = hand_rows(comparison, comparison.verdicts[half])
    return tuple(replace(row, label="Wins" if row.best else "Loses") for row in rows)


def _lows(game: Game, note: str, *hands: str) -> Group:
    return Group(game.name, note, _contest(_low_game(game), 0, hands))


def _ranking(setting: Setting) -> CardRows:
    game = setting.shown
    hands = _CLOSE_LOWS[game.aces_low]
    low = _lows(game, "Read from the highest card", *hands)
    if not game.is_split:
        return CardRows((low,))
    badugi = Group(half_name(Ranking.BADUGI), "Four suits, four ranks", _contest(game, 1, hands))
    return CardRows((replace(low, title=half_name(game.halves[0])), badugi))


def _ladder(game: Game) -> CardRows:
    hands = [best_hand(game.halves[0], from_codes(codes), game.aces_low) for codes in _LADDERS[game.aces_low]]
    rows = [
        Row("Worse" if place else "The best", describe(made), tuple(map(_face, made.cards)), not place)
        for place, made in enumerate(sorted(hands, key=lambda made: made.score))
    ]
    return CardRows((Group(str(game.halves[0]), aces_note(game.aces_low), tuple(rows)),))


def _badugi(setting: Setting) -> CardRows:
    game = GAMES["razzdugi" if setting.shown.aces_low else "razzdeucey"]
    return CardRows((Group("Badugi", "Four suits, four ranks", _contest(game, 1, _CLOSE_BADUGIS)),))


def _pairs(setting: Setting) -> CardRows:
    hands = "Ks9d7h4c2s2d4h", "6s5d3h2c2h3d5c"
    return CardRows((_lows(setting.shown, "Five different ranks win", *hands),))


def _straights(setting: Setting) -> CardRows:
    games = [setting.game] if setting.game else [_RAZZ, _DEUCE]
    notes = {True: "Straights are ignored", False: "Straights hurt"}
    return CardRows(tuple(_lows(game, notes[game.aces_low], "6s5d4h3c2s", "9h7c5s4d2h") for game in games))


def _streets(setting: Setting) -> CardRows:
    game, stakes = setting.shown, setting.stakes
    dealt = [BACK, BACK, *map(_face, from_codes("7h4cQd2s")), BACK]
    rows = []
    for street, name in STREET_NAMES.items():
        faces = dealt[:street]
        if street > 3:
            faces[-1] = replace(faces[-1], ringed=True)
        elif game.is_super:
            faces = [BACK, BACK, *faces]
        size = "small bet" if street < 5 else "big bet"
        bet = f"bets of {stakes.small_bet if street < 5 else stakes.big_bet:,}" if stakes else size
        rows.append(Row(name.capitalize(), bet, tuple(faces), street == setting.street))
    note = "Discard two after third" if game.is_super else "Betting on every street"
    return CardRows((Group(game.name, note, tuple(rows)),), ringed_means="new card")


def _start(game: Game) -> tuple[Cards, Card]:
    """Down cards and a door card."""
    return from_codes("2s4dKc4h")[: game.down_cards], from_codes("7h")[0]


def _third_street(setting: Setting) -> CardRows:
    down, door = _start(setting.shown)
    up = _face(door, ringed=True)
    rows = (
        Row("You see", "all your cards", (*(_face(card, "hole") for card in down), up)),
        Row("They see", "one card", (*[BACK] * len(down), up)),
    )
    return CardRows((Group(setting.shown.name, "Third street", rows),), ringed_means="door card")


def _discard(setting: Setting) -> CardRows:
    game = GAMES["super-razz" if setting.shown.aces_low else "super-2-7-razz"]
    down, door = _start(game)
    thrown = best_discards(game, down, door)
    dealt = [_face(card, "hole") for card in down]
    kept = [_face(card, "spare" if card in thrown else "hole") for card in down]
    rows = (
        Row("Dealt", "third street", (*dealt, _face(door))),
        Row("Kept", "low and unpaired", (*kept, _face(door)), best=True),
    )
    return CardRows((Group(game.name, "Discard two down cards", rows),), spare_means="discarded")


def _bring_in(setting: Setting) -> CardRows:
    game, direction = setting.shown, 1 if setting.bring_in_suit == "high" else -1
    doors = sorted(
        from_codes("KsKhAd"),
        key=lambda card: (value(card, game.aces_low), direction * suit(card)),
        reverse=True,
    )
    rows = []
    for card in doors:
        pays = card == doors[0]
        if pays:
            caption = "the highest door card"
        elif card >> 2 == doors[0] >> 2:
            caption = f"same rank, {'lower' if direction > 0 else 'higher'} suit"
        else:
            caption = "a lower card"
        label = f"Brings in {setting.stakes.bring_in:,}" if setting.stakes else "Brings it in"
        faces = (*[BACK] * game.down_cards, _face(card, ringed=pays))
        rows.append(Row(label if pays else "Waits", caption, faces, pays))
    return CardRows((Group(game.name, aces_note(game.aces_low), tuple(rows)),))


def _order(setting: Setting) -> CardRows:
    game = setting.shown
    boards = sorted(
        map(from_codes, ("8s5h", "8d6c", "3h3c")), key=lambda board: board_score(board, game.aces_low)
    )
    rows = [
        Row(
            "Waits" if place else "Acts first",
            describe(best_hand(game.halves[0], board, game.aces_low)) if place else "the lowest board",
            (BACK, BACK, _face(board[0]), _face(board[1], ringed=place < 2)),
            not place,
        )
        for place, board in enumerate(boards)
    ]
    return CardRows((Group(game.name, "From fourth street on", tuple(rows)),))


EXAMPLES: dict[Picture, Callable[[Setting], CardRows]] = {
    "ranking": _ranking,
    "low": lambda _: _ladder(_RAZZ),
    "deuce-low": lambda _: _ladder(_DEUCE),
    "badugi": _badugi,
    "pairs": _pairs,
    "straights": _straights,
    "streets": _streets,
    "third-street": _third_street,
    "bring-in": _bring_in,
    "order": _order,
    "discard": _discard,
}

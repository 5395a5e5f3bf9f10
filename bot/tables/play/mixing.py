"""Mixed tables: a rotation of games, or dealer's choice."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tables.change import Change

HANDS_PER_GAME = 6
AFTER_CHOICE_SECONDS = 3


def count_hand(change: Change) -> None:
    """Called as a hand ends. Moves to the next game, or names its chooser, when one is due."""
    table, mix = change.table, change.table.terms.mix
    if not mix:
        return
    table.hands_of_this_game += 1
    if table.hands_of_this_game < HANDS_PER_GAME:
        return
    table.hands_of_this_game = 0
    table.mix_round += 1
    if not table.terms.dealers_choice:
        _switch(change, mix[table.mix_round % len(mix)])
    elif people := [seat for seat in table.ready_seats if not seat.house]:
        table.chooser_id, table.rolling = people[table.mix_round % len(people)].user_id, False


def pass_on_choice(change: Change) -> None:
    """If the chooser will not be dealt in after all, the next player clockwise chooses, with a fresh clock."""
    table = change.table
    people = [seat for seat in table.ready_seats if not seat.house]
    if table.chooser_id is None or any(seat.user_id == table.chooser_id for seat in people):
        return
    was = change.before.seat_of(table.chooser_id)
    people.sort(key=lambda seat: was is not None and seat.number < was.number)
    table.chooser_id, table.deadline = people[0].user_id if people else None, None


def choose(change: Change, user_id: int, game_key: str) -> None:
    table = change.table
    if table.chooser_id != user_id or game_key not in table.terms.mix:
        raise Refusal("It is not your turn to choose the game.")
    _switch(change, game_key)
    table.chooser_id = None
    change.start_clock(AFTER_CHOICE_SECONDS)


def _switch(change: Change, game_key: str) -> None:
    terms = change.table.terms
    change.table.terms = replace(terms, rules=replace(terms.rules, game_key=game_key))

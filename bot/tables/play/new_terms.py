"""Changing an open table's game or stakes. A hand in play keeps its own, so they hold from the next."""

from msgspec.structs import replace

from bot.engine.games import GAMES, Stakes
from bot.errors import Refusal
from bot.tables import stakes as stake_limits
from bot.tables.change import Change
from bot.tables.play import flow, seating


def set_game(change: Change, game_key: str) -> None:
    """Ends any mix. A house player gives up its seat if the new game has too few."""
    table = change.table
    flow.check_run_by_opener(table)
    if game_key not in GAMES:
        raise Refusal("That is not one of the six games. Choose from the list.")
    game = GAMES[game_key]
    staying = [seat for seat in table.seats if not seat.leaving]
    if len(table.seats) > game.max_seats:
        house = [seat for seat in staying if seat.house]
        if len(staying) - len(house) > game.max_seats:
            raise Refusal(f"{game.name} seats at most {game.max_seats}. Someone must leave first.")
        if len(staying) > game.max_seats:
            seating.leave_after_hand(change, house[-1].user_id, True)
    was_full_size = table.terms.seats == table.terms.rules.game.max_seats
    table.terms = replace(
        table.terms,
        rules=replace(table.terms.rules, game_key=game_key),
        seats=game.max_seats if was_full_size else min(table.terms.seats, game.max_seats),
        mix=(),
        dealers_choice=False,
    )
    if table.chooser_id:
        table.chooser_id = table.deadline = None


def set_stakes(change: Change, stakes: Stakes) -> None:
    """The next hand gets a countdown, so that nobody is dealt into new stakes unawares."""
    table = change.table
    flow.check_run_by_opener(table)
    stake_limits.check(stakes)
    if stakes != table.terms.rules.stakes:
        table.terms = replace(table.terms, rules=replace(table.terms.rules, stakes=stakes))
        if not table.in_hand:
            table.rolling, table.deadline = False, None
        if table.kind.free_chips:
            for seat in table.seats:
                if not table.is_playing(seat.user_id):
                    seating.refill_practice_stack(change, seat)

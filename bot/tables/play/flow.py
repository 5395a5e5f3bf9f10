"""What a table does by itself: after every change, and when its time comes."""

from msgspec.structs import replace

from bot.engine.phases import Phase
from bot.errors import Refusal
from bot.tables.change import Change
from bot.tables.play import hands, lone_player, mixing, seating, turns, waiting_list
from bot.tables.state import Ending, Happening, Table

UNATTENDED_HAND_SECONDS = 20
"""Hands among absent players take no time, so this pause stands in for the play."""
AFTER_SHOWDOWN_SECONDS = 7
AFTER_FOLD_SECONDS = 3
AFTER_LESSON_SECONDS = 20
RUN_OUT_SECONDS = 3
FAST_PACE = 0.6
"""A fast table's share of the pauses above."""
VOTE_SECONDS = 60
SIT_OUT_SECONDS = 10 * 60
IDLE_SECONDS = 15 * 60
EMPTY_SECONDS = 60 * 60
"""The longest that a table with nobody at it stays open, however slow its turns."""
PAUSE_SECONDS = 60 * 60
PAUSES_A_HAND = 2
AFTER_PAUSE_SECONDS = 10
"""The least that a turn has left after one."""
_TIMER_SLACK_SECONDS = 0.01


def proceed(change: Change) -> None:
    """Brings the table to the next point at which it waits for a player or for the clock."""
    _play_on(change)
    waiting_list.make_offers(change)
    if change.table.time_left is not None and _turn(change.table) != _turn(change.before):
        change.table.time_left = None


def _turn(table: Table) -> tuple[object, ...]:
    """Differs whenever the table has gone on to wait for something else."""
    return table.chooser_id, table.hand and (table.hand.id, table.hand.decision, table.hand.settled)


def _play_on(change: Change) -> None:
    table = change.table
    pace = 0 if table.hurried else FAST_PACE if table.terms.fast else 1
    wait: float = table.kind.first_hand_seconds
    if table.rolling:
        wait = pace * AFTER_FOLD_SECONDS
    if table.in_hand:
        turns.make_automatic_decisions(change)
        hand = change.live()[1].hand
        if hand.phase is not Phase.OVER:
            if table.deadline is None and table.paused_at is None:
                change.start_clock(
                    pace * RUN_OUT_SECONDS if hand.phase is Phase.DEAL else table.terms.turn_seconds
                )
            return
        hands.settle(change)
        table.rolling = not table.kind.open_seating or table.terms.rules.stakes == hand.rules.stakes
        if table.unattended:
            wait = UNATTENDED_HAND_SECONDS
        elif not table.rolling:
            wait = table.kind.first_hand_seconds
        elif table.kind.house_players and any(seat.lessons for seat in table.seats):
            wait = pace * AFTER_LESSON_SECONDS
        else:
            wait = pace * (AFTER_FOLD_SECONDS if len(hand.live) == 1 else AFTER_SHOWDOWN_SECONDS)
        mixing.count_hand(change)
    if table.kind.free_chips and table.hand and all(seat.house for seat in table.seats):
        table.ending = table.ending or Ending.ASKED
    if table.ending:
        for seat in list(table.seats):
            seating.stand_up(change, seat, None)
        table.closed = True
    lone_player.follow(change)
    mixing.pass_on_choice(change)
    ready = table.ready_seats
    nobody_plays = table.kind.closes_itself and all(seat.house for seat in ready)
    if table.vote and table.paused_at is None and not table.closed:
        if table.deadline is None:
            change.start_clock(max(VOTE_SECONDS, table.terms.turn_seconds))
    elif not table.may_deal or len(ready) < 2 or nobody_plays:
        table.deadline, table.rolling, table.chooser_id = None, False, None
    elif table.deadline is None and not _waits_for_next_hand(table):
        change.start_clock(table.terms.turn_seconds if table.chooser_id else wait)


def _waits_for_next_hand(table: Table) -> bool:
    """Whether the only person at a practice table is left to read the result, until they ask for another hand."""
    if not (table.kind.free_chips and table.hand and table.rolling) or table.hurried or table.chooser_id:
        return False
    return len(table.people) == 1 and table.hand.index_of(table.people[0].user_id) is not None


def next_due(table: Table) -> float | None:
    if table.closed:
        return None
    if not table.kind.closes_itself:
        return table.deadline
    if table.paused_at is not None:
        return table.paused_at + _patience(table, PAUSE_SECONDS)
    due = table.deadline or _idle_at(table)
    offers = [each.offer_until for each in table.waiting_list if each.offer_until]
    return min([due, *offers, *_stand_up_times(table).values()])


def do_what_is_due(change: Change) -> None:
    table, now = change.table, change.now + _TIMER_SLACK_SECONDS
    if table.paused_at is not None:
        if now >= table.paused_at + _patience(table, PAUSE_SECONDS) and table.kind.closes_itself:
            close(change, Ending.IDLE)
        return
    table.waiting_list = tuple([w for w in table.waiting_list if not w.offer_until or now < w.offer_until])
    for user_id, when in _stand_up_times(table).items():
        if now >= when:
            seating.stand_up(change, change.seat(user_id), Happening.STOOD_UP)
    if table.deadline is None:
        if now >= _idle_at(table) and table.kind.closes_itself:
            close(change, Ending.IDLE)
    elif now >= table.deadline:
        if table.in_hand:
            turns.time_out(change)
        elif table.vote:
            table.vote, table.deadline, change.vote_lapsed = None, None, True
        else:
            hands.deal(change)


def restart_clocks(change: Change) -> None:
    """Starts every timer afresh, after a time in which players could not reach the bot."""
    table = change.table
    table.deadline, table.time_left, table.active_at = None, None, change.now
    waiting_list.withdraw_offers(change)
    for seat in table.seats:
        seat.out_since, seat.drawing_bank = seat.out_since and change.now, False


def move_to(change: Change, channel_id: int | None) -> None:
    """With None, the table waits for the presenter to make it a thread."""
    change.table.channel_id, change.relocated = channel_id or -change.table.id, True
    restart_clocks(change)


def postpone(change: Change, seconds: float, least_left: float) -> None:
    """Moves every timer back by the time for which the table could not be seen."""
    table = change.table
    shift_times(table, seconds)
    table.deadline = table.deadline and max(table.deadline, change.now + least_left)
    if seconds > waiting_list.OFFER_SECONDS / 4:
        waiting_list.withdraw_offers(change)


def shift_times(table: Table, seconds: float) -> None:
    """Every time that a table holds is the start or the end of a duration, so all of them move together."""

    def shifted(moment: float | None) -> float | None:
        return moment and moment + seconds

    table.deadline, table.paused_at = shifted(table.deadline), shifted(table.paused_at)
    table.active_at += seconds
    table.waiting_list = tuple([replace(w, offer_until=shifted(w.offer_until)) for w in table.waiting_list])
    for seat in table.seats:
        seat.out_since, seat.waiting_since = shifted(seat.out_since), shifted(seat.waiting_since)


def leave(change: Change, user_id: int) -> int:
    """Returns at once every chip that is not in the pot."""
    seat = change.seat(user_id)
    if not change.table.kind.open_seating:
        raise Refusal("A tournament stack cannot be cashed out. **More**, at the table, lets you give up.")
    if change.index_of(user_id) is None:
        if change.table.terms.slow and change.table.people == [seat]:
            change.table.active_at = change.now  # or the table, now empty, could close at once
        return seating.stand_up(change, seat, Happening.LEFT)
    seat.gone = True
    # A bring-in that is due is still owed, so it goes in before the chips are counted.
    turns.make_automatic_decisions(change)
    hand, index = change.live()[1].hand, change.index_of(user_id)
    assert index is not None
    chips = seating.cash_out(change, seat, seat.stack - hand.players[index].total)
    change.announce(Happening.LEFT, seat.name, chips)
    return chips


def kick(change: Change, user_id: int) -> bool:
    """Whether the player is gone already. A hand is played out first, so that no one can be kicked off a pot."""
    table = change.table
    check_run_by_opener(table)
    if not table.is_seated(user_id):
        raise Refusal("That player has no seat at this table.")
    table.barred += (user_id,)
    seat = change.seat(user_id)
    seat.leaving = True
    if change.index_of(user_id) is not None:
        return False
    seating.stand_up(change, seat, Happening.KICKED)
    return True


def pause(change: Change, by_moderator: bool) -> None:
    """Stops the clock and the dealing. Players may still finish their hand."""
    table = change.table
    check_run_by_opener(table)
    if table.paused_at is not None or table.ending:
        raise Refusal("This table is closing." if table.ending else "This table is paused already.")
    if table.hand and table.in_hand and not by_moderator:
        if table.hand.pauses >= PAUSES_A_HAND:
            raise Refusal(
                f"A hand can be paused {PAUSES_A_HAND} times. Play it out, then pause between hands."
            )
        table.hand.pauses += 1
    if table.deadline is not None and (table.in_hand or table.chooser_id):
        table.time_left = max(table.deadline - change.now, 0)
    table.paused_at, table.deadline, table.paused_by_moderator = change.now, None, by_moderator


def player_may_resume(table: Table, user_id: int) -> bool:
    """Anyone seated may end the opener's pause, so that nobody's chips wait on one member."""
    paused = table.paused_at is not None and table.kind.open_seating
    return paused and table.is_seated(user_id) and not table.paused_by_moderator


def resume(change: Change, player_id: int | None = None) -> None:
    """`player_id` is given for someone who does not run the table."""
    table = change.table
    check_run_by_opener(table)
    if player_id is not None and not player_may_resume(table, player_id):
        raise Refusal(
            "A moderator paused this table. Ask its opener or a moderator to resume it."
            if table.paused_by_moderator
            else "This table is not paused. Its opener or a moderator can pause it."
            if table.paused_at is None
            else "Only this table's players, its opener or a moderator can resume it."
        )
    if table.paused_at is None:
        raise Refusal("This table is not paused.")
    _end_pause(change)


def _end_pause(change: Change) -> None:
    """The turn goes on from where it stopped, with any time bank still drawn."""
    table = change.table
    left, drawing = table.time_left, [seat for seat in table.seats if seat.drawing_bank]
    table.paused_at, table.paused_by_moderator = None, False
    restart_clocks(change)
    if left is not None:
        change.start_clock(max(left, AFTER_PAUSE_SECONDS))
        for seat in drawing:
            seat.drawing_bank = True


def close(change: Change, why: Ending) -> None:
    """A live hand is played out first, if it can be."""
    table = change.table
    if why is Ending.ASKED:
        check_run_by_opener(table)
    table.ending = why
    if table.paused_at is not None:
        _end_pause(change)
    if why not in (Ending.ASKED, Ending.IDLE) and table.in_hand:
        hands.void(change)


def check_run_by_opener(table: Table) -> None:
    if not table.kind.open_seating:
        raise Refusal("This is a tournament's table. Directors run it with `/tournament`.")


def _stand_up_times(table: Table) -> dict[int, float]:
    return {
        seat.user_id: seat.out_since + _patience(table, SIT_OUT_SECONDS)
        for seat in table.seats
        if seat.out_since is not None and not table.is_playing(seat.user_id)
    }


def _idle_at(table: Table) -> float:
    return table.active_at + _patience(table, lone_player.WAIT_SECONDS if table.lone_seat else IDLE_SECONDS)


def _patience(table: Table, seconds: int) -> int:
    """`seconds`, or four turns at a table where that is longer."""
    seconds = max(seconds, 4 * table.terms.turn_seconds)
    return seconds if table.people else min(seconds, EMPTY_SECONDS)

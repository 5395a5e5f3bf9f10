"""Starting a table's hand, and settling it."""

from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.events import Awarded
from bot.engine.ranking import describe
from bot.storage import ledger
from bot.storage.hands import HandRecord, SettledHand
from bot.study import fairness
from bot.study.phh import action_lines
from bot.study.recap.tally import tally_play
from bot.tables.change import Change
from bot.tables.play import seating, time_bank
from bot.tables.state import CurrentHand, Happening, Person, Seat, Takings, Win

_LASTING = (
    Happening.LEFT,
    Happening.KICKED,
    Happening.SAT_OUT,
    Happening.STOOD_UP,
    Happening.BROKE,
    Happening.AWAY,
    Happening.SHOWED,
    Happening.NO_DEAL,
)
"""News that is repeated in the next hand, since it often comes as a hand ends."""


def deal(change: Change) -> None:
    table, rules = change.table, change.table.terms.rules
    ready = table.ready_seats
    table.marker = next((seat.number for seat in ready if seat.number > table.marker), ready[0].number)
    order = sorted(ready, key=lambda seat: seat.number <= table.marker)
    setup = dealer.Setup(
        rules,
        tuple([seat.stack for seat in order]),
        fairness.shuffle(change.rng, rules.game),
        staged=not table.unattended,
        always_show=tuple([index for index, seat in enumerate(order) if seat.preferences.show_beaten]),
    )
    for seat in order:
        if seat.lessons and table.hand and table.hand.index_of(seat.user_id) is not None:
            seat.lessons -= 1
    table.hurried = False
    table.hand = CurrentHand(
        change.new_hand_id(),
        tuple([Person(seat.user_id, seat.name) for seat in order]),
        fairness.fingerprint(setup.shuffle),
        new_game=change.play is not None and change.play.setup.rules.game_key != rules.game_key,
        unattended=table.unattended,
    )
    change.play, change.dealt, table.deadline, table.chooser_id = dealer.begin(setup), True, None, None
    for seat in order:
        time_bank.refill(seat)
        seat.sat_out_for, seat.waiting_since, seat.called = 0, None, False
    table.news = tuple([replace(n, carried=True) for n in table.news if n.what in _LASTING and not n.carried])


def follow_preferences(change: Change, seat: Seat) -> None:
    """Lets `show_beaten` hold for the hand in play. Only its showdown reads it, so the hand replays the same."""
    if not change.table.in_hand:
        return
    current, play = change.live()
    if (index := current.index_of(seat.user_id)) is not None:
        showing = {*play.setup.always_show} - {index} | ({index} if seat.preferences.show_beaten else set())
        change.play = replace(play, setup=replace(play.setup, always_show=tuple(sorted(showing))))


def settle(change: Change) -> None:
    table = change.table
    current, play = change.live()
    amounts, takings = {}, dict(table.takings)
    for index, (before, after) in enumerate(zip(play.setup.stacks, play.hand.stacks, strict=True)):
        seat = change.seat_at(index)
        seat.stack += after - before
        amounts[ledger.seat(table.id, seat.user_id)] = after - before
        so_far = takings.get(seat.user_id) or Takings(seat.name, 0, 0)
        takings[seat.user_id] = Takings(seat.name, so_far.net + after - before, so_far.hands + 1)
    change.transfer("hand", amounts)
    if table.kind.open_seating:
        table.takings = takings
    awards = tuple([event for event in play.events if isinstance(event, Awarded)])
    record = HandRecord(
        play.setup.rules,
        play.setup.stacks,
        play.hand.stacks,
        action_lines(play),
        awards,
        bool(table.assignment),
        current.by_the_table,
    )
    user_ids = tuple([player.user_id for player in current.players])
    change.finished.append(
        SettledHand(
            id=current.id,
            guild_id=table.guild_id,
            channel_id=table.home_channel_id,
            finished_at=change.now,
            purse=table.purse,
            record=record,
            shuffle=play.setup.shuffle,
            user_ids=user_ids,
            names=current.names,
            tallies=tally_play(play),
        )
    )
    table.last_wins = _wins(current, awards)
    table.may_show = None if awards[0].made else (current.id, user_ids[awards[0].player])
    current.settled = True
    _clear_up(change)


def void(change: Change) -> None:
    """Calls off the live hand. No chips move until a hand is settled, so everyone has theirs back."""
    change.table.hand = change.play = None
    change.table.rolling = False
    change.announce(Happening.VOIDED)
    _clear_up(change)


def _clear_up(change: Change) -> None:
    table = change.table
    table.deadline, table.active_at, change.hand_ended = None, change.now, True
    for seat in table.seats:
        seat.pre_action, seat.drawing_bank = None, False
    if not table.kind.open_seating:
        return  # who is out of a tournament is for its director to say
    for seat in list(table.seats):
        if seat.gone:
            seating.stand_up(change, seat, None)
        elif seat.leaving:
            seating.stand_up(
                change, seat, Happening.KICKED if seat.user_id in table.barred else Happening.LEFT
            )
        elif table.kind.free_chips:
            seating.refill_practice_stack(change, seat)
        elif not seat.stack and seat.out_since is None:
            seat.out_since, seat.broke = change.now, True
            change.announce(Happening.BROKE, seat.name)


def _wins(current: CurrentHand, awards: tuple[Awarded, ...]) -> tuple[Win, ...]:
    wins = []
    for index in dict.fromkeys(award.player for award in awards):
        mine = [award for award in awards if award.player == index]
        hands = dict.fromkeys(describe(award.made) for award in mine if award.made)
        wins.append(Win(current.players[index].name, sum(award.amount for award in mine), tuple(hands)))
    return tuple(wins)

"""A practice tournament that its members have left to the house."""

from bot.tables.play import seating
from bot.tournaments.scheduling.overtime import UNATTENDED_SECONDS
from bot.tournaments.state import Status
from tests.tournaments.staging import schedule


async def test_practice_ends_once_every_member_has_been_away_for_a_while(room):
    view = await schedule(room, 1, practice=True, table_size=2)
    await room.clock.advance(60)
    async with room.director.change(1) as draft:
        draft.tournament.step_index, draft.tournament.step_seconds_left = 2, 3_600
        for seat in draft.change(draft.tables[0]).table.seats:
            draft.tournament.chips_removed -= 1_000_000
            seat.stack += 1_000_000
            seat.absent = not seat.house
    await room.clock.advance(30)
    assert view().tournament.unattended_since is not None
    await room.director.return_to_seat(1, 1)
    await room.clock.advance(15)
    assert view().tournament.unattended_since is None
    async with room.tables.change(view().tables[0].id) as change:
        seating.sit_out(change, 1)
    await room.clock.advance(UNATTENDED_SECONDS - 10)
    assert view().tournament.status is Status.RUNNING
    await room.clock.advance(30)
    assert view().tournament.status is Status.FINISHED

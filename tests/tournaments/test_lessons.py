from bot.storage.hands import TAUGHT_HANDS
from tests.tournaments.staging import schedule


async def test_newcomers_are_taught_at_a_tournament_that_starts_by_the_clock(room):
    view = await schedule(room, 3)
    await room.clock.advance(61)
    (table_id,) = view().tournament.table_ids
    assert [seat.lessons for seat in room.tables.table(table_id).seats] == [TAUGHT_HANDS] * 3

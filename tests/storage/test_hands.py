import pytest
from msgspec.structs import replace

from bot.storage import hands
from bot.study.phh import action_lines, dumps
from bot.study.review.decisions import decisions
from tests.engine.plays import act, stacked_play
from tests.storage.finished import finished

PLAY = act(stacked_play("9c9dKc", "Ac2c3c"), "bringin complete fold")


@pytest.mark.parametrize(
    "marks", [{"by_the_table": (4,)}, {"actions": action_lines(PLAY, [4])}], ids=["a field", "format 8"]
)
async def test_a_move_made_by_the_table_is_exported_as_such_and_not_reviewed(database, marks):
    hand = finished(PLAY)
    async with database.transaction() as tx:
        await hands.save(tx, replace(hand, record=replace(hand.record, **marks)))
    history = (await hands.load(database.reader, 1, 1)).history
    assert history == replace(hand.history, by_the_table=(4,))
    assert '"p2 cbr 20", "p1 f # away"]' in dumps(history, 1)
    assert (len(decisions(hand.history, 0)), decisions(history, 0)) == (1, [])

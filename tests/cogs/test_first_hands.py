"""A member's first hands teach, at any kind of table."""

import json
import zipfile
from io import BytesIO

from bot.storage import data_export
from bot.storage.hands import TAUGHT_HANDS, lessons_due
from tests.harness import text_of


async def test_the_first_hands_at_a_cash_table_teach_and_hold_nobody_up(club):
    ann, _ = await club.deal()
    for number in range(1, TAUGHT_HANDS + 2):
        assert club.view().table.hand.id == number
        await club.run(ann, "cards")
        assert ("🎓" in text_of(club.panel(ann))) == (number <= TAUGHT_HANDS)
        await club.act("bringin", "fold") if "bringin" in club.view().hand.options else await club.act("fold")
        await club.wait(4)
    assert await lessons_due(club.bot.database.reader, [ann.id, 7]) == {ann.id: 0, 7: TAUGHT_HANDS}


async def test_the_lessons_left_are_in_the_members_download(club):
    ann, _ = await club.deal()
    part = await data_export.part(club.bot.database.reader, ann.id, data_export.NEWEST, data_export.NEWEST)
    data = json.loads(zipfile.ZipFile(BytesIO(part.archive)).read("data.json"))
    assert data["seats"] == [{"table_id": 1, "name": ann.name, "taught_hands_left": TAUGHT_HANDS}]

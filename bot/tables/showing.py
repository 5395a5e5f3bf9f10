"""Showing one's cards after an uncalled win, which can be done until the next hand ends."""

from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.actions import Show
from bot.errors import Refusal
from bot.storage import hands
from bot.study.phh import final_hand
from bot.study.phh.writer import show_line
from bot.tables.manager import TableManager
from bot.tables.state import Happening


async def show_cards(tables: TableManager, table_id: int, user_id: int, hand_id: int | None = None) -> None:
    async with tables.batch(tables.lock_of(table_id)) as batch:
        change = tables.draft(batch, table_id)
        table, won = change.table, None
        if table.may_show and table.may_show == (hand_id or table.may_show[0], user_id):
            won = await hands.load(tables.database.reader, table.guild_id, table.may_show[0])
        if won is None:
            raise Refusal("You can show a hand that you won uncalled, until the next hand ends.")
        index = won.user_ids.index(user_id)
        cards = final_hand(won.history).cards_of(index)
        record = replace(won.record, actions=(*won.record.actions, show_line(index, cards)))
        batch.writes.append(lambda tx: hands.amend(tx, won.id, record))
        if table.hand and table.hand.id == won.id and change.play:
            change.play = dealer.decide(change.play, Show(index))
        table.may_show = None
        change.announce(Happening.SHOWED, won.names[index], won.id, cards)

"""What a crashed bot's database holds, beside what its members were told."""

from dataclasses import dataclass

import msgspec

from bot.storage.database import rows, snapshot
from bot.tables.state import Table
from bot.tournaments.state import Tournament
from bot.ui.delivery.posted_messages import Posted
from tests.wire.world import Interaction

ENTRY_CHIPS = 500


@dataclass
class Order:
    """A command that moves chips. No two buy-ins are of the same amount, so each can be found again."""

    interaction: Interaction
    chips: int | None
    confirmed: bool = False


@dataclass
class Records:
    """One look at the database."""

    tables: list
    """Each with its `Posted`, closed ones too."""
    events: list
    """Each with whether it is archived."""
    wallets: list
    """Every change to a wallet, as (key, reason, user id, chips)."""

    @classmethod
    async def read(cls, database):
        async with snapshot(database) as connection:
            tables = await rows(connection, "SELECT state, coalesce(posted, '{}') FROM tables")
            events = await rows(connection, "SELECT state, archived FROM tournaments")
            wallets = await rows(
                connection,
                "SELECT key, reason, user_id, amount FROM entries JOIN transfers t ON t.id = transfer_id"
                " JOIN accounts a ON a.id = account_id WHERE kind = 'wallet' AND reason != 'welcome'",
            )
        decode = msgspec.json.decode
        return cls(
            [(decode(state, type=Table), decode(posted, type=Posted)) for state, posted in tables],
            [(decode(state, type=Tournament), archived) for state, archived in events],
            wallets,
        )

    def times_stored(self, order):
        user_id, channel_id = order.interaction.member.id, order.interaction.channel.id
        own = [(key, reason, -chips) for key, reason, user, chips in self.wallets if user == user_id]
        if order.chips:
            return sum(paid[1:] == ("buy-in", order.chips) for paid in own)
        pools = tuple(f"e{event.id}." for event, _ in self.events if event.channel_id == channel_id)
        return sum(key.startswith(pools) and paid == ENTRY_CHIPS for key, why, paid in own if why == "entry")

    def positions(self):
        """How far play has got at each table that is dealing."""
        return {
            table.id: table.hand and (table.hand.id, table.hand.decision, table.hand.settled)
            for table, _ in self.tables
            if table.deadline and not (table.closed or table.vote)
        }

"""Checks that the stored chips add up. It recomputes every total, with none of the bot's own arithmetic."""

from collections import Counter, defaultdict

import msgspec
from msgspec import Struct

from bot.storage import ledger, results, tables, tournaments
from bot.storage.database import Connection
from bot.storage.hands import Purse
from bot.storage.ledger import Account, Kind
from bot.tables.state import Table
from bot.tournaments.state import Entry, Status, Tournament, decode


class Audit(Struct, frozen=True):
    faults: list[str]
    totals: Counter[Kind]
    servers: int


async def audit(connection: Connection) -> Audit:
    """`connection` must be one snapshot, or a hand that ends meanwhile would look like a fault."""
    faults = [
        f"Transfer {transfer_id} is out of balance by {surplus:+,}."
        for transfer_id, surplus in await ledger.unbalanced_transfers(connection)
    ]
    held = await _held_outside_wallets(connection, faults)
    totals: Counter[Kind] = Counter()
    by_server: Counter[int] = Counter()
    for each in await ledger.recount(connection):
        name, chips = _name(each.guild_id, each.account), each.recounted
        totals[each.account.kind] += chips
        by_server[each.guild_id] += chips
        if each.recorded != chips:
            faults.append(f"{name} is recorded as {each.recorded:,}, but its entries sum to {chips:,}.")
        if chips < 0 and each.account.kind is not Kind.HOUSE:
            faults.append(f"{name} is overdrawn, at {chips:,}.")
        in_play = held.pop((each.guild_id, each.account), 0)
        if each.account.kind not in (Kind.HOUSE, Kind.WALLET) and in_play != chips:
            faults.append(f"{name} has {chips:,} in the ledger, but {in_play:,} in play.")
    faults += [
        f"{_name(*key)} has {chips:,} in play, but no account." for key, chips in held.items() if chips
    ]
    faults += [
        f"Server {guild}'s accounts sum to {net:+,}, not 0." for guild, net in by_server.items() if net
    ]
    return Audit(faults, totals, len(by_server))


async def _held_outside_wallets(connection: Connection, faults: list[str]) -> dict[tuple[int, Account], int]:
    held = {}
    tournament_chips: Counter[int] = Counter()
    seated: dict[int, list[int]] = defaultdict(list)
    for row in await tables.load_all(connection):
        try:
            table = msgspec.json.decode(row.state, type=Table)
        except msgspec.DecodeError as error:
            faults.append(f"Table {row.id} cannot be read: {error}.")
            continue
        for seat in table.seats:
            if table.assignment:
                tournament_chips[table.assignment.tournament_id] += seat.stack
                seated[table.assignment.tournament_id].append(seat.user_id)
            elif table.purse is Purse.CASH:
                held[table.guild_id, ledger.seat(table.id, seat.user_id)] = seat.stack
    for stored in await tournaments.load_current(connection):
        try:
            tournament, entries = decode(stored)
        except msgspec.DecodeError as error:
            faults.append(f"Tournament {stored.id} cannot be read: {error}.")
            continue
        faults += [
            f"Tournament {tournament.id} {fault}."
            for fault in await _prize_faults(connection, tournament, entries)
        ]
        if not (tournament.over or tournament.plan.practice):
            held[tournament.guild_id, ledger.pool(tournament.id)] = tournament.plan.buy_in * len(entries)
        if tournament.status is Status.RUNNING:
            issued = tournament.plan.starting_stack * len(entries) - tournament.chips_removed
            if issued != (found := tournament_chips[tournament.id]):
                faults.append(
                    f"Tournament {tournament.id} issued {issued:,} chips, but its tables hold {found:,}."
                )
            if sorted(seated[tournament.id]) != sorted(e.user_id for e in entries.values() if e.out is None):
                faults.append(f"Tournament {tournament.id}'s seats do not match its players.")
    return held


async def _prize_faults(
    connection: Connection, tournament: Tournament, entries: dict[int, Entry]
) -> list[str]:
    """Each knockout pays one bounty. In the end, deal or no deal, all that was put in is paid, to nobody removed."""
    plan, faults = tournament.plan, []
    due = plan.bounty * sum(entry.out is not None and not entry.gave_up for entry in entries.values())
    if due != (won := sum(entry.bounties for entry in entries.values())):
        faults.append(f"owes {due:,} in bounties, but its players have won {won:,}")
    if tournament.status is Status.FINISHED and (
        placed := await results.of_tournament(connection, tournament.id)
    ):
        put_in, paid = plan.buy_in * len(entries) + plan.added, sum(result.prize for result in placed)
        if put_in != paid:
            faults.append(f"took in {put_in:,}, but its results pay {paid:,}")
        if {result.user_id for result in placed} & {e.user_id for e in entries.values() if e.removed}:
            faults.append("placed a player who was removed")
    return faults


def _name(guild_id: int, account: Account) -> str:
    owner = f" of user {account.user_id}" if account.user_id else ""
    place = f" {account.place_id}" if account.place_id else ""
    return f"In server {guild_id}, the {account.kind}{place} account{owner}"

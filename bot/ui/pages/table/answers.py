"""The short private answers to table commands. `here` is the channel that the command was typed in."""

from collections.abc import Sequence

from bot.engine.actions import Move
from bot.engine.events import Acted
from bot.storage.invitations import Obstacle
from bot.tables.stakes import limits
from bot.tables.state import Seat, Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows, laid_out
from bot.ui.pages.invitations import DECLINE, obstacle_sentence
from bot.ui.pages.page import Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.dms import with_dm_notice
from bot.ui.pages.text import counted, listed, ordinal, plain, signed

LISTED_TABLES = 20
_MOST_BUTTONS = 10
NOT_NOW = button("Not now", "notnow")

NO_CHIPS_MOVED = Page("No chips have moved.")
PAUSED = Page("Paused. `/table resume` goes on; after an hour's pause the table closes.")
RESUMED = Page("The table is running again.")
OFF_THE_WAITING_LIST = Page("You are off the waiting list.")


def where(table: Table, here: int | None) -> str:
    """Names the table, in an answer given away from it."""
    return "" if table.channel_id == here else f" in <#{table.channel_id}>"


def opened(invite_only: bool) -> Page:
    guests = " `/table invite` lets a friend in." if invite_only else ""
    return Page(f"Your table is open. Press **Sit down** to play.{guests}")


def about(table: Table) -> str:
    terms, people = table.terms, len(table.people)
    house = len(table.seats) - people
    facts = [
        f"{terms.rules.game.name} {limits(terms.rules.stakes)}",
        "practice chips" * terms.practice,
        "slow, played from DMs" * terms.slow,
        "fast" * terms.fast,
        "invite only" * terms.invite_only,
        f"{len(table.seats)} of {terms.seats} seats",
        f"{people} {'person' if people == 1 else 'people'}, {counted(house, 'house player')}" * bool(house),
        "paused" * bool(table.paused_at),
    ]
    return " · ".join(filter(None, facts))


def table_list(tables: Sequence[Table]) -> Page:
    lines = [f"<#{table.channel_id}> · {about(table)}" for table in tables]
    if len(lines) > LISTED_TABLES:
        lines[LISTED_TABLES:] = [f"…and {len(lines) - LISTED_TABLES} more."]
    return Page("\n".join(lines) or "No table is open. `/play` starts one here.")


def invited(name: str, obstacle: Obstacle | None) -> Page:
    if obstacle is None:
        return Page(f"{plain(name)} is invited.")
    return Page(f"{plain(name)} may sit here, but I sent no ping. {obstacle_sentence(name, obstacle)}")


def invitation(user_id: int, table_id: int, host_name: str) -> Page:
    sit = button("Join", "join", table_id, style=ButtonStyle.success)
    return Page(f"{plain(host_name)} invites you to this table.", rows=[[sit, DECLINE]]).pinging([user_id])


def sit_button(table_id: int, chips: int, style: ButtonStyle = ButtonStyle.success) -> Button:
    return button(f"Sit down with {chips:,}", "sit", table_id, chips, style=style)


def top_up_button(table_id: int, chips: int) -> Button:
    return button(f"Top up {chips:,}", "topup", table_id, chips, style=ButtonStyle.success)


def leave_button(table: Table, user_id: int, folds: bool) -> Button:
    seat = table.seat_of(user_id)
    assert seat
    text = (
        f"Leave with {seat.stack:,}" if table.kind.uses_wallets and not table.is_playing(user_id) else "Leave"
    )
    return button("Fold and leave" if folds else text, "leave", table.id, style=ButtonStyle.danger)


def seat_offer(table: Table, chips: int, in_wallet: int | None) -> Page:
    """`in_wallet` is None where chips are free."""
    terms = f"**{table.terms.rules.game.name} {limits(table.terms.rules.stakes)}**"
    cost = "These are practice chips." if in_wallet is None else f"Your wallet has {in_wallet:,} chips."
    return Page(f"{terms}\n{cost}", rows=laid_out([sit_button(table.id, chips)], [NOT_NOW]))


def smaller_top_up(table_id: int, wanted: int, in_wallet: int) -> Page:
    told = f"That takes {wanted:,} chips, and your wallet has {in_wallet:,}."
    return Page(told, rows=laid_out([top_up_button(table_id, in_wallet)], [NOT_NOW]))


def closing(table: Table) -> Page:
    return Page("Closed." if table.closed else "The table will close after this hand.")


def kicked(name: str, gone: bool) -> Page:
    return Page(f"{plain(name)} {'has been removed' if gone else 'will be removed when this hand ends'}.")


def practice_thread_name(game_name: str, player_name: str) -> str:
    return f"{game_name} practice · {player_name}"


def practice_elsewhere(channel_id: int) -> Page:
    return Page(f"This channel has a table, so your practice table is in <#{channel_id}>.")


def practice_greeting(user_id: int, table_id: int) -> Page:
    cards = button("My cards", "cards", table_id, style=ButtonStyle.primary)
    return Page("this is your practice table.", rows=[[cards]]).pinging([user_id])


def table_full(why: str, table_id: int) -> Page:
    return Page(why, rows=[[button("Join the waiting list", "queue", table_id)]])


def waiting(place: int) -> Page:
    return Page(f"You are {ordinal(place)} on the waiting list. `/leave` here takes you off it.")


def seated(table: Table, seat: Seat) -> Page:
    told = f"You sat down with {seat.stack:,} chips. Keep **My cards** open to play."
    cards = button("My cards", "wake", table.id, style=ButtonStyle.primary)
    return with_dm_notice(Page(f"{told}\n-# {about(table)}", rows=[[cards]]), seat.preferences.dms)


def left(table: Table, user_id: int, chips: int, here: int | None) -> Page:
    return parting(table, user_id, f"You left the table{where(table, here)}.", f"{chips:,} chips")


def parting(
    table: Table, user_id: int, opening: str = "You left the table.", chips: str = "Your chips"
) -> Page:
    if not table.kind.open_seating:
        return Page(f"You are no longer at this table. The lobby is in <#{table.home_channel_id}>.")
    result = f"{opening} Your result: **{signed(table.net_of(user_id))}**"
    if table.kind.free_chips:
        leaks = [button("My leaks", "leaks")] if user_id in table.takings else []
        return Page(f"{result}\n-# Your wallet is as it was.", rows=[[again_button(table), *leaks]])
    owed = " If your last hand wins anything, that follows." if table.seat_of(user_id) else ""
    return Page(f"{result}\n-# {chips} are back in your wallet.{owed}")


def again_button(table: Table) -> Button:
    terms = table.terms
    if terms.house_players:
        again = (terms.rules.game_key, min(terms.house_players, terms.seats - 1), terms.strength)
        return button("Play again", "practice", *again, style=ButtonStyle.success)
    return button("Open a table", "open")


def which_table(tables: Sequence[Table], user_id: int, kind: str, *arguments: int) -> Page:
    """A button of this kind for each of the user's seats. Numbers tell apart channels that share a name."""
    lines, buttons = ["**Which table?**"], []
    for number, table in enumerate(tables[:_MOST_BUTTONS], start=1):
        seat, rules = table.seat_of(user_id), table.terms.rules
        assert seat
        lines.append(f"`{number}` <#{table.channel_id}> · {seat.stack:,} chips")
        buttons.append(
            button(f"{number} · {rules.game.name} {limits(rules.stakes)}", kind, table.id, *arguments)
        )
    *above, foot = in_rows(buttons, 2)
    return Page("\n".join(lines), rows=laid_out([], foot, above))


def sitting_out(table: Table, here: int | None) -> Page:
    if table.kind.deals_in_absent:
        return Page(f"Your hands{where(table, here)} are folded, and you still pay antes, until `/back`.")
    return Page(f"You are sitting out{where(table, here)} from the next hand. `/back` deals you in again.")


def back(table: Table, here: int | None) -> Page:
    return Page(f"Welcome back. You are in the next hand{where(table, here)}.")


def topped_up(table: Table, chips: int, here: int | None) -> Page:
    when = " They play from the next hand." if table.in_hand else ""
    return Page(f"You added {chips:,} chips{where(table, here)}.{when}")


def acted(deed: Acted, place: str = "") -> Page:
    return Page(f"You {phrases.deed(deed)}{place}.")


def shown(table: Table, here: int | None) -> Page:
    return Page(f"Your cards are on show{where(table, here)}.")


def really_fold(why: str, table_id: int, meant_for: tuple[int, int]) -> Page:
    check = button("Check", "confirm", table_id, *meant_for, Move.CHECK, style=ButtonStyle.primary)
    fold = button("Fold anyway", "confirm", table_id, *meant_for, Move.FOLD, style=ButtonStyle.danger)
    return Page(why, rows=laid_out([fold], [check]))


def what_now(view: TableView, user_id: int) -> str:
    """The sentence that follows the refusal of an illegal action."""
    if not (view.hand and view.table.hand and view.awaited):
        return ""
    if user_id not in view.awaited:
        names = [plain(each.name) for each in view.table.hand.players if each.user_id in view.awaited]
        return f"The table is waiting for {listed(names)}."
    commands = [f"`/{move}`" for move in view.hand.options] or ["`/discard`"]
    return f"You can {listed(commands, 'or')}."

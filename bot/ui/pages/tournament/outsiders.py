"""Asking a director about entrants who do not meet a new rule on who may enter."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.tournaments.state import Entry, Tournament
from bot.ui.pages.buttons import ButtonStyle, button, laid_out
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.text import listed, plain
from bot.ui.pages.tournament.replies import named

CHANGED = Page("The entrants have changed since I asked.")
LET_PLAY = Page("They stay in. The rule holds for anyone who registers from now on.")
_NAMES_SHOWN = 8


def question(page: Page, tournament: Tournament, outside: Sequence[Entry], checksum: int) -> Page:
    asked = f"**{_names(outside)}** entered before this rule, and would now be refused. Do they play?"
    label = "Withdraw and refund" if tournament.plan.price else "Withdraw them"
    withdraw = button(label, "toutsiders", tournament.id, checksum, style=ButtonStyle.danger)
    rows = laid_out([withdraw], [button("Let them play", "tletplay")])
    return replace(page, body=paragraphs([[page.body], [asked]]).strip(), rows=rows)


def withdrawn(outside: Sequence[Entry]) -> Page:
    return Page(f"I have withdrawn and told {_names(outside)}.")


def notice(tournament: Tournament) -> Page:
    told = f"A director changed who may enter {named(tournament)}, and has withdrawn you."
    return Page(told + " Your buy-in is refunded." * bool(tournament.plan.price))


def _names(entries: Sequence[Entry]) -> str:
    names = [plain(entry.name) for entry in entries[:_NAMES_SHOWN]]
    return listed([*names, *[f"{len(entries) - _NAMES_SHOWN:,} more"] * (len(entries) > _NAMES_SHOWN)])

"""What a table's More button gives: tonight's running result, the terms, and the opener's form."""

from bot.engine.events import RoundOpened
from bot.engine.games import GAMES
from bot.tables import stakes
from bot.tables.play import flow
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.pages.buttons import ButtonStyle, button, laid_out
from bot.ui.pages.forms import ChoiceField, Form, TextField
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.table import phrases
from bot.ui.pages.table.answers import leave_button
from bot.ui.pages.table.in_words import board_lines, result_lines
from bot.ui.pages.table.tournament import player_buttons
from bot.ui.pages.table.waiting import describe_terms, takings_lines
from bot.ui.pages.text import plain

KEEP_THE_MIX = "mix"


def menu_page(table: Table, user_id: int, runs_it: bool) -> Page:
    """`runs_it`: the reader is the table's opener or a moderator."""
    rules = table.terms.rules
    if table.kind.open_seating:
        lines = ["**Tonight**", *(takings_lines(table) or ["No hand has finished yet."])]
    else:
        lines = [f"The lobby is in <#{table.home_channel_id}>."]
    last = [f"*{phrases.last_result(table.last_wins)}*"] if table.last_wins else []
    own, costly = [], []
    if flow.player_may_resume(table, user_id) or (runs_it and table.kind.open_seating and table.paused_at):
        own.append(button("Resume", "unpause", table.id, style=ButtonStyle.success))
    if runs_it and table.kind.open_seating:
        own.append(button("Stakes or game", "terms", table.id))
    if table.is_seated(user_id) and table.kind.open_seating:
        costly.append(leave_button(table, user_id, folds=table.is_playing(user_id)))
    elif table.is_seated(user_id):
        own += player_buttons(table)
    reading = [button("How to play", "topic", rules.game_key, "", table.id)]
    if table.hand:
        reading.append(button("Cards as text", "boards", table.id))
    return Page(
        title=f"{rules.game.name} {stakes.limits(rules.stakes)}",
        body=paragraphs([lines, last]),
        footer=describe_terms(table),
        rows=laid_out(
            costly, reading, [own], spacer=f"{len(table.seats)} of {table.terms.seats} seats taken"
        ),
    )


def boards_page(view: TableView) -> Page:
    """The table's picture in words, for an onlooker."""
    hand, current = view.on_show, view.table.hand
    if not (hand and current):
        return Page("No cards are out just now.")
    names = [plain(name) for name in current.names]
    again = button("Refresh", "boards", view.table.id)
    opened = [
        event for event in hand.events if isinstance(event, RoundOpened) and event.street == hand.street
    ]
    why = [phrases.why_first(each, hand, names) for each in opened if view.table.in_hand]
    return Page(body="\n".join([*board_lines(hand, names), *why, *result_lines(hand, names)]), rows=[[again]])


def terms_form(table: Table) -> Form:
    terms = table.terms
    games = [(KEEP_THE_MIX, "Keep the mix")] * bool(terms.mix) + [
        (game.key, game.name) for game in GAMES.values()
    ]
    fields = (
        ChoiceField("game", "Game", tuple(games), KEEP_THE_MIX if terms.mix else terms.rules.game_key),
        TextField(
            "stakes", "Stakes", stakes.describe(terms.rules.stakes), "Such as 50/100, or micro, low or high"
        ),
    )
    return Form("From the next hand", f"setterms:{table.id}", fields)


def terms_changed(table: Table) -> Page:
    rules = table.terms.rules
    return Page(f"The next hand is **{rules.game.name} {stakes.describe(rules.stakes)}**.")

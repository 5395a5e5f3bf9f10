"""Views for the pages' tests, and a page's words."""

from msgspec.structs import replace

from bot.engine.games import Rules
from bot.engine.phases import Phase
from bot.engine.view import own_view, public_view
from bot.storage.users import Preferences
from bot.tables.state import CurrentHand, Person, Seat, Table, Terms
from bot.tables.views import TableView
from tests.engine.plays import STAKES, stacked_play

FINGERPRINT = "a" * 32


def heads_up(**options):
    """Player1 makes a 6-4 low. Player2 brings it in."""
    return stacked_play("As2d3c 4h 6s 8c 8d", "KhQdKs Jc Jd Th Tc", **options)


def three_handed():
    return stacked_play("As2d3c 4h", "4s5d6c 7c", "KhQdKs Jc")


def seat(number, **fields):
    """Player1 has the id 1, and so on."""
    return Seat(number - 1, number, f"Player{number}", Preferences(), **{"stack": 1_000} | fields)


def waiting_view(seated=0, game_key="razz", **fields):
    seats = [seat(number) for number in range(1, seated + 1)]
    table = Table(1, 10, 20, 1, Terms(Rules(game_key, STAKES), 8, 45), 0.0, seats=seats)
    return TableView(replace(table, **fields), None)


def hand_view(play, new_game=False, terms=None, **fields):
    """`terms` are changes to the table's terms, and `fields` to the table."""
    table, over = waiting_view(len(play.hand.players)).table, play.hand.phase is Phase.OVER
    players = tuple(Person(each.user_id, each.name) for each in table.seats)
    table.hand = CurrentHand(1, players, FINGERPRINT, len(play.decisions), settled=over, new_game=new_game)
    table.terms = replace(table.terms, **{"rules": play.setup.rules} | (terms or {}))
    table.rolling = over
    return TableView(replace(table, **fields), public_view(play.hand, play.events))


def own_of(play, user_id):
    return own_view(play.hand, public_view(play.hand, play.events), user_id - 1)


def labels_of(page):
    return [each.label.replace("\ufe0e", "") for row in page.rows for each in row]


def in_words(page):
    """For a reader who gets no picture."""
    return words(page.in_words())


def words(page):
    return "\n".join([page.content, page.title, page.body, page.footer, *labels_of(page)])

import data
from bot.storage.guilds import GuildSettings
from bot.ui.pages.help import help_page, sections_of
from tests.ui.pages.views import labels_of

SECTIONS = sections_of((data.FOLDER / "help.md").read_text(encoding="utf-8"))


def test_the_welcome_gives_the_goal_in_few_words():
    page = help_page(SECTIONS, 0, GuildSettings())
    assert page.title == "The lowest hand wins" and len(page.body.split()) <= 20
    assert labels_of(page) == [
        "Today's hands",
        "Practise",
        "Play with 1,000",
        "Read on",
        "Share",
    ]
    assert "`5♣ 4♦ 3♥ 2♠ A♥`" in page.in_words().body


def test_a_dm_offers_nothing_that_needs_a_server():
    pages = [help_page(SECTIONS, at, None) for at in range(len(SECTIONS))]
    assert {each.id.split(":")[0] for page in pages for row in page.rows for each in row} == {"help", "rules"}
    assert "`/practice`" in pages[0].body


def test_a_page_past_the_end_is_the_last_and_leads_to_a_game():
    page = help_page(SECTIONS, 99, GuildSettings())
    assert page.title == SECTIONS[-1].title and labels_of(page) == [
        "Open a table",
        "Try a tournament",
        "Play with 1,000",
        "Back",
        "Share",
    ]

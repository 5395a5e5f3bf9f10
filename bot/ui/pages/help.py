"""/help: a welcome that fits one screen, and the short pages that follow it."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import from_codes
from bot.render.posters.best_hand import BestHand
from bot.storage.guilds import GuildSettings
from bot.ui.pages.buttons import ButtonStyle, button, laid_out
from bot.ui.pages.lookups import SHARE, shared_by
from bot.ui.pages.page import Page
from bot.ui.pages.rules import FIRST_READS
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.setup import SET_UP
from bot.ui.pages.table.play import play_button
from bot.ui.pages.text import spread

_BEST_HAND = from_codes("5c4d3h2sAh")
_PRACTISE = button("Practise", "practice", "", 3, "strong")
_TO_TRY = {
    "More commands": [button("Drills", "drills")],
    "Tables and tournaments": [button("Open a table", "open"), button("Try a tournament", "tpractice")],
}
_BY_COMMAND = "In a server, `/play` finds you a game, and `/practice` deals you in at once."


class Section(Struct, frozen=True):
    title: str
    text: str


def sections_of(markdown: str) -> list[Section]:
    """One for each top-level heading. The first is the welcome."""
    parts = [part.partition("\n") for part in re.split(r"^# ", markdown, flags=re.MULTILINE)[1:]]
    return [Section(title, text.strip()) for title, _, text in parts]


def help_page(
    sections: Sequence[Section], at: int, settings: GuildSettings | None, manages: bool = False
) -> Page:
    """Outside a server there are no `settings`, and nothing to play."""
    last = len(sections) - 1
    at = min(at, last)
    back, read_on = button("Back", "help", at - 1), button("Read on", "help", at + 1, disabled=at == last)
    page = Page(title=sections[at].title, body=sections[at].text)
    rules = [button(label, "rules", key, "") for key, label in FIRST_READS.items()] if at == 1 else []
    if settings is None and at == 0:
        return replace(_welcome(sections[0], _BY_COMMAND), rows=[[read_on]])
    if settings is None:
        return replace(page, rows=[rules, [back, read_on]])
    play = [play_button(settings)]
    if at == 0:
        foot = [read_on, *[SET_UP] * manages, button("Share", "welcome")]
        return replace(_welcome(sections[0]), rows=laid_out(play, foot, [[TODAY, _PRACTISE]]))
    steps = [back, *[read_on] * (at < last), replace(SHARE, style=ButtonStyle.secondary)]
    return replace(page, rows=laid_out(play, steps, [rules, _TO_TRY.get(sections[at].title, [])]))


def shared_welcome_page(sections: Sequence[Section], user_id: int) -> Page:
    return replace(_welcome(sections[0], _BY_COMMAND), content=shared_by(user_id).content)


def _welcome(section: Section, *more: str) -> Page:
    return Page(
        title=section.title,
        body="\n\n".join([section.text, *more]),
        picture=BestHand(_BEST_HAND),
        picture_in_words=f"The best hand is {spread(_BEST_HAND)}.",
    )

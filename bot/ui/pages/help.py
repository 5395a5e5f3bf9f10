"""/help: a welcome that fits one screen, and the short pages that follow it."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import from_codes
from bot.render.posters.best_hand import BestHand
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.lookups import SHARE, shared_by
from bot.ui.pages.page import Page
from bot.ui.pages.rules import FIRST_READS
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.text import spread

_BEST_HAND = from_codes("5c4d3h2sAh")
_PLAY_NOW = button("Play now", "practice", "", 3, "strong", style=ButtonStyle.success)
_BY_COMMAND = "In a server, `/practice` deals you in. For friends, `/table open` and `/sit`."


class Section(Struct, frozen=True):
    title: str
    text: str


def sections_of(markdown: str) -> list[Section]:
    """One for each top-level heading. The first is the welcome."""
    parts = [part.partition("\n") for part in re.split(r"^# ", markdown, flags=re.MULTILINE)[1:]]
    return [Section(title, text.strip()) for title, _, text in parts]


def help_page(sections: Sequence[Section], at: int, in_server: bool) -> Page:
    last = len(sections) - 1
    at = min(at, last)
    read_on = button("Read on", "help", at + 1, disabled=at == last)
    if at == 0 and not in_server:
        return replace(_welcome(sections[0], _BY_COMMAND), rows=[[read_on]])
    if at == 0:
        playing = [TODAY, replace(_PLAY_NOW, style=ButtonStyle.primary)]
        trying = [button("Open a table", "open"), button("Try a tournament", "tpractice")]
        return replace(
            _welcome(sections[0]),
            rows=[playing, trying, [read_on, button("Drills", "drills"), button("Share", "welcome")]],
        )
    onward = _PLAY_NOW if at == last and in_server else replace(read_on, style=ButtonStyle.primary)
    steps = [
        button("Back", "help", at - 1),
        onward,
        *[replace(SHARE, style=ButtonStyle.secondary)] * in_server,
    ]
    rules = [button(label, "rules", key, "") for key, label in FIRST_READS.items()] if at == 1 else []
    return Page(title=sections[at].title, body=sections[at].text, rows=[rules, steps])


def shared_welcome_page(sections: Sequence[Section], user_id: int) -> Page:
    return replace(_welcome(sections[0], _BY_COMMAND), content=shared_by(user_id).content)


def _welcome(section: Section, *more: str) -> Page:
    return Page(
        title=section.title,
        body="\n\n".join([section.text, *more]),
        picture=BestHand(_BEST_HAND),
        picture_in_words=f"The best hand is {spread(_BEST_HAND)}.",
    )

"""The message that answers /odds."""

from bot.study.equity import wording
from bot.study.equity.answer import Odds
from bot.study.equity.question import Question
from bot.study.typed_cards import written
from bot.ui.pages.lookups import SHARE
from bot.ui.pages.page import Page


def odds_page(question: Question, odds: Odds, can_share: bool) -> Page:
    lines = [f"**Share of the pot in {question.game.name}**"]
    for index, (hand, share) in enumerate(zip(question.as_read.hands, odds.equity, strict=True)):
        lines.append(f"**{wording.percent(share, odds.exact)}** `{hand}`")
        if parts := wording.breakdown(question, odds, index):
            lines += [" · ".join(f"{name} {figure}" for name, figure in parts), ""]
    if dead := question.as_read.dead:
        lines.append(f"Dead: `{written(dead)}`")
    how_read = wording.how_read(question)
    caveats = [note for note in wording.assumptions(question) if note not in how_read]
    return Page(
        body="\n\n".join(["\n".join(lines).strip(), "\n".join(how_read)]).strip(),
        footer="\n".join([wording.method(odds), *caveats]),
        rows=((SHARE,),) if can_share else (),
    )

"""The message that answers /odds."""

from bot.study.equity import wording
from bot.study.equity.answer import Odds
from bot.study.equity.question import Question
from bot.study.typed_cards import written
from bot.ui.pages.lookups import SHARE
from bot.ui.pages.page import Page


def odds_page(question: Question, odds: Odds, can_share: bool) -> Page:
    lines = [f"**Share of the pot in {question.game.name}**"]
    for index, (hand, share) in enumerate(zip(question.hands, odds.equity, strict=True)):
        lines.append(f"**{wording.percent(share, odds.exact)}** `{written(hand)}`")
        if parts := wording.breakdown(question, odds, index):
            lines += [" · ".join(f"{name} {figure}" for name, figure in parts), ""]
    if question.dead:
        lines.append(f"Dead: `{written(question.dead)}`")
    return Page(
        body="\n".join(lines).strip(),
        footer="\n".join([wording.method(odds), *wording.assumptions(question)]),
        rows=((SHARE,),) if can_share else (),
    )

"""The message that answers /compare."""

from collections.abc import Sequence

from bot.render.posters.comparison import aces_note, comparison_picture
from bot.study.compare import Comparison, Verdict
from bot.study.typed_cards import written
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.lookups import illustrated, repeating
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.text import listed


def comparison_page(comparison: Comparison, can_share: bool = False, typed: str = "") -> Page:
    game = comparison.game
    verdicts = [_verdict(comparison, verdict) for verdict in comparison.verdicts]
    others = "are ignored" if game.aces_low else "count against you"
    share = button("Share", "share-compare", game.key, style=ButtonStyle.primary)
    page = Page(
        content=repeating(typed),
        title=f"Who wins in {game.name}?",
        body=paragraphs([_scoop(comparison), *verdicts, _reading(comparison)]),
        footer=f"{aces_note(game.aces_low)}. Straights and flushes {others}.",
        rows=[[button("Rankings", "rules", "rankings", game.key), *[share] * can_share]],
    )
    return illustrated(page, comparison_picture(comparison))


def _scoop(comparison: Comparison) -> list[str]:
    verdicts = comparison.verdicts
    settled = not comparison.is_unfinished and not any(verdict.needs_suits for verdict in verdicts)
    winners = {index for verdict in verdicts for index in verdict.winners}
    if comparison.game.is_split and settled and len(winners) == 1:
        return [f"**Hand {winners.pop() + 1} scoops both halves.**"]
    return []


def _verdict(comparison: Comparison, verdict: Verdict) -> list[str]:
    half = "Badugi half: " if verdict.ranking.is_badugi else "Low half: "
    headline = _headline(verdict, comparison.is_unfinished)
    lines = [f"{half * comparison.game.is_split}**{headline}** {verdict.reason}"]
    if verdict.needs_suits:
        lines.append(f"Add suits to {_hands(verdict.needs_suits)} to settle it, as in `7s 5d 4h 3c 2s`.")
    return lines


def _reading(comparison: Comparison) -> list[str]:
    lines = [f"Hand {number}: `{written(hand)}`" for number, hand in enumerate(comparison.hands, start=1)]
    lines += comparison.notes
    if comparison.shared:
        cards = listed([str(card) for card in comparison.shared])
        lines.append(f"*More than one hand has {cards}, so each is judged by itself.*")
    return lines


def _headline(verdict: Verdict, unfinished: bool) -> str:
    if not verdict.winners:
        return "It depends on the suits."
    if len(verdict.winners) > 1:
        result = "are level so far" if unfinished else "tie"
        proviso = ", unless one is a flush"
    else:
        result = "is ahead so far" if unfinished else "wins"
        proviso = ", unless it is a flush"
    return f"{_hands(verdict.winners).capitalize()} {result}{proviso if verdict.needs_suits else ''}."


def _hands(indexes: Sequence[int]) -> str:
    return f"hand{'s' if len(indexes) > 1 else ''} {listed([str(index + 1) for index in indexes])}"

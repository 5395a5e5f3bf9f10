"""A finished set's score, for its player and for the channel."""

from msgspec.structs import replace

from bot.render import lettering
from bot.render.posters.set_score import SetScore
from bot.sets.days import date_of
from bot.sets.scorecard import Scorecard
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.days import remind_button, standings_button
from bot.ui.pages.page import FELT, GOLD, Page
from bot.ui.pages.sets.playing import TODAY
from bot.ui.pages.text import countdown, counted, ordinal, signed


def finish_page(card: Scorecard, now: float) -> Page:
    hand_set, margin = card.hand_set, card.entry.score - card.hand_set.par
    picture = replace(_totals(card), hands=tuple(zip(map(signed, card.entry.nets), card.marks, strict=True)))
    if card.rank == 1 and card.finishers > 1:
        title = "Nobody has done better"
    elif margin:
        title = f"You beat the expert by {margin:,}" if margin > 0 else f"{-margin:,} behind the expert"
    else:
        title = "Level with the expert"
    lines = ["Par is the expert's score."]
    is_past = hand_set.day is not None and now >= hand_set.starts_until
    if hand_set.day is not None and not is_past:
        lines.append(f"New hands come {countdown(hand_set.starts_until)}.")
    own = [
        button("Compare hands", "sethand", hand_set.id, 0, style=ButtonStyle.primary),
        # A challenge has one message, which keeps its scores back until it closes.
        button("Records", "rivals") if hand_set.day is None else button("Share", "setshare", hand_set.id),
    ]
    return Page(
        title=title,
        body="\n".join(lines),
        footer="The coach is marking your play…"
        if None in card.marks
        else "✓ well played · ? a slip · ✗ a mistake",
        colour=GOLD if margin > 0 else FELT,
        rows=[own, _about_the_day(card), [TODAY] * is_past],
        picture=picture,
        picture_in_words="\n".join(picture.in_words()),
    )


def shared_page(card: Scorecard, name: str) -> Page:
    """Anyone may read it, so it says nothing of single hands."""
    totals = _totals(card)
    picture = replace(
        totals, heading=" · ".join(filter(None, [lettering.legible(name)[:20], totals.heading]))
    )
    return Page(
        content=f"<@{card.entry.user_id}> has played. Can you do better with the same cards?",
        colour=GOLD,
        rows=[[TODAY]],
        picture=picture,
        picture_in_words="\n".join(picture.in_words()),
    )


def _about_the_day(card: Scorecard) -> list[Button]:
    return [] if card.hand_set.day is None else [standings_button(day=card.hand_set.day), remind_button()]


def _totals(card: Scorecard) -> SetScore:
    hand_set = card.hand_set
    rank = f"{ordinal(card.rank)} of {card.finishers:,}" if card.finishers > 1 else "First in"
    figures = [("Par", signed(hand_set.par)), ("Rank", rank)]
    heading = f"{hand_set.game.name} challenge"
    if hand_set.day is not None:
        day = date_of(hand_set.day)
        heading = f"{hand_set.game.name} · {day.day} {day:%B}"
        figures.append(("Streak", counted(card.streak, "day")))
    return SetScore(heading, signed(card.entry.score), card.entry.score > hand_set.par, tuple(figures))

"""A set's hand in play, and its result. They are made of the panel's parts."""

from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import OwnView
from bot.render.panel import panel_scene
from bot.sets.paths import steps_of
from bot.sets.play import SEATS
from bot.storage.sets import Entry, HandSet
from bot.tables.house import house_player
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import GOLD, GREY, Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.decision import betting_rows, discard_rows
from bot.ui.pages.table.hand import turn_heading
from bot.ui.pages.table.panel import YOUR_TURN, hand_in_words
from bot.ui.pages.table.recap import recap_lines
from bot.ui.pages.text import signed

TODAY = button("Today's hands", "today", style=ButtonStyle.success)


def seat_names(seat: int, own_name: str = "You") -> tuple[str, ...]:
    """The same house players sit on the member's left and right in every hand."""
    return tuple([house_player((at - seat) % SEATS).name if at != seat else own_name for at in range(SEATS)])


def which_hand(hand_set: HandSet, number: int) -> str:
    return f"Hand {number + 1} of {hand_set.size}"


def turn_page(hand_set: HandSet, entry: Entry, own: OwnView, outs: bool, picked: int | None = None) -> Page:
    """`picked` is as in `decision.discard_rows`."""
    hand, names = own.public, seat_names(own.player)
    number, step = len(entry.nets), len(steps_of(entry.paths[-1]))
    turn = f"{hand_set.id}:{number}:{step}"
    if hand.phase is Phase.DISCARD:
        rows = discard_rows(own, picked, f"setpick:{hand_set.id}:{number}", f"setdiscard:{turn}")
    else:
        style = ButtonStyle.primary if outs else ButtonStyle.secondary
        switch = button("Outs", "setouts", hand_set.id, int(not outs), style=style)
        rows = betting_rows(hand, f"setact:{turn}", [switch])
    welcome = ["*Same cards for everyone. One try each.*"] * (number == step == 0)
    return Page(
        title=turn_heading(hand, names, own.player),
        body="\n".join([*welcome, *recap_lines(own, names)]) or "You are first to act.",
        footer=f"{which_hand(hand_set, number)} · {STREET_NAMES[hand.street]} street · pot {hand.pot:,}",
        colour=YOUR_TURN,
        rows=rows,
        picture=panel_scene(own, names, outs=outs),
        picture_in_words=hand_in_words(own, phrases.written_names(names), outs),
    )


def result_page(hand_set: HandSet, entry: Entry, own: OwnView) -> Page:
    """Of the hand that the member finished last."""
    names, number = seat_names(own.player), len(entry.nets) - 1
    winners = phrases.winners(own.public, [name.removesuffix(" (bot)") for name in names], own.player)
    score = f"This hand **{signed(entry.nets[-1])}** · in all **{signed(entry.score)}**"
    onward = "My score" if entry.is_finished else "Next hand"
    return Page(
        title=f"You folded. {winners}" if own.me.folded else winners,
        body="\n".join([*([] if own.me.folded else recap_lines(own, names)), score]),
        footer=which_hand(hand_set, number),
        colour=GOLD if entry.nets[-1] > 0 else GREY,
        rows=[[button(onward, "setnext", hand_set.id, style=ButtonStyle.success)]],
        picture=panel_scene(own, names),
        picture_in_words=hand_in_words(own, phrases.written_names(names), outs=False),
    )

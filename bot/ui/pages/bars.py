"""The answers to /bar."""

from collections.abc import Mapping

from bot.storage.bars import Bar
from bot.ui.pages.buttons import Button, button, in_rows
from bot.ui.pages.page import Page
from bot.ui.pages.text import listed, plain, shortened, timestamp
from bot.upkeep.barring import BarList, Barred

_REASON_SHOWN = 30
"""The log has the whole of it."""


def barred_page(done: Barred, name: str) -> Page:
    lines = [f"**{plain(name)}** is barred from this server's games {_until(done.bar)}. This is recorded."]
    if done.tables:
        where = listed([f"<#{each}>" for each in done.tables[:10]])
        lines.append(f"They leave {where} with their chips, once any hand that they are in has ended.")
    if done.refunded:
        lines.append(f"They were withdrawn from {_tournaments(done.refunded)}, with a refund.")
    if done.playing:
        lines.append(
            f"They play on in {_tournaments(done.playing)}, but cannot re-enter. "
            "A director can take them out with `/tournament remove`."
        )
    return Page("\n".join(lines), rows=[[_lift("Lift the bar", done.bar)]])


def list_page(found: BarList, lifted: Bar | None, names: Mapping[int, str]) -> Page:
    heading = f"{_who(lifted, names)} may play again." if lifted else "**Barred members**"
    if not found.listed:
        return Page(heading, "Nobody is barred. `/bar player` bars a member from this server's games.")
    numbered = list(enumerate(found.listed, start=1))
    lines = [
        f"`{number}` {_who(bar, names)} {_until(bar)}"
        + (bar.reason and f"\n> {plain(shortened(bar.reason, _REASON_SHOWN))}")
        for number, bar in numbered
    ]
    turning = [
        button("Back", "bars", found.page - 1, disabled=found.page == 1),
        button("Next", "bars", found.page + 1, disabled=found.page == found.pages),
    ]
    lifts = in_rows([_lift(f"Lift {number}", bar) for number, bar in numbered], 3)
    return Page(heading, "\n\n".join(lines), rows=[*lifts, turning * (found.pages > 1)])


def _lift(label: str, bar: Bar) -> Button:
    return button(label, "unbar", bar.fingerprint.hex())


def _who(bar: Bar, names: Mapping[int, str]) -> str:
    return (
        f"**{plain(names[bar.user_id])}**"
        if bar.user_id
        else f"An erased member (barred {timestamp(bar.at, 'd')})"
    )


def _until(bar: Bar) -> str:
    return "until lifted" if bar.until is None else f"until {timestamp(bar.until)}"


def _tournaments(numbers: list[int]) -> str:
    return f"tournament{'s' * (len(numbers) > 1)} {listed([f'#{each}' for each in numbers])}"

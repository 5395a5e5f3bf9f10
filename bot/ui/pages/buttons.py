"""Buttons and menus as plain values. An id is "kind:argument:...", which `interactions.routing` reads."""

from collections.abc import Sequence
from functools import lru_cache

import discord
from msgspec import Struct

from bot.ui.pages.text import text_suits

ButtonStyle = discord.ButtonStyle


class Button(Struct, frozen=True):
    label: str
    id: str
    style: ButtonStyle
    disabled: bool = False


Rows = Sequence[Sequence[Button]]


class Dropdown(Struct, frozen=True):
    """Buttons folded into a menu, which takes a row. Picking one is routed as a press of it."""

    options: tuple[Button, ...]
    chosen: str
    """The id of the option on show."""


def button(
    label: str,
    kind: str,
    *arguments: int | str,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return Button(text_suits(label), ":".join([kind, *map(str, arguments)]), style, disabled)


def in_rows(buttons: Sequence[Button], width: int) -> Rows:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def as_view(rows: Rows, dropdowns: Sequence[Dropdown] = ()) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            view.add_item(
                discord.ui.Button(
                    label=item.label, custom_id=item.id, style=item.style, disabled=item.disabled, row=number
                )
            )
    for number, dropdown in enumerate(dropdowns, start=sum(map(bool, rows))):
        options = [
            discord.SelectOption(label=each.label, value=each.id, default=each.id == dropdown.chosen)
            for each in dropdown.options
        ]
        view.add_item(discord.ui.Select(custom_id=f"dropdown:{number}", options=options, row=number))
    # discord.py keeps every running view that it sends, for good. A stopped one is only drawn.
    view.stop()
    return view


def shared_view(rows: Rows, dropdowns: tuple[Dropdown, ...]) -> discord.ui.View:
    """As `as_view`, but not to be changed. Most edits of a panel keep its buttons, and a view is slow to make."""
    return _cached_view(tuple([tuple(row) for row in rows]), dropdowns)


_cached_view = lru_cache(1000)(as_view)


def placeholder(label: str) -> Button:
    """A greyed button that holds a place, so that the others stay where they were."""
    return button(label, "placeholder", label, disabled=True)


def laid_out(costly: Sequence[Button], foot: Sequence[Button], above: Rows = (), spacer: str = "…") -> Rows:
    """Rows in which a tap meant for a harmless button cannot fold or move chips, whatever screen comes next.

    The second row from the bottom holds only `costly` buttons and placeholders, and no other row holds a costly
    one. So `foot` must fit one line of a phone. `spacer` keeps that row when there are only rows `above` it.
    """
    above = [row for row in above if row]
    if not (costly or above):
        return [foot] if foot else []
    return [*above, costly or [placeholder(spacer)], foot or [placeholder("Your move")]]

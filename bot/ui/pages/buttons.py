"""Buttons and menus as plain values. An id is "kind:argument:...", which `interactions.routing` reads."""

import copyreg
from collections.abc import Sequence
from typing import Any

import discord
from msgspec import Struct

from bot.ui.pages.text import text_suits

ButtonStyle = discord.ButtonStyle
# Pages come back from workers pickled, which discord.py's enums cannot be on their own.
copyreg.pickle(type(ButtonStyle.primary), lambda style: (getattr, (ButtonStyle, style.name)))


class Button(Struct, frozen=True, gc=False):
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


class DrawnView(discord.ui.View):
    """Gives discord.py the components as they are sent. Its own items are slow to make, and would never be pressed."""

    def __init__(self, rows: Rows, dropdowns: Sequence[Dropdown]) -> None:
        super().__init__(timeout=None)
        self._drawn = [[_button_component(each) for each in row] for row in rows if row]
        for dropdown in dropdowns:
            options = [
                {"label": each.label, "value": each.id, "default": each.id == dropdown.chosen}
                for each in dropdown.options
            ]
            menu = {"type": discord.ComponentType.select.value, "custom_id": f"dropdown:{len(self._drawn)}"}
            self._drawn.append([menu | {"options": options, "min_values": 1, "max_values": 1}])
        # discord.py keeps every running view that it sends, for good. A stopped one is only drawn.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": discord.ComponentType.action_row.value, "components": row} for row in self._drawn]


def _button_component(item: Button) -> dict[str, Any]:
    kind, style = discord.ComponentType.button.value, item.style.value
    return {
        "type": kind,
        "style": style,
        "label": item.label,
        "custom_id": item.id,
        "disabled": item.disabled,
    }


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

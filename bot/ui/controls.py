"""Buttons that keep working across restarts.

A button's id is "kind:argument:...", and a press goes to the cog method marked `@control("kind")`:

    @control("sit")
    async def sit_pressed(self, interaction: Interaction, table_id: int) -> None: ...

Arguments are converted by their annotations (`int`, `str` or a `StrEnum`). discord.py's `DynamicItem` is not
used: it drops, unanswered, a late press on a button that has since left its message.
"""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord
from discord import ButtonStyle
from discord.ext import commands
from msgspec import Struct

from bot.errors import Refusal
from bot.ui.text import text_suits

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


class Button(Struct, frozen=True):
    label: str
    id: str
    style: ButtonStyle
    disabled: bool = False


Rows = Sequence[Sequence[Button]]


def button(
    label: str,
    kind: str,
    *arguments: int | str,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return Button(text_suits(label), ":".join([kind, *map(str, arguments)]), style, disabled)


def as_view(rows: Rows) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            view.add_item(
                discord.ui.Button(
                    label=item.label, custom_id=item.id, style=item.style, disabled=item.disabled, row=number
                )
            )
    # discord.py keeps every running view that it sends, for good. A stopped one is only drawn.
    view.stop()
    return view


def control(kind: str) -> Callable[[H], H]:
    def mark(handler: H) -> H:
        handler.__dict__["control_kind"] = kind
        return handler

    return mark


class Controls:
    """Routes presses to their handlers."""

    def __init__(self) -> None:
        self._handlers: dict[str, tuple[Handler, list[Any]]] = {}

    def add_cog(self, cog: commands.Cog) -> None:
        for name, function in inspect.getmembers(type(cog), inspect.iscoroutinefunction):
            if kind := getattr(function, "control_kind", None):
                handler = getattr(cog, name)
                parameters = list(inspect.signature(handler, eval_str=True).parameters.values())
                self._handlers[kind] = handler, [parameter.annotation for parameter in parameters[1:]]

    async def press(self, interaction: discord.Interaction, custom_id: str) -> None:
        kind, *words = custom_id.split(":")
        try:
            handler, types = self._handlers[kind]
            arguments = [convert(word) for convert, word in zip(types, words, strict=True)]
            if any(isinstance(argument, int) and not 0 <= argument < 2**63 for argument in arguments):
                raise ValueError(custom_id)
        except (KeyError, ValueError):
            raise Refusal("That button is not one of mine. Use the newest message, or `/help`.") from None
        await handler(interaction, *arguments)

"""Routes buttons and forms by their ids, so that they keep working across restarts.

A button's id is "kind:argument:...", and a press goes to the cog method marked `@control("kind")`:

    @control("sit")
    async def sit_pressed(self, interaction: Interaction, table_id: int) -> None: ...

Arguments are converted by their annotations (`int`, `str` or a `StrEnum`). Those with defaults may be left
out, so an id can gain arguments while old buttons still work. discord.py's `DynamicItem` is not used: it
drops, unanswered, a late press on a button that has since left its message.

A control that folds or moves chips is marked `costly=True`. A press that `slips.is_slip` finds too quick for such a
button is acknowledged, and nothing more.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.ui.interactions.app import App
from bot.ui.interactions.slips import is_slip

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def control(kind: str, *, costly: bool = False) -> Callable[[H], H]:
    def mark(handler: H) -> H:
        _, _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
        types = [each.annotation for each in parameters]
        required = sum(each.default is each.empty for each in parameters)
        handler.__dict__.update(control_kind=kind, is_costly=costly, types=types, required=required)
        return handler

    return mark


class Controls:
    """Routes presses to their handlers."""

    def __init__(self, bot: App) -> None:
        self._bot = bot
        self._handlers: dict[str, Any] = {}

    def add_cog(self, cog: commands.Cog) -> None:
        for name, function in vars(type(cog)).items():
            if kind := getattr(function, "control_kind", None):
                self._handlers[kind] = getattr(cog, name)

    async def press(self, interaction: discord.Interaction, custom_id: str) -> None:
        kind, *words = custom_id.split(":")
        try:
            handler = self._handlers[kind]
            types = handler.types[: max(len(words), handler.required)]
            arguments = [convert(word) for convert, word in zip(types, words, strict=True)]
            if any(isinstance(argument, int) and not 0 <= argument < 2**63 for argument in arguments):
                raise ValueError(custom_id)
        except (KeyError, ValueError):
            raise Refusal("That button is not one of mine. Use the newest message, or `/help`.") from None
        if handler.is_costly and is_slip(interaction, self._bot.publisher.button_age(interaction, custom_id)):
            await interaction.response.defer()
        else:
            await handler(interaction, *arguments)


def pressed_id(interaction: discord.Interaction) -> str:
    """The id of the button, of the form, or of the option that was picked from a `Dropdown`."""
    data: Any = interaction.data
    return str(next(iter(data.get("values") or ()), data.get("custom_id")))


def form_values(form: discord.Interaction) -> dict[str, str]:
    """What was typed or chosen in a submitted form, by each field's key."""
    data: Any = form.data
    inputs = [label.get("component", {}) for label in data.get("components", ())]
    return {
        each["custom_id"]: "".join(each.get("values") or each.get("value") or "") for each in inputs if each
    }

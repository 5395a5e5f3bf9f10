"""Forms, which Discord calls modals, as plain values. A form's id is routed as a button's is."""

import discord
from msgspec import Struct


class TextField(Struct, frozen=True):
    key: str
    label: str
    value: str = ""
    help: str = ""
    required: bool = True
    max_length: int = 100
    long: bool = False


class ChoiceField(Struct, frozen=True):
    key: str
    label: str
    choices: tuple[tuple[str, str], ...]
    """Each value, with its label."""
    value: str = ""
    help: str = ""


class RoleField(Struct, frozen=True):
    """One of the server's roles, or none."""

    key: str
    label: str
    value: str = ""
    """The role's id."""
    help: str = ""


class MemberField(Struct, frozen=True):
    """One of the server's members."""

    key: str
    label: str
    value: str = ""
    """The member's id."""
    help: str = ""


class ChannelField(Struct, frozen=True):
    """One of the server's text channels."""

    key: str
    label: str
    value: str = ""
    """The channel's id."""
    help: str = ""


Field = TextField | ChoiceField | RoleField | MemberField | ChannelField


class Form(Struct, frozen=True):
    title: str
    id: str
    fields: tuple[Field, ...]
    """At most five."""

    def modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title[:45], custom_id=self.id)
        for field in self.fields:
            modal.add_item(
                discord.ui.Label(text=field.label, description=field.help or None, component=_input(field))
            )
        # discord.py keeps every running modal until it is submitted. A stopped one is only drawn.
        modal.stop()
        return modal


def _input(field: Field) -> discord.ui.Item[discord.ui.Modal]:
    if isinstance(field, MemberField):
        chosen = [discord.Object(int(field.value))] if field.value else []
        return discord.ui.UserSelect(custom_id=field.key, required=True, default_values=chosen)
    if isinstance(field, ChannelField):
        chosen = [discord.Object(int(field.value))] if field.value else []
        return discord.ui.ChannelSelect(
            custom_id=field.key,
            channel_types=[discord.ChannelType.text],
            required=True,
            default_values=chosen,
        )
    if isinstance(field, RoleField):
        chosen = [discord.Object(int(field.value))] if field.value else []
        return discord.ui.RoleSelect(custom_id=field.key, min_values=0, required=False, default_values=chosen)
    if isinstance(field, ChoiceField):
        options = [
            discord.SelectOption(label=label, value=value, default=value == field.value)
            for value, label in field.choices
        ]
        return discord.ui.Select(custom_id=field.key, options=options)
    return discord.ui.TextInput(
        custom_id=field.key,
        default=field.value or None,
        required=field.required,
        max_length=field.max_length,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )

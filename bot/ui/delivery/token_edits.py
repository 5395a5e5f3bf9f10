"""Edits a message through an interaction's token, which is most of what a busy bot does.

discord.py's own methods make the same requests, and then build a whole `Message` from each reply. This module
reaches beneath its public API, and every test of a panel runs through it.
"""

from typing import Any

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.ui.delivery.pictures import attaching


async def respond_with_edit(
    press: discord.Interaction, arguments: dict[str, Any], files: list[discord.File] | None
) -> None:
    """Edits the pressed message, as the press's first response."""
    http, kind = press.client.http, discord.InteractionResponseType.message_update
    body = interaction_message_response_params(type=kind.value, **arguments, **attaching(files))
    await async_context.get().create_interaction_response(
        press.id,
        press.token,
        session=press._session,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
        params=body,
    )
    mark_acknowledged(press)


def mark_acknowledged(press: discord.Interaction) -> None:
    """Tells discord.py that the pressed message is now the press's original response."""
    press.response._response_type = discord.InteractionResponseType.deferred_message_update


async def edit_with_token(
    token: discord.Interaction,
    arguments: dict[str, Any],
    files: list[discord.File] | None,
    follow_up_id: int | None = None,
) -> int:
    """Edits that follow-up, or else the original response, and returns the message's id."""
    adapter, http = async_context.get(), token.client.http
    with handle_message_parameters(**arguments, **attaching(files)) as body:
        request: dict[str, Any] = {
            "session": token._session,
            "proxy": http.proxy,
            "proxy_auth": http.proxy_auth,
            "payload": body.payload,
            "multipart": body.multipart,
            "files": body.files,
        }
        if follow_up_id is None:
            edit = adapter.edit_original_interaction_response(token.application_id, token.token, **request)
        else:
            edit = adapter.edit_webhook_message(
                token.application_id, token.token, follow_up_id, with_components=True, **request
            )
        return int((await edit)["id"])

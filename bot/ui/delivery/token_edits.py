"""Writes messages through an interaction's token, which is most of what a busy bot does.

discord.py's own methods make the same requests, and then build a whole `Message` from each reply. This module
reaches beneath its public API, and every test of a panel runs through it.
"""

import secrets
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, MultipartParameters, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params
from msgspec import Struct

from bot.ui.delivery.pictures import attaching

_PRIVATE_AND_SILENT = discord.MessageFlags(ephemeral=True, suppress_notifications=True)


class Token(Struct, frozen=True):
    """What writing through an interaction needs. A whole one for each panel would slow the garbage collector."""

    application_id: int
    secret: str
    user_id: int
    channel_id: int | None
    made_at: float
    session: aiohttp.ClientSession
    http: HTTPClient

    @classmethod
    def of(cls, source: discord.Interaction) -> "Token":
        where = source.user.id, source.channel_id, source.created_at.timestamp()
        return cls(source.application_id, source.token, *where, source._session, source.client.http)

    def __repr__(self) -> str:
        return "Token()"


class _PackedUpload:
    """Stands in for the session, and sends a form as one block. aiohttp's form makes a write of every part."""

    def __init__(self, session: aiohttp.ClientSession, parts: list[dict[str, Any]]) -> None:
        self._session, self._parts = session, parts

    def request(self, method: str, url: str, *, headers: dict[str, str], **options: Any) -> object:
        boundary, blocks = secrets.token_hex(16), []
        for part in self._parts:
            head = f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"'
            if "filename" in part:
                head += f'; filename="{part["filename"]}"\r\nContent-Type: {part["content_type"]}'
            value = part["value"].read() if "filename" in part else part["value"].encode()
            blocks += [head.encode(), b"\r\n\r\n", value, b"\r\n"]
        options["data"] = b"".join([*blocks, f"--{boundary}--\r\n".encode()])
        form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._session.request(method, url, headers=headers | form, **options)


def _transport(token: Token, body: MultipartParameters) -> dict[str, Any]:
    http = token.http
    session = _PackedUpload(token.session, body.multipart) if body.multipart else token.session
    return {"session": session, "proxy": http.proxy, "proxy_auth": http.proxy_auth}


def _request(token: Token, body: MultipartParameters) -> dict[str, Any]:
    return _transport(token, body) | {
        "payload": body.payload,
        "multipart": body.multipart,
        "files": body.files,
    }


async def respond_with_edit(
    press: discord.Interaction, arguments: dict[str, Any], files: list[discord.File] | None
) -> None:
    """Edits the pressed message, as the press's first response."""
    kind = discord.InteractionResponseType.message_update
    body = interaction_message_response_params(type=kind.value, **arguments, **attaching(files))
    await async_context.get().create_interaction_response(
        press.id, press.token, params=body, **_transport(Token.of(press), body)
    )
    mark_acknowledged(press)


def mark_acknowledged(press: discord.Interaction) -> None:
    """Tells discord.py that the pressed message is now the press's original response."""
    press.response._response_type = discord.InteractionResponseType.deferred_message_update


async def edit_with_token(
    token: Token,
    arguments: dict[str, Any],
    files: list[discord.File] | None,
    follow_up_id: int | None = None,
) -> int:
    """Edits that follow-up, or else the original response, and returns the message's id."""
    adapter = async_context.get()
    with handle_message_parameters(**arguments, **attaching(files)) as body:
        request = _request(token, body)
        if follow_up_id is None:
            edit = adapter.edit_original_interaction_response(token.application_id, token.secret, **request)
        else:
            edit = adapter.edit_webhook_message(
                token.application_id, token.secret, follow_up_id, with_components=True, **request
            )
        return int((await edit)["id"])


async def follow_up_privately(
    token: Token, arguments: dict[str, Any], files: list[discord.File] | None
) -> int:
    """Posts a message that notifies nobody, and returns its id."""
    with handle_message_parameters(**arguments, **attaching(files), flags=_PRIVATE_AND_SILENT) as body:
        message = await async_context.get().execute_webhook(
            token.application_id, token.secret, wait=True, with_components=True, **_request(token, body)
        )
        assert message is not None
        return int(message["id"])


async def delete_with_token(token: Token, follow_up_id: int | None) -> None:
    """Deletes that follow-up, or else the original response."""
    adapter, transport = async_context.get(), _transport(token, MultipartParameters(None, None, None))
    if follow_up_id is None:
        await adapter.delete_original_interaction_response(token.application_id, token.secret, **transport)
    else:
        await adapter.delete_webhook_message(token.application_id, token.secret, follow_up_id, **transport)

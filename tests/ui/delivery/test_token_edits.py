import io
from email import message_from_bytes
from types import SimpleNamespace

import discord
from discord.http import handle_message_parameters

from bot.ui.delivery.token_edits import _PackedUpload


def test_a_packed_upload_is_a_form_that_a_standard_parser_reads():
    picture = b"\x89PNG\r\n--\r\n" + bytes(range(256))
    session = SimpleNamespace(request=lambda *_, **options: options)
    with handle_message_parameters(
        "A♠", attachments=[discord.File(io.BytesIO(picture), "table.png")]
    ) as body:
        sent = _PackedUpload(session, body.multipart).request("PATCH", "/", headers={}, data=None)
    form = message_from_bytes(
        f"Content-Type: {sent['headers']['Content-Type']}\r\n\r\n".encode() + sent["data"]
    )
    payload, file = form.get_payload()
    assert not form.defects
    assert [each.get_param("name", header="Content-Disposition") for each in (payload, file)] == [
        "payload_json",
        "files[0]",
    ]
    assert payload.get_payload(decode=True).decode() == body.multipart[0]["value"]
    assert (file.get_filename(), file.get_payload(decode=True)) == ("table.png", picture)

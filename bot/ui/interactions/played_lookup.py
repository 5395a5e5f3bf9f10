"""Finds the member's own finished hand that a review's button names."""

import re

from discord import Interaction
from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import hand_copies
from bot.study.review.uploads import Upload
from bot.tables.state import Table
from bot.ui.interactions.app import App
from bot.ui.interactions.hand_lookup import find_hand
from bot.ui.interactions.replies import Question
from bot.ui.interactions.sets import finished_entry, history_of
from bot.ui.interactions.table_lookup import channel_of
from bot.ui.pages.buttons import button
from bot.ui.pages.played import Played, at_a_table, in_an_upload, set_key
from bot.ui.pages.review import not_yours_page
from bot.ui.pages.sets.playing import seat_names
from bot.ui.pages.text import countdown

_KEY = re.compile(r"(?P<kind>[su]?)(?P<id>[0-9]{1,19})(?:\.(?P<number>[0-9]{1,6}))?")


async def find_played(bot: App, press: Interaction, key: str) -> Played:
    """The key "0" is the member's last hand at a table."""
    parts = _KEY.fullmatch(key)
    if not parts or int(parts["id"]) >= 2**63:
        raise Refusal("That button is not one of mine. `/review` starts afresh.")
    id_, number = int(parts["id"]), int(parts["number"] or 0)
    if parts["kind"] == "s":
        return await _in_a_set(bot, press, id_, number)
    if parts["kind"] == "u":
        if played := in_an_upload(id_, await find_upload(bot, press, id_, number)).get(number):
            return played
        raise Refusal("That hand does not show your cards, so there is nothing to review.")
    hand = await find_hand(bot, press, id_ or None)
    if (player := hand.index_of(press.user.id)) is None:
        raise Question(not_yours_page(hand.id))
    played = at_a_table(hand, player)
    return (
        played
        if press.guild_id
        else replace(played, private_because="Open that hand in its server to share it.")
    )


async def find_upload(bot: App, press: Interaction, upload_id: int, place: int | None = None) -> Upload:
    """With a `place`, it must have that hand."""
    upload = await hand_copies.upload(bot.database.reader, press.user.id, upload_id)
    if place is not None and not (upload.count and place in upload.hands):
        raise Refusal("You brought no such hand. `/review` starts afresh.")
    return upload


def seat_here(bot: App, interaction: Interaction) -> Table | None:
    """This channel's table, if the member sits at it."""
    view = bot.tables.view_in(channel_of(interaction))
    return view.table if view and view.table.is_seated(interaction.user.id) else None


async def _in_a_set(bot: App, press: Interaction, set_id: int, number: int) -> Played:
    hand_set, entry = await finished_entry(press, set_id, number)
    seat = hand_set.pack.deals[number].seat
    history = replace(await history_of(bot, hand_set, entry, number), players=seat_names(seat))
    still_open = f"Others can still play those cards. You can share them {countdown(hand_set.closes_at)}."
    return Played(
        *(set_key(set_id, number), str(number + 1), history, seat),
        private_because=still_open * (bot.clock.now() < hand_set.closes_at),
        source=button("Compare", "sethand", set_id, number),
    )

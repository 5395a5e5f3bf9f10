"""/history and /hand: looking back, sharing and downloading."""

import asyncio
import io

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.errors import Refusal
from bot.storage import hands
from bot.storage.hands import FinishedHand
from bot.study.phh import IllegalLine, as_seen_by, dumps
from bot.study.retelling import retell
from bot.ui.delivery.pictures import picture_of
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.permissions import can_see, require_voice
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.buttons import Button, button
from bot.ui.pages.history import HANDS_LISTED, history_page, result_page, step_buttons, stop_page
from bot.ui.pages.page import Page
from bot.ui.pages.text import counted, plain

HandId = Range[int, 1, 2**53 - 1]
HANDS_PER_FILE = 2_000
"""At most about 5 MB, where Discord takes 10."""
_HANDS_PER_READ = 50
_NOBODY = 9
"""In a shared hand's buttons, in place of the position whose cards are shown."""
_NO_HANDS = "You have no finished hands in this server yet. `/table open` starts a game."


async def find_hand(bot: App, interaction: Interaction, hand_id: int) -> FinishedHand:
    """A hand is for those who played it, and those who could have watched."""
    hand = await hands.load(bot.database.reader, guild_of(interaction), hand_id)
    if hand is None:
        raise Refusal(f"This server has no finished hand #{hand_id}. `/history` lists yours.")
    if interaction.user.id not in hand.user_ids and not can_see(interaction, hand.channel_id):
        raise Refusal(
            "That hand was played in a channel that you cannot see. One of its players can share it."
        )
    return hand


async def suggest_hands(interaction: Interaction[App], typed: str) -> list[Choice[int]]:
    mine = await hands.of_player(
        interaction.client.database.reader, guild_of(interaction), interaction.user.id, 25
    )
    choices = []
    for hand in mine:
        index, record = hand.user_ids.index(interaction.user.id), hand.record
        net = record.finishing_stacks[index] - record.starting_stacks[index]
        if str(typed).lstrip("#") in str(hand.id):
            choices.append(Choice(name=f"#{hand.id} · {record.rules.game.name} · {net:+,}", value=hand.id))
    return choices


class History(AppCog):
    @app_commands.command(description="Page through your hands, or download them")
    async def history(self, interaction: Interaction) -> None:
        await defer_private(interaction)
        await reply(interaction, await self._list(interaction))

    @control("history")
    async def page_pressed(self, press: Interaction, side: str, hand_id: int) -> None:
        await acknowledge(press)
        await amend(press, await self._list(press, **{"after" if side == "after" else "before": hand_id}))

    @app_commands.command(description="Step through a hand, street by street")
    @app_commands.rename(hand_id="id")
    @app_commands.describe(hand_id="The number on the hand's message. Leave it out for your last hand")
    @app_commands.autocomplete(hand_id=suggest_hands)
    async def hand(self, interaction: Interaction, hand_id: HandId | None = None) -> None:
        await defer_private(interaction)
        if hand_id is None:
            last = await hands.of_player(
                self.bot.database.reader, guild_of(interaction), interaction.user.id, 1
            )
            if not last:
                raise Refusal(_NO_HANDS)
            hand_id = last[0].id
        page, files = await self._own_step(interaction, hand_id, 0)
        await reply(interaction, page, files=files)

    @control("hand")
    async def open_pressed(self, press: Interaction, hand_id: int, at: int) -> None:
        await defer_private(press)
        page, files = await self._own_step(press, hand_id, at)
        await reply(press, page, files=files)

    @control("step")
    async def step_pressed(self, press: Interaction, hand_id: int, at: int) -> None:
        await acknowledge(press)
        page, files = await self._own_step(press, hand_id, at)
        await amend(press, page, files=files)

    @control("retell")
    async def share_pressed(self, press: Interaction, hand_id: int, with_cards: int) -> None:
        require_voice(press)
        await acknowledge(press)
        hand = await find_hand(self.bot, press, hand_id)
        position = hand.index_of(press.user.id) if with_cards else None
        if position is not None:
            async with self.bot.database.transaction() as tx:
                await hands.reveal(tx, hand.id, position)
        page, files = await self._shared_step(hand, position, 0)
        credit = f"{page.content}\nShared by {plain(press.user.display_name)}"
        await reply(
            press, Page(credit, page.body, page.footer, page.colour, page.rows), files=files, public=True
        )

    @control("shared")
    async def shared_step_pressed(self, press: Interaction, hand_id: int, position: int, at: int) -> None:
        await acknowledge(press)
        reader, message = self.bot.database.reader, press.message
        hand = await hands.load(reader, guild_of(press), hand_id)
        if hand is None or message is None or not message.content.startswith(f"**Replay of #{hand_id}**"):
            raise Refusal("That hand is no longer kept.")
        # The id alone is no proof that this player chose to show their cards.
        revealed = await hands.is_revealed(reader, hand_id, position)
        page, files = await self._shared_step(hand, position if revealed else None, at)
        await amend(
            press,
            Page(message.content, page.body, page.footer, page.colour, page.rows),
            files=files,
            public=True,
        )

    @control("download")
    async def download_pressed(self, press: Interaction, before: int) -> None:
        await defer_private(press)
        tables: list[tuple[FinishedHand, int]] = []
        before = before or 2**63 - 1
        # In small reads, so that tables get their turn between them.
        while len(tables) < HANDS_PER_FILE and (
            found := await self._mine(press, _HANDS_PER_READ, before=before)
        ):
            tables += [(hand, hand.user_ids.index(press.user.id)) for hand in found]
            before = found[-1].id
        if not tables:
            raise Refusal(_NO_HANDS)
        text = await asyncio.to_thread(_as_phhs, tables[::-1])
        older = (
            [button("Download older hands", "download", before)]
            if await self._mine(press, 1, before=before)
            else []
        )
        note = f"{counted(len(tables), 'hand')} in PHH, with `??` for the cards that you never saw."
        file = discord.File(io.BytesIO(text.encode()), f"hands-{before}-to-{tables[0][0].id}.phhs")
        await reply(press, Page(note, rows=[older]), files=[file])

    async def _mine(self, interaction: Interaction, limit: int, **bounds: int) -> list[FinishedHand]:
        reader = self.bot.database.reader
        return await hands.of_player(reader, guild_of(interaction), interaction.user.id, limit, **bounds)

    async def _list(self, interaction: Interaction, **bounds: int) -> Page:
        found = await self._mine(interaction, HANDS_LISTED, **bounds)
        if not found:
            raise Refusal(_NO_HANDS)
        newer = await self._mine(interaction, 1, after=found[0].id)
        older = await self._mine(interaction, 1, before=found[-1].id)
        return history_page(found, interaction.user.id, bool(newer), bool(older))

    async def _own_step(
        self, interaction: Interaction, hand_id: int, at: int
    ) -> tuple[Page, list[discord.File]]:
        hand = await find_hand(self.bot, interaction, hand_id)
        position = hand.index_of(interaction.user.id)
        sharing = [button("Share", "retell", hand.id, 0)]
        if position is not None:
            sharing.append(button("Share with my cards", "retell", hand.id, 1))
        return await _step(hand, position, at, ("step", hand.id), sharing)

    async def _shared_step(
        self, hand: FinishedHand, position: int | None, at: int
    ) -> tuple[Page, list[discord.File]]:
        return await _step(
            hand, position, at, ("shared", hand.id, _NOBODY if position is None else position), []
        )


async def _step(
    hand: FinishedHand,
    position: int | None,
    at: int,
    steps_id: tuple[str, *tuple[int, ...]],
    sharing: list[Button],
) -> tuple[Page, list[discord.File]]:
    try:
        stops = retell(hand.history, position)
    except IllegalLine:
        return result_page(hand), []
    at = min(at, len(stops) - 1)
    rows = [*step_buttons(steps_id[0], stops, at, *steps_id[1:]), sharing]
    page, scene = stop_page(hand, stops, at, rows, shared=not sharing)
    return page, [await picture_of(scene)]


def _as_phhs(played: list[tuple[FinishedHand, int]]) -> str:
    return "\n".join(dumps(as_seen_by(hand.history, me), n) for n, (hand, me) in enumerate(played, start=1))


async def setup(bot: App) -> None:
    await bot.add_cog(History(bot))

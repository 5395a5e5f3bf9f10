"""Playing a set, in one private message."""

from functools import partial

from discord import Interaction

from bot.engine.actions import Move
from bot.storage.sets import Entry, HandSet
from bot.ui.delivery.pictures import remembered_picture
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import amend, defer_private, hold
from bot.ui.interactions.routing import control
from bot.ui.interactions.sets import open_set, show_entry
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.sets.playing import result_page


class SetPlay(AppCog):
    """An entry lives in storage. A button names its turn, and one that is out of date shows the entry as it stands."""

    @control("today")
    async def today_pressed(self, press: Interaction) -> None:
        await defer_private(press)
        await open_set(press, await self.bot.sets.todays(guild_of(press), press.user.id))

    @control("set")
    async def set_pressed(self, press: Interaction, set_id: int) -> None:
        await defer_private(press)
        await open_set(press, await self.bot.sets.find(guild_of(press), set_id))

    @control("setact", costly=True)
    async def move_pressed(self, press: Interaction, set_id: int, number: int, step: int, move: Move) -> None:
        await self._choose(press, set_id, number, step, move.value)

    @control("setdiscard", costly=True)
    async def discard_pressed(
        self, press: Interaction, set_id: int, number: int, step: int, first: int, second: int
    ) -> None:
        await self._choose(press, set_id, number, step, f"{first}{second}")

    @control("setpick")
    async def pick_pressed(self, press: Interaction, set_id: int, number: int, picked: int) -> None:
        hand_set, entry = await self._held(press, set_id)
        await show_entry(press, hand_set, entry, picked=picked if number == len(entry.nets) else None)

    @control("setouts")
    async def outs_pressed(self, press: Interaction, set_id: int, wanted: int) -> None:
        hand_set, entry = await self._held(press, set_id)
        await self.bot.cashier.set_preferences(press.user.id, outs=bool(wanted))
        await show_entry(press, hand_set, entry)

    @control("setnext", costly=True)
    async def next_pressed(self, press: Interaction, set_id: int) -> None:
        """It takes the place of Check, so a double tap would otherwise skip a hand's result."""
        await show_entry(press, *await self._held(press, set_id))

    async def _held(self, press: Interaction, set_id: int) -> tuple[HandSet, Entry]:
        hold(press)
        hand_set = await self.bot.sets.find(guild_of(press), set_id)
        return hand_set, await self.bot.sets.entry(hand_set, press.user.id)

    async def _choose(self, press: Interaction, set_id: int, number: int, step: int, choice: str) -> None:
        hold(press)
        sets = self.bot.sets
        hand_set = await sets.find(guild_of(press), set_id)
        entry = await sets.choose(hand_set, press.user.id, number, step, choice)
        if len(entry.nets) == number + 1 and (entry.is_finished or not entry.paths[-1]):
            # Begun now, the marks are mostly ready by the finish.
            self.bot.clock.spawn(partial(sets.marker.mark, hand_set, entry))
            own = (await sets.positions.at(hand_set, number, entry.paths[number])).own
            await amend(press, result_page(hand_set, entry, own), draw=remembered_picture)
        else:
            await show_entry(press, hand_set, entry)


async def setup(bot: App) -> None:
    await bot.add_cog(SetPlay(bot))

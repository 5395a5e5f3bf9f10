"""Today's hands through a real kill."""

import asyncio

from bot.ui.interactions.slips import REACTION_SECONDS
from tests.wire.rig import open_rig
from tests.wire.world import until


async def test_a_kill_just_after_a_fold_is_shown_gives_no_second_try(tmp_path):
    async with open_rig(tmp_path) as rig:
        wire = rig.wire
        member, channel = wire.add_member(), wire.add_channel(rig.guild)
        hand = await wire.press(member, await rig.run(member, channel, "daily"), "today").answer()
        (call,) = hand.ids("setact:...:call")
        await asyncio.sleep(REACTION_SECONDS)
        wire.press(member, hand, "setact:...:fold")
        await until(lambda: channel.messages[hand.id].ids("setnext"), "the hand's result")
        await rig.bot.kill()
        await rig.bot.start()
        await wire.press_id(member, hand, call).acknowledged()
        resumed = await wire.press(member, await rig.run(member, channel, "daily"), "today").answer()
        assert resumed.ids("setact:1:1:0") and "You folded" in channel.messages[hand.id].text

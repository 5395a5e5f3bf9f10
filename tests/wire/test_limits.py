"""Discord's limits on new threads and new DMs, met by the real process."""

from tests.wire.limits import Limits
from tests.wire.rig import open_rig
from tests.wire.world import until


async def test_a_start_that_is_short_of_threads_and_of_dms(tmp_path):
    async with open_rig(tmp_path, limits=Limits(threads=(2, 4.0))) as rig:
        wire, lobby = rig.wire, rig.wire.add_channel(rig.guild)
        wire.new_dms_refused = 20026
        members = [wire.add_member(admin=True) for _ in range(6)]
        await rig.run(members[0], lobby, "tournament create", name="Cup", start="in 2 hours", table_size=2)
        for member in members:
            await rig.run(member, lobby, "tournament register")
        await rig.confirm(members[0], lobby, "tournament start")

        def threads():
            return [each for each in rig.guild.channels.values() if each.parent]

        await until(lambda: any(thread.table for thread in threads()), "the first hand")
        assert len(threads()) == 3 and wire.counts.too_many["threads"] == 1
        await until(lambda: all(thread.table for thread in threads()), "a hand at every table")
        await until(lambda: not any(m.is_notice for m in lobby.seen_by()), "the notices to go")
        await until(
            lambda: all(any(m.is_ping and m.ids("cards") for m in each.seen_by()) for each in threads()),
            "a pointer to My cards",
        )
        assert wire.counts.rejected[20026] == 1
        await rig.check()

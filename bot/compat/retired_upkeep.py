"""What the upkeep cog no longer does itself."""

from cogs.upkeep import Upkeep


async def on_erasure_begun(self: Upkeep) -> None:
    self.bot.upkeep.finish_erasures()

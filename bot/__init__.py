"""Razzbot: everything but the slash commands, which are in `cogs`."""

from bot.compat import hook

hook.install()

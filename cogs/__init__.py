"""Slash commands: parse, call one method, reply."""

from bot.compat import hook

hook.install()

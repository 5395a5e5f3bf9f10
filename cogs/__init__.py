"""Slash commands: parse, call one method, reply."""

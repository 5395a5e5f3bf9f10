"""Levels and breaks: the built-in ones, a server's own, their sheets and their length."""

"""Sends and edits messages until Discord shows the newest pages, within its rate limits."""

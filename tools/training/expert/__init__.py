"""Trains the expert by self-play: `make train`. The bot never imports this."""

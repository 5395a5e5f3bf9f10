"""Admitting, routing and answering a command or a press, and the options that commands share."""

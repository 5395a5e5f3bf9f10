"""Tells which rules topic a plain question is about."""

OFF_TOPIC = "OFF"
ABOUT_A_GAME = "overview"
"""The label that the six games' topics share with the overview. The game that is named tells them apart."""
UNCOVERED = "NONE"
"""The label of questions about poker or the bot that no topic answers."""

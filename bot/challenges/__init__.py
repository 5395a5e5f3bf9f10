"""Challenges: matches between friends, each played as a set."""

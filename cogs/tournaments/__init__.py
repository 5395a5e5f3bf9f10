"""Tournaments, their structures and their seasons."""

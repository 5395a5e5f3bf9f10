"""Tournaments: the same tables, under a director."""

"""Tells which rules topic a plain question is about."""

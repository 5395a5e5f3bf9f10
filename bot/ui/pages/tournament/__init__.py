"""The messages of tournaments, structures and seasons."""

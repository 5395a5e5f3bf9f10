"""When a tournament starts and repeats, edits to it, and its level clock."""

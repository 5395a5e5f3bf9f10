"""When a tournament starts, and its level clock."""

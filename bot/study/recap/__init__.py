"""A finished hand looked back on: its streets, why it was won, and what it adds to statistics."""

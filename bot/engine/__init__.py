"""The rules of play. Pure: no I/O, clock or randomness."""

"""Sets: the same deals for everyone, which each member plays alone."""

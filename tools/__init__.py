"""What a developer runs by hand. None of it is in the wheel."""

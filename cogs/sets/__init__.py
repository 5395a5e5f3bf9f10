"""Sets: the day's hands, and challenges."""

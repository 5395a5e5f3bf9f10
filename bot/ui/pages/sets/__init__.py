"""Sets: playing the hands, and comparing the results."""

"""Each hand's share of the pot. `question` and `answer` are plain values; the rest imports NumPy."""

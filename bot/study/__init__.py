"""Hand histories, odds, strategy and the rulebook. Knows only the engine."""

import os

# The matrices here are small. More threads would only spin, and take five times the processor's time for one result.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

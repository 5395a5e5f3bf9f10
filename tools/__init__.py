"""What a developer runs by hand. None of it is in the wheel."""

import os

# As the `razzbot` command does. Every tool is run with `python -m`, which comes here before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

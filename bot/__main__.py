"""`python -m bot` is the same as `razzbot`."""

import sys

from bot.cli import main

if __name__ == "__main__":
    sys.exit(main())

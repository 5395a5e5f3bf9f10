"""Read-only files that ship in the wheel."""

from pathlib import Path

FOLDER = Path(__file__).parent

"""What every picture can do."""

from collections.abc import Hashable
from typing import Protocol


class Picture(Hashable, Protocol):
    """A frozen value that holds everything that is drawn. Equal pictures look the same, and share an upload."""

    def png(self) -> bytes:
        """Safe to call from several threads."""

    def alt_text(self) -> str:
        """Names every card that is drawn, in at most 1,024 characters."""

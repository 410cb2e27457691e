"""What a caller may tell an import. The command line loads this at start, so it imports nothing heavy."""

from collections.abc import Callable
from typing import Literal

# What to do with a document whose title another file already has.
SameTitle = Literal["refuse", "replace", "keep"]
Progress = Callable[[str], None]


def quietly(_step: str) -> None:
    """Progress that nobody watches."""

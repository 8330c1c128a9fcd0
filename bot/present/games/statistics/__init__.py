"""What a profile says of each game: the `lines` of the module named by the game's key."""

import importlib
from collections import Counter


def statistics_lines(game: str, counts: Counter[str]) -> list[str]:
    """Word the counts of the game's `tally`, summed over a member's deals."""
    lines: list[str] = importlib.import_module(f"{__name__}.{game}").lines(counts)
    return lines

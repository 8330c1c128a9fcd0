"""A Euchre player's statistics."""

from collections import Counter

from bot.present.reader import _


def lines(counts: Counter[str]) -> list[str]:
    return [
        _("Calls made: {made} of {tried}", made=counts["calls made"], tried=counts["calls"]),
        _("Loners swept: {made} of {tried}", made=counts["loners made"], tried=counts["loners"]),
        _("Opponents euchred: {count}", count=counts["euchres"]),
    ]

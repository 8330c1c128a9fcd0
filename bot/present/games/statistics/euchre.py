"""A Euchre player's statistics."""

from collections import Counter

from bot.present.reader import _


def lines(counts: Counter[str]) -> list[str]:
    """Loners are left out until there was one, as two or three players never have any."""
    loners = _(
        "Loners swept: {made} of {tried}", made=counts["loners made"], tried=counts["loners"]
    )
    return [
        _("Calls made: {made} of {tried}", made=counts["calls made"], tried=counts["calls"]),
        *([loners] if counts["loners"] else []),
        _("Opponents euchred: {count}", count=counts["euchres"]),
    ]

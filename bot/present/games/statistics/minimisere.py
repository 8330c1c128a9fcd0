"""A Minimisère player's statistics."""

from collections import Counter

from bot.present.reader import _


def lines(counts: Counter[str]) -> list[str]:
    return [
        _("Bids of five made: {made} of {tried}", made=counts["fives made"], tried=counts["fives"]),
        _("Deals without a trick: {count}", count=counts["no tricks"]),
        _("Deals with four tricks: {count}", count=counts["four tricks"]),
    ]

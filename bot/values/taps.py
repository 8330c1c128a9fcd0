"""Clicks that change nothing."""


class Stale(Exception):
    """A click answered a question that is no longer being asked."""


class DoubleTap(Stale):
    """A click came so soon after the last one that its button cannot have been seen."""

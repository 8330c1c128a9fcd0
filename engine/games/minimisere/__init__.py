"""Minimisère: five tricks, of which it pays to take none, three or four."""

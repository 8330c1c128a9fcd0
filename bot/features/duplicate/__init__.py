"""Duplicate play: the same deals from the same seat, for the daily deal and for challenges."""

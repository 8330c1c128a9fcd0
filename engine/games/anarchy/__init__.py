"""Anarchy, by David Parlett: everybody picks a way of scoring, then all play at once."""

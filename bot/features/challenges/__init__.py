"""Challenges: two members play the same deals, each in their own time."""

"""Telling members who asked for it that a lobby needs one more player."""

"""This feature's messages, as pure functions."""

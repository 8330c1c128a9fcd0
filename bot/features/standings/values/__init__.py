"""This feature's plain values."""

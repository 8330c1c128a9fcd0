"""Measurements of the product. Run one with `scripts/bench NAME`."""

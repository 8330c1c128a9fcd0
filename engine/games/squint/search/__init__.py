"""Squint for the search: its rules on bit masks, its traits and the coach's reasons."""

from engine.games.squint.search.sketch import SquintSketch

SKETCH = SquintSketch

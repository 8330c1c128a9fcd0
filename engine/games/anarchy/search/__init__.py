"""Anarchy for the search: its rules on bit masks, its traits and the coach's reasons."""

from engine.games.anarchy.search.sketch import AnarchySketch

SKETCH = AnarchySketch

"""Minimisère for the search: its rules on bit masks, its traits and the coach's reasons."""

from engine.games.minimisere.search.sketch import MinimisereSketch

SKETCH = MinimisereSketch

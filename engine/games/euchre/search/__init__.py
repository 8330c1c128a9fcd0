"""Euchre for the search: its rules on bit masks, its traits and the coach's reasons."""

from engine.games.euchre.search.sketch import EuchreSketch

SKETCH = EuchreSketch

"""What the search knows of Anarchy."""

from engine.games.anarchy.search.sketch import AnarchySketch

SKETCH = AnarchySketch

"""What the search knows of Euchre."""

from engine.games.euchre.search.sketch import EuchreSketch

SKETCH = EuchreSketch

"""What the search knows of Squint."""

from engine.games.squint.search.sketch import SquintSketch

SKETCH = SquintSketch

"""What the search knows of Minimisère."""

from engine.games.minimisere.search.sketch import MinimisereSketch

SKETCH = MinimisereSketch

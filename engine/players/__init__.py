"""Computer players and the coach. They get what one seat knows, and never the deal.

The search guesses where the unseen cards lie, plays each guess to the end after each move, and
picks the move that did best. These words are used throughout:

- layout: one guess at where the unseen cards lie (`layouts.py`, `belief.py`).
- sketch: a game's rules on NumPy arrays, which play many layouts at once (`sketch.py`).
- trait: a feature of a move, with tuned weights (`traits.py`, `tuning.py`).
- instinct: the quick policy that values a move by adding up those weights (`instinct.py`).
- hunch: the value of a move before any search, used as a prior.
- clue: another seat's earlier move, used as evidence about its hand.
- margin: a seat's points in a deal less those of the average rival side.
- spread: the standard deviation of the margin, which is the scale of a game's points.
- worth: a result's effect on the chance of winning the match, in points (`stakes.py`).
"""

from engine.players.knowledge import Knowledge
from engine.players.levels import LEVELS, choose

__all__ = ["LEVELS", "Knowledge", "choose"]

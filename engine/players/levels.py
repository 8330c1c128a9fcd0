"""The levels of play, from a random move to the full search."""

from random import Random

from engine.errors import BadInput, quoted
from engine.moves import Move
from engine.players.knowledge import Knowledge
from engine.players.model import Model
from engine.players.rehearsal import Rehearsal
from engine.players.search import Effort, Search
from engine.players.sketched import Sketched, sketch_of

LEVELS = ("random", "basic", "good", "expert")

EFFORTS = {
    "good": Effort(rounds=(24,), work=12_000, hunch=48, doubt=0.1),
    "expert": Effort(rounds=(100, 300, 600), work=200_000, hunch=40, tolerance=0.001),
}


def choose(knowledge: Knowledge, level: str, seed: int) -> Move:
    """Return a move for a seat that has one. It depends on the arguments and on nothing else."""
    if level not in LEVELS:
        raise BadInput(f"unknown level {quoted(level)}; the levels are {', '.join(LEVELS)}")
    legal, rng = knowledge.choices(), Random(seed)
    if len(legal) == 1:
        return legal[0]
    if level == "random":
        return rng.choice(legal)
    if level == "basic":
        return knowledge.game.rule_of_thumb(knowledge.view, rng)
    model = model_of(knowledge, rng, is_fallible=level == "good")
    return Search(model, model.sensible(), EFFORTS[level]).race()


def model_of(knowledge: Knowledge, rng: Random, *, is_fallible: bool = False) -> Model:
    sketch = sketch_of(knowledge.game)
    if sketch is None:
        return Rehearsal(knowledge, rng)
    return Sketched(knowledge, rng, sketch, is_fallible=is_fallible)

"""The model of a game that has a sketch: quick, tuned, and mindful of the match's score."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from engine.deal import Scores
from engine.game import Game
from engine.moves import Move
from engine.players.belief import Belief
from engine.players.bits import mask_of
from engine.players.instinct import Instinct
from engine.players.knowledge import Knowledge
from engine.players.model import Model, Outcome
from engine.players.sketch import Sketch
from engine.players.stakes import Stakes
from engine.players.tuning import tuning_of

_WORK_OF_AN_OUTCOME = 10


@cache
def _sketch_beside(module: str) -> type[Sketch] | None:
    name = f"{module.rpartition('.')[0]}.search"
    if not module.startswith("engine.games.") or find_spec(name) is None:
        return None
    sketch: type[Sketch] = import_module(name).SKETCH
    return sketch


def sketch_of(game: Game[Any]) -> type[Sketch] | None:
    return _sketch_beside(type(game).__module__)


class Sketched(Model):
    def __init__(
        self, knowledge: Knowledge, rng: Random, kind: type[Sketch], *, infers: bool = True
    ) -> None:
        """A model that `infers` nothing takes every possible layout as equally likely."""
        super().__init__(knowledge, rng)
        view = knowledge.view
        self._tuning = tuning_of(knowledge.game.key)
        self._instinct = Instinct(self._tuning)
        self._stakes = Stakes(knowledge, self._tuning)
        self._worths: dict[Scores, float] = {}

        root = self.root = kind(
            replace(knowledge.opening, place=view.place),
            knowledge.game.pack(view.seats, view.rules),
        )
        clues = root.catch_up(knowledge)
        root.turn = knowledge.seat
        hand = root.hands[knowledge.seat] = mask_of(view.hand, root.live)
        self._actions = {move: root.action_of(move) for move in view.legal}
        values = self._instinct.values(root, hand, list(self._actions.values()))
        self._hunches = dict(zip(view.legal, values, strict=True))
        self._belief = Belief(root, knowledge, clues if infers else (), self._instinct, rng)
        self.deal: Sketch | None = None

    @property
    def spread(self) -> float:
        return self._tuning.spread

    def hunches(self) -> Mapping[Move, float]:
        return self._hunches

    def sensible(self) -> tuple[Move, ...]:
        return self.root.sensible(self.knowledge)

    def imagine(self) -> bool:
        self.deal = self._belief.draw()
        self._charge()
        return self.deal is not None

    def outcome(self, move: Move) -> Outcome:
        assert self.deal is not None
        end = self.deal.finish(self._actions[move], self._instinct.pick)
        self._charge()
        return Outcome(end.scores(), end.tricks_of(self.knowledge.seat))

    def worth(self, scores: Scores) -> float:
        if scores not in self._worths:
            self._worths[scores] = self._stakes.worth(scores, self.margin(scores))
        return self._worths[scores]

    def _charge(self) -> None:
        self.work += self._instinct.work + _WORK_OF_AN_OUTCOME
        self._instinct.work = 0

"""The model of a game that has a sketch: quick, tuned, and mindful of the match's score."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from engine.deal import Scores
from engine.game import Game
from engine.games import GAMES
from engine.moves import Move
from engine.players.belief import Belief
from engine.players.bits import mask_of
from engine.players.instinct import Instinct
from engine.players.knowledge import Knowledge
from engine.players.model import Model, Outcome, Trials
from engine.players.motives import Why
from engine.players.sketch import Action, Sketch
from engine.players.stakes import Stakes
from engine.players.tuning import tuning_of

_WORK_OF_AN_OUTCOME = 10


Explainer = Callable[[Sketch, Knowledge, Move, Trials], Why | None]


def _package_of(game: Game[Any]) -> str:
    return f"engine.games.{game.key}.search"


def sketch_of(game: Game[Any]) -> type[Sketch] | None:
    """Return a game's sketch, if it is registered and brings one."""
    if game.key not in GAMES or find_spec(_package_of(game)) is None:
        return None
    sketch: type[Sketch] = import_module(_package_of(game)).SKETCH
    return sketch


class Sketched(Model):
    def __init__(self, knowledge: Knowledge, rng: Random, kind: type[Sketch]) -> None:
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
        values = self._instinct.values(root, hand, [root.action_of(move) for move in view.legal])
        hunches = root.at_this_score(dict(zip(view.legal, values, strict=True)))
        # Of moves that do equally well, the one that comes most naturally stands for all.
        favourites = {
            root.likeness(move): move for move in sorted(hunches, key=hunches.__getitem__)
        }
        self._proxies = {move: favourites[root.likeness(move)] for move in view.legal}
        self._hunches = {move: hunches[proxy] for move, proxy in self._proxies.items()}
        self._outcomes: dict[Move, Outcome] = {}
        self._belief = Belief(root, knowledge, clues, self._instinct, rng)
        self._imagined = 0
        self.deal: Sketch | None = None

    @property
    def spread(self) -> float:
        return self._tuning.spread

    def hunches(self) -> Mapping[Move, float]:
        return self._hunches

    def sensible(self) -> tuple[Move, ...]:
        return tuple(m for m in self.root.sensible(self.knowledge) if self._proxies[m] == m)

    def imagine(self) -> bool:
        self.deal, self._outcomes = self._belief.draw(), {}
        self._imagined += 1
        self._charge()
        return self.deal is not None

    def outcome(self, move: Move) -> Outcome:
        move = self._proxies[move]
        if move not in self._outcomes:
            self._outcomes[move] = self._finish(self.root.action_of(move))
            self._charge()
        return self._outcomes[move]

    def why(self, move: Move, trials: Trials) -> Why | None:
        package = _package_of(self.knowledge.game)
        explain: Explainer = import_module(f"{package}.reasons").why
        return explain(self.root, self.knowledge, move, trials)

    def worth(self, scores: Scores) -> float:
        if scores not in self._worths:
            self._worths[scores] = self._stakes.worth(scores, self.margin(scores))
        return self._worths[scores]

    def _finish(self, action: Action) -> Outcome:
        """Finish every second deal in another way, so as not to rely on instinct alone."""
        assert self.deal is not None
        pick: Callable[[Sketch], Action] = self._instinct.pick
        if self._imagined % 2 == 0:
            if solved := self.deal.solve(action):
                scores, work = solved
                self.work += work
                return Outcome(scores)
            if self.deal.is_guessing_game:
                pick = partial(self._instinct.draw, rng=self.rng)
        end = self.deal.finish(action, pick)
        return Outcome(end.scores(), end.tricks_of(self.knowledge.seat))

    def _charge(self) -> None:
        self.work += self.root.toil * (self._instinct.work + _WORK_OF_AN_OUTCOME)
        self._instinct.work = 0

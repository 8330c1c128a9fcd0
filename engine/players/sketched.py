"""The model for a game that has a sketch. It uses tuned weights and the match score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from random import Random
from typing import Any

import numpy as np

from engine.game import Game
from engine.games import GAMES
from engine.moves import Move
from engine.players.arrays import Floats, Ints, one
from engine.players.belief import Belief
from engine.players.bits import mask_of
from engine.players.instinct import Instinct
from engine.players.knowledge import Knowledge
from engine.players.model import Model, Outcomes, Trials
from engine.players.motives import Explanation
from engine.players.sketch import Sketch
from engine.players.stakes import Stakes
from engine.players.tuning import tuning_of

Explainer = Callable[..., Explanation | None]


def _package_of(game: Game[Any]) -> str:
    return f"engine.games.{game.key}.search"


def sketch_of(game: Game[Any]) -> type[Sketch] | None:
    """Return a game's sketch, if it is registered and brings one."""
    if game.key not in GAMES or find_spec(_package_of(game)) is None:
        return None
    sketch: type[Sketch] = import_module(_package_of(game)).SKETCH
    return sketch


def tuning_name(game: Game[Any], seats: int) -> str:
    """Name the tuned numbers that serve a table: `euchre-3`, or mostly just the game's key."""
    kind = sketch_of(game)
    is_apart = kind and kind.is_tuned_by_seats and seats != game.usual_seats
    return f"{game.key}-{seats}" if is_apart else game.key


class Sketched(Model):
    def __init__(
        self, knowledge: Knowledge, rng: Random, kind: type[Sketch], *, is_fallible: bool = False
    ) -> None:
        super().__init__(knowledge)
        view = knowledge.view
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._tuning = tuning_of(tuning_name(knowledge.game, view.seats))
        self._instinct = Instinct(self._tuning)
        self._stakes = Stakes(knowledge, self._tuning)

        root = self.root = kind(
            replace(knowledge.opening, place=view.place),
            knowledge.game.pack(view.seats, view.rules),
        )
        clues = root.catch_up(knowledge)
        root.turn = one(knowledge.seat)
        root.hands[knowledge.seat] = mask_of(view.hand, int(root.live[0]))
        actions = np.array([root.action_of(move) for move in view.legal])
        values = self._instinct.values(root, root.hand, np.zeros_like(actions), actions)
        if is_fallible and (blur := kind.fallibility * self._instinct.temperature):
            values += self._rng.gumbel(0, blur, len(values))
        hunches = root.at_this_score(dict(zip(view.legal, values.tolist(), strict=True)))
        # Of equivalent moves only one is tried: the least wasteful, then the best by hunch.
        likeness = {move: root.likeness(move) for move in view.legal}
        rising = sorted(hunches, key=hunches.__getitem__)
        highest = {likeness[move]: hunches[move] for move in rising}
        favourites = {likeness[m]: m for m in sorted(rising, key=root.extravagance, reverse=True)}
        self._representatives = {move: favourites[likeness[move]] for move in view.legal}
        self._hunches = {move: highest[likeness[move]] for move in view.legal}
        self.belief = Belief(root, knowledge, clues, self._instinct, self._rng)

    @property
    def spread(self) -> float:
        return self._tuning.spread

    def hunches(self) -> Mapping[Move, float]:
        return self._hunches

    def sensible(self) -> tuple[Move, ...]:
        return tuple(m for m in self.root.sensible(self.knowledge) if self._representatives[m] == m)

    def price(self, moves: int) -> int:
        view = self.knowledge.view
        cards = view.seats * max(len(view.hand), 1)
        return self.belief.price + round(cards * self.root.price(moves))

    def trial(self, moves: Sequence[Move], deals: int) -> Trials:
        imagined = self.belief.draw(deals)
        if imagined is None:
            return {}
        tried = list(dict.fromkeys(self._representatives[move] for move in moves))
        actions = np.repeat([self.root.action_of(move) for move in tried], deals)
        layouts = np.tile(imagined.index, len(tried))
        ends = imagined.finish(layouts, actions, self._pick)
        scores = self._tuning.final_scores(ends, layouts, self._rng)
        scores = scores.reshape(ends.seats, len(tried), deals)
        tricks = ends.tricks_of(self.knowledge.seat).reshape(len(tried), deals)
        found = {move: Outcomes(scores[:, at], tricks[at]) for at, move in enumerate(tried)}
        return {move: found[self._representatives[move]] for move in moves}

    def extravagance(self, move: Move) -> int:
        return self.root.extravagance(move)

    def is_overkill(self, move: Move, other: Move) -> bool:
        return self.root.is_overkill(move, other)

    def is_pass(self, move: Move) -> bool:
        return self.root.is_pass(move)

    def wins_outright(self, move: Move) -> bool:
        return self.root.wins_outright(self.knowledge, move)

    def why(self, move: Move, trials: Trials, rival: Move | None = None) -> Explanation | None:
        package = _package_of(self.knowledge.game)
        explain: Explainer = import_module(f"{package}.reasons").why
        # A game's `why` need not take a rival.
        rivals = [rival] if "rival" in signature(explain).parameters else []
        return explain(self.root, self.knowledge, move, trials, *rivals)

    def worths(self, scores: Ints) -> Floats:
        return self._stakes.worths(scores, self.margins(scores))

    def _pick(self, deals: Sketch) -> Ints:
        sloppy = deals.index & 1 if deals.is_guessing_game else None
        return self._instinct.pick(deals, self._rng, sloppy)

"""The coach: advice on the next move, and a review of moves already made."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.moves import Move
from engine.players.knowledge import Knowledge
from engine.players.levels import EFFORTS, choose, model_of
from engine.players.motives import Explanation, Motive
from engine.players.search import NOISE, Search

_HINT_EFFORT = EFFORTS["expert"]._replace(work=2 * EFFORTS["expert"].work)
_REVIEW_EFFORT = EFFORTS["expert"]._replace(work=EFFORTS["expert"].work // 2)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A move's `value` is the seat's points in this deal less the average rival side's.

    `error` is the standard error of its difference from the best move, on the same deals.
    """

    move: Move
    value: float
    error: float


@dataclass(frozen=True, slots=True)
class Advice:
    """`estimates` holds every legal move: the best first, then the others by falling value.

    `why` tells the best move from `next_best`, unless the two are too close to call.
    """

    best: Move
    why: Explanation
    estimates: tuple[Estimate, ...]

    @property
    def next_best(self) -> Estimate:
        return _next_best(self.estimates)

    def is_close(self, estimate: Estimate) -> bool:
        """Tell whether a move's distance from the best is within the noise."""
        return abs(self.estimates[0].value - estimate.value) <= NOISE * estimate.error


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that cost points, given what the seat knew. `index` is into `History.moves`.

    `why` is true of `best` and not of `made`.
    """

    index: int
    knowledge: Knowledge
    made: Move
    best: Move
    why: Explanation
    cost: float
    error: float

    @property
    def within_noise(self) -> bool:
        return self.cost <= NOISE * self.error


def advise(knowledge: Knowledge, seed: int) -> Advice:
    """Estimate every legal move with the expert's search, without dropping any early."""
    legal = knowledge.choices()
    model = model_of(knowledge, Random(seed))
    search = Search(model, legal, _HINT_EFFORT)
    search.survey()
    best = search.best(model.sensible())
    if search.outcomes:
        # A card that the expert would have skipped may turn out better.
        best = search.best([best, *(m for m in legal if m.card and search.wins_more(m, best))])
    best = search.plainest(best)
    value = search.margin(best)
    leads = {
        move: max(search.lead(best, move), search.lead(best, search.without_overkill(move)))
        for move in legal
    }
    estimates = [Estimate(move, value - lead, error) for move, (lead, error) in leads.items()]
    estimates.sort(key=lambda estimate: (estimate.move != best, -estimate.value))
    if len(legal) == 1:
        return Advice(best, Explanation(Motive.ONLY_MOVE), tuple(estimates))
    rival = _next_best(estimates).move
    lead, error = leads[rival]
    why = _why(search, best, rival, is_close=lead <= NOISE * error)
    return Advice(best, why, tuple(estimates))


def judge(index: int, knowledge: Knowledge, made: Move, seed: int) -> Mistake | None:
    """Judge one decision on what the seat knew then. Return it if it cost points."""
    best = choose(knowledge, "expert", seed)
    if best == made:
        return None
    # Use new layouts: those on which a move was picked as best would overstate its lead.
    model = model_of(knowledge, Random(f"review {seed}"))
    if model.wins_outright(made):
        return None
    search = Search(model, (made, best), _REVIEW_EFFORT)
    search.survey()
    cost, error = search.lead(best, made)
    if cost <= 0 or search.best((made, best)) == made:
        return None
    # A move that a hint would have put first is never held against the player.
    values = {estimate.move: estimate.value for estimate in advise(knowledge, seed).estimates}
    if values[made] >= next(iter(values.values())):
        return None
    return Mistake(index, knowledge, made, best, _why(search, best, made), cost, error)


def _next_best(estimates: Sequence[Estimate]) -> Estimate:
    """Pass over the moves that did just what the best did in every deal, unless all did."""
    best, *others = estimates
    return next((other for other in others if other.error or other.value != best.value), others[0])


def _why(search: Search, best: Move, rival: Move, *, is_close: bool = False) -> Explanation:
    """Tell a move from its rival. Only in a close call may the reason be true of both."""
    trials = search.outcomes
    if not trials:
        return Explanation(Motive.UNTRIED)
    leads = {move: search.lead(best, move) for move in trials}
    if all(lead == (0, 0) for lead in leads.values()):
        return Explanation(Motive.ALL_ALIKE)
    why = search.model.why(best, trials, rival)
    if why is None and is_close:
        why = search.model.why(best, trials)
    if search.model.wins_outright(best) and why:
        return why
    for move, (lead, error) in leads.items():
        is_needless = move.card is None and move not in search.model.sensible()
        if -lead > NOISE * error and (is_needless or search.wins_more(best, move)):
            return Explanation(Motive.MATCH_SCORE)
    is_beaten = any(lead < 0 for lead, _ in leads.values())
    return why or Explanation(Motive.CLOSE_CALL if is_beaten else Motive.BEST_ON_AVERAGE)

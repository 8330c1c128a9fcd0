"""Comparing two plays of the same deal."""

from collections.abc import Iterator

from bot.features.challenges.values import Compared, Parting
from bot.features.duplicate.deals import margin_of
from bot.features.duplicate.values import SEAT
from engine.history import History, Step


def compared(one: History | None, other: History | None) -> Compared:
    margins = margin_of(one) if one else None, margin_of(other) if other else None
    return Compared(margins, _parting(one, other) if one and other else None)


def _parting(one: History, other: History) -> Parting | None:
    """The computers answer the same play alike, so the first difference is the members' own."""
    for (trick, mine), (_, theirs) in zip(_decisions(one), _decisions(other), strict=False):
        own, others = (tuple(step.move for step in steps) for steps in (mine, theirs))
        if set(own) != set(others):
            is_card = own[0].verb == "play"
            return Parting(mine[0].before.view(SEAT), trick if is_card else None, (own, others))
    return None


def _decisions(history: History) -> Iterator[tuple[int, list[Step]]]:
    """Yield the member's decisions, each with its trick. Discards in a row are one decision."""
    trick, discards = 1, list[Step]()
    for step in history.all_steps():
        if step.seat == SEAT and step.move.verb == "discard":
            discards.append(step)
        elif step.seat == SEAT:
            if discards:
                yield trick, discards
                discards = []
            yield trick, [step]
        trick += any(event.ends_trick for event in step.events)
    if discards:
        yield trick, discards

"""Counting Squint's tricks, the last of which is two, and what each contract pays."""

from collections.abc import Sequence

from engine.cards import Suit
from engine.deal import Scores
from engine.games.squint.contract import HAND_SIZE, SEATS, Contract, Kind
from engine.moves import Seat
from engine.tricks import Trick

ALL_TRICKS = 11
MAJORITY = 6
PENALTY_CARDS = 13

SOLO_TRICK = 5
MISERE = 25
DUO_TRICK = 10
TRIO = 55
CLEAN_TRICK = 5
NO_TRICK = 25
SWEEP = 50
GRAND_SWEEP = 100


def taken(tricks: tuple[Trick, ...], unless_holding: Suit | None = None) -> tuple[int, ...]:
    """Count each seat's tricks out of 11. Given the penalty suit, count only the clean ones."""
    counts = [0] * SEATS
    for number, trick in enumerate(tricks, 1):
        if unless_holding is None or all(c.suit is not unless_holding for _, c in trick.plays):
            counts[trick.winner] += 2 if number == HAND_SIZE else 1
    return tuple(counts)


def penalties(tricks: tuple[Trick, ...], suit: Suit) -> tuple[int, ...]:
    """Count the penalty cards in each seat's tricks."""
    counts = [0] * SEATS
    for trick in tricks:
        counts[trick.winner] += sum(card.suit is suit for _, card in trick.plays)
    return tuple(counts)


def sweeper(tricks: tuple[Trick, ...], suit: Suit) -> Seat | None:
    """Return the seat that took every penalty card, if one did."""
    counts = penalties(tricks, suit)
    return counts.index(PENALTY_CARDS) if PENALTY_CARDS in counts else None


def score(contract: Contract, tricks: tuple[Trick, ...]) -> Scores | None:
    """Return what each seat gains, or `None` if the deal goes on after the last of these tricks."""
    if len(tricks) < HAND_SIZE and not is_broken(contract, tricks[-1].winner):
        return None
    if contract.kind is Kind.NOLO:
        suit = contract.suit
        return nolo_scores(taken(tricks), taken(tricks, suit), sweeper(tricks, suit))
    return side_scores(contract, taken(tricks))


def is_broken(contract: Contract, winner: Seat) -> bool:
    """Tell whether a trick ends a misère or a trio at once."""
    if contract.kind is Kind.MISERE:
        return winner in contract.makers
    return contract.kind is Kind.TRIO and winner not in contract.makers


def side_scores(contract: Contract, counts: Sequence[int]) -> Scores:
    """Score a finished deal that has makers, from each seat's count of tricks."""
    makers, factor = contract.makers, contract.factor
    made = sum(counts[seat] for seat in makers)
    match contract.kind:
        case Kind.MISERE:
            return _each(contract.opponents if made else makers, MISERE * factor)
        case Kind.TRIO:
            return _each(makers if made == ALL_TRICKS else contract.opponents, TRIO)
        case Kind.DUO if made >= MAJORITY:
            return _each(makers, DUO_TRICK * made)
        case Kind.DUO:
            return _each(contract.opponents, DUO_TRICK * (ALL_TRICKS - made))
        case _:
            best = max(counts[seat] for seat in contract.opponents)
            winners = makers if made > best else contract.opponents
            return _each(winners, SOLO_TRICK * max(made, best) * factor)


def nolo_scores(counts: Sequence[int], clean: Sequence[int], swept_by: Seat | None) -> Scores:
    if swept_by is not None:
        return _each((swept_by,), GRAND_SWEEP if counts[swept_by] == ALL_TRICKS else SWEEP)
    return tuple(CLEAN_TRICK * clean[seat] if counts[seat] else NO_TRICK for seat in range(SEATS))


def _each(seats: tuple[Seat, ...], points: int) -> Scores:
    return tuple(points if seat in seats else 0 for seat in range(SEATS))

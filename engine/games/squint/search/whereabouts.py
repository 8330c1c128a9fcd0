"""Where the unseen cards may be, given the cards shown and who passed the squint to whom."""

from collections.abc import Sequence

from engine.cards import Card
from engine.games.squint.contract import SEATS, Contract, Kind
from engine.games.squint.view import Detail, Phase
from engine.moves import Seat
from engine.players.bits import SUITS, mask_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import NOBODY, Limit, Pile

_SQUINT_SIZE = 2


def piles(knowledge: Knowledge, live: int, lacks: Sequence[int], sizes: list[int]) -> list[Pile]:
    me, detail = knowledge.seat, knowledge.view.detail
    contract, others = detail.contract, [seat for seat in range(SEATS) if seat != me]
    unseen = live & ~mask_of(knowledge.view.hand)
    if contract is None:
        return [*(Pile(s, sizes[s], unseen) for s in others), Pile(NOBODY, _SQUINT_SIZE, unseen)]

    strangers = unseen & ~mask_of((*detail.shown, *detail.discarded))
    allowed = dict.fromkeys(others, strangers)
    # A known card stays with its holder or travels on with the squint, but never through this
    # seat's hand unseen.
    for seat in others:
        if detail.shown[seat] not in detail.picked_up:
            for holder in (seat, *_after(contract, seat, me)):
                allowed[holder] |= mask_of([detail.shown[seat]]) & unseen
    if detail.phase is Phase.PLAY:
        for holder in _after(contract, me, me):
            allowed[holder] |= mask_of(detail.discarded) & unseen

    is_sharing = contract.kind is Kind.DUO and detail.phase is Phase.DISCARD
    found = [
        Pile(s, sizes[s] + (is_sharing and s in contract.takers), allowed[s] & ~lacks[s])
        for s in others
    ]
    if detail.phase is Phase.CHOOSE or contract.doubled:
        found.append(Pile(NOBODY, _SQUINT_SIZE, strangers))
    elif detail.phase is Phase.PLAY:
        layers = contract.takers if contract.kind is Kind.DUO else contract.takers[-1:]
        size = _SQUINT_SIZE // len(layers)
        found += [Pile(seat, size, allowed[seat], laid=True) for seat in layers if seat != me]
    return found


def limits(knowledge: Knowledge, found: Sequence[Pile]) -> list[Limit]:
    """Only two cards pass between takers, and a nolo's dealer discards no penalty card."""
    detail: Detail = knowledge.view.detail
    contract = detail.contract
    if contract is None or contract.kind not in (Kind.NOLO, Kind.TRIO):
        return []
    rules = []
    if contract.kind is Kind.NOLO:
        laid = tuple(at for at, pile in enumerate(found) if pile.laid)
        rules.append(Limit(SUITS[contract.suit], laid, 0))

    plays = (*detail.trick, *(play for trick in detail.tricks for play in trick.plays))
    reached = {card: seat for seat, card in plays} | dict.fromkeys(detail.picked_up, knowledge.seat)
    known: set[Card] = set()
    for at, seat in enumerate(contract.takers[:-1]):
        later = contract.takers[at + 1 :]
        if seat == knowledge.seat:
            known = set(detail.discarded)
            reached = {card: player for player, card in plays}
        else:
            known.add(detail.shown[seat])
        if len(known) > _SQUINT_SIZE:
            passed = {card for card in known if reached.get(card) in later}
            beyond = tuple(at for at, pile in enumerate(found) if pile.owner in later)
            rules.append(Limit(mask_of(known - passed), beyond, _SQUINT_SIZE - len(passed)))
    return rules


def _after(contract: Contract, seat: Seat, stop: Seat) -> list[Seat]:
    """List the seats that a taker's discards may reach before they come to `stop`."""
    seats: list[Seat] = []
    taker = contract.passes_to(seat) if seat in contract.takers else None
    while taker is not None and taker != stop:
        seats.append(taker)
        taker = contract.passes_to(taker)
    return seats

"""What a Euchre player looks at in making trumps, discarding and going alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine.cards import Suit
from engine.games.euchre.bidding import PASS, goes_alone
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import SEATS
from engine.games.euchre.view import Phase
from engine.moves import Move
from engine.players.bits import UP_TO_2, UP_TO_3, UP_TO_4, numbers_in, order_of
from engine.players.sketch import Action, Traits

if TYPE_CHECKING:
    from engine.games.euchre.search.sketch import EuchreSketch

ORDERS = {suit: order_of(RANKINGS[suit]) for suit in Suit}
_PLAIN = {
    trumps: [(order.suits[suit], suit is trumps.twin) for suit in Suit if suit is not trumps]
    for trumps, order in ORDERS.items()
}
_TRUMP_POINTS = (7, 5, 4, 3, 3, 2, 2, 2, 2, 2, 2)
"""By the number of trumps above: a rough count that lets rare hands learn from similar ones."""


class Holding(NamedTuple):
    """A hand under some trumps.

    `ranks` has a bit for each trump held, the lowest for the best in the pack. Each of `plain`
    is a suit held: whether it is next, its length, and how many cards outrank its best.
    """

    trumps: int
    ranks: int
    aces: int
    points: int
    plain: list[tuple[bool, int, int]]


@lru_cache(maxsize=1024)
def holding(hand: int, trumps: Suit, live: int) -> Holding:
    order = ORDERS[trumps]
    ranks = points = aces = 0
    for card in numbers_in(hand & order.trumps):
        above = (order.above[card] & live).bit_count()
        ranks |= 1 << above
        points += _TRUMP_POINTS[above]
    plain = []
    for suit, is_next in _PLAIN[trumps]:
        if held := hand & suit:
            above = (order.above[held.bit_length() - 1] & live).bit_count()
            aces += not above
            plain.append((is_next, UP_TO_3[held.bit_count()], UP_TO_3[above]))
    return Holding(ranks.bit_count(), ranks, aces, points + 3 * aces, plain)


def calls(deal: "EuchreSketch", hand: int, moves: Sequence[Move]) -> list[Traits]:
    if deal.phase is Phase.BLIND_CALL:
        return [()] * len(moves)
    if deal.phase is Phase.DEFENCE:
        held = holding(hand, deal.trumps, deal.live)
        trait = ("defend alone", deal.alone, held.points // 2)
        return [(("no partner",), trait) if goes_alone(move) else () for move in moves]
    place = (deal.turn - deal.dealer - 1) % SEATS
    if deal.phase is Phase.LONE_CALL:
        held = holding(hand, deal.trumps, deal.live)
        return [_making(held, place, goes_alone(move)) for move in moves]
    if deal.phase is Phase.ROUND_ONE:
        return _first_round(deal, hand, moves, place)
    return _second_round(deal, hand, moves, place + SEATS)


def discards(deal: "EuchreSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    order, live = deal.order, deal.live
    role = (deal.maker - deal.dealer) % 2 * 2 + deal.alone
    trumps = UP_TO_4[(hand & order.trumps).bit_count()]
    traits: list[Traits] = []
    for card in cards:
        suit = order.suit[card]
        above = (order.above[card] & live).bit_count()
        if suit == order.trumps:
            traits.append((("discard a trump",), ("discard trump", above)))
            continue
        length = UP_TO_3[(hand & suit).bit_count()]
        top = UP_TO_2[(order.above[(hand & suit).bit_length() - 1] & live).bit_count()]
        is_lowest = not hand & order.below[card]
        traits.append(
            (
                ("discard", length, UP_TO_4[above], is_lowest),
                ("discard from", role, length, top, is_lowest),
                ("discard with", trumps, length, top, suit == order.suits[deal.trumps.twin]),
            )
        )
    return traits


def _first_round(
    deal: "EuchreSketch", hand: int, moves: Sequence[Move], place: int
) -> list[Traits]:
    trumps, live = deal.upcard.suit, deal.live
    assert trumps is not None
    order = ORDERS[trumps]
    upcard = UP_TO_4[(order.above[deal.up.bit_length() - 1] & live).bit_count()]
    held = holding(hand | deal.up if deal.turn == deal.dealer else hand, trumps, live)
    if deal.turn == deal.dealer and held.plain:
        held = _after_discard(held)
    traits: list[Traits] = []
    for move in moves:
        if move == PASS:
            traits.append(_waiting(deal, hand, place))
        else:
            alone = move.word is not None
            gift = ("upcard", place, alone, upcard, UP_TO_3[held.trumps])
            traits.append((*_making(held, place, alone), gift))
    return traits


def _after_discard(held: Holding) -> Holding:
    """Drop a lone loser if there is one, or else a card from the weakest suit."""
    plain = sorted(held.plain, key=lambda suit: (suit[2] == 0, suit[1], -suit[2]))
    is_next, length, above = plain[0]
    kept = [(is_next, length - 1, above)] if length > 1 else []
    return held._replace(plain=kept + plain[1:])


def _waiting(deal: "EuchreSketch", hand: int, place: int) -> Traits:
    """Passing in round one is worth what the hand can do in the other suits."""
    turned, live = deal.upcard.suit, deal.live & ~deal.up
    assert turned is not None
    in_next = holding(hand, turned.twin, live).points // 2
    across = [holding(hand, s, live).points // 2 for s in Suit if s not in (turned, turned.twin)]
    return (
        ("wait for next", place, in_next),
        ("wait to cross", place, max(across)),
        ("wait for best", place, max(in_next, *across)),
        ("wait", place, bool(deal.rules["stick_the_dealer"])),
    )


def _second_round(
    deal: "EuchreSketch", hand: int, moves: Sequence[Move], place: int
) -> list[Traits]:
    turned = deal.upcard.suit
    assert turned is not None
    held = {suit: holding(hand, suit, deal.live) for suit in Suit if suit is not turned}
    traits: list[Traits] = []
    for move in moves:
        if move.suit is None:
            in_next = held[turned.twin].points // 2
            across = [h.points // 2 for suit, h in held.items() if suit is not turned.twin]
            traits.append(
                (
                    ("guard next", place, in_next),
                    ("guard across", place, min(across)),
                    ("guard both", place, sum(across) // 2),
                    ("wait", place, bool(deal.rules["stick_the_dealer"])),
                )
            )
        else:
            alone, own = move.word is not None, held[move.suit]
            colour = ("colour", place, alone, move.suit is turned.twin, own.ranks & 3)
            traits.append((*_making(own, place, alone), colour))
    return traits


def _making(held: Holding, place: int, alone: bool) -> Traits:
    trumps = UP_TO_4[held.trumps]
    return (
        ("points", alone, held.points),
        ("points at", place, alone, held.points // 3),
        ("trumps", alone, held.trumps, held.ranks & 15),
        ("trumps at", place, alone, trumps, held.ranks & 3),
        ("shape", alone, trumps, held.aces, len(held.plain)),
        *[("plain", alone, trumps > 2, *suit) for suit in held.plain],
    )

"""What a Squint player looks at in choosing a card. What it is worth depends on their role."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from engine.games.squint.contract import SEATS, Kind
from engine.moves import Seat
from engine.players.bits import UP_TO_2, UP_TO_3, UP_TO_4, UP_TO_5
from engine.players.sketch import Action, Traits

if TYPE_CHECKING:
    from engine.games.squint.search.sketch import SquintSketch

_ROLES = {Kind.TRUMP_SOLO: 0, Kind.DUO: 2, Kind.TRIO: 4, Kind.MISERE: 6, Kind.NOLO: 7}
"""A maker's role. An opponent's is the next, as is that of anybody in a nolo."""
_AGAINST_SOLO, _AGAINST_MISERE, _WITHOUT_A_TRICK = 1, 7, 8
_STAGES = (0, 0, 0, 1, 1, 1, 2, 2, 3, 3)


@cache
def casting(kind: Kind, makers: tuple[Seat, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return each seat's role, and its friends with a bit for each."""
    seats = range(SEATS)
    roles = tuple(_ROLES[kind] + (seat not in makers) for seat in seats)
    friends = (
        sum(1 << other for other in seats if makers and roles[other] == role) for role in roles
    )
    return roles, tuple(friends)


def _role(deal: "SquintSketch") -> int:
    role = deal.roles[deal.turn]
    return role + 1 if role == _WITHOUT_A_TRICK and deal.won[deal.turn] else role


def leads(deal: "SquintSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    order, unseen, role, stage = deal.order, deal.live & ~hand, _role(deal), _STAGES[deal.tricks]
    higher, lower, trumps, friends = order.above, order.below, order.trumps, deal.friends[deal.turn]
    held, out = UP_TO_4[(hand & trumps).bit_count()], UP_TO_5[(unseen & trumps).bit_count() // 2]
    # The suits that opponents and friends have shown they can trump, or discard on.
    theirs = ours = 0
    for seat, lacking in enumerate(deal.lacks):
        if seat != deal.turn and not lacking & trumps:
            if friends >> seat & 1:
                ours |= lacking
            else:
                theirs |= lacking

    traits: list[Traits] = []
    for card in cards:
        suit = order.suit[card]
        above = UP_TO_4[(unseen & higher[card]).bit_count()]
        below = UP_TO_4[(unseen & lower[card]).bit_count()]
        is_named, length = suit == deal.suit, UP_TO_4[(hand & suit).bit_count()]
        if suit == trumps:
            setting: Traits = ("lead trump", role, not above, held, out, stage)
        else:
            rest = UP_TO_4[(unseen & suit).bit_count() // 2]
            setting = ("lead into", role, not above, rest, suit & theirs > 0, suit & ours > 0)
        traits.append(
            (
                ("lead", role, is_named, above, below),
                ("lead from", role, is_named, not above, length, not hand & lower[card]),
                ("lead when", role, is_named, UP_TO_2[above], stage, held > 0),
                setting,
            )
        )
    return traits


def follows(deal: "SquintSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    order, unseen, role, stage = deal.order, deal.live & ~hand, _role(deal), _STAGES[deal.tricks]
    higher, lower, trumps, led = order.above, order.below, order.trumps, deal.led
    behind, beaters = deal.to_play - 1, deal.beaters
    stand = _stand(deal, role, behind)
    threat = behind and UP_TO_2[(unseen & higher[deal.head]).bit_count()]
    held = UP_TO_3[(hand & trumps).bit_count()]
    scarcity = behind and UP_TO_3[(unseen & led).bit_count() // 3]

    traits: list[Traits] = []
    for card in cards:
        suit = order.suit[card]
        above = UP_TO_4[(unseen & higher[card]).bit_count()]
        smaller = hand & lower[card]
        if suit != led and suit != trumps:
            below = UP_TO_4[(unseen & lower[card]).bit_count() // 2]
            length = UP_TO_3[(hand & suit).bit_count()]
            traits.append(
                (
                    ("throw", role, above, below, UP_TO_2[smaller.bit_count()]),
                    ("throw from", role, suit == deal.suit, length, not smaller, held > 0),
                )
            )
            continue
        beats = beaters >> card & 1
        alike = hand & suit & (beaters if beats else ~beaters)
        end = (not alike & lower[card]) + 2 * (not alike & higher[card])
        kind = 2 * ((suit == trumps) + (suit != led)) + beats
        traits.append(
            (
                ("follow", role, kind, above, end),
                ("follow at", role, stand, kind, threat, not above),
                ("follow when", role, kind, stage, held, stand % 2),
                ("follow before", role, kind, behind, scarcity, UP_TO_2[above]),
            )
        )
    return traits


def _stand(deal: "SquintSketch", role: int, behind: int) -> int:
    """Sum the trick up: twice the opponents yet to play, plus 1 if it is going the right way.

    In a nolo that is if it is clean, and against a misère if the soloist heads it.
    """
    seat, header = deal.turn, deal.header
    if role >= _WITHOUT_A_TRICK:
        return 2 * behind + (not deal.trick & deal.suit)
    coming = ((1 << behind) - 1) << (seat + 1)
    rivals = ((coming | coming >> SEATS) & ~deal.friends[seat] & 0b11111).bit_count()
    is_friend = deal.friends[seat] >> header & 1
    if role == _AGAINST_MISERE:
        return 2 * rivals + (not is_friend)
    if role == _AGAINST_SOLO and is_friend:
        # Only the best opponent's tricks count against a solo.
        return 2 * rivals + (1 if deal.won[header] >= deal.won[seat] else 4)
    return 2 * UP_TO_2[rivals] + is_friend

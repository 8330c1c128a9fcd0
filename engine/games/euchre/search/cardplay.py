"""What a Euchre player looks at in choosing a card."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.players.bits import UP_TO_2, UP_TO_3, UP_TO_4
from engine.players.sketch import Action, Traits

if TYPE_CHECKING:
    from engine.games.euchre.search.sketch import EuchreSketch


def leads(deal: "EuchreSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    seat, order, lacks, won = deal.turn, deal.order, deal.lacks, deal.won
    trumps, higher, unseen = order.trumps, order.above, deal.live & ~hand
    maker = (deal.maker - seat) % 4
    role = maker + 4 * deal.alone
    side = maker % 2 + 2 * deal.alone
    ours, theirs = won[seat] + won[seat ^ 2], won[seat ^ 1] + won[seat ^ 3]
    held, out = UP_TO_3[(hand & trumps).bit_count()], UP_TO_4[(unseen & trumps).bit_count()]
    winners = UP_TO_2[sum([not (unseen & higher[c] or trumps >> c & 1) for c in cards])]
    left, mate, right = lacks[(seat + 1) % 4], lacks[seat ^ 2], lacks[(seat + 3) % 4]
    rivals_with_trumps = out and (not left & trumps) + (not right & trumps)
    # The suits that a seat has shown it can trump.
    ruffed = out and (0 if left & trumps else left) | (0 if right & trumps else right)
    mate_ruffs = out and (0 if mate & trumps else mate)

    traits: list[Traits] = []
    for card in cards:
        suit = order.suit[card]
        above = UP_TO_3[(unseen & higher[card]).bit_count()]
        is_top, is_best = not hand & higher[card], not above
        if suit == trumps:
            traits.append(
                (
                    ("lead trump", role, above, held, is_top),
                    ("lead trump when", side, is_best, ours, theirs, held),
                    ("lead trump with", side, is_best, held, out, winners),
                    ("lead trump at", side, is_best, held, rivals_with_trumps, winners),
                )
            )
        else:
            length = UP_TO_3[(hand & suit).bit_count()]
            rest = UP_TO_4[(unseen & suit).bit_count()]
            traits.append(
                (
                    ("lead", role, above, length, is_top),
                    ("lead when", side, is_best, ours, theirs, held),
                    ("lead with", side, is_best, rest, out, held > 0),
                    ("lead at", role, is_best, suit & ruffed > 0, suit & mate_ruffs > 0),
                )
            )
    return traits


def follows(deal: "EuchreSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    seat, order, led, beaters, won = deal.turn, deal.order, deal.led, deal.beaters, deal.won
    trumps, higher, unseen = order.trumps, order.above, deal.live & ~hand
    role = (deal.maker - seat) % 4 + 4 * deal.alone
    behind = deal.to_play - 1
    is_ours = deal.header == seat ^ 2
    stand = 2 * behind + is_ours
    threat = behind and UP_TO_2[(unseen & higher[deal.head]).bit_count()]
    ours, theirs = won[seat] + won[seat ^ 2], won[seat ^ 1] + won[seat ^ 3]
    held = UP_TO_3[(hand & trumps).bit_count()]
    # How likely the next player is to trump: 0 to 2 as the suit runs out, 3 if known to be void.
    lacking = deal.lacks[deal.next[seat]]
    if not behind or led == trumps or lacking & trumps:
        danger = 0
    else:
        danger = 3 if lacking & led else 2 - UP_TO_4[(unseen & led).bit_count()] // 2

    traits: list[Traits] = []
    for card in cards:
        suit = order.suit[card]
        above = UP_TO_3[(unseen & higher[card]).bit_count()]
        lower = hand & order.below[card]
        if suit != led and suit != trumps:
            length = UP_TO_3[(hand & suit).bit_count()]
            has_best = not unseen & higher[(hand & suit).bit_length() - 1]
            traits.append(
                (
                    ("throw", above, length, not lower, has_best, held > 0),
                    ("throw at", role, above, length),
                    ("throw when", deal.tricks, above, UP_TO_3[(unseen & suit).bit_count()]),
                )
            )
            continue
        beats = beaters >> card & 1
        is_cheapest = not (lower & beaters if beats else lower)
        kind = 2 * ((suit == trumps) + (suit != led)) + beats
        traits.append(
            (
                ("follow", stand, kind, threat, above, is_cheapest),
                ("follow at", role, stand, kind, not above, held),
                ("follow when", role % 2, ours, theirs, is_ours, behind > 0, kind),
                ("follow before", danger, stand, kind, not threat, is_cheapest),
            )
        )
    return traits

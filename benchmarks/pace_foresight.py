"""The early decisions that a rule-of-thumb player can safely make, judged from one view alone.

For a stage that is still ahead, each game lists the views that the seat may have when it comes.
The list may hold views that cannot come about, but must leave none out. A wish is safe if, in
every one of them in which it would be granted, the rule of thumb makes that very move.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations_with_replacement
from math import perm
from random import Random
from typing import Any

from engine.cards import Card, Cards, Suit, without
from engine.deal import View
from engine.early import LOWEST, Prospect, as_legal, plays_of, trick_stage
from engine.game import Game
from engine.games.anarchy.scoring import QUIT, Bid
from engine.games.euchre import early as euchre
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import Contract
from engine.games.euchre.view import Phase
from engine.moves import Move, Seat, clockwise, discard
from engine.tricks import Play, Trick, unplayed

Views = Iterable[View[Any]]
Plays = tuple[Play, ...]

_MOST_CONTINUATIONS = 150


def rule_of_thumb(game: Game[Any], view: View[Any]) -> Move:
    """Ties are broken by the position, so that the move can be foreseen and checked."""
    rng = Random(f"{view.place.number} {view.seat} {len(view.hand)}")
    return game.rule_of_thumb(replace(view, legal=tuple(sorted(view.legal, key=str))), rng)


def safe_wish(game: Game[Any], view: View[Any], prospect: Prospect) -> Move | None:
    """Return the safe wish that is granted in the most of the seat's possible views, if any is."""
    grants = Counter(dict.fromkeys(prospect.moves, 0))
    for future in _FUTURES[game.key](game, view, prospect):
        wanted = None
        for wish in list(grants):
            if move := as_legal(future, wish):
                wanted = wanted or rule_of_thumb(game, future)
                grants[wish] += 1
                if move != wanted:
                    del grants[wish]
        if not grants:
            return None
    if +grants:
        return grants.most_common(1)[0][0]
    return _forced(view, prospect)


def _forced(view: View[Any], prospect: Prospect) -> Move | None:
    """Where the views are too many to list, a wish is still safe if it leaves no choice."""
    # Minimisère's first trick also offers a bid.
    if LOWEST not in prospect.moves or prospect.stage == trick_stage(1):
        return None
    is_this_trick = view.led and prospect.stage == trick_stage(len(view.detail.tricks) + 1)
    suits = [view.led] if is_this_trick else list(Suit)
    longest = max(len(view.ranking.following(view.hand, suit)) for suit in suits)
    return LOWEST if longest == 1 else None


def _euchre(game: Game[Any], view: View[Any], prospect: Prospect) -> Views:
    upcard = view.detail.upcard

    def asked(phase: Phase, trumps: Suit | None, hand: Cards, legal: Iterable[Move]) -> View[Any]:
        ranking, detail = RANKINGS[trumps], replace(view.detail, phase=phase)
        return replace(
            view, ranking=ranking, hand=ranking.sorted(hand), legal=tuple(legal), detail=detail
        )

    def exchange() -> View[Any]:
        hand = RANKINGS[upcard.suit].sorted((*view.hand, upcard))
        kept = upcard if view.rules["must_pick_up"] else None
        legal = (discard(card) for card in hand if card is not kept)
        return asked(Phase.EXCHANGE, upcard.suit, hand, legal)

    match prospect.stage:
        case euchre.ROUND_ONE:
            return [asked(Phase.ROUND_ONE, None, view.hand, prospect.moves)]
        case euchre.ROUND_TWO:
            return [asked(Phase.ROUND_TWO, None, view.hand, prospect.moves)]
        case euchre.DISCARD:
            return [exchange()]
        case euchre.DEFENCE if view.detail.contract:
            return [asked(Phase.DEFENCE, view.detail.contract.trumps, view.hand, prospect.moves)]
        case euchre.DEFENCE:
            hands = [(suit, view.hand) for suit in Suit]
            if view.seat == view.dealer:
                six = exchange()
                spare = rule_of_thumb(game, six).card
                hands.append((upcard.suit, tuple(c for c in six.hand if c is not spare)))
            return [asked(Phase.DEFENCE, suit, hand, prospect.moves) for suit, hand in hands]
    return _euchre_tricks(game, view)


def _euchre_tricks(game: Game[Any], view: View[Any]) -> Iterator[View[Any]]:
    """Of a trick, Euchre's rule of thumb reads only its length, the suit led and the best card."""
    detail, ranking = view.detail, view.ranking
    unseen = _unseen(game, view, detail.current)

    def gist(plays: Plays) -> Hashable:
        led = ranking.suit_of(plays[0].card)
        return len(plays), led, ranking.best(plays, led)

    for contract, leader, begun, tricks in _euchre_openings(view):
        order = [seat for seat in clockwise(leader, view.seats) if seat not in contract.sitting_out]
        if view.seat in order:
            before = order[len(begun) : order.index(view.seat)]
            for plays in _continued(begun, before, unseen, gist, set()):
                then = replace(
                    detail, phase=Phase.PLAY, contract=contract, current=plays, tricks=tricks
                )
                yield _to_play(view, plays, then)


def _euchre_openings(view: View[Any]) -> Iterator[tuple[Contract, Seat, Plays, tuple[Any, ...]]]:
    """Yield how the seat's next trick may begin: contract, leader, cards so far, earlier tricks."""
    detail, contract = view.detail, view.detail.contract
    if detail.phase is not Phase.PLAY:
        follows_loner = contract.alone and view.rules["lone_lead"] == "left_of_loner"
        leader = (contract.maker if follows_loner else view.dealer) + 1
        for defender in (None, *contract.defenders):
            yield contract._replace(lone_defender=defender), leader, (), ()
    elif view.seat not in dict(detail.current):
        leader = detail.current[0].seat if detail.current else min(view.awaited)
        yield contract, leader, detail.current, detail.tricks
    else:
        head = view.ranking.best(detail.current, view.led).seat
        to_come = set(range(view.seats)).difference(dict(detail.current), contract.sitting_out)
        for winner in (head, *sorted(to_come)):
            yield contract, winner, (), (*detail.tricks, Trick(detail.current, winner))


def _in_turn(game: Game[Any], view: View[Any], prospect: Prospect) -> Iterator[View[Any]]:
    """List every way in which a trick under way can reach the seat, if they are few enough."""
    begun, number = view.detail.trick, len(view.detail.tricks) + 1
    if not begun or number == 1 or prospect.stage != trick_stage(number):
        return
    order = clockwise(begun[0].seat, view.seats)
    before, unseen = order[len(begun) : order.index(view.seat)], _unseen(game, view, begun)
    if perm(len(unseen), len(before)) <= _MOST_CONTINUATIONS:
        for plays in _continued(begun, before, unseen, lambda plays: plays, set()):
            yield _to_play(view, plays, replace(view.detail, trick=plays))


def _anarchy(game: Game[Any], view: View[Any], prospect: Prospect) -> Iterator[View[Any]]:
    """Under the usual options, the rule of thumb reads only its bid and the suits it has won."""
    table, seat, choice = view.detail, view.seat, view.choice
    if choice in (None, QUIT) or table.face_down or table.turned or view.rules["gambling"]:
        return
    assert choice is not None
    if choice.card is None:
        bids = (Bid(str(choice.word)),) * view.seats
        yield replace(view, legal=plays_of(view.hand), detail=replace(table, bids=bids))
        return
    hand = without(view.hand, choice.card)
    pack = game.pack(view.seats, view.rules)
    one_of_each = {card.suit: card for card in pack}.values()
    others = (combinations_with_replacement(one_of_each, size) for size in range(view.seats))
    for haul in ((), *((choice.card, *cards) for cards in chain.from_iterable(others))):
        won = tuple(pile + haul * (at == seat) for at, pile in enumerate(table.won))
        yield replace(view, hand=hand, legal=plays_of(hand), detail=replace(table, won=won))


def _unseen(game: Game[Any], view: View[Any], begun: Plays) -> Cards:
    left = Counter(unplayed(game.pack(view.seats, view.rules), view.detail.tricks, begun))
    return tuple(left - Counter(view.hand))


def _continued(
    plays: Plays,
    seats: Sequence[Seat],
    unseen: Sequence[Card],
    gist: Callable[[Plays], Hashable],
    met: set[Hashable],
) -> Iterator[Plays]:
    """Let each of the seats play any unseen card, following up one trick of each gist."""
    if not seats:
        yield plays
        return
    for card in unseen:
        longer = (*plays, Play(seats[0], card))
        if (key := gist(longer)) not in met:
            met.add(key)
            yield from _continued(longer, seats[1:], unseen, gist, met)


def _to_play(view: View[Any], plays: Plays, detail: object) -> View[Any]:
    led = view.ranking.suit_of(plays[0].card) if plays else None
    return replace(
        view, led=led, legal=plays_of(view.ranking.playable(view.hand, led)), detail=detail
    )


_FUTURES: dict[str, Callable[[Game[Any], View[Any], Prospect], Views]] = {
    "euchre": _euchre,
    "minimisere": _in_turn,
    "anarchy": _anarchy,
    "squint": _in_turn,
}

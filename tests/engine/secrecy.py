"""Looks for leaks: changes what a seat may not know, and checks that it notices nothing.

What a seat may know is worked out from the record and the rules, never from a view or an event,
or a leak would excuse itself. It is the cards that have been in the seat's own hand, the cards
played or shown, and the table's cards that lie face up. Discards are face down in every game,
but for those of going under in Euchre, where a redeal also shows a hand.
"""

from dataclasses import replace
from typing import NamedTuple

from engine.cards import JOKER
from engine.errors import BadInput, IllegalMove
from engine.history import History, replay


def _first_card(setup, played):
    return setup.table[:1]


def _faced_and_turned(setup, played):
    faced = setup.table[: setup.rules.number("bomb")]
    undealt = setup.table[len(faced) :]
    suit = {card: faced[0].suit if card is JOKER else card.suit for card in (*played, *undealt)}
    turned = 0
    for at in range(0, len(played), setup.seats):
        suits = {suit[card] for card in played[at : at + setup.seats]}
        if turned < len(undealt) and (at == 0 or suit[undealt[turned - 1]] in suits):
            turned += 1
    return faced + undealt[:turned]


FACE_UP = {"euchre": _first_card, "minimisere": _first_card, "anarchy": _faced_and_turned}
"""The table's cards that the rules turn up. For a game that is not listed there are none."""


class Experience(NamedTuple):
    hands: list
    view: object
    events: list
    outlook: tuple


def _experience(game, setup, moves, seat):
    steps = list(replay(start := game.start(setup), moves))
    deals = [start, *(step.after for step in steps)]
    view = deals[-1].view(seat)
    return Experience(
        hands=[] if seat is None else [deal.held(seat) for deal in deals],
        view=view,
        events=[[event for event in step.events if event.is_seen_by(seat)] for step in steps],
        outlook=(game.stage(view), game.prospects(view), deals[-1].is_settled),
    )


def _if_possible(game, setup, moves, seat):
    try:
        game.check(setup)
        return _experience(game, setup, moves, seat)
    except (BadInput, IllegalMove):
        return None


def _open_from(history):
    """Return the index of the first move of the open sealed step."""
    sealed = history.deal.sealed
    return len(history.moves) - (len(sealed.choices) if sealed else 0)


def _face_up_discards(history):
    """Return the indexes of the three moves that follow an `under`."""
    unders = (at for at, (_, move) in enumerate(history.moves) if move.verb == "under")
    return [at + step for at in unders for step in (1, 2, 3) if at + step < len(history.moves)]


def _seen(history, hands):
    final = [move for _, move in history.moves[: _open_from(history)]]
    seen = {card for hand in hands for card in hand}
    seen.update(move.card for move in final if move.verb != "discard")
    seen.update(final[at].card for at in _face_up_discards(history))
    for seat, move in history.moves:
        seen.update(history.deal.setup.hands[seat] if move.verb == "redeal" else ())
    if face_up := FACE_UP.get(history.game.key):
        seen.update(face_up(history.deal.setup, [m.card for m in final if m.verb == "play"]))
    return seen


def _redealt(history, seen, share, rng):
    """Shuffle a share of the unseen cards among their places, in the moves as well."""
    setup = history.deal.setup
    piles = [list(pile) for pile in (*setup.hands, setup.table)]
    places = [(pile, at) for pile in piles for at, card in enumerate(pile) if card not in seen]
    places = rng.sample(places, min(len(places), max(2, int(len(places) * share))))
    old = [pile[at] for pile, at in places]
    new = old[1:] + old[:1]
    for (pile, at), card in zip(places, new, strict=True):
        pile[at] = card
    instead = dict(zip(old, new, strict=True))
    moves = [(s, m._replace(card=instead.get(m.card, m.card))) for s, m in history.moves]
    *hands, table = map(tuple, piles)
    return replace(setup, hands=tuple(hands), table=table), moves


def _other_secrets(history, seat, rng):
    """Yield the moves with one of another seat's discards or open choices made otherwise."""
    open_from, face_up = _open_from(history), _face_up_discards(history)
    for at, step in enumerate(history.steps()):
        is_face_down = step.move.verb == "discard" and at not in face_up
        if step.seat != seat and (at >= open_from or is_face_down):
            others = [move for move in step.before.legal(step.seat) if move != step.move]
            if others:
                changed = (step.seat, rng.choice(others))
                yield (*history.moves[:at], changed, *history.moves[at + 1 :])


def lookalikes(history, seat, rng):
    """Return what a seat has had of a deal, and of others that it must not tell from that one."""
    game, setup = history.game, history.deal.setup
    real = _experience(game, setup, history.moves, seat)
    seen = _seen(history, real.hands)
    others = []
    # Late in a deal most redeals contradict who followed suit, so smaller ones are tried.
    for share in (1, 0.5, 0.25, 0, 0, 0):
        other_setup, moves = _redealt(history, seen, share, rng)
        if other_setup != setup and (other := _if_possible(game, other_setup, moves, seat)):
            others.append(other)
            break
    for moves in _other_secrets(history, seat, rng):
        other = _if_possible(game, setup, moves, seat)
        # A discard that is passed into this seat's hand is no secret from it.
        if other and other.hands == real.hands:
            others.append(other)
    return real, others


def twin(history, seat, rng):
    """Return the setup and moves of a deal that differs in as much as a seat may not know."""
    game, setup, moves = history.game, history.deal.setup, history.moves
    real = _experience(game, setup, moves, seat)

    def is_alike(other_setup, other_moves):
        other = _if_possible(game, other_setup, other_moves, seat)
        return other is not None and other.hands == real.hands

    seen = _seen(history, real.hands)
    redeals = (_redealt(history, seen, share, rng) for share in (1, 0.5, 0.25, 0) for _ in range(9))
    setup, moves = next((redeal for redeal in redeals if is_alike(*redeal)), (setup, moves))
    secrets = _other_secrets(History.of(game, setup, tuple(moves)), seat, rng)
    return setup, tuple(next((other for other in secrets if is_alike(setup, other)), moves))

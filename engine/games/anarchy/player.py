"""Anarchy by rule of thumb: bid what the hand is good for, then play for that bid."""

from random import Random

from engine.cards import JOKER, Card, Cards, Rank
from engine.deal import View
from engine.games.anarchy.scoring import (
    QUIT,
    QUITTING_COSTS,
    Bid,
    bids_allowed,
    score,
    suited_cards,
)
from engine.games.anarchy.tricks import share_out
from engine.games.anarchy.view import Detail
from engine.moves import Move, play

_DEALS_BEFORE_QUITTING = 4
_FED_UP_AT_DEAL = 12
_IMAGINED_DEALS = 10


def choose(view: View[Detail], rng: Random) -> Move:
    if view.detail.bids:
        return play(_card_to_play(view, rng))
    return QUIT if _is_fed_up(view) else _best_bid(view, rng).move


def _is_fed_up(view: View[Detail]) -> bool:
    """Quit with the game won, or at last in any case: nothing else would end it."""
    if QUIT not in view.legal or view.rules["deals"]:
        return False
    assert view.seat is not None
    number, others = view.place.number, list(view.place.totals)
    would_win = others.pop(view.seat) - QUITTING_COSTS > max(others)
    return number >= _FED_UP_AT_DEAL or (would_win and number > _DEALS_BEFORE_QUITTING)


def _best_bid(view: View[Detail], rng: Random) -> Bid:
    """Picture a few ways in which the tricks might fall, and take the bid that does best."""
    seen = (*view.hand, view.detail.faced)
    unseen = [card for card in suited_cards(view.rules) if card not in seen]
    if view.rules["bomb"] and JOKER not in view.hand:
        unseen.append(JOKER)
    piles = [_imagined_winnings(view, unseen, rng) for _ in range(_IMAGINED_DEALS)]
    return max(
        bids_allowed(view.rules),
        key=lambda bid: sum(score(bid, won, view.seats, view.rules) for won in piles),
    )


def _imagined_winnings(view: View[Detail], unseen: list[Card], rng: Random) -> Cards:
    shuffled, rivals = rng.sample(unseen, len(unseen)), view.seats - 1
    won: Cards = ()
    for number, card in enumerate(view.hand):
        played = (card, *shuffled[number * rivals : (number + 1) * rivals])
        for haul in share_out(played, view.detail.faced, None).hauls:
            if haul.seat == 0:
                won += haul.cards
    return won


def _card_to_play(view: View[Detail], rng: Random) -> Card:
    """Go after a turned card that helps and dodge one that hurts; else play what suits the bid.

    Every card has to be played some time, so all that can be chosen is the order.
    """
    assert view.seat is not None
    table = view.detail
    bid, won = table.bids[view.seat], table.won[view.seat]
    now = score(bid, won, view.seats, view.rules)

    def gain(card: Card) -> int:
        taken = (card, JOKER) if card is table.faced else (card,)
        return score(bid, won + taken, view.seats, view.rules) - now

    prize = gain(table.turned) if table.turned else 0

    def appeal(held: Card) -> tuple[int, int, int]:
        card = table.faced if held is JOKER and table.faced else held
        strength = Rank.ACE + Rank.TWO - card.rank if held is JOKER else int(card.rank)
        at_stake = prize if table.turned and card.suit is table.turned.suit else 0
        worth = gain(card)
        return at_stake, worth, strength if at_stake > 0 or worth > 0 else -strength

    # Shuffled, so that the choice between equal cards cannot be foreseen.
    return max(rng.sample(view.hand, len(view.hand)), key=appeal)

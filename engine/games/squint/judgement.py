"""How a rule-of-thumb player sizes up a hand of Squint, for taking tricks and for losing them."""

from engine.cards import STANDARD_RANKS, Card, Cards, Rank, Suit, without

_HEIGHTS: dict[Rank, int] = {rank: height for height, rank in enumerate(STANDARD_RANKS)}
_TRUMP_HONOURS = {Rank.ACE: 0.6, Rank.KING: 0.4, Rank.QUEEN: 0.2}
_SIDE_HONOURS = {Rank.ACE: 0.9, Rank.KING: 0.3}


def length(hand: Cards, suit: Suit | None) -> int:
    return sum(card.suit is suit for card in hand)


def likely_tricks(hand: Cards, trumps: Suit) -> float:
    honours = sum(
        (_TRUMP_HONOURS if card.suit is trumps else _SIDE_HONOURS).get(card.rank, 0)
        for card in hand
    )
    return length(hand, trumps) - 1.5 + honours


def exposure(hand: Cards, card: Card) -> int:
    """Say by how many ranks a card is too high to duck with; a safe one is at or below 0.

    With five in each trick a Six is low enough, and every lower card held in the suit buys
    another round in which the high cards fall.
    """
    guards = sum(other.suit is card.suit and other.rank < card.rank for other in hand)
    return _HEIGHTS[card.rank] - _HEIGHTS[Rank.SIX] - 3 * guards


def most_exposed(hand: Cards, among: Cards) -> Card:
    """Return the card to be rid of when tricks are unwelcome: the top of the riskiest suit."""

    def risk_of_suit(card: Card) -> tuple[float, int]:
        suit = tuple(other for other in hand if other.suit is card.suit)
        return _risk(suit) / len(suit), card.rank

    return max(among, key=risk_of_suit)


def risk(hand: Cards, size: int) -> int:
    """Measure the danger of taking a trick, once the hand is cut down to `size` cards."""
    while len(hand) > size:
        hand = without(hand, most_exposed(hand, hand))
    return _risk(hand)


def least_useful(hand: Cards, among: Cards, trumps: Suit | None) -> Card:
    """Return the card to be rid of when tricks are wanted: a low one from a short side suit."""

    def use(card: Card) -> tuple[bool, bool, int, int]:
        above = sum(other.suit is card.suit and other.rank > card.rank for other in hand)
        is_winner = card.rank >= Rank.KING or above == _HEIGHTS[Rank.ACE] - _HEIGHTS[card.rank]
        return card.suit is trumps, is_winner, length(hand, card.suit), card.rank

    return min(among, key=use)


def _risk(hand: Cards) -> int:
    return sum(max(0, exposure(hand, card)) for card in hand)

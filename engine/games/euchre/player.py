"""A sensible beginner at Euchre: counts likely tricks to bid, and plays by the usual maxims."""

from random import Random

from engine.cards import JOKER, Card, Cards, Rank, Suit, without
from engine.deal import View
from engine.games.euchre.bidding import (
    ALONE,
    NO_TRUMP,
    ORDER,
    ORDER_ALONE,
    PASS,
    REDEAL,
    TOGETHER,
    UNDER,
)
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import side_of
from engine.games.euchre.scoring import Result
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat, discard, play
from engine.tricks import Play, Ranking

# In tricks that the hand should take by itself. A partner is good for about one more.
_ENOUGH_TO_MAKE = {2: 1.5, 3: 2.3, 4: 2.2}
"""By the number of players. Against one opponent, many a plain card takes a trick as well."""
_ENOUGH_ALONE = 3.6
_ENOUGH_TO_DEFEND_ALONE = 3.4
_UPCARD_SWING = 0.4


def choose(view: View[Detail], rng: Random) -> Move:
    assert view.seat is not None
    trumps = view.ranking.trumps
    if view.detail.phase is Phase.BLIND_CALL:
        return rng.choice(view.legal)
    if view.detail.phase is Phase.ROUND_ONE:
        return _order(view, view.seat)
    if view.detail.phase is Phase.UNDER:
        return discard(_spare(_legal_cards(view), view.detail.upcard.suit))
    if view.detail.phase is Phase.ROUND_TWO:
        return _name(view, view.seat)
    if view.detail.phase is Phase.PLAY:
        return play(_follow(view, view.seat) if view.detail.current else _lead(view, view.seat))
    if view.detail.phase is Phase.EXCHANGE:
        return discard(_spare(_legal_cards(view), trumps))
    needed = _ENOUGH_TO_DEFEND_ALONE if view.detail.phase is Phase.DEFENCE else _ENOUGH_ALONE
    is_strong = _likely_tricks(view.hand, trumps) >= needed
    return ALONE if is_strong and four_points_help(view, view.seat) else TOGETHER


def _likely_tricks(hand: Cards, trumps: Suit | None) -> float:
    if trumps is None:
        return _likely_tricks_without_trumps(hand)
    ranking = RANKINGS[trumps]
    held = ranking.following(hand, trumps)
    plain = [card for card in hand if card not in held]
    bowers = [card for card in held if ranking.strength(card) > Rank.ACE]
    tricks = 0.5 * len(held) + sum(0.3 if c.suit is trumps.twin else 0.5 for c in bowers)
    tricks += sum(0.1 for card in held if card.rank is Rank.ACE)
    tricks += sum(0.55 for card in plain if card.rank is Rank.ACE)
    if len(held) >= 2:
        tricks += 0.15 * (3 - len({card.suit for card in plain}))
    return tricks


def _likely_tricks_without_trumps(hand: Cards) -> float:
    """Count the cards that head their suits. They need the lead, which an open suit may cost."""
    tricks = float(JOKER in hand)
    for suit in Suit:
        ranks = sorted((card.rank for card in hand if card.suit is suit), reverse=True)
        top = sum(rank == Rank.ACE - place for place, rank in enumerate(ranks))
        if top:
            tricks += 0.8 + 0.5 * (top - 1) + 0.2 * (len(ranks) - top)
        elif len(ranks) > 1 and ranks[0] is Rank.KING:
            tricks += 0.3
    return tricks


def four_points_help(view: View[Detail], seat: Seat) -> bool:
    """Tell whether going alone can gain anything: near the target, two points win as well."""
    if view.place.length is not None:
        return True
    totals, needed = view.place.totals, view.rules.number("target")
    if view.rules["win_by_two"]:
        own = side_of(seat, view.seats)
        needed = max(needed, *(total + 2 for at, total in enumerate(totals) if at not in own))
    return needed - totals[seat] > Result.MARCH.points


def _order(view: View[Detail], seat: Seat) -> Move:
    hand, upcard = view.hand, view.detail.upcard
    assert upcard.suit is not None
    if seat == view.dealer:
        hand = without((*hand, upcard), _spare(hand, upcard.suit))
    own = _likely_tricks(hand, upcard.suit)
    is_worth_it = four_points_help(view, seat) or ORDER not in view.legal
    if own >= _ENOUGH_ALONE and ORDER_ALONE in view.legal and is_worth_it:
        return ORDER_ALONE
    if seat != view.dealer:
        own += _UPCARD_SWING / 2 if seat in side_of(view.dealer, view.seats) else -_UPCARD_SWING
    if own >= _ENOUGH_TO_MAKE[view.seats] and ORDER in view.legal:
        return ORDER
    return next(move for move in (REDEAL, UNDER, PASS) if move in view.legal)


def _name(view: View[Detail], seat: Seat) -> Move:
    calls = (move for move in view.legal if move.suit or move.verb == NO_TRUMP.verb)
    call = max(calls, key=lambda call: _likely_tricks(view.hand, call.suit), default=PASS)
    tricks = _likely_tricks(view.hand, call.suit)
    if call == PASS or (tricks < _ENOUGH_TO_MAKE[view.seats] and PASS in view.legal):
        return PASS
    lone_call = call._replace(word="alone")
    is_strong = tricks >= _ENOUGH_ALONE and lone_call in view.legal
    return lone_call if is_strong and four_points_help(view, seat) else call


def _spare(cards: Cards, trumps: Suit | None) -> Card:
    """Return the card least missed: no trump and no Ace, and if possible the last of its suit."""
    ranking = RANKINGS[trumps]

    def worth(card: Card) -> tuple[bool, bool, bool, int]:
        suit = ranking.suit_of(card)
        has_company = len(ranking.following(cards, suit)) > 1
        is_plain_ace = suit is not trumps and card.rank is Rank.ACE
        return suit is trumps, is_plain_ace, has_company, ranking.strength(card)

    return min(cards, key=worth)


def _lead(view: View[Detail], seat: Seat) -> Card:
    """Makers draw trumps while they can afford to. Otherwise cash an Ace, or lead low."""
    ranking, contract = view.ranking, view.detail.contract
    assert contract is not None
    if contract.trumps is None:
        return _lead_without_trumps(view.hand, ranking)
    trumps = ranking.following(view.hand, contract.trumps)
    plain = [card for card in view.hand if card not in trumps]
    if not plain:
        return trumps[0]
    if trumps and seat in contract.makers:
        is_first = not view.detail.tricks
        has_bower = ranking.strength(trumps[0]) > Rank.ACE
        if has_bower or (is_first and seat != contract.maker):
            return trumps[0]
        if len(trumps) >= 3:
            return trumps[-1]
    best = max(plain, key=ranking.strength)
    if best.rank is Rank.ACE or contract.alone or view.seats == 2:
        return best
    return _spare(view.hand, contract.trumps)


def _lead_without_trumps(hand: Cards, ranking: Ranking) -> Card:
    """Cash an Ace, or lead the top of the longest suit. The Joker is kept to win the lead back."""

    def promise(card: Card) -> tuple[bool, int, int]:
        return card.rank is Rank.ACE, len(ranking.following(hand, card.suit)), card.rank

    return max(hand, key=promise)


def _follow(view: View[Detail], seat: Seat) -> Card:
    """Leave a safe trick to an ally, win any other if possible, or else throw a low card."""
    ranking, current, contract = view.ranking, view.detail.current, view.detail.contract
    assert contract is not None
    cards = _legal_cards(view)
    best = ranking.best(current, view.led)
    is_last = len(current) == view.seats - len(contract.sitting_out) - 1
    winners = [c for c in cards if ranking.best((best, Play(seat, c)), view.led).seat == seat]
    is_ours = (best.seat in contract.makers) == (seat in contract.makers)
    is_safe = is_ours and (is_last or _is_high(best.card, view.led, ranking))
    if is_safe or not winners:
        return _spare(cards, contract.trumps)
    is_ruff = ranking.suit_of(winners[0]) is not view.led
    return (min if is_last or is_ruff else max)(winners, key=ranking.strength)


def _is_high(card: Card, led: Suit | None, ranking: Ranking) -> bool:
    return ranking.suit_of(card) is not led or ranking.strength(card) >= Rank.ACE


def _legal_cards(view: View[Detail]) -> Cards:
    return tuple(move.card for move in view.legal if move.card)

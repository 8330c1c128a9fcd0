"""Whatever reason is given for a card is true, checked against the real deal and the engine."""

from collections import Counter
from random import Random

from engine.games import GAMES
from engine.games.anarchy.scoring import counting
from engine.games.minimisere.pack import wins_when_led
from engine.players.levels import model_of
from engine.players.motives import Motive
from engine.tricks import Play
from tests.engine.players.positions import seated_moments
from tests.engine.random_deals import random_history


def is_true(why, card, deal, seat):
    ranking, hand, detail = deal.ranking, deal.held(seat), deal.detail(seat)
    suit, strength = ranking.suit_of(card), ranking.strength(card)
    own = [ranking.strength(c) for c in ranking.following(hand, suit)]
    others = [c for at, cards in enumerate(deal.hands) if at != seat for c in cards]
    is_top = all(ranking.strength(c) < strength for c in ranking.following(others, suit))
    trick = getattr(detail, "current", None) or getattr(detail, "trick", ())
    playable = [move.card for move in deal.legal(seat) if move.card]
    is_named_right = why.suit in (None, suit)

    def beats(rival):
        plays = (Play(-1, why.card), Play(seat, rival))
        is_unbeatable = "bidders" in dir(detail) and not detail.faced_leads and is_power(trick)
        return not is_unbeatable and ranking.best(plays, deal.led).seat == seat

    match why.motive:
        case Motive.MAKES_VOID:
            return is_named_right and len(own) == 1
        case Motive.THROWS_LOW:
            return is_named_right and strength == min(own) and len(own) > 1
        case Motive.NO_BID:
            return playable == [card] and len(deal.legal(seat)) == 2
        case Motive.LEADS_LOW:
            return is_named_right and strength == min(own)
        case Motive.SHEDS_DANGER:
            return is_named_right and strength == max(own)
        case Motive.DRAWS_TRUMPS:
            return not trick and suit is ranking.trumps is why.suit
        case Motive.CASHES_WINNER | Motive.COLLECTS:
            return not trick and is_top
        case Motive.SURE_WINNER:
            can_be_trumped = suit is not ranking.trumps and ranking.following(
                others, ranking.trumps
            )
            return (is_top and not can_be_trumped) or is_power([Play(seat, card)])
        case Motive.PARTNER_HAS_TRICK:
            return ranking.best(trick, deal.led) == (why.seat, why.card) and not beats(card)
        case Motive.WINS_CHEAPLY:
            return card is min(filter(beats, playable), key=ranking.strength)
        case Motive.PLAYS_HIGH:
            return beats(card) and card is not min(filter(beats, playable), key=ranking.strength)
        case Motive.TRUMPS_IN:
            best = ranking.best((*trick, Play(seat, card)), deal.led)
            return best.seat == seat and suit is not deal.led is why.suit
        case Motive.DUCKS | Motive.HOLDS_BACK:
            return not beats(card) and any(map(beats, playable))
        case Motive.CANNOT_WIN:
            return not any(map(beats, playable))
        case Motive.LONGEST_SUIT:
            return is_named_right and len(own) == max(Counter(c.suit for c in hand).values())
        case Motive.GOES_FOR_TURNED:
            return why.card is detail.turned and why.card.suit is suit
        case Motive.SAVES_SCORERS:
            rules, bid = deal.setup.rules, detail.bids[seat]
            return not counting(bid, (card,), rules) and bool(counting(bid, hand, rules))
    return False


def is_power(trick):
    return wins_when_led(trick[0].card)


def test_every_reason_given_for_a_card_is_true():
    given = Counter()
    for game in GAMES.values():
        for seed in range(14):
            rng = Random(seed)
            history = random_history(game, rng.choice(game.seat_counts), rng)
            for knowledge, then in seated_moments(history, rng, 4):
                model = model_of(knowledge, rng)
                trials = model.trial(knowledge.view.legal, 1)
                assert trials
                for move in trials:
                    if move.card and (why := model.why(move, trials)):
                        assert is_true(why, move.card, then.deal, knowledge.seat), (move, why)
                        given[why.motive] += 1
    assert len(given) >= 14

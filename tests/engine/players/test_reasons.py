"""Whatever reason is given for a move is true, checked against the real deal and the engine."""

from collections import Counter
from random import Random

import pytest

from engine.cards import JOKER, Card
from engine.games import GAMES
from engine.games.anarchy.scoring import Bid, score
from engine.games.minimisere.deal import BID_FIVE
from engine.games.minimisere.pack import wins_when_led
from engine.games.squint.deal import SQUINT
from engine.moves import Move
from engine.players.levels import model_of
from engine.players.motives import Explanation, Motive
from engine.tricks import Play
from tests.engine.players.positions import played, seated_moments, to_move
from tests.engine.random_deals import random_history

MEASURED = (Motive.MORE_TRICKS, Motive.FEWER_TRICKS, Motive.COSTS_OTHER, Motive.NO_BID)
# These say nothing of unseen cards, so the real deal can also show that they are false.
PLAIN_TO_SEE = (
    Motive.PARTNER_HAS_TRICK,
    Motive.DEFENDER_HAS_TRICK,
    Motive.KEEPS_TRUMP,
    Motive.DRAWS_TRUMPS,
    Motive.WINS_CHEAPLY,
    Motive.TRUMPS_IN,
    Motive.DUCKS,
    Motive.DUCKS_HIGH,
    Motive.HOLDS_BACK,
    Motive.CANNOT_WIN,
    Motive.LONGEST_SUIT,
)


def is_true(why, card, deal, seat):
    """Tell whether a reason is true of a card. What it says of unseen cards must hold for sure."""
    ranking, hand, detail = deal.ranking, deal.held(seat), deal.detail(seat)
    suit, strength = ranking.suit_of(card), ranking.strength(card)
    own = [ranking.strength(c) for c in ranking.following(hand, suit)] or [strength]
    others = [c for at, cards in enumerate(deal.hands) if at != seat for c in cards]
    trick = getattr(detail, "current", None) or getattr(detail, "trick", ())
    playable = [move.card for move in deal.legal(seat) if move.card]
    trumps = ranking.trumps or getattr(getattr(detail, "contract", None), "suit", None)

    def is_top(mine):
        fellows = ranking.following(others, ranking.suit_of(mine))
        return all(ranking.strength(c) < ranking.strength(mine) for c in fellows)

    def beats(rival):
        plays = (Play(-1, why.card), Play(seat, rival))
        is_unbeatable = "bidders" in dir(detail) and not detail.faced_leads and is_power(trick)
        return not is_unbeatable and ranking.best(plays, deal.led).seat == seat

    match why.motive:
        case Motive.MAKES_VOID | Motive.SHEDS_SUIT:
            return len(own) == 1
        case Motive.THROWS_LOW:
            return strength == min(own) and len(own) > 1
        case Motive.KEEPS_TRUMP:
            return suit is not trumps and bool(ranking.following(playable, trumps))
        case Motive.KEEPS_WINNER:
            return any(is_top(kept) for kept in playable if kept is not card)
        case Motive.LEADS_LOW:
            return not trick and strength == min(own)
        case Motive.SHEDS_DANGER | Motive.SHEDS_WORST:
            return strength == max(own)
        case Motive.DRAWS_TRUMPS:
            return not trick and suit is ranking.trumps
        case Motive.CASHES_WINNER:
            return not trick and is_top(card)
        case Motive.SURE_WINNER:
            can_be_trumped = suit is not ranking.trumps and ranking.following(
                others, ranking.trumps
            )
            return (is_top(card) and not can_be_trumped) or is_power([Play(seat, card)])
        case Motive.PARTNER_HAS_TRICK | Motive.DEFENDER_HAS_TRICK:
            is_left = ranking.best(trick, deal.led) == (why.seat, why.card) and not beats(card)
            if why.motive is Motive.PARTNER_HAS_TRICK:
                return is_left and deal.setup.seats > 3
            return is_left and {seat, why.seat, detail.contract.maker} == {0, 1, 2}
        case Motive.WINS_CHEAPLY:
            return card is min(filter(beats, playable), key=ranking.strength)
        case Motive.PLAYS_HIGH:
            return beats(card) and card is not min(filter(beats, playable), key=ranking.strength)
        case Motive.TRUMPS_IN:
            best = ranking.best((*trick, Play(seat, card)), deal.led)
            return best.seat == seat and suit is not deal.led is why.suit
        case Motive.DUCKS | Motive.HOLDS_BACK:
            return not beats(card) and any(map(beats, playable))
        case Motive.DUCKS_HIGH:
            return card is max((c for c in playable if not beats(c)), key=ranking.strength)
        case Motive.CANNOT_WIN:
            return not any(map(beats, playable)) and strength == min(own)
        case Motive.LONGEST_SUIT:
            return len(own) == max(Counter(c.suit for c in hand).values())
    raise AssertionError(why)


def is_true_at_anarchy(why, card, deal, seat):
    """The unseen cards are known exactly here, so this is as strict for a rival as for the move."""
    table, rules, seats = deal.table, deal.setup.rules, deal.setup.seats
    hand = [held for held in deal.held(seat) if held is not JOKER]
    unseen = [c for at in range(seats) if at != seat for c in deal.held(at)] + list(deal.undealt)

    def fellows(of):
        return [other for other in unseen if other.suit is of.suit]

    def above(of):
        return sum(other.rank > of.rank for other in fellows(of))

    def is_high(of):
        return 2 * above(of) < len(fellows(of))

    def is_low(of):
        return 2 * above(of) > len(fellows(of))

    def gain(at, of):
        bid, won = table.bids[at], table.won[at]
        return score(bid, (*won, of), seats, rules) - score(bid, won, seats, rules)

    def scores(at, of):
        return any(gain(at, other) > 0 for other in (of, *fellows(of)))

    if JOKER in (card, why.card) or why.motive is Motive.THROWS_BOMB:
        is_bomb = card is JOKER and why.card is table.faced
        return is_bomb and is_low(table.faced) and scores(seat, table.faced)
    scorers = [held for held in hand if scores(seat, held)]
    match why.motive:
        case Motive.GOES_FOR_TURNED:
            is_best = not above(card) or card is max(
                (held for held in hand if held.suit is card.suit), key=lambda held: held.rank
            )
            is_wanted = why.card is table.turned and gain(seat, why.card) > 0
            return is_wanted and card.suit is why.card.suit and is_high(card) and is_best
        case Motive.COLLECTS:
            return is_high(card) and not above(card) and card in scorers
        case Motive.PLAYS_FOR_SUIT:
            return is_high(card) and card in scorers
        case Motive.STAYS_LOW:
            return gain(seat, card) < 0 and is_low(card)
        case Motive.SHEDS_EARLY:
            return gain(seat, card) < 0 and above(card) > 0 and not is_low(card)
        case Motive.SAVES_SCORERS:
            return bool(scorers) and card not in scorers
        case Motive.SPENDS_LOW:
            return is_low(card) and any(map(is_high, scorers))
        case Motive.KEEPS_WINNER:
            return above(card) > 0 and not all(map(above, scorers))
        case Motive.DENIES:
            return why.seat != seat and is_high(card) and scores(why.seat, card)
        case Motive.GIVES_NOTHING:
            return not any(scores(at, card) for at in range(seats) if at != seat)
        case Motive.FEEDS_SHORTS:
            return table.bids[why.seat] is Bid.SHORTS and is_low(card) and gain(why.seat, card) < 0
    raise AssertionError(why)


def is_measured_truly(why, move, rival, trials, seat):
    """Check a reason that rests on the deals tried."""
    own, other = trials[move], trials[rival or move]
    more = (own.tricks - other.tricks).mean()
    scoring, rivals_scoring = ((trials[m].scores[seat] > 0).mean() for m in (move, rival or move))
    match why.motive:
        case Motive.MORE_TRICKS:
            return why.tricks == more > 0
        case Motive.FEWER_TRICKS:
            return why.tricks == -more > 0
        case Motive.COSTS_OTHER:
            loss = (other.scores[why.seat] - own.scores[why.seat]).mean()
            return why.seat != seat and why.points == loss > 0
        case Motive.BEST_BID:
            return all(why.points >= tried.scores[seat].mean() for tried in trials.values())
        case Motive.BETTER_SUIT | Motive.BETTER_AT_NO_TRUMP:
            is_suit = why.motive is Motive.BETTER_SUIT
            return (
                more > 0 and move.suit is why.suit is not rival.suit and bool(why.suit) == is_suit
            )
        case Motive.STRONG_AT_NO_TRUMP | Motive.STRONG_ALONE_AT_NO_TRUMP:
            return why.tricks == own.expected_tricks and move.verb in ("notrump", "alone")
        case Motive.NEW_DEAL | Motive.NEW_CARDS | Motive.KEEPS_CARDS | Motive.BETTER_THAN_PASSING:
            verb = {Motive.NEW_DEAL: move.verb == "redeal", Motive.NEW_CARDS: move.verb == "under"}
            is_likelier = scoring > rivals_scoring or not rival
            return verb.get(why.motive, rival) and is_likelier and why.count == round(10 * scoring)
        case Motive.STRONG_ENOUGH | Motive.STRONG_ENOUGH_ALONE:
            is_beside_its_loner = rival and rival.verb == move.verb and move.word is None
            is_suit = move.verb != "notrump"
            return why.tricks == own.expected_tricks and is_suit and not is_beside_its_loner
        case Motive.TOO_WEAK | Motive.TOO_WEAK_AT_NO_TRUMP:
            return why.tricks < 3 and move.verb == "pass"
        case Motive.TOO_RISKY | Motive.TOO_RISKY_AT_NO_TRUMP:
            return 1 < why.count < 10 and move.verb == "pass"
        case Motive.KEEPS_PARTNER:
            return why.tricks < 4.5 and "alone" not in str(move)
        case Motive.ALL_FIVE | Motive.NO_BID:
            takes_all = (trials[BID_FIVE].tricks == 5).mean() > 0.5
            return takes_all == (move == BID_FIVE) == (why.motive is Motive.ALL_FIVE)
        case Motive.LOW_ENOUGH:
            return (own.tricks == 0).mean() > 0.5
        case Motive.PLAYS_FOR_DOUBLE:
            return (own.scores[seat] > 0).mean() > 0.5 and rival == SQUINT
        case Motive.NEEDS_THE_SQUINT:
            return move == SQUINT
        case Motive.QUITS_AHEAD:
            return why.count > 0
    raise AssertionError(why)


def is_power(trick):
    return wins_when_led(trick[0].card)


@pytest.mark.parametrize(
    ("key", "kinds"), [("euchre", 20), ("minimisere", 9), ("squint", 16), ("anarchy", 11)]
)
def test_every_reason_is_true_of_its_move_and_not_of_the_rival(key, kinds):
    game, given = GAMES[key], Counter()
    check = is_true_at_anarchy if key == "anarchy" else is_true
    for seed in range(80 if key == "euchre" else 20):
        rng = Random(seed)
        history = random_history(game, rng.choice(game.seat_counts), rng)
        for knowledge, then in seated_moments(history, rng, 4):
            deal, seat, legal = then.deal, knowledge.seat, knowledge.view.legal
            if len(legal) == 1:
                continue
            model = model_of(knowledge, rng)
            trials = model.trial(legal, 4)
            for move in legal:
                for rival in (None, rng.choice([other for other in legal if other != move])):
                    if not (why := model.why(move, trials, rival)):
                        continue
                    given[why.motive] += 1
                    case = seed, move, rival, why
                    if not move.card or why.motive in MEASURED:
                        assert is_measured_truly(why, move, rival, trials, seat), case
                        continue
                    assert check(why, move.card, deal, seat), case
                    if why.motive is not Motive.TRUMPS_IN:
                        assert why.suit in (None, deal.ranking.suit_of(move.card)), case
                    if rival and (key == "anarchy" or why.motive in PLAIN_TO_SEE):
                        assert not check(why, rival.card, deal, seat), case
    assert len(given) >= kinds


def test_a_low_card_does_not_go_after_the_turned_card():
    hands = (
        "2S AH KH JH 5H 3C 4C 5C 6D 7D",
        "3S 2H 3H 4H 6C 7C 8C 8D 9D TD",
        "4S 6H 7H 8H 9C TC JC JD QD KD",
        "5S 9H QH 7S 8S QC KC AC AD 2D",
        "6S 9S TS JS QS KS AS 3D 4D 5D",
    )
    history = played("anarchy", hands, *["bid hearts"] * 5, dealer=4, table="TH 2C")
    for seat, hand in enumerate(hands):
        history, _ = history.after(seat, Move.parse(f"play {hand[:2]}"))
    knowledge = to_move(history)
    model = model_of(knowledge, Random(0))
    trials = model.trial(knowledge.view.legal, 1)
    ace, five = Move.parse("play AH"), Move.parse("play 5H")

    assert model.why(five, trials, ace) == model.why(five, trials) == Explanation(Motive.SPENDS_LOW)
    assert model.why(ace, trials, five) == Explanation(Motive.GOES_FOR_TURNED, Card.parse("TH"))

"""The rules of Anarchy, deal by deal."""

from random import Random

import pytest

from engine.cards import JOKER
from engine.deal import Place
from engine.errors import BadInput, Reason
from engine.events import Revealed
from engine.games import GAMES
from engine.games.anarchy.deal import AnarchyReason
from engine.games.anarchy.scoring import QUIT, Bid, score, suited_cards
from engine.games.anarchy.view import TrickShared, TurnedUp
from engine.match import Match, Terms
from engine.moves import Move
from tests.engine.anarchy_table import bidden, laid_out, played
from tests.engine.tabletop import after, cards, legal, refusal

ANARCHY = GAMES["anarchy"]
PLAIN = {"spades", "hearts", "diamonds", "clubs", "reds", "blacks", "cards", "best", "shorts"}
GAMBLING = {"uppers", "downers", "fivers", "voids", "doubles"}


def won(deal):
    return [" ".join(map(str, pile)) for pile in deal.view(None).detail.won]


def worth(bid, pile, seats=4, **rules):
    return score(Bid(bid), cards(pile), seats, ANARCHY.rules(rules))


@pytest.mark.parametrize(
    ("seats", "rules", "each", "left"),
    [
        (4, {}, 13, 0),
        (5, {}, 10, 2),
        (5, {"long_pack": True}, 12, 0),
        (4, {"bomb": True}, 13, 1),
        (5, {"bomb": True}, 10, 3),
        (5, {"bomb": True, "long_pack": True}, 12, 1),
    ],
)
def test_cards_dealt_and_left_over(seats, rules, each, left):
    setup = ANARCHY.shuffle(ANARCHY.rules(rules), 0, Place(1, (0,) * seats), Random(0))

    assert [len(hand) for hand in setup.hands] == [each] * seats
    assert len(setup.table) == left


def test_long_pack_is_for_five_only():
    with pytest.raises(BadInput, match="long_pack is for 5 players"):
        ANARCHY.check_seats(4, ANARCHY.rules({"long_pack": True}))


def test_gambling_adds_five_bids_to_the_nine():
    assert legal(laid_out(), 0) == {f"bid {bid}" for bid in PLAIN}
    assert legal(laid_out(gambling=True), 0) == {f"bid {bid}" for bid in PLAIN | GAMBLING}
    assert refusal(laid_out(), 0, "bid voids") is AnarchyReason.GAMBLING_IS_OFF


def test_bids_are_sealed_may_be_changed_and_may_be_the_same():
    deal = after(laid_out(), (2, "bid clubs"), (0, "bid reds"), (2, "bid reds"), (3, "bid best"))
    other = after(laid_out(), (0, "bid cards"), (2, "bid shorts"), (3, "bid spades"))
    assert deal.awaited == {1}
    assert (deal.view(1), deal.view(None)) == (other.view(1), other.view(None))

    deal, events = deal.apply(1, Move.parse("bid reds"))

    assert deal.view(None).detail.bids == ("reds", "reds", "reds", "best")
    assert isinstance(events[-1], Revealed)


def test_any_card_held_may_be_played_and_taken_back_until_the_last_is_in():
    deal = bidden(laid_out("AS KS 2H 3D", "2C 3C 4C 5C"))
    assert refusal(deal, 0, "play KS") is Reason.NOT_IN_HAND
    assert refusal(deal, 0, "bid reds") is Reason.NOT_NOW

    deal = after(deal, (0, "play 2C"), (1, "play KS"))
    assert len(legal(deal, 0)) == len(legal(deal, 2)) == 13

    deal = after(deal, (0, "play AS"), (2, "play 2H"), (3, "play 3D"))
    assert won(deal) == ["AS KS", "", "", "3D 2H"]
    assert "play 2C" in legal(deal, 0)


@pytest.mark.parametrize(
    ("trick", "piles"),
    [
        pytest.param("4S AS 9S KS", ["", "AS KS 9S 4S", "", ""], id="one suit"),
        pytest.param("4S 3H 9S 2H", ["", "3H 2H", "9S 4S", ""], id="two suits, two winners"),
        pytest.param("KS 4S 9H 3D", ["KS 4S", "", "9H 3D", ""], id="highest odd takes the odd"),
        pytest.param("KS 4S 5S 2D", ["KS 5S 4S", "", "", "2D"], id="one odd card is kept"),
        pytest.param("5S 6H QC 7D", ["", "", "QC 7D 6H 5S", ""], id="all odd"),
        pytest.param("QS 6H QC 7D", ["QS", "6H", "QC", "7D"], id="tie returns every odd card"),
        pytest.param("6S 6H QC 7D", ["", "", "QC 7D 6S 6H", ""], id="a lower tie is nothing"),
        pytest.param("9S 4S 9H 3D", ["9S 4S", "", "9H 3D", ""], id="only odd cards can tie"),
    ],
)
def test_sharing_out_a_trick(trick, piles):
    assert won(played(trick)) == piles


def test_elevens_and_twelves_rank_between_ten_and_jack():
    deal = played("TS 11S 12H JH 2C", "11D 12D 2H 3H 4H", long_pack=True)

    assert won(deal) == ["", "11S TS 12D 11D", "", "JH 12H", "2C 4H 3H 2H"]


def test_first_undealt_card_is_turned_only_after_trick_one():
    assert bidden(laid_out(seats=5, table="8H 4C")).view(0).detail.turned is None

    deal = played("AH KH QH JH TH", table="8H 4C")

    assert won(deal)[0] == "AH KH QH JH TH"
    assert str(deal.view(0).detail.turned) == "8H"
    assert deal.view(0).detail.face_down == 1


def test_turned_card_waits_for_its_suit_and_the_second_waits_for_the_first():
    deal = played(
        "AS KS QS JS TS",
        "AC KC QC JC TC",
        "2C 3C 2H 3H 5C",
        "2D 7C 3D 6C 4D",
        table="8H 4C",
    )

    assert won(deal)[1:] == ["7C 6C 4C", "", "3H 2H 8H", "5C 3C 2C 4D 3D 2D"]
    assert deal.view(0).detail.turned is None


def test_odd_card_wins_the_turned_card_even_when_it_is_lost_itself():
    deal = played("AS KS QS JS TS", "2S 3S 2H AD 4S", table="8H 4C")

    assert won(deal)[2:4] == ["8H", "AD 2H"]


def test_undealt_cards_that_nobody_wins_count_for_nobody():
    tricks = ["AH KH QH JH TH", "9H 7H 6H 5H 4H", "3H 2H AS KS QS"]
    # The hearts must all be gone while the first undealt card, a club, is still in the way.
    deal = played(*tricks, table="4C 8H", finish=True)

    assert str(deal.view(None).detail.turned) == "8H"
    assert sum(deal.scores) == 51


@pytest.mark.parametrize(
    ("bid", "points"),
    [
        ("diamonds", 4),
        ("reds", 6),
        ("hearts", 8),
        ("cards", 10),
        ("spades", 12),
        ("best", 12),
        ("blacks", 14),
        ("shorts", 15),
        ("clubs", 16),
    ],
)
def test_the_books_example(bid, points):
    assert worth(bid, "KS TS 5S QH 3H TC 9C 8C 2C 9D") == points


def test_shorts_counts_from_the_number_dealt_and_stops_at_nothing():
    assert worth("shorts", "") == 65
    assert worth("shorts", "2S 3S", seats=5) == 40
    assert worth("shorts", "2S 3S", seats=5, long_pack=True) == 50
    assert worth("shorts", "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS", seats=5) == 0


@pytest.mark.parametrize(
    ("bid", "pile", "points"),
    [
        ("best", "", 0),
        ("uppers", "AS KH QD JC TS 9S", 15),
        ("downers", "2S 3H 4D 5C 6S AS", 14),
        ("fivers", "7S TH AD", 35),
        ("fivers", "TS", 50),
        ("fivers", "JS KH", 55),
        ("fivers", "AS", 70),
        ("fivers", "", 0),
        ("voids", "2S 3S 4H", 50),
        ("voids", "", 100),
        ("doubles", "2S 3S 2H 3H 2D", 20),
        ("doubles", "2S 2H 2D", 30),
        ("doubles", "2S 2H 2D 2C", 40),
        pytest.param("doubles", "2S 3S 2H 3H 2D 2C", 20, id="two pairs are one group"),
        pytest.param("doubles", "2S 3S 2H", 0, id="empty suits are no pair"),
        ("doubles", "", 0),
    ],
)
def test_other_scores(bid, pile, points):
    assert worth(bid, pile) == points


@pytest.mark.parametrize(
    ("bid", "pile", "points"),
    [
        ("uppers", "AS JS 12S 11S TS", 9),
        ("fivers", "11S", 55),
        ("fivers", "JS", 65),
        ("fivers", "AS", 80),
    ],
)
def test_scores_with_the_long_pack(bid, pile, points):
    assert worth(bid, pile, seats=5, long_pack=True) == points


def test_whole_deal_scores_each_seat_by_its_own_bid():
    # Seat 0 tops twelve tricks of one suit each, then seat 3 keeps one Two, as do the rest.
    tricks = [
        " ".join(rank + suit for rank in ranks)
        for suit in "SHCD"
        for ranks in ("AKQJ", "T987", "6543")
    ]
    deal = played(*tricks, "2S 2H 2C 2D", bids="spades shorts hearts reds")

    assert deal.scores == (52, 60, 0, 2)
    assert not deal.awaited
    assert refusal(deal, 0, "play AS") is Reason.DEAL_OVER
    assert not ANARCHY.ends_match(deal, deal.scores)


@pytest.mark.parametrize(
    ("trick", "faced", "piles"),
    [
        pytest.param("X AS 9S KS", "3S", ["3S 9S KS AS X", "", "", ""], id="faced card wins"),
        pytest.param("X 2S 9H KH", "3S", ["", "2S 3S X", "9H KH", ""], id="faced card is taken"),
        pytest.param("X 4H AC KD", "9S", ["", "4H 9S KD AC X", "", ""], id="lowest odd card"),
        pytest.param("X 4H 4C KD", "9S", ["9S X", "4H", "4C", "KD"], id="tie for lowest"),
        pytest.param("X AH AC KD", "9S", ["9S KD AH AC X", "", "", ""], id="Aces are no tie"),
    ],
)
def test_thrown_joker_plays_as_the_faced_card_with_ranks_upside_down(trick, faced, piles):
    deal = played(trick, table=faced, bomb=True)

    assert won(deal) == piles
    assert deal.view(None).detail.faced is None


def test_ranks_are_upside_down_for_one_trick_only():
    deal = played("2H AH 3H 4H", "X 2S 9S KS", "2D 3D AD 4D", table="3S", bomb=True)

    assert won(deal) == ["", "AH 4H 3H 2H 2S 3S 9S KS X", "AD 4D 3D 2D", ""]


def test_turned_card_goes_to_the_lowest_of_its_suit_under_the_bomb():
    deal = played("AS KS QS JS TS", "2D AH X 3D KH", table="5H 8H 4C", bomb=True)

    assert won(deal)[2] == "5H KH AH X 8H"


@pytest.mark.parametrize(
    ("table", "first"), [("5H X 4C", []), ("5H 4C X", ["AC KC QC JC TC"])], ids=["first", "second"]
)
def test_turned_joker_is_replaced_by_the_faced_card_and_reverses_nothing(table, first):
    deal = played("AS KS QS JS TS", *first, table=table, bomb=True)
    assert str(deal.view(None).detail.turned) == "5H"

    deal = played("AS KS QS JS TS", *first, "2D 2H AH 3D KH", table=table, bomb=True)

    assert won(deal)[2] == "AH KH 2H 5H X"
    assert deal.view(None).detail.faced is None


def test_trick_and_turned_card_are_told_to_everybody():
    deal = bidden(laid_out("AS KS QS JS TS", table="5H X 4C", bomb=True))
    deal = after(deal, "play AS", "play KS", "play QS", "play JS")

    *_, shared, turned = deal.apply(4, Move.parse("play TS"))[1]

    assert isinstance(shared, TrickShared)
    assert shared.ends_trick
    assert shared.is_seen_by(None)
    assert turned == TurnedUp(*cards("X 5H"), audience=None)


@pytest.mark.parametrize(
    ("bid", "pile", "points"),
    [
        pytest.param("hearts", "AH 2S X", 8, id="may be a card already won"),
        ("best", "2S 3S 2H X", 9),
        ("downers", "5S X", 10),
        ("fivers", "9S X", 45),
        ("voids", "2D X", 75),
        ("doubles", "2S 2H 2D X", 40),
        pytest.param("shorts", "2S X", 55, id="cannot be left out of shorts"),
        pytest.param("doubles", "2S 2H 2D 2C X", 30, id="cannot be left out of doubles"),
    ],
)
def test_bomb_counts_as_the_best_card(bid, pile, points):
    assert worth(bid, pile) == points


@pytest.mark.parametrize("long_pack", [False, True])
def test_no_card_of_the_pack_would_serve_the_bomb_better(long_pack):
    rng, rules = Random(1), ANARCHY.rules({"long_pack": long_pack})
    pack = suited_cards(rules)
    for size in range(1, 16):
        pile = tuple(rng.sample(pack, size))
        for bid in Bid:
            best = max(score(bid, (*pile, card), 5, rules) for card in pack)
            assert score(bid, (*pile, JOKER), 5, rules) == best


@pytest.mark.parametrize("place", [{"number": 1}, {"number": 3, "length": 6}])
def test_faced_joker_is_a_misdeal_on_the_first_deal_and_in_a_fixed_match(place):
    with pytest.raises(BadInput, match="misdeal"):
        laid_out(table="X", bomb=True, **place)


@pytest.mark.parametrize("deals", [0, 6])
def test_faced_joker_later_ends_the_game_with_the_totals_as_they_stand(deals):
    deal = laid_out(table="X", bomb=True, number=2, deals=deals)

    assert deal.scores == (0, 0, 0, 0)
    assert not deal.awaited
    assert legal(deal, 0) == set()
    assert ANARCHY.ends_match(deal, (9, 9, 3, 1))


def test_quitting_is_offered_from_the_second_deal_unless_the_length_is_fixed():
    assert refusal(laid_out(), 0, "quit") is AnarchyReason.NO_QUITTING_THE_FIRST_DEAL
    assert "quit" in legal(laid_out(number=2), 0)
    assert "quit" in legal(laid_out(number=2, deals=5), 0)
    fixed = laid_out(number=2, length=5)
    assert refusal(fixed, 0, "quit") is AnarchyReason.NO_QUITTING_A_FIXED_MATCH
    assert refusal(bidden(laid_out(number=2)), 0, "quit") is Reason.NOT_NOW


def test_each_quitter_loses_25_and_the_deal_is_not_played():
    deal = after(laid_out(number=2), "quit", "bid reds", "quit")
    assert deal.scores is None
    assert deal.view(1).detail.quitters == ()

    deal = after(deal, "bid shorts")

    assert deal.scores == (-25, 0, -25, 0)
    assert ANARCHY.ends_match(deal, (0, 0, 0, 0))


def test_quitting_can_be_taken_back():
    deal = bidden(after(laid_out(number=2), (0, "quit"), (0, "bid reds")), "cards cards cards")

    assert deal.scores is None


def first_moves(match, rng, until):
    while not match.is_over and min(match.live) < until:
        number, seat = min(match.live), min(match.awaited)
        match = match.apply(number, seat, match.live[number].deal.legal(seat)[0], rng).match
    return match


@pytest.mark.parametrize(("deals", "is_over"), [(3, True), (4, False), (0, False)])
def test_deals_option_stops_the_match_after_that_many(deals, is_over):
    rng = Random(0)
    match = Match.begin(Terms(ANARCHY, ANARCHY.rules({"deals": deals}), 4), rng).match

    match = first_moves(match, rng, until=4)

    assert (len(match.finished), match.is_over) == (3, is_over)


def test_match_ends_with_a_quit_and_the_cost_comes_off_the_total():
    rng = Random(0)
    match = first_moves(Match.begin(Terms(ANARCHY, ANARCHY.rules(), 4), rng).match, rng, until=2)
    first, *others = match.totals

    for seat, move in enumerate([QUIT, *[Bid.CARDS.move] * 3]):
        match = match.apply(2, seat, move, rng).match

    assert match.is_over
    assert match.totals == (first - 25, *others)


def test_match_ends_when_the_next_deal_faces_the_joker():
    class JokerLast(Random):
        def shuffle(self, pack):
            pack.sort(key=lambda card: card is JOKER)

    terms = Terms(ANARCHY, ANARCHY.rules({"bomb": True}), 4)
    match = Match.begin(terms, Random(0)).match

    match = first_moves(match, JokerLast(0), until=3)

    assert match.is_over
    assert match.finished[2] == (0, 0, 0, 0)


def test_deal_is_settled_once_every_card_that_a_bid_counts_is_won():
    hearts = ("AH KH QH JH", "TH 9H 8H 7H", "6H 5H 4H 3H")

    assert not played(*hearts, bids="hearts " * 4).is_settled
    assert played(*hearts, "2H AS KS QS", bids="hearts " * 4).is_settled
    assert not played(*hearts, "2H AS KS QS", bids="hearts hearts hearts spades").is_settled


def test_bomb_that_is_still_to_be_won_keeps_a_deal_open():
    hearts = ("AH KH QH JH", "TH 9H 8H 7H", "6H 5H 4H 3H", "2H AS KS QS")

    assert not played(*hearts, bids="hearts " * 4, bomb=True, table="2C").is_settled
    assert played(*hearts, "X AC KC QC", bids="hearts " * 4, bomb=True, table="2C").is_settled


def test_deal_is_settled_once_every_bid_is_past_changing():
    tricks = ("AS 2S 3S 4S", "2H AH 3H 4H", "2C 3C AC 4C")

    assert not played(*tricks, bids="fivers " * 4, gambling=True).is_settled
    assert played(*tricks, "2D 3D 4D AD", bids="fivers " * 4, gambling=True).is_settled

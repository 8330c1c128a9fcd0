"""The rules of Squint, deal by deal."""

import pytest

from engine.cards import Suit
from engine.errors import Reason
from engine.games import GAMES
from engine.games.squint.contract import Contract, Kind
from engine.games.squint.deal import SquintReason
from engine.games.squint.scoring import score
from engine.tricks import Play, Trick
from tests.engine.squint_table import ONE_SUIT_EACH, discarding, shown, squint
from tests.engine.tabletop import advice, after, cards, dealt, legal, played_out, playing, refusal

EVERYBODY = (0, 1, 2, 3, 4)
PASSED_ROUND = ("2S 2H",) * 5


def contract(deal):
    return deal.view(None).detail.contract


def worth(kind, takers, winners, *, doubled=False, spades=()):
    """Score tricks given by their winners, as in "0012". `spades` counts those in each trick."""
    counts = (*spades, *[0] * len(winners))
    tricks = tuple(
        Trick(tuple(map(Play, EVERYBODY, cards("2S " * count + "2H " * (5 - count)))), int(winner))
        for winner, count in zip(winners, counts, strict=False)
    )
    return score(Contract(kind, Suit.SPADES, takers, doubled), tricks)


@pytest.mark.parametrize(
    ("suits", "rules", "kind", "suit", "takers"),
    [
        ("SSHSS", {}, Kind.SOLO, "H", (2,)),
        ("SSHHC", {}, Kind.SOLO, "C", (4,)),
        ("SHSHS", {}, Kind.DUO, "H", (1, 3)),
        ("SHCDS", {}, Kind.DUO, "S", (0, 4)),
        ("SSSHC", {}, Kind.NOLO, "D", EVERYBODY),
        ("CCCCC", {}, Kind.NOLO, "C", EVERYBODY),
        ("SSHSS", {"four_nolo": True}, Kind.NOLO, "S", EVERYBODY),
        ("SSHHC", {"four_nolo": True}, Kind.SOLO, "C", (4,)),
        ("SHSCS", {"trio": True}, Kind.TRIO, "S", (4, 2, 0)),
        ("CCCCC", {"trio": True}, Kind.NOLO, "C", EVERYBODY),
    ],
)
def test_suits_shown_make_the_contract(suits, rules, kind, suit, takers):
    assert contract(shown(suits, **rules)) == Contract(kind, Suit(suit), takers)


def test_bid_cards_are_sealed_can_be_changed_and_go_back_into_the_hands():
    deal = after(squint(), (0, "show AH"), (0, "show AS"), "show JS", "show 9S", "show 6S")
    assert deal.view(4).detail.shown == ()
    assert refusal(deal, 4, "show AS") is Reason.NOT_IN_HAND

    deal = after(deal, "show 5H")
    assert deal.view(None).detail.shown == cards("AS JS 9S 6S 5H")
    assert [len(deal.held(seat)) for seat in EVERYBODY] == [10] * 5


def test_soloist_who_announces_at_once_doubles_and_eldest_leads():
    deal = shown("SSHSS")
    assert legal(deal, 2) == {"squint", "trumps", "misere"}

    deal = after(deal, "trumps")
    assert contract(deal) == Contract(Kind.TRUMP_SOLO, Suit.HEARTS, (2,), doubled=True)
    assert deal.awaited == {0}


def test_soloist_takes_the_squint_may_discard_it_or_the_bid_card_and_then_announces():
    deal = discarding(after(shown("SSHSS"), "squint"), "2S 9H")
    assert set(deal.held(2)) == set(cards("9S 8S 7S 2H 8H TC 9C 8C 8D 7D"))
    assert legal(deal, 2) == {"trumps", "misere"}

    deal = after(deal, "misere")
    assert (contract(deal).trumps, contract(deal).doubled) == (None, False)


def test_duo_partner_nearer_to_eldest_takes_the_first_card():
    deal = dealt("squint", *ONE_SUIT_EACH, dealer=1, table="2S 2H")
    deal = after(deal, "show AS", "show AH", "show AC", "show AD", "show 4S")

    assert deal.view(4).detail.picked_up == cards("2S")
    assert deal.view(0).detail.picked_up == cards("2H")
    assert deal.view(1).detail.picked_up == ()


def test_duo_discards_are_sealed_and_never_shown():
    deal = after(shown("SHSHS"), (3, "discard 4D"), (3, "discard 2H"))
    assert deal.awaited == {1}

    deal = discarding(deal, "9D")
    assert [deal.view(seat).detail.discarded for seat in (1, 3, 0)] == [
        cards("9D"),
        cards("2H"),
        (),
    ]
    assert deal.awaited == {0}


def test_nolo_squint_travels_from_eldest_to_the_dealer():
    deal = discarding(shown("CCCCC"), "AS AC")
    assert deal.view(1).detail.picked_up == cards("AS AC")

    deal = discarding(deal, "AS AC", "AS AC", "AS AC")
    assert refusal(deal, 4, "discard AC") is SquintReason.DEALER_KEEPS_PENALTY_SUIT
    assert discarding(deal, "AS 5H").awaited == {0}


def test_dealer_discards_the_last_cards_that_are_not_penalty_cards():
    hands = (
        "4S 3S AH KH QH JH TH 9H 8H 7H",
        "2S 6H 5H 4H 3H 2H AC KC QC JC",
        "5S TC 9C 8C 7C 6C 5C 4C 3C 2C",
        "6S AD KD QD JD TD 9D 8D 7D 6D",
        "AS KS QS JS TS 9S 8S 7S 5D 4D",
    )
    deal = discarding(shown("SSSSS", hands, table="2D 3D"), *["4S 3S"] * 4)
    assert legal(deal, 4) == {"discard 5D", "discard 4D"}
    assert "play AH" in legal(discarding(deal, "5D 4D"), 0)


def test_dealer_with_only_penalty_cards_may_discard_one_and_it_counts_for_nobody():
    hands = (
        "4S AH KH QH JH TH 9H 8H 7H 6H",
        "3S 5H 4H 3H 2H AC KC QC JC TC",
        "2S 9C 8C 7C 6C 5C 4C 3C 2C 2D",
        "5S AD KD QD JD TD 9D 8D 7D 6D",
        "AS KS QS JS TS 9S 8S 7S 6S 5D",
    )
    deal = shown("SSSSS", hands, table="3D 4D")
    deal = discarding(deal, "3D 4D", "3D 4D", "3D 2S", "5S 2S")
    assert legal(deal, 4) == {"discard 5D"}

    deal = discarding(deal, "5D", "2S")

    # The dealer takes every trick and the other twelve spades, which is no sweep.
    assert played_out(playing(deal, "4S 3S 9C AD AS")).scores == (25, 25, 25, 25, 0)


def test_trio_passes_from_the_lowest_card_shown_to_the_highest():
    deal = discarding(shown("SHSCS", trio=True), "2D 3D")
    assert deal.view(2).detail.picked_up == cards("3D 2D")

    deal = discarding(deal, "2D 8H")
    assert deal.view(0).detail.picked_up == cards("8H 2D")
    assert "play AS" in legal(discarding(deal, "2D 8H"), 0)


def test_suit_must_be_followed_and_a_trump_wins():
    deal = playing(after(shown("SHCDH", ONE_SUIT_EACH), "discard 2S", "discard 2H"), "AS 5H AC AD")

    assert legal(deal, 4) == {"play 4S", "play 3S"}
    assert playing(deal, "4S").awaited == {1}


def test_misere_ends_with_the_soloists_first_trick():
    deal = playing(after(shown("HSSSS"), "misere"), "AS")
    assert deal.is_settled

    assert playing(deal, "JS 9S 6S 4S").scores == (0, 50, 50, 50, 50)


def test_misere_is_open_while_the_soloists_card_can_be_beaten():
    assert not playing(after(shown("HSSSS"), "misere"), "KS").is_settled


def test_trio_ends_with_the_first_trick_that_it_loses():
    deal = playing(discarding(shown("HSSCS", trio=True), *PASSED_ROUND[:3]), "AH QH 9H 7H")
    assert not deal.is_settled

    assert playing(deal, "5H").scores == (55, 0, 0, 55, 0)


def test_doubled_solo_with_every_trick_scores_for_eleven():
    hands = (ONE_SUIT_EACH[0], "AH KH QH JH TH AC KC QC JC TC", "9H 8H 7H 6H 5H 9C 8C 7C 6C 5C")
    deal = after(shown("SHHDD", (*hands, *ONE_SUIT_EACH[3:])), "trumps")

    assert played_out(deal).scores == (110, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("kind", "takers", "winners", "scores"),
    [
        pytest.param(Kind.TRUMP_SOLO, (0,), "0000111223", (20, 0, 0, 0, 0), id="most tricks"),
        pytest.param(Kind.TRUMP_SOLO, (0,), "1112223000", (20, 0, 0, 0, 0), id="last counts two"),
        pytest.param(Kind.TRUMP_SOLO, (0,), "0001112234", (0, 15, 15, 15, 15), id="tie loses"),
        pytest.param(Kind.TRUMP_SOLO, (0,), "0011122221", (0, 25, 25, 25, 25), id="best opponent"),
        pytest.param(Kind.MISERE, (0,), "1111122222", (25, 0, 0, 0, 0), id="misere made"),
        pytest.param(Kind.MISERE, (0,), "120", (0, 25, 25, 25, 25), id="misere lost"),
    ],
)
def test_solo_scores_and_twice_that_without_the_squint(kind, takers, winners, scores):
    assert worth(kind, takers, winners) == scores
    assert worth(kind, takers, winners, doubled=True) == tuple(2 * points for points in scores)


@pytest.mark.parametrize(
    ("kind", "takers", "winners", "scores"),
    [
        (Kind.DUO, (0, 1), "2233400011", (60, 60, 0, 0, 0)),
        (Kind.DUO, (0, 1), "0001122334", (0, 0, 60, 60, 60)),
        (Kind.DUO, (0, 1), "0000011111", (110, 110, 0, 0, 0)),
        (Kind.TRIO, (0, 1, 2), "0001112222", (55, 55, 55, 0, 0)),
        (Kind.TRIO, (0, 1, 2), "0001112223", (0, 0, 0, 55, 55)),
    ],
)
def test_duo_and_trio_scores(kind, takers, winners, scores):
    assert worth(kind, takers, winners) == scores


@pytest.mark.parametrize(
    ("winners", "spades", "scores"),
    [
        pytest.param("0012222222", (5, 4, 4), (0, 0, 40, 25, 25), id="last is two clean"),
        pytest.param("0011111112", (5, 4, 0, 0, 0, 0, 0, 0, 3, 1), (0, 30, 0, 25, 25), id="spoilt"),
        pytest.param("0001111111", (5, 5, 3), (50, 0, 0, 0, 0), id="sweep"),
        pytest.param("0000000000", (5, 5, 3), (100, 0, 0, 0, 0), id="sweep with every trick"),
        pytest.param("0001111111", (5, 5, 2), (0, 40, 25, 25, 25), id="twelve are no sweep"),
    ],
)
def test_nolo_scores(winners, spades, scores):
    assert worth(Kind.NOLO, EVERYBODY, winners, spades=spades) == scores


def test_sweep_is_settled_only_once_the_sweeper_has_lost_a_trick():
    hands = ("AS KS QS JS 2H 3H 4H 2C 3C 4C", "TS 9S 8S AH KH QH JH TH 9H 8H")
    hands += ("7S 6S AC KC QC JC TC 9C 8C 7C", "5S 4S AD KD QD JD TD 9D 8D 7D")
    deal = shown("SSSSS", (*hands, "3S 2S 7H 6H 5H 6C 5C 6D 5D 4D"), table="2D 3D")
    deal = discarding(deal, *["2D 3D"] * 5)

    deal = playing(deal, "AS TS 7S 5S 3S", "KS 9S 6S 4S 2S", "QS 8S 7C 7D 4D", "JS 8H 8C 8D 5D")
    assert not deal.is_settled

    deal = playing(deal, "2H AH")
    assert deal.is_settled
    assert played_out(deal).scores == (50, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("totals", "ends"),
    [((245, 0, 0, 0, 0), False), ((250, 245, 0, 0, 0), True), ((260, 260, 255, 0, 0), False)],
)
def test_game_ends_at_the_target_unless_the_highest_total_is_shared(totals, ends):
    assert GAMES["squint"].ends_match(squint(), totals) is ends


def test_rule_of_thumb_shows_its_long_suit():
    assert advice("squint", squint(ONE_SUIT_EACH), seat=2) == "show 5C"


def test_rule_of_thumb_plays_a_low_hand_as_a_misere_and_a_middling_one_with_the_squint():
    assert advice("squint", shown("SSSSH")) == "misere"
    assert advice("squint", shown("SHSSS")) == "squint"


def test_rule_of_thumb_passes_on_high_cards_in_a_nolo_and_keeps_them_in_a_solo():
    assert advice("squint", shown("CCCCC")).startswith("discard A")
    assert advice("squint", after(shown("HSSSS"), "squint")) == "discard 2S"

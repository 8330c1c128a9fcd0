"""The rules of Euchre, deal by deal."""

import pytest

from engine.errors import Reason
from engine.games import GAMES
from engine.games.euchre.bidding import EuchreReason
from engine.games.euchre.bowers import RANKINGS
from tests.engine.euchre_table import ALL_PASS, euchre, hearts_ordered
from tests.engine.tabletop import after, cards, legal, played_out, playing, refusal

EUCHRE = GAMES["euchre"]
CLASSIC = {
    "pack": 24,
    "joker": False,
    "target": 10,
    "stick_the_dealer": False,
    "partner_goes_alone": False,
    "defend_alone": "always",
    "lone_lead": "left_of_loner",
    "must_pick_up": False,
    "idle_dealer_discards": False,
    "no_trump": False,
    "natural_trump": False,
    "farmers_hand": False,
    "ace_no_face": False,
    "going_under": False,
    "win_by_two": False,
}
AMERICAN = {
    "stick_the_dealer": True,
    "must_pick_up": True,
    "defend_alone": "never",
    "lone_lead": "eldest",
}
# With hearts trumps, seat 0 takes every trick.
UNBEATABLE = ("JH JD AH KH QH", "AS KS QS JS TS", "AC KC QC JC TC", "AD KD QD TD 9D")


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("classic", {}),
        ("american", AMERICAN),
        ("canadian", AMERICAN | {"partner_goes_alone": True}),
        ("british", {"joker": True, "target": 11, "partner_goes_alone": True}),
    ],
)
def test_presets(preset, changes):
    assert dict(EUCHRE.rules(preset=preset)) == CLASSIC | changes


@pytest.mark.parametrize(
    ("rules", "size", "ranks"),
    [({}, 24, "9TJQKA"), ({"pack": 32}, 32, "789TJQKA"), ({"joker": True}, 25, "9TJQKAX")],
)
def test_packs(rules, size, ranks):
    pack = EUCHRE.pack(4, EUCHRE.rules(rules))

    assert len(set(pack)) == size
    assert {card.rank.notation for card in pack} == set(ranks)


def test_trumps_rank_from_the_joker_through_the_bowers_down():
    order = cards("X JH JD AH KH QH TH 9H 8H 7H AS KS QS JS TS 9S 8S 7S")

    assert RANKINGS["H"].sorted(order[::-1]) == order


def test_round_one_goes_from_eldest_to_the_dealer():
    deal = euchre()
    for seat in range(4):
        assert deal.awaited == {seat}
        assert legal(deal, seat) == {"pass", "order", "order alone"}
        assert refusal(deal, (seat + 1) % 4, "order") is Reason.OUT_OF_TURN
        deal = after(deal, "pass")


def test_round_two_offers_the_other_three_suits():
    deal = after(euchre(), *ALL_PASS)

    assert legal(deal, 0) == {"pass"} | {f"name {s}{a}" for s in "CDS" for a in ("", " alone")}
    assert refusal(deal, 0, "name H") is EuchreReason.SUIT_WAS_TURNED_DOWN
    assert refusal(deal, 0, "order") is EuchreReason.SUIT_WAS_TURNED_DOWN


def test_naming_trumps_brings_no_exchange():
    deal = after(euchre(defend_alone="never"), *ALL_PASS, "pass", "name S")

    assert legal(deal, 0) == {"play JH", "play AH", "play KH", "play AS", "play 9C"}
    assert len(deal.held(3)) == 5


def test_nobody_scores_when_all_pass_twice():
    deal = after(euchre(), *ALL_PASS, *ALL_PASS)

    assert deal.scores == (0, 0, 0, 0)
    assert refusal(deal, 0, "pass") is Reason.DEAL_OVER


def test_stuck_dealer_may_pass_once_but_not_twice():
    deal = after(euchre(stick_the_dealer=True), *ALL_PASS, "pass", "pass", "pass")

    assert refusal(deal, 3, "pass") is EuchreReason.DEALER_IS_STUCK


def test_dealers_partner_must_go_alone_to_order_but_not_to_name():
    deal = after(euchre(partner_goes_alone=True), "pass")

    assert legal(deal, 1) == {"pass", "order alone"}
    assert refusal(deal, 1, "order") is EuchreReason.DEALERS_PARTNER_MUST_GO_ALONE
    assert "name S" in legal(after(deal, *ALL_PASS), 1)


def test_dealer_exchanges_any_card_or_declines_the_upcard():
    deal = after(euchre(), "order")

    assert legal(deal, 3) == {f"discard {card}" for card in cards("JS 9S AC QC KD 9H")}
    assert set(after(deal, "discard 9S").held(3)) == set(cards("JS AC QC KD 9H"))
    assert set(after(deal, "discard 9H").held(3)) == set(cards("JS 9S AC QC KD"))


def test_must_pick_up_keeps_the_upcard_in_the_dealers_hand():
    deal = after(euchre(must_pick_up=True), "order")

    assert refusal(deal, 3, "discard 9H") is EuchreReason.MUST_KEEP_UPCARD


def test_dealer_whose_partner_is_alone_exchanges_only_by_option():
    assert after(euchre(), "pass", "order alone").awaited == {0, 2}

    deal = after(euchre(idle_dealer_discards=True), "pass", "order alone", (3, "discard 9S"))
    assert refusal(deal, 3, "play JS") is Reason.SITTING_OUT


def test_turned_joker_makes_the_dealer_name_blind_exchange_and_then_choose_to_go_alone():
    deal = euchre(upcard="X", joker=True)
    assert deal.view(3).hand == ()
    assert len(deal.view(0).hand) == 5
    assert legal(deal, 3) == {"name C", "name D", "name H", "name S"}

    deal = after(deal, "name C")
    assert deal.view(3).hand == cards("X JS AC QC 9S KD")

    deal = after(deal, "discard 9S")
    assert legal(deal, 3) == {"alone", "together"}
    assert after(deal, "alone").view(None).detail.contract.sitting_out == (1,)
    assert after(deal, "together").awaited == {0, 2}


@pytest.mark.parametrize(
    ("allowed", "call", "awaited"),
    [
        ("always", "order", {1, 3}),
        ("against_loner", "order", {0}),
        ("against_loner", "order alone", {1, 3}),
        ("never", "order", {0}),
        ("never", "order alone", {1}),
    ],
)
def test_when_the_defenders_are_asked(allowed, call, awaited):
    assert after(euchre(defend_alone=allowed), call, "discard 9S").awaited == awaited


def test_defence_is_sealed_and_can_be_changed():
    deal = after(euchre(), "order", "discard 9S", (3, "alone"))
    assert (deal.view(1).chosen, deal.view(1).choice) == ({3}, None)

    deal = after(deal, (3, "together"), (1, "together"))
    assert deal.view(None).detail.contract.sitting_out == ()


@pytest.mark.parametrize(("passes", "loner"), [(0, 1), (2, 3), (3, 0)])
def test_of_two_who_would_defend_alone_the_one_at_the_makers_left_does(passes, loner):
    deal = after(euchre(), *["pass"] * passes, "order", "discard 9S", "alone", "alone")

    assert deal.view(None).detail.contract.lone_defender == loner


@pytest.mark.parametrize(
    ("lone_lead", "maker", "call", "defender", "leader"),
    [
        pytest.param("left_of_loner", 2, "name S", None, 0, id="eldest"),
        pytest.param("left_of_loner", 2, "name S alone", None, 3, id="left of the loner"),
        pytest.param("left_of_loner", 2, "name S alone", 1, 1, id="their lone partner"),
        pytest.param("eldest", 1, "name S alone", None, 0, id="eldest by option"),
        pytest.param("eldest", 2, "name S alone", None, 1, id="eldest sits out"),
        pytest.param("eldest", 2, "name S alone", 3, 2, id="two sit out"),
        pytest.param("left_of_loner", 1, "name S", 2, 1, id="eldest's partner defends alone"),
    ],
)
def test_who_leads(lone_lead, maker, call, defender, leader):
    deal = after(euchre(lone_lead=lone_lead), *ALL_PASS, *["pass"] * maker, call)
    deal = after(deal, *((s, "alone" if s == defender else "together") for s in deal.awaited))

    assert deal.awaited == {leader}


def test_left_bower_beats_the_ace_of_trumps_and_leads_next():
    deal = hearts_ordered("AC KC QC JC TS", "AH AS KS QS JS", "JD AD KD QD TD", "9C TC 9S 9D TH")

    deal = playing(deal, "AC AH JD 9C")

    assert deal.awaited == {2}


def test_left_bower_follows_trumps_and_not_its_printed_suit():
    hands = ("AC AS KS QS TS", "JC 9C AH KH QH", "AD KD QD JD TD", "KC QC TC JH TH")
    deal = after(euchre(*hands, upcard="9S", defend_alone="never"), "order", "discard 9S")

    assert legal(playing(deal, "AC"), 1) == {"play 9C"}
    assert legal(playing(deal, "AS"), 1) == {"play JC"}
    assert refusal(playing(deal, "AC"), 1, "play JC") is Reason.MUST_FOLLOW_SUIT
    assert refusal(playing(deal, "AC"), 1, "play KC") is Reason.NOT_IN_HAND


@pytest.mark.parametrize("bower", ["X", "JD"])
def test_leading_the_joker_or_left_bower_leads_trumps(bower):
    hands = ("X JD AS KS QS", "TH AD KD QD TD", "AC KC QC JC TC", "9D JH 9S TS JS")

    assert legal(playing(hearts_ordered(*hands, joker=True), bower), 1) == {"play TH"}


def test_joker_must_follow_trumps_and_beats_the_right_bower():
    hands = ("JH JD AS KS QS", "X AD KD QD TD", "AC KC QC JC TC", "9D 9C 9S TS JS")
    deal = playing(hearts_ordered(*hands, joker=True), "JH")

    assert legal(deal, 1) == {"play X"}
    assert playing(deal, "X TC 9D").awaited == {1}


def test_highest_of_the_suit_led_wins_when_nobody_trumps():
    deal = hearts_ordered("9S JH JD AH KH", "TS AC KC QC JC", "AD KD QD TD QH", "9C TC 9D TH JS")

    assert playing(deal, "9S TS AD JS").awaited == {3}


@pytest.mark.parametrize(
    ("calls", "scores"),
    [
        pytest.param("name H, together, together", (2, 0, 2, 0), id="march"),
        pytest.param("name H, alone, together", (2, 0, 2, 0), id="march against a loner"),
        pytest.param("name H alone, together, together", (4, 0, 4, 0), id="lone march"),
        pytest.param("pass, name H, together, together", (2, 0, 2, 0), id="euchred"),
        pytest.param("pass, name H alone, together, together", (2, 0, 2, 0), id="loner euchred"),
        pytest.param("pass, name H, alone, together", (4, 0, 4, 0), id="by a lone defender"),
    ],
)
def test_scores_when_one_hand_takes_all(calls, scores):
    deal = after(euchre(*UNBEATABLE, upcard="9S"), *ALL_PASS, *calls.split(", "))

    assert played_out(deal).scores == scores


@pytest.mark.parametrize("call", ["order", "order alone"])
@pytest.mark.parametrize(
    ("eldest", "next_hand", "scores"),
    [
        pytest.param("JH JD AH KH 9S", "AS KS QS JS TS", (1, 0, 1, 0), id="four tricks"),
        pytest.param("JH JD AH TS 9S", "AS KS QS JS QH", (1, 0, 1, 0), id="three tricks"),
        pytest.param("JH JD JS TS 9S", "AS KS QS AH KH", (0, 2, 0, 2), id="two tricks"),
    ],
)
def test_three_or_four_tricks_score_one_alone_or_not(call, eldest, next_hand, scores):
    hands = (eldest, next_hand, *UNBEATABLE[2:])
    deal = after(euchre(*hands, defend_alone="never", lone_lead="eldest"), call, "discard 9H")

    assert played_out(deal).scores == scores


def test_deal_is_settled_once_the_makers_have_three_tricks_and_have_lost_one():
    deal = playing(hearts_ordered(), "9C KC TC AC", "9S AS TS KS", "JH JD TH QC")

    # Only its holder knows that the Ace is not with the last player.
    assert not playing(deal, "KH AD QH").is_settled
    assert playing(deal, "KH AD QH KD").is_settled


def test_card_that_nothing_can_beat_settles_a_deal_in_mid_trick():
    deal = playing(hearts_ordered(*UNBEATABLE[1:3], "9S 9C TH TD 9D", UNBEATABLE[0]), "AS AC 9S QH")
    deal = playing(deal, "KH KS KC TH")

    assert not playing(deal, "JD").is_settled
    assert playing(deal, "JH").is_settled


@pytest.mark.parametrize(("totals", "ends"), [((9, 9, 9, 9), False), ((9, 10, 9, 10), True)])
def test_first_side_to_reach_the_target_wins(totals, ends):
    assert EUCHRE.ends_match(euchre(), totals) is ends
    assert not EUCHRE.ends_match(euchre(target=11), totals)

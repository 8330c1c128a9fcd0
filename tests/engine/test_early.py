"""Early decisions: which stages lie ahead of a seat, and which wishes are granted."""

import pytest

from engine.early import LOWEST, as_legal, read_queued
from engine.errors import BadInput
from engine.games import GAMES
from engine.moves import Move
from tests.engine.anarchy_table import bidden, laid_out
from tests.engine.euchre_table import ALL_PASS, euchre, hearts_ordered
from tests.engine.squint_table import discarding, shown, squint
from tests.engine.tabletop import after, dealt, playing


def wishes(game, deal, seat):
    return {stage: set(map(str, moves)) for stage, moves in GAMES[game].prospects(deal.view(seat))}


def stages(game, deal):
    return [", ".join(wishes(game, deal, seat)) for seat in range(deal.setup.seats)]


def test_wish_is_granted_only_when_it_is_legal():
    view = playing(hearts_ordered(), "AS").view(1)

    assert as_legal(view, Move.parse("play QS")) == Move.parse("play QS")
    assert as_legal(view, Move.parse("play AD")) is None


def test_lowest_counts_the_left_bower_as_a_high_trump():
    deal = hearts_ordered("JH AS KS QS AD", "JD AH TS 9S JS", "AC KC QC JC TC", "KD QD TD 9D 9C")

    assert str(as_legal(playing(deal, "JH").view(1), LOWEST)) == "play AH"
    assert str(as_legal(playing(deal, "AS").view(1), LOWEST)) == "play 9S"
    assert as_legal(playing(deal, "AD").view(1), LOWEST) is None


def test_lowest_is_not_granted_to_the_leader_or_out_of_turn():
    assert as_legal(hearts_ordered().view(0), LOWEST) is None
    assert as_legal(playing(hearts_ordered(), "AS").view(2), LOWEST) is None


def test_wishes_are_read_back():
    assert read_queued(str(LOWEST)) == LOWEST
    with pytest.raises(BadInput):
        read_queued("play highest")


def test_euchre_stages_ahead_during_the_bidding():
    assert stages("euchre", after(euchre(), "pass")) == [
        "round two, defence",
        "round two, defence",
        "round one, round two, defence",
        "round one, discard, round two, defence",
    ]
    assert stages("euchre", after(euchre(), *ALL_PASS, "pass", "pass", "pass")) == [
        "defence",
        "",
        "defence",
        "",
    ]


def test_euchre_wishes_obey_the_options():
    deal = euchre(partner_goes_alone=True, stick_the_dealer=True, must_pick_up=True)

    assert wishes("euchre", deal, 1)["round one"] == {"pass", "order alone"}
    assert "pass" not in wishes("euchre", deal, 3)["round two"]
    assert "discard 9H" not in wishes("euchre", deal, 3)["discard"]
    assert "discard 9H" in wishes("euchre", euchre(), 3)["discard"]
    assert "defence" not in wishes("euchre", euchre(defend_alone="never"), 1)


def test_euchre_has_nothing_ahead_for_a_seat_that_sits_out():
    deal = after(euchre(), "order alone")

    assert stages("euchre", deal) == ["trick 1", "defence, trick 1", "", "defence, trick 1"]


def test_next_card_is_for_this_trick_until_the_seat_has_played_to_it():
    deal = playing(hearts_ordered(), "AS")

    assert stages("euchre", deal) == ["trick 2", "", "trick 1", "trick 1"]
    assert wishes("euchre", deal, 0)["trick 2"] == {
        f"play {card}" for card in ("JH", "AH", "KH", "9C", "lowest")
    }


def test_standing_answer_fits_the_defence():
    game, view = GAMES["euchre"], after(euchre(), "order", "discard 9S").view(1)
    stage, move = game.standing_answers["never_defend_alone"]

    assert (game.stage(view), str(as_legal(view, move))) == (stage, "together")


def test_minimisere_lowest_follows_the_faced_card():
    hands = ("2S QS AH KH QD", "JS 2H AC KC AD", "X AS QH QC KD", "JH JC 2C JD 2D")
    deal = dealt("minimisere", *hands, dealer=3, table="KS")

    assert stages("minimisere", deal) == ["", "trick 1", "trick 1", "trick 1"]
    assert str(as_legal(deal.view(0), LOWEST)) == "play 2S"


@pytest.mark.parametrize(
    ("deal", "seats"),
    [
        pytest.param(squint, [], id="bid"),
        pytest.param(lambda: shown("SSHSS"), [0, 1, 3, 4], id="solo"),
        pytest.param(lambda: discarding(shown("SHSHS"), "9D"), [0, 2, 4], id="duo"),
        pytest.param(lambda: discarding(shown("CCCCC"), "AS AC AS"), [0], id="nolo"),
    ],
)
def test_squint_card_can_be_wished_for_once_the_hand_is_final(deal, seats):
    assert stages("squint", deal()) == ["trick 1" if seat in seats else "" for seat in range(5)]


def test_anarchy_offers_the_next_trick_without_the_card_chosen_for_this_one():
    deal = laid_out("AS KS QS JS")
    assert stages("anarchy", deal) == ["trick 1"] * 4

    deal = after(bidden(deal), "play AS")
    assert stages("anarchy", deal) == ["trick 2"] * 4
    assert "play AS" not in wishes("anarchy", deal, 0)["trick 2"]

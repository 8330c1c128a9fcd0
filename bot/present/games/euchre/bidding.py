"""All that comes before Euchre's first trick: calling trump, the exchange, and going alone."""

from bot.present.presenter import with_you
from bot.present.reader import N_, _, ngettext
from bot.present.words import (
    Names,
    card_text,
    cards_text,
    listed,
    named,
    small,
    suit_label,
    suit_text,
)
from engine.cards import JOKER, Suit
from engine.deal import View
from engine.games.euchre.bidding import ALONE, ORDER, PASS, TOGETHER, goes_alone
from engine.games.euchre.bowers import RANKINGS, left_bower
from engine.games.euchre.contract import SEATS, partner
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat
from engine.sealed import Choices

_STAKES = N_(
    "Three or four tricks score 1, all five 2, and all five alone 4. "
    "With fewer than three you are euchred: the other side scores 2."
)
_DISCARD_TIP = N_("Keep trumps and Aces. Emptying a suit lets you trump it.")
_DEFENCE_TIP = N_("Together is usual. Alone needs three tricks from your own hand.")


def is_dealer_stuck(view: View[Detail]) -> bool:
    is_last_call = view.detail.phase is Phase.ROUND_TWO and view.dealer in view.awaited
    return is_last_call and bool(view.rules["stick_the_dealer"])


def summary(view: View[Detail], names: Names) -> list[str]:
    """Show the upcard, and who has passed in this round."""
    detail, is_up = view.detail, view.detail.phase is not Phase.ROUND_TWO
    if view.seat == view.dealer:
        line = N_("You turned up **{card}**") if is_up else N_("You turned down **{card}**")
    else:
        line = N_("{name} turned up **{card}**") if is_up else N_("{name} turned down **{card}**")
    lines = [_(line, name=names[view.dealer], card=card_text(detail.upcard))]
    if passed := [
        with_you(view, names)[seat] for seat, _move in detail.calls[0 if is_up else SEATS :]
    ]:
        lines.append(small(_("Passed: {names}", names=", ".join(passed))))
    return lines


def ask(view: View[Detail]) -> str:
    match view.detail.phase:
        case Phase.ROUND_ONE:
            assert view.detail.upcard.suit is not None
            return _("Call **{suit}**, or pass?", suit=suit_text(view.detail.upcard.suit))
        case Phase.ROUND_TWO if is_dealer_stuck(view):
            return _("As the dealer you must call trump.")
        case Phase.ROUND_TWO:
            return _("Call another suit, or pass?")
        case Phase.BLIND_CALL:
            return _("Call trump before you see your hand.")
        case Phase.LONE_CALL:
            return _("Play together, or go alone?")
        case Phase.EXCHANGE:
            return _("You picked up {card}. Discard one card.", card=card_text(view.detail.upcard))
    return _("Defend together, or alone?")


def tip(view: View[Detail]) -> str:
    match view.detail.phase:
        case Phase.EXCHANGE:
            return _(_DISCARD_TIP)
        case Phase.DEFENCE:
            return _(_DEFENCE_TIP)
        case Phase.ROUND_ONE if suit := view.detail.upcard.suit:
            said = _("Callers need 3 of the 5 tricks, and the dealer gets the card.")
            return f"{said} {_trumps_held(view, suit)}"
    return _("Callers need 3 of the 5 tricks. The two Jacks of trump's colour are highest.")


def upcard_line(view: View[Detail], names: Names) -> str:
    detail = view.detail
    facts = {"name": names[view.dealer], "card": card_text(detail.upcard)}
    if detail.phase in (Phase.ROUND_ONE, Phase.BLIND_CALL):
        return _("{name} dealt and turned up the **{card}**.", **facts)
    if detail.discarded:
        discard = card_text(detail.discarded)
        return _("You dealt, took the {card} and discarded the {other}.", other=discard, **facts)
    if detail.dealer_took_upcard:
        return _("{name} dealt and took the {card}.", **facts)
    if any(move.verb == ORDER.verb for _seat, move in detail.calls):
        return _("{name} dealt, and the {card} stays on the table.", **facts)
    return _("{name} dealt, and the {card} was turned down.", **facts)


def pass_lines(view: View[Detail], names: Names) -> list[str]:
    passed = [names[seat] for seat, move in view.detail.calls if move == PASS]
    lines = []
    for number, who in enumerate((passed[:SEATS], passed[SEATS:]), 1):
        if len(who) == SEATS:
            lines.append(_("Round {number}: everybody passed.", number=number))
        elif who:
            lines.append(
                ngettext(
                    "Round {number}: {names} passed.",
                    "Round {number}: {names} passed.",
                    len(who),
                    number=number,
                    names=listed(who),
                )
            )
    return lines


def question(view: View[Detail], names: Names) -> str:
    assert view.seat is not None
    mate, hint = names[partner(view.seat)], _(_STAKES)
    match view.detail.phase:
        case Phase.ROUND_ONE:
            asked = _order_question(view, names)
        case Phase.ROUND_TWO:
            asked = _name_question(view)
        case Phase.BLIND_CALL:
            asked = _(
                "You turned up the Joker, the highest trump, and it is yours. "
                "Call trump before you see your hand."
            )
        case Phase.LONE_CALL:
            asked = _("Play together with {name}, or go alone?", name=mate)
        case Phase.EXCHANGE:
            asked = _discard_question(view)
            hint = _(_DISCARD_TIP)
        case _:
            asked = _(
                "Defend together with {name}, or alone? Three tricks euchre the callers: "
                "2 points together, 4 alone.",
                name=mate,
            )
            hint = _(_DEFENCE_TIP)
    return f"{asked}\n{small(hint)}"


def label(view: View[Detail], move: Move) -> str:
    alone = goes_alone(move)
    if move == PASS:
        return _("Pass")
    if move.suit:
        return _("{suit} alone", suit=suit_label(move.suit)) if alone else suit_label(move.suit)
    if move.verb == ORDER.verb and view.seat == view.dealer:
        return _("Pick up alone") if alone else _("Pick up")
    if move.verb == ORDER.verb:
        return _("Order up alone") if alone else _("Order up")
    if view.detail.phase is Phase.LONE_CALL:
        return _("Go alone") if alone else _("Play together")
    return defence_label(move)


def defence_label(move: Move) -> str:
    return _("Defend alone") if move == ALONE else _("Defend together")


def call_text(view: View[Detail], seat: Seat, move: Move, names: Names) -> str:
    """Tell a call that was made aloud."""
    name, mate, upcard = names[seat], names[partner(seat)], view.detail.upcard
    if move == PASS:
        return _("{name} passed.", name=name)
    if move == TOGETHER:
        return _("{name} plays together with {partner}.", name=name, partner=mate)
    sentences = []
    if move != ALONE:
        trumps = move.suit or upcard.suit
        assert trumps is not None
        if upcard is JOKER:
            making = N_("{name} turned up the Joker and called **{suit}** blind.")
        elif move.suit:
            making = N_("{name} called **{suit}**.")
        elif seat == view.dealer:
            making = N_("{name} picked up the {card}: trump is **{suit}**.")
        else:
            making = N_("{name} ordered up the {card}: trump is **{suit}**.")
        sentences.append(_(making, name=name, suit=suit_text(trumps), card=card_text(upcard)))
    if goes_alone(move):
        sentences.append(_("{name} goes **alone**; {partner} sits out.", name=name, partner=mate))
    return " ".join(sentences)


def defence_text(view: View[Detail], choices: Choices, names: Names) -> str:
    contract = view.detail.contract
    assert contract is not None
    loner = contract.lone_defender
    if loner is None:
        return _("{names} defend together.", names=named(contract.defenders, names))
    facts = {"name": names[loner], "partner": names[partner(loner)]}
    if all(move == ALONE for _seat, move in choices):
        return _(
            "Both defenders offered, so {name}, at the caller's left, defends **alone**; "
            "{partner} sits out.",
            **facts,
        )
    return _("{name} defends **alone**; {partner} sits out.", **facts)


def _order_question(view: View[Detail], names: Names) -> str:
    upcard = view.detail.upcard
    assert upcard.suit is not None
    if ORDER not in view.legal:
        asked = N_("Call **{suit}**, or pass? As the dealer's partner you must then go alone.")
    elif view.seat == view.dealer:
        asked = N_("Pick up the {card} to call **{suit}**, or pass?")
    elif view.seat == partner(view.dealer):
        asked = N_("Order up to call **{suit}**, or pass? Your partner would get the {card}.")
    else:
        asked = N_(
            "Order up to call **{suit}**, or pass? Your opponent {name} would get the {card}."
        )
    text = _(asked, suit=suit_text(upcard.suit), card=card_text(upcard), name=names[view.dealer])
    lines = [text, _trumps_held(view, upcard.suit)]
    if (bower := left_bower(upcard.suit)) in view.hand:
        note = _("The {card} would be a trump too: the left bower.", card=card_text(bower))
        lines.append(small(note))
    return "\n".join(lines)


def _name_question(view: View[Detail]) -> str:
    if is_dealer_stuck(view):
        asked = _("As the dealer you may not pass again. Call trump.")
    else:
        asked = _("Call trump, or pass?")
    suits = (move.suit for move in view.legal if move.suit and not goes_alone(move))
    return "\n".join([asked, *(_trumps_held(view, suit) for suit in suits)])


def _trumps_held(view: View[Detail], trumps: Suit) -> str:
    ranking, suit = RANKINGS[trumps], suit_text(trumps)
    if held := ranking.sorted(ranking.following(view.hand, trumps)):
        return _("Your trumps in {suit}: {cards}", suit=suit, cards=cards_text(held))
    return _("Your trumps in {suit}: none", suit=suit)


def _discard_question(view: View[Detail]) -> str:
    upcard = card_text(view.detail.upcard)
    if view.rules["must_pick_up"]:
        return _("You took the {card}. Discard another card, face down.", card=upcard)
    return _("You took the {card}. Discard any one card, face down.", card=upcard)

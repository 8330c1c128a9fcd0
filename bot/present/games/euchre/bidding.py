"""All that comes before Euchre's first trick: calling trump, the exchange, and going alone."""

from bot.present.games.euchre import bowers, new_cards, scoring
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
from engine.games.euchre.bidding import (
    ALONE,
    NO_TRUMP,
    ORDER,
    ORDER_ALONE,
    PASS,
    TOGETHER,
    goes_alone,
)
from engine.games.euchre.bowers import RANKINGS, left_bower
from engine.games.euchre.contract import SEATS, partner
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat
from engine.sealed import Choices

NATURAL_TRUMP = N_(
    "At this table you may call only a suit that you hold. "
    "The left bower, the Joker and the upcard do not count."
)
_NO_NATURAL = N_("You cannot call **{suit}** without a natural trump.")
_DISCARD_TIP = N_("Keep trumps and Aces. Emptying a suit lets you trump it.")
_DEFENCE_TIP = N_("Together is usual. Alone needs three tricks from your own hand.")


def is_dealer_stuck(view: View[Detail]) -> bool:
    is_last_call = view.detail.phase is Phase.ROUND_TWO and view.dealer in view.awaited
    return is_last_call and bool(view.rules["stick_the_dealer"])


def is_upcard_up(view: View[Detail]) -> bool:
    """Tell whether the upcard still lies face up, in a deal in which nobody has called."""
    return len(_passes(view)) < view.seats


def passed_this_round(view: View[Detail]) -> list[Seat]:
    return _passes(view)[0 if is_upcard_up(view) else view.seats :]


def summary(view: View[Detail], names: Names) -> list[str]:
    """Show the upcard, and who has passed in this round."""
    detail, is_up = view.detail, is_upcard_up(view)
    if view.seat == view.dealer:
        line = N_("You turned up **{card}**") if is_up else N_("You turned down **{card}**")
    else:
        line = N_("{name} turned up **{card}**") if is_up else N_("{name} turned down **{card}**")
    lines = [_(line, name=names[view.dealer], card=card_text(detail.upcard))]
    if passed := [with_you(view, names)[seat] for seat in passed_this_round(view)]:
        lines.append(small(_("Passed: {names}", names=", ".join(passed))))
    return lines


def ask(view: View[Detail]) -> str:
    match view.detail.phase:
        case Phase.ROUND_ONE:
            assert view.detail.upcard.suit is not None
            asked = _NO_NATURAL if _lacks_natural(view) else N_("Call **{suit}**, or pass?")
            return _(asked, suit=suit_text(view.detail.upcard.suit))
        case Phase.UNDER:
            return new_cards.ask(view)
        case Phase.ROUND_TWO:
            return _second_round_ask(view)
        case Phase.BLIND_CALL:
            return _("Call trump before you see your hand.")
        case Phase.LONE_CALL:
            return _("Play together, or go alone?")
        case Phase.EXCHANGE:
            return _("You picked up {card}. Discard one card.", card=card_text(view.detail.upcard))
    return _("Defend together, or alone?")


def tip(view: View[Detail]) -> str:
    if offers := new_cards.offers(view):
        return " ".join(offers)
    if _lacks_natural(view):
        return _(NATURAL_TRUMP)
    match view.detail.phase:
        case Phase.UNDER:
            return _(new_cards.UNDER_TIP)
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
    if detail.contract is None and is_upcard_up(view):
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
    passed = [names[seat] for seat in _passes(view)]
    lines = []
    for number, who in enumerate((passed[: view.seats], passed[view.seats :]), 1):
        if len(who) == view.seats:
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
    hint = scoring.stakes(view.seats)
    match view.detail.phase:
        case Phase.ROUND_ONE:
            asked = _order_question(view, names)
        case Phase.UNDER:
            asked, hint = new_cards.ask(view), _(new_cards.UNDER_TIP)
        case Phase.ROUND_TWO:
            asked = _name_question(view)
        case Phase.BLIND_CALL:
            asked = _(
                "You turned up the Joker, the highest trump, and it is yours. "
                "Call trump before you see your hand."
            )
        case Phase.LONE_CALL:
            asked = _("Play together with {name}, or go alone?", name=names[partner(view.seat)])
        case Phase.EXCHANGE:
            asked = _discard_question(view)
            hint = _(_DISCARD_TIP)
        case _:
            asked = _(
                "Defend together with {name}, or alone? Three tricks euchre the callers: "
                "2 points together, 4 alone.",
                name=names[partner(view.seat)],
            )
            hint = _(_DEFENCE_TIP)
    notes = [_(NATURAL_TRUMP)] if _lacks_natural(view) else []
    return "\n".join([asked, *map(small, [*notes, *new_cards.offers(view), hint])])


def label(view: View[Detail], move: Move) -> str:
    alone = goes_alone(move)
    if move == PASS:
        return _("Pass")
    if move in new_cards.LABELS:
        return _(new_cards.LABELS[move])
    if move.verb == NO_TRUMP.verb:
        return _("No trump alone") if alone else _("No trump")
    if move.suit:
        return _("{suit} alone", suit=suit_label(move.suit)) if alone else suit_label(move.suit)
    if move.verb == ORDER.verb and view.seat == view.dealer:
        return _("Pick up alone") if alone else _("Pick up")
    if move.verb == ORDER.verb:
        return _("Order up alone") if alone else _("Order up")
    if view.detail.phase is Phase.LONE_CALL:
        return _("Go alone") if alone else _("Play together")
    return defence_label(move)


def group(view: View[Detail], move: Move) -> int:
    """What only some hands may do stands above the usual calls, which then keep their places."""
    if move in new_cards.LABELS:
        return -1
    if view.detail.phase is not Phase.ROUND_TWO or move == PASS:
        return 0
    return 1 if move.suit else 2


def defence_label(move: Move) -> str:
    return _("Defend alone") if move == ALONE else _("Defend together")


def call_text(view: View[Detail], seat: Seat, move: Move, names: Names) -> str:
    """Tell a call that was made aloud."""
    name, upcard = names[seat], view.detail.upcard
    if move == PASS:
        return _("{name} passed.", name=name)
    if move == TOGETHER:
        return _("{name} plays together with {partner}.", name=name, partner=names[partner(seat)])
    sentences = []
    if move.verb == NO_TRUMP.verb:
        sentences.append(_("{name} called **no trump**.", name=name))
    elif move != ALONE:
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
        mate = names[partner(seat)]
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


def _passes(view: View[Detail]) -> list[Seat]:
    return [seat for seat, move in view.detail.calls if move == PASS]


def _suits_to_name(view: View[Detail]) -> list[Suit]:
    return [move.suit for move in view.legal if move.suit and not goes_alone(move)]


def _lacks_natural(view: View[Detail]) -> bool:
    """Tell whether a player on turn is barred from a suit that another hand could call."""
    if view.detail.phase is Phase.ROUND_ONE:
        return ORDER not in view.legal and ORDER_ALONE not in view.legal
    return view.detail.phase is Phase.ROUND_TWO and len(_suits_to_name(view)) < len(Suit) - 1


def _second_round_ask(view: View[Detail]) -> str:
    has_no_trump = NO_TRUMP in view.legal
    if is_dealer_stuck(view) and has_no_trump:
        return _("As the dealer you must call a suit or no trump.")
    if is_dealer_stuck(view):
        return _("As the dealer you must call trump.")
    if not _suits_to_name(view):
        if has_no_trump:
            return _("You hold no other suit. Call no trump, or pass?")
        return _("You hold no other suit, so you must pass.")
    if _lacks_natural(view):
        if has_no_trump:
            return _("Call a suit you hold or no trump, or pass?")
        return _("Call another suit that you hold, or pass?")
    if has_no_trump:
        return _("Call another suit or no trump, or pass?")
    return _("Call another suit, or pass?")


def _order_question(view: View[Detail], names: Names) -> str:
    upcard = view.detail.upcard
    assert upcard.suit is not None
    if _lacks_natural(view):
        return _(_NO_NATURAL, suit=suit_text(upcard.suit))
    if ORDER not in view.legal:
        asked = N_("Call **{suit}**, or pass? As the dealer's partner you must then go alone.")
    elif view.seat == view.dealer:
        asked = N_("Pick up the {card} to call **{suit}**, or pass?")
    elif view.seats == SEATS and view.seat == partner(view.dealer):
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
    lines = [_second_round_ask(view), *(_trumps_held(view, s) for s in _suits_to_name(view))]
    if NO_TRUMP in view.legal:
        lines.append(small(bowers.top_trumps(view, None)))
    return "\n".join(lines)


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

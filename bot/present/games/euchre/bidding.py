"""All that comes before Euchre's first trick: making trumps, the exchange, and going alone."""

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


def is_dealer_stuck(view: View[Detail]) -> bool:
    is_last_call = view.detail.phase is Phase.ROUND_TWO and view.dealer in view.awaited
    return is_last_call and bool(view.rules["stick_the_dealer"])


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
            ask = _order_question(view, names)
        case Phase.ROUND_TWO:
            ask = _name_question(view)
        case Phase.BLIND_CALL:
            ask = _(
                "You turned up the Joker, the highest trump, and it is yours. "
                "Name trumps before you see your hand."
            )
        case Phase.LONE_CALL:
            ask = _("Play together with {name}, or go alone?", name=mate)
        case Phase.EXCHANGE:
            ask = _discard_question(view)
            hint = _("Keep trumps and Aces. Emptying a suit lets you trump it.")
        case _:
            ask = _(
                "Defend together with {name}, or alone? Three tricks euchre the makers: "
                "2 points together, 4 alone.",
                name=mate,
            )
            hint = _("Together is usual. Alone needs three tricks from your own hand.")
    return f"{ask}\n{small(hint)}"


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
            making = N_("{name} turned up the Joker and blindly named **{suit}** as trumps.")
        elif move.suit:
            making = N_("{name} named **{suit}** as trumps.")
        elif seat == view.dealer:
            making = N_("{name} took up the {card}: trumps are **{suit}**.")
        else:
            making = N_("{name} ordered up the {card}: trumps are **{suit}**.")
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
            "Both defenders offered, so {name}, at the maker's left, defends **alone**; "
            "{partner} sits out.",
            **facts,
        )
    return _("{name} defends **alone**; {partner} sits out.", **facts)


def _order_question(view: View[Detail], names: Names) -> str:
    upcard = view.detail.upcard
    assert upcard.suit is not None
    if ORDER not in view.legal:
        ask = N_("Make **{suit}** trumps, or pass? As the dealer's partner you must then go alone.")
    elif view.seat == view.dealer:
        ask = N_("Pick up the {card} to make **{suit}** trumps, or pass?")
    elif view.seat == partner(view.dealer):
        ask = N_("Order up to make **{suit}** trumps, or pass? Your partner would get the {card}.")
    else:
        ask = N_(
            "Order up to make **{suit}** trumps, or pass? "
            "Your opponent {name} would get the {card}."
        )
    asked = _(ask, suit=suit_text(upcard.suit), card=card_text(upcard), name=names[view.dealer])
    lines = [asked, _trumps_held(view, upcard.suit)]
    if (bower := left_bower(upcard.suit)) in view.hand:
        note = _("The {card} would be a trump too: the left bower.", card=card_text(bower))
        lines.append(small(note))
    return "\n".join(lines)


def _name_question(view: View[Detail]) -> str:
    if is_dealer_stuck(view):
        ask = _("As the dealer you may not pass again. Name trumps.")
    else:
        ask = _("Name trumps, or pass?")
    suits = (move.suit for move in view.legal if move.suit and not goes_alone(move))
    return "\n".join([ask, *(_trumps_held(view, suit) for suit in suits)])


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

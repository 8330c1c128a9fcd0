"""What a player of Squint is asked, and what each answer is worth."""

from bot.present.presenter import ask_for_card, play_question
from bot.present.reader import N_, _
from bot.present.words import Names, cards_text, listed, small, suit_name
from engine.deal import View
from engine.games.squint import scoring
from engine.games.squint.contract import Contract, Kind
from engine.games.squint.view import Detail, Phase

LAST_TRICK = N_("The last trick counts as two.")


def ask(view: View[Detail], names: Names) -> str:
    detail, contract = view.detail, view.detail.contract
    if contract is None:
        return _("Show a card of the suit you want as trump.")
    match detail.phase:
        case Phase.CHOOSE:
            return _("Take the squint, or announce now for double?")
        case Phase.ANNOUNCE:
            return _("Announce your contract.")
        case Phase.DISCARD:
            got = _("You picked up **{cards}**.", cards=cards_text(detail.picked_up))
            return f"{got} {_discard(view, contract, names)[0]}"
    return ask_for_card(view, is_lead=not detail.trick)


def tip(view: View[Detail]) -> str:
    if (contract := view.detail.contract) is None:
        return _("You keep it. The five suits shown decide who plays whom. **Why?** tells how.")
    if contract.kind is Kind.SOLO:
        return _("With trump you need more tricks than any one opponent, and in misère none.")
    return _aim(view, contract)


def question_lines(view: View[Detail], names: Names) -> list[str]:
    contract = view.detail.contract
    if contract is None:
        return _show(view)
    match view.detail.phase:
        case Phase.CHOOSE:
            asked = _(
                "Take the squint, discard two and then announce? Or announce now, "
                "which **doubles** the score for whoever wins it?"
            )
        case Phase.ANNOUNCE:
            asked = _("Announce your contract.")
        case Phase.DISCARD:
            got = _("You picked up **{cards}**.", cards=cards_text(view.detail.picked_up))
            asked = " ".join([got, *_discard(view, contract, names)])
        case _:
            asked = play_question(view)
    if contract.kind is Kind.SOLO:
        return [asked, *_solo_stakes(contract)]
    is_counted = contract.kind not in (Kind.TRIO, Kind.MISERE)
    return [asked, small(" ".join([_aim(view, contract), *([_(LAST_TRICK)] * is_counted)]))]


def _show(view: View[Detail]) -> list[str]:
    solos, nolos = ["2+2+1"], [_("all alike")]
    (nolos if view.rules["four_nolo"] else solos).insert(0, "4+1")
    trios, rank = [], _("Rank does not matter.")
    if view.rules["trio"]:
        rank = _("In a trio, the lowest card takes the squint first.")
        trios.append(_("- 3+1+1: the three are a **trio**, and need every trick"))
    else:
        nolos.insert(0, "3+1+1")
    return [
        _("Show a card of the suit you want as trump; you keep it. If the five suits split…"),
        _("- {splits}: the odd one out plays a **solo**", splits=listed(solos, "or")),
        _("- 3+2 or 2+1+1+1: the pair are a **duo**, against the rest"),
        *trios,
        _("- {splits}: a **nolo**, without trump or sides", splits=listed(nolos, "or")),
        small(" ".join([_("3+2 means that three show one suit and two another."), rank])),
    ]


def _solo_stakes(contract: Contract) -> list[str]:
    return [
        _(
            "- **Trump** ({suit}): take more tricks than any one opponent, for {rate} a trick. "
            "Fail, and each of them scores {rate} for every trick of their best player.",
            suit=suit_name(contract.suit),
            rate=scoring.SOLO_TRICK,
        ),
        _(
            "- **Misère** (no trump): take no trick, for {points}. "
            "Fail, and each of them scores {points}.",
            points=scoring.MISERE,
        ),
    ]


def _discard(view: View[Detail], contract: Contract, names: Names) -> list[str]:
    assert view.seat is not None
    if contract.kind is Kind.DUO:
        return [_("Discard any one card, face down.")]
    is_second = bool(view.detail.discarded)
    if (taker := contract.passes_to(view.seat)) is not None:
        if is_second:
            return [_("Pass one more card to {name}.", name=names[taker])]
        return [_("Pass two cards to {name}, one at a time.", name=names[taker])]
    asked = _("Discard one more card.") if is_second else _("Discard two cards, one at a time.")
    if contract.kind is Kind.SOLO:
        return [asked, _("Then you announce one of these:")]
    if contract.kind is not Kind.NOLO:
        return [asked]
    if any(card.suit is not contract.suit for card in view.hand):
        return [asked, _("As the dealer you must keep your {suit}.", suit=suit_name(contract.suit))]
    return [asked, _("You hold only penalty cards, so one may go. It will count for nobody.")]


def _aim(view: View[Detail], contract: Contract) -> str:
    """Say what the viewer is playing for."""
    is_maker = view.seat in contract.makers
    match contract.kind:
        case Kind.TRIO if is_maker:
            return _("You score {points} if your side takes every trick.", points=scoring.TRIO)
        case Kind.TRIO:
            return _("You score {points} if your side takes one trick.", points=scoring.TRIO)
        case Kind.MISERE:
            points = scoring.MISERE * contract.factor
            if is_maker:
                return _("You score {points} if you take no trick.", points=points)
            return _("You score {points} if the soloist takes a trick.", points=points)
        case Kind.NOLO:
            aim = _(
                "Take no trick for {none}, or score {clean} for each trick clean of {suit}.",
                none=scoring.NO_TRICK,
                clean=scoring.CLEAN_TRICK,
                suit=suit_name(contract.suit),
            )
            held = scoring.penalties(view.detail.tricks, contract.suit)
            if view.seat is not None and held[view.seat] == sum(held):
                sweep = _("All 13 penalty cards score {points}.", points=scoring.SWEEP)
                aim = f"{aim} {sweep}"
        case Kind.DUO:
            aim = _("The side that takes 6 or more scores {rate} a trick.", rate=scoring.DUO_TRICK)
        case _ if is_maker:
            aim = _(
                "Take more tricks than any one opponent, and score {rate} a trick.",
                rate=scoring.SOLO_TRICK * contract.factor,
            )
        case _:
            aim = _(
                "If one of you four takes as many tricks as the soloist, "
                "you all score {rate} for each trick of your best player.",
                rate=scoring.SOLO_TRICK * contract.factor,
            )
    return aim

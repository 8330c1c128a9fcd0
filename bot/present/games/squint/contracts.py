"""The cards shown in Squint, the contract that they make, and why."""

from bot.present.reader import N_, _
from bot.present.words import Names, card_label, listed, plays_text, suit_name, suit_text
from engine.deal import View
from engine.games.squint.contract import Contract, Kind, shape_of
from engine.games.squint.view import Detail

_TITLES = {
    Kind.SOLO: N_("Solo"),
    Kind.TRUMP_SOLO: N_("Solo"),
    Kind.MISERE: N_("Misère"),
    Kind.DUO: N_("Duo"),
    Kind.TRIO: N_("Trio"),
    Kind.NOLO: N_("Nolo"),
}
_HEADLINES = {
    Kind.SOLO: N_("**Solo**, in **{suit}** or as a misère."),
    Kind.TRUMP_SOLO: N_("**Solo**. Trump is **{suit}**."),
    Kind.MISERE: N_("**Misère**. No trump."),
    Kind.DUO: N_("**Duo**. Trump is **{suit}**."),
    Kind.TRIO: N_("**Trio**. Trump is **{suit}**."),
    Kind.NOLO: N_("**Nolo**. No trump. The penalty suit is **{suit}**."),
}
_SIDES = {
    Kind.SOLO: N_("{first} plays alone against the other four."),
    Kind.DUO: N_("{names} play the other three, and take a squint card each."),
    Kind.TRIO: N_("{names} play the other two, and pass the squint on in that order."),
    Kind.NOLO: N_("No sides. The squint goes round from {first} to the dealer, {last}."),
}


def title(contract: Contract) -> str:
    return _(_TITLES[contract.kind])


def headline(contract: Contract) -> str:
    line = _(_HEADLINES[contract.kind], suit=suit_text(contract.suit))
    return " ".join([line, _("The score is **doubled**.")]) if contract.doubled else line


def short_line(contract: Contract, names: Names) -> str:
    """Name the contract, who plays it, and the suit that matters."""
    name, suit = f"**{title(contract)}{' ×2' * contract.doubled}**", suit_text(contract.suit)
    if contract.kind is Kind.NOLO:
        return f"{name} · " + _("Penalty suit: **{suit}**", suit=suit)
    line = f"{name}: {' & '.join(names[seat] for seat in contract.makers)}"
    if contract.kind is Kind.MISERE:
        return line
    if contract.kind is Kind.SOLO:
        return f"{line} · " + _("**{suit}** or misère", suit=suit)
    return f"{line} · " + _("Trump: **{suit}**", suit=suit)


def sides_line(contract: Contract, names: Names) -> str:
    """Say who plays whom and who gets the squint, before a solo is announced."""
    takers = [names[seat] for seat in contract.takers]
    return _(_SIDES[contract.kind], names=listed(takers), first=takers[0], last=takers[-1])


def shown_line(view: View[Detail], names: Names) -> str:
    return _("Shown: {plays}", plays=plays_text(enumerate(view.detail.shown), names))


def reminder_line(view: View[Detail], contract: Contract, names: Names) -> str:
    """Keep the cards shown in sight during play, without faces, which the tricks need."""
    plays = (f"{names[seat]} {card_label(card)}" for seat, card in enumerate(view.detail.shown))
    return " ".join([_("Shown: {plays}.", plays=" · ".join(plays)), reason(view, contract)])


def reason(view: View[Detail], contract: Contract) -> str:
    """Say why the cards shown made this contract."""
    shape = shape_of(view.detail.shown)
    match contract.kind, shape:
        case Kind.NOLO, (5,):
            why = N_("All five showed {suit}.")
        case Kind.NOLO, (4, 1):
            why = N_("Four showed {suit}, which makes a nolo at this table.")
        case Kind.NOLO, _:
            why = N_("The suits split {shape}, and nobody showed {suit}.")
        case Kind.TRIO, _:
            why = N_("The suits split {shape}, and the three showed {suit}.")
        case Kind.DUO, _:
            why = N_("The suits split {shape}, and the pair showed {suit}.")
        case _:
            why = N_("The suits split {shape}, and the odd one out showed {suit}.")
    return _(why, shape="+".join(map(str, shape)), suit=suit_name(contract.suit))

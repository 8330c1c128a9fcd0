"""The two ways in which house rules let a poor hand get new cards: a redeal, and going under."""

from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, cards_text, small
from engine.deal import View
from engine.games.euchre.bidding import REDEAL, SWAPPED, UNDER
from engine.games.euchre.view import Detail, ThrewIn, WentUnder
from engine.moves import Move

LABELS = {REDEAL: N_("Redeal"), UNDER: N_("Go under")}
UNDER_TIP = N_("You then get three buried cards, which only you see, and it is still your turn.")

_OFFERS = {
    REDEAL: N_("**Redeal** shows your hand, and everybody gets new cards."),
    UNDER: N_("**Go under** swaps three Nines or Tens, face up, for three buried cards."),
}


def offers(view: View[Detail]) -> list[str]:
    """Explain each of the two that is open to a player now."""
    return [_(offer) for move, offer in _OFFERS.items() if move in view.legal]


def ask(view: View[Detail]) -> str:
    assert view.detail.under is not None
    return ngettext(
        "Going under: discard {n} card, face up.",
        "Going under: discard {n} cards, face up.",
        SWAPPED - len(view.detail.under.cards),
    )


def shown_lines(view: View[Detail], names: Names) -> list[str]:
    """Recall the cards that have been shown, in small print."""
    lines = []
    if view.detail.redeal:
        seat, cards = view.detail.redeal
        is_own = seat == view.seat
        line = N_("Redeal: you showed {cards}") if is_own else N_("Redeal: {name} showed {cards}")
        lines.append(_(line, name=names[seat], cards=cards_text(cards)))
    if view.detail.under and view.detail.under.cards:
        seat, cards = view.detail.under
        is_own = seat == view.seat
        line = N_("You put under {cards}") if is_own else N_("{name} put under {cards}")
        lines.append(_(line, name=names[seat], cards=cards_text(cards)))
    return list(map(small, lines))


def is_told_later(move: Move) -> bool:
    """Tell whether a public move is part of what `narrate` tells in one sentence."""
    return move in LABELS or move.verb == "discard"


def narrate(event: ThrewIn | WentUnder, names: Names) -> str:
    if isinstance(event, ThrewIn):
        told = N_("{name} showed {cards} and asked for a **redeal**: everybody gets new cards.")
    else:
        told = N_("{name} **went under**, swapping {cards} for three buried cards.")
    return _(told, name=names[event.seat], cards=cards_text(event.cards))

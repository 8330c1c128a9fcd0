"""The cards that surprise a newcomer to Euchre: two Jacks and the Joker, which head the trumps."""

from collections.abc import Sequence

from bot.present.presenter import play_question, why_won
from bot.present.reader import N_, _
from bot.present.words import Names, card_text, cards_text, suit_name
from engine.cards import JOKER, Card, Rank, Suit
from engine.deal import View
from engine.games.euchre.bowers import left_bower, right_bower
from engine.games.euchre.view import Detail
from engine.moves import play
from engine.tricks import Trick

_LONE_JOKER = N_("The Joker is the only trump, and a suit by itself.")


def top_trumps(view: View[Detail], trumps: Suit | None) -> str:
    if trumps is None:
        said = _("No trump has no bowers: Aces are high.")
        return f"{said} {_(_LONE_JOKER)}" if view.rules["joker"] else said
    joker = (JOKER,) if view.rules["joker"] else ()
    top = (*joker, right_bower(trumps), left_bower(trumps), Card.of(Rank.ACE, trumps))
    return _("Top trumps, in order: {cards}", cards=cards_text(top))


def tip(view: View[Detail]) -> str:
    """Point out the left bower if it is in sight, and else list the top trumps."""
    trumps = view.ranking.trumps
    in_sight = (*view.hand, *(card for _seat, card in view.detail.current))
    if trumps and left_bower(trumps) in in_sight:
        return notes(view, [left_bower(trumps)])[0]
    return top_trumps(view, trumps)


def notes(view: View[Detail], cards: Sequence[Card]) -> list[str]:
    """Explain each bower among some cards."""
    trumps = view.ranking.trumps
    if trumps is None:
        return [_(_LONE_JOKER)] if JOKER in cards else []
    explained = {
        JOKER: N_("The Joker is the best bower: the highest trump, and counts among the {suit}."),
        right_bower(trumps): N_("The {card} is the right bower, above the left bower and the Ace."),
        left_bower(trumps): N_(
            "The {card} is the left bower: it counts among the {suit} now, above the Ace."
        ),
    }
    return [
        _(note, card=card_text(card), suit=suit_name(trumps))
        for card, note in explained.items()
        if card in cards
    ]


def refusal_notes(view: View[Detail], refused: Card, led: Suit) -> list[str]:
    """Explain the cards behind a refusal that do not belong to the suit printed on them."""
    involved = (view.detail.current[0].card, *view.ranking.following(view.hand, led), refused)
    odd = [c for c in involved if c is JOKER or view.ranking.suit_of(c) is not c.suit]
    return notes(view, odd)


def card_question(view: View[Detail]) -> str:
    """Ask for a card. At no trump the Joker wins any trick, though it belongs to no suit."""
    if view.ranking.trumps is None and view.detail.current:
        if view.led is None:
            return _("The Joker was led, and nothing can follow or beat it. Play any card.")
        if play(JOKER) in view.legal:
            suit = suit_name(view.led)
            return _("You have no {suit}, so play any card. Only the Joker can win.", suit=suit)
    return play_question(view)


def why_trick(view: View[Detail], trick: Trick, names: Names) -> str:
    cards = [card for _seat, card in trick.plays]
    if view.ranking.trumps is None and JOKER in cards:
        return _("{name} won with the Joker, the only trump.", name=names[trick.winner])
    return " ".join([why_won(view, trick, names), *notes(view, cards)])

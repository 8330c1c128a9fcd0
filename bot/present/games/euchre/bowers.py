"""The cards that surprise a newcomer to Euchre: two Jacks and the Joker, which head the trumps."""

from collections.abc import Sequence

from bot.present.reader import N_, _
from bot.present.words import card_text, cards_text, suit_name
from engine.cards import JOKER, Card, Rank, Suit
from engine.deal import View
from engine.games.euchre.bowers import left_bower, right_bower
from engine.games.euchre.view import Detail


def top_trumps(view: View[Detail], trumps: Suit) -> str:
    joker = (JOKER,) if view.rules["joker"] else ()
    top = (*joker, right_bower(trumps), left_bower(trumps), Card.of(Rank.ACE, trumps))
    return _("Top trumps, in order: {cards}", cards=cards_text(top))


def tip(view: View[Detail]) -> str:
    """Point out the left bower if it is in sight, and else list the top trumps."""
    trumps = view.ranking.trumps
    assert trumps is not None
    bower = left_bower(trumps)
    if bower in (*view.hand, *(card for _seat, card in view.detail.current)):
        return notes(view, [bower])[0]
    return top_trumps(view, trumps)


def notes(view: View[Detail], cards: Sequence[Card]) -> list[str]:
    """Explain each bower among some cards."""
    trumps = view.ranking.trumps
    assert trumps is not None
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
    return notes(view, [card for card in involved if view.ranking.suit_of(card) is not card.suit])

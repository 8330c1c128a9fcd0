"""Who took which cards of a trick of Anarchy, and why."""

from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, card_text, cards_text, listed, plays_text, suit_name
from engine.cards import JOKER, Cards
from engine.games.anarchy.tricks import Claim, Haul, SharedTrick
from engine.moves import Seat

_TAKINGS = {
    Claim.BEST_OF_SUIT: N_("{name} took {cards} (highest in {suit})"),
    Claim.BEST_ODD: N_("{name} took {cards} (highest odd card)"),
    Claim.ONLY_ODD: N_("{name} kept {cards} (only odd card)"),
    Claim.ODD_TIE: N_("{name} kept {cards} (odd cards tied)"),
    Claim.TURNED: N_("{name} took the turned {cards}"),
}
_TAKINGS_UPSIDE_DOWN = _TAKINGS | {
    Claim.BEST_OF_SUIT: N_("{name} took {cards} (lowest in {suit})"),
    Claim.BEST_ODD: N_("{name} took {cards} (lowest odd card)"),
}
_REASONS = {
    Claim.BEST_OF_SUIT: N_("{cards} shared a suit. The highest, the {card}, won them for {name}."),
    Claim.BEST_ODD: N_(
        "{cards} were odd, each alone in its suit. The highest, the {card}, won them for {name}."
    ),
    Claim.ONLY_ODD: N_("The {card} was the only card alone in its suit, so {name} kept it."),
    Claim.ODD_TIE: N_(
        "{cards} were odd, each alone in its suit. "
        "{tied} tied, and no odd card beat them, so each went back to its player."
    ),
    Claim.TURNED: N_("The turned {cards} went to {name}, whose {card} was highest in its suit."),
}
_REASONS_UPSIDE_DOWN = _REASONS | {
    Claim.BEST_OF_SUIT: N_("{cards} shared a suit. The lowest, the {card}, won them for {name}."),
    Claim.BEST_ODD: N_(
        "{cards} were odd, each alone in its suit. The lowest, the {card}, won them for {name}."
    ),
    Claim.TURNED: N_("The turned {cards} went to {name}, whose {card} was lowest in its suit."),
}


def trick_text(number: int, trick: SharedTrick, names: Names) -> str:
    """Announce a trick: the cards played, and then a line for each haul."""
    plays = plays_text(enumerate(trick.cards), names)
    return "\n".join(
        [
            _("**Trick {number}**: {plays}", number=number, plays=plays),
            *_joker_thrown(trick, names),
            *(f"- {_haul_text(haul, trick, names)}" for haul in trick.hauls),
            *_bomb_won(trick, names),
        ]
    )


def short_line(trick: SharedTrick, seat: Seat | None) -> str:
    """Show a trick's cards, and how many cards a seat won by it."""
    cards = cards_text(trick.cards)
    if seat is None:
        return _("Last trick: {cards}", cards=cards)
    won = sum(len(haul.cards) for haul in trick.hauls if haul.seat == seat)
    return ngettext("{cards} · you won {n} card", "{cards} · you won {n} cards", won, cards=cards)


def explanation(trick: SharedTrick, names: Names) -> str:
    reasons = _REASONS_UPSIDE_DOWN if trick.is_upside_down else _REASONS
    lines = _joker_thrown(trick, names)
    if tied := [haul.cards[0] for haul in trick.hauls if haul.claim is Claim.ODD_TIE]:
        lines.append(
            _(
                reasons[Claim.ODD_TIE],
                cards=listed(map(card_text, tied)),
                tied=listed(card_text(card) for card in tied if card.rank is tied[0].rank),
            )
        )
    lines += [
        _(
            reasons[haul.claim],
            cards=listed(map(card_text, _suited(haul))),
            name=names[haul.seat],
            card=card_text(trick.cards[haul.seat]),
        )
        for haul in trick.hauls
        if haul.claim is not Claim.ODD_TIE
    ]
    return "\n".join(lines + _bomb_won(trick, names))


def _haul_text(haul: Haul, trick: SharedTrick, names: Names) -> str:
    suit = haul.cards[0].suit
    assert suit is not None
    cards = cards_text(_suited(haul))
    takings = _TAKINGS_UPSIDE_DOWN if trick.is_upside_down else _TAKINGS
    return _(takings[haul.claim], name=names[haul.seat], cards=cards, suit=suit_name(suit))


def _joker_thrown(trick: SharedTrick, names: Names) -> list[str]:
    if trick.anarchist is None:
        return []
    line = _(
        "{name} threw the Joker, so the faced {card} took its place and **low beat high**.",
        name=names[trick.anarchist],
        card=card_text(trick.cards[trick.anarchist]),
    )
    return [line]


def _bomb_won(trick: SharedTrick, names: Names) -> list[str]:
    return [
        _("{name} won the **bomb**, which counts as any one card.", name=names[haul.seat])
        for haul in trick.hauls
        if JOKER in haul.cards
    ]


def _suited(haul: Haul) -> Cards:
    return tuple(card for card in haul.cards if card is not JOKER)

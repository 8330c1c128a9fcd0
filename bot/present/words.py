"""Cards, suits, tricks and lists, in the words that all messages share.

A `_text` may hold emoji markup and belongs in a message. A `_label` never does, and is for
buttons, menus and wherever else Discord would print the markup as it stands.
"""

from collections.abc import Iterable, Sequence

from babel.numbers import format_decimal

from bot.present.reader import N_, _, reader
from bot.values.variants import Variant
from engine.cards import Card, Rank, Suit
from engine.moves import Seat

Names = Sequence[str]
"""The players' names by seat, already safe to put into a message."""

_SUIT_NAMES = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
}
_SUIT_TITLES = {
    Suit.SPADES: N_("Spades"),
    Suit.HEARTS: N_("Hearts"),
    Suit.CLUBS: N_("Clubs"),
    Suit.DIAMONDS: N_("Diamonds"),
}
_RANK_NAMES = {
    Rank.JACK: N_("jack"),
    Rank.QUEEN: N_("queen"),
    Rank.KING: N_("king"),
    Rank.ACE: N_("ace"),
}


def card_text(card: Card) -> str:
    """Show a card as the reader likes it: in words, as its face, or else as `J♥`."""
    return card_face(card) or card_label(card)


def card_face(card: Card) -> str | None:
    return None if reader().cards_in_words else reader().faces.get(str(card))


def card_label(card: Card) -> str:
    if card.suit is None or reader().cards_in_words:
        return card_words(card)
    return f"{rank_label(card.rank)}{card.suit.sign}"


def card_words(card: Card) -> str:
    if card.suit is None:
        return _("Joker")
    rank = _(_RANK_NAMES[card.rank]) if card.rank in _RANK_NAMES else card.rank.value
    return _("{rank} of {suit}", rank=rank, suit=suit_name(card.suit))


def cards_text(cards: Iterable[Card]) -> str:
    return _row(map(card_text, cards))


def rank_label(rank: Rank) -> str:
    if rank not in _RANK_NAMES:
        return str(rank.value)
    return _(_RANK_NAMES[rank]) if reader().cards_in_words else rank.notation


def ranks_label(ranks: Iterable[Rank]) -> str:
    return _row(map(rank_label, ranks))


def suit_name(suit: Suit) -> str:
    """Name a suit as it stands within a sentence."""
    return _(_SUIT_NAMES[suit])


def suit_text(suit: Suit) -> str:
    """Give a suit's name with its sign. A black sign alone can vanish on a dark theme."""
    return _signed(suit, suit_name(suit))


def suit_label(suit: Suit) -> str:
    return _signed(suit, _(_SUIT_TITLES[suit]))


def holding_label(cards: Iterable[Card]) -> str:
    """Show many cards in little room, suit by suit and from the top: `♠K 10 5 · ♥Q 3`."""
    ranks: dict[Suit, list[Rank]] = {suit: [] for suit in _SUIT_NAMES}
    for card in sorted(cards, key=lambda card: card.rank, reverse=True):
        if card.suit:
            ranks[card.suit].append(card.rank)
    runs = ((suit, ranks_label(run)) for suit, run in ranks.items() if run)
    if reader().cards_in_words:
        return "; ".join(_("{rank} of {suit}", rank=run, suit=suit_name(s)) for s, run in runs)
    return " · ".join(suit.sign + run for suit, run in runs)


def plays_text(plays: Iterable[tuple[Seat, Card]], names: Names) -> str:
    return " · ".join(_play_text(names[seat], card) for seat, card in plays)


def variant_title(variant: Variant) -> str:
    game, seats = variant
    return _("{game} for {seats}", game=game.title, seats=seats) if seats else game.title


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Join words as in a sentence, with `and` or with `or`: `Ann, Bob and Cat`."""
    *most, last = [*items] or [""]
    if not most:
        return last
    pattern = {"and": N_("{most} and {last}"), "or": N_("{most} or {last}")}[joint]
    return _(pattern, most=", ".join(most), last=last)


def named(seats: Iterable[Seat], names: Names) -> str:
    return listed(names[seat] for seat in sorted(seats))


def side_text(side: Iterable[Seat], names: Names) -> str:
    return " & ".join(names[seat] for seat in side)


def small(line: str) -> str:
    """Set a line in Discord's small print."""
    return f"-# {line}"


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())


def _play_text(name: str, card: Card) -> str:
    """A face that wrapped onto the next line would seem to be the next player's."""
    face = card_face(card)
    return f"{name}\N{NO-BREAK SPACE}{face}" if face else f"{name} **{card_label(card)}**"


def _row(items: Iterable[str]) -> str:
    return (", " if reader().cards_in_words else " ").join(items)


def _signed(suit: Suit, name: str) -> str:
    return name if reader().cards_in_words else f"{suit.sign} {name}"


def margin_text(margin: float) -> str:
    if not margin:
        return "0"
    return format_decimal(margin, "+0.#;−0.#", locale=reader().language)

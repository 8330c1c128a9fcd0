"""What the bot asks of a game in order to show it, with the answers that fit most games.

A presenter gets views and events, never a deal, so it cannot show what a seat may not see. It
writes Discord markdown, in short lines that suit a phone. The frame around it names the table,
the players, the totals and whose turn it is, and lists the hand.

A hand shows the `summary`, `ask` and perhaps a `tip`. Under “Why?” it shows the `situation` and the
`question` instead.

Every text is a whole sentence or a whole label, since a translator cannot reorder fragments.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.present.reader import _, ngettext
from bot.present.words import Names, card_label, card_text, cards_text, plays_text, small, suit_name
from engine.cards import Card, Suit
from engine.deal import View
from engine.early import LOWEST
from engine.errors import IllegalMove, Reason
from engine.events import Event, Moved, MovedUnseen, PickedUp, TrickWon
from engine.moves import Move, Seat
from engine.tricks import Play, Trick, tricks_won

Detail = TypeVar("Detail")


class Spread(NamedTuple):
    """What lies on the table. The texts are labels of a word or two."""

    notes: Sequence[str]
    """For each seat, what it has said or won."""
    plays: Sequence[tuple[Seat, Card]] = ()
    """The cards in front of the seats."""
    best: Seat | None = None
    """Whose card is winning, or has won."""
    is_gathered: bool = False
    """The cards are those of the last trick."""
    heading: str = ""
    suit: Suit | None = None
    """The suit that the heading speaks of."""
    card: Card | None = None
    """A card in the middle, which the heading speaks of."""
    marks: Sequence[tuple[Seat, str]] = ()
    """The seats that have something to prove, such as the makers."""


class Presenter(ABC, Generic[Detail]):
    @abstractmethod
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        """Return the full state of a deal, in lines.

        They give the contract or bids, the trick so far, the last trick, and whatever else the
        game makes a player keep track of.
        """

    def summary(self, view: View[Detail], names: Names) -> list[str]:
        """Return the few lines that a practised player glances at, ending with the trick."""
        return self.situation(view, names)

    def recent_tricks(self, view: View[Detail], names: Names, most: int) -> list[str]:
        """Return a very short line for each of the last finished tricks."""
        return []

    def ask(self, view: View[Detail], names: Names) -> str:
        """Tell a seat that has moves, in a few words, what is being decided."""
        return self.question(view, names)

    def tip(self, view: View[Detail], names: Names) -> str | None:
        """Return a sentence or two for a beginner who has moves."""
        return None

    def verdict(self, view: View[Detail]) -> str | None:
        """Say in a word or two how a finished deal went, if its scores do not."""
        return None

    def is_pass(self, move: Move) -> bool:
        """Tell whether a move declines to do something, so that its button looks different."""
        return False

    def call_group(self, view: View[Detail], move: Move) -> int:
        """Group the buttons of moves that have no card. Each group starts a row, lowest on top."""
        return 0

    @abstractmethod
    def spread(self, view: View[Detail]) -> Spread:
        """Lay a deal out for its pictures. They show nothing that the text does not say."""

    @abstractmethod
    def task(self, view: View[Detail]) -> str:
        """Say what the awaited seats have to do, to follow their names: `to bid`, `to lead`."""

    @abstractmethod
    def question(self, view: View[Detail], names: Names) -> str:
        """Tell a seat that has moves what is being decided, and what each choice is worth."""

    @abstractmethod
    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        """Show how each score of a finished deal came about."""

    @abstractmethod
    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        """Explain why the last finished trick went as it did, if there is one."""

    @abstractmethod
    def call_label(self, view: View[Detail], move: Move) -> str:
        """Name a move that has no card, so briefly that three buttons fit across a phone."""

    def label(self, view: View[Detail], move: Move) -> str:
        """Name a move for a button or a menu."""
        return card_label(move.card) if move.card else self.call_label(view, move)

    def stage_title(self, view: View[Detail], stage: str) -> str:
        """Head the menu of an early decision. Most games have those only for tricks."""
        return _("Your card for trick {number}", number=int(stage.removeprefix("trick ")))

    def queued_label(self, view: View[Detail], stage: str, move: Move) -> str:
        """Name one choice in the menu of an early decision."""
        if move == LOWEST:
            return _("Lowest of the suit led")
        if move.card and move.verb == "play":
            return _("{card}, if it is legal", card=card_label(move.card))
        return self.label(view, move)

    def standing_label(self, key: str) -> str:
        """Name one of the game's standing answers, in the player's own voice."""
        raise KeyError(key)

    def offers_standing(self, key: str, seats: int) -> bool:
        """Tell whether a standing answer means anything at a table of so many."""
        return True

    def caution(self, view: View[Detail], move: Move) -> str | None:
        """Return a warning for a risky move that is easily hit by mistake. It must be confirmed."""
        return None

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        """Tell an event in the past tense, or pass over it. `view` is from just after its move."""
        match event:
            case Moved(seat, Move("play", Card() as card)):
                return _("{name} played the {card}.", name=names[seat], card=card_text(card))
            case Moved(seat, Move("discard", Card() as card)):
                return _("{name} discarded the {card}.", name=names[seat], card=card_text(card))
            case MovedUnseen():
                return None
            case PickedUp(seat, cards):
                return _("{name} picked up {cards}.", name=names[seat], cards=cards_text(cards))
            case TrickWon(number, trick):
                return _(
                    "**Trick {number}** to {name}: {plays}",
                    number=number,
                    name=names[trick.winner],
                    plays=plays_text(trick.plays, names),
                )
        raise NotImplementedError(type(event).__name__)

    def is_news(self, event: Event) -> bool:
        """Tell whether a public event earns a message of its own in the channel."""
        return event.ends_trick

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        """Explain a refused move to the player who wanted to make it."""
        match refusal:
            case IllegalMove(Reason.MUST_FOLLOW_SUIT, Card() as card, Suit() as suit):
                return _(
                    "You cannot play the {card}. The suit led is {suit}, and you must follow "
                    "suit while you hold {cards}.",
                    card=card_text(card),
                    suit=suit_name(suit),
                    cards=cards_text(view.ranking.following(view.hand, suit)),
                )
            case IllegalMove(Reason.NOT_IN_HAND, Card() as card):
                return _("You do not hold the {card}.", card=card_text(card))
            case IllegalMove(Reason.OUT_OF_TURN):
                return _("It is not your turn.")
            case IllegalMove(Reason.SITTING_OUT):
                return _("You are sitting this deal out.")
            case IllegalMove(Reason.DEAL_OVER):
                return _("That deal is over.")
        return _("That move is not open at this point of the deal.")


def trick_lines(
    current: tuple[tuple[Seat, Card], ...], tricks: tuple[Trick, ...], names: Names
) -> list[str]:
    """Show the last trick in small print, and the trick under way."""
    lines = []
    if tricks:
        winner, plays = names[tricks[-1].winner], plays_text(tricks[-1].plays, names)
        lines.append(small(_("Last trick, to {name}: {plays}", name=winner, plays=plays)))
    if current:
        plays = plays_text(current, names)
        lines.append(_("Trick {number}: {plays}", number=len(tricks) + 1, plays=plays))
    return lines


def won_lines(view: View[object], tricks: tuple[Trick, ...], names: Names, most: int) -> list[str]:
    """Tell who won each of the last tricks, and its cards in the order of play."""

    def line(trick: Trick) -> str:
        cards = cards_text(card for _seat, card in trick.plays)
        if trick.winner == view.seat:
            return _("You won {cards}", cards=cards)
        return _("{name} won {cards}", name=names[trick.winner], cards=cards)

    return list(map(line, tricks[-most:]))


def short_trick_lines(
    view: View[object], current: tuple[Play, ...], tricks: tuple[Trick, ...], names: Names
) -> list[str]:
    """Show the last trick in small print, and the trick under way, with no further words."""
    last = [small(line) for line in won_lines(view, tricks, names, 1)]
    return [*last, plays_text(current, with_you(view, names))] if current else last


def with_you(view: View[object], names: Names) -> Names:
    """Return names for a list, in which the viewer is “You”."""
    return [_("You") if seat == view.seat else name for seat, name in enumerate(names)]


def ask_for_card(view: View[object], *, is_lead: bool) -> str:
    if is_lead:
        return _("Your lead.")
    if view.led and view.ranking.following(view.hand, view.led):
        return _("Follow {suit}.", suit=suit_name(view.led))
    return _("Play any card.")


def trick_spread(
    view: View[object], current: tuple[Play, ...], tricks: tuple[Trick, ...]
) -> Spread:
    """Lay out the trick under way, or else the last, and count each seat's tricks."""
    notes = [tricks_label(won) for won in tricks_won(tricks, view.seats)]
    if current:
        return Spread(notes, current, view.ranking.best(current, view.led).seat)
    return Spread(notes, *tricks[-1], is_gathered=True) if tricks else Spread(notes)


def tricks_label(won: int) -> str:
    return ngettext("{n} trick", "{n} tricks", won)


def play_question(view: View[object]) -> str:
    """Ask for a card in a trick where suit must be followed."""
    led, ranking = view.led, view.ranking
    if led is None:
        return _("Lead any card.")
    suit = suit_name(led)
    if ranking.following(view.hand, led):
        return _("Follow suit: play one of your {suit}.", suit=suit)
    if ranking.following(view.hand, ranking.trumps):
        return _("You have no {suit}, so play any card. Only a trump can win.", suit=suit)
    return _("You have no {suit}, so play any card. It cannot win.", suit=suit)


def why_won(view: View[object], trick: Trick, names: Names) -> str:
    """Explain a trick that went to the highest trump, or else the highest of the suit led."""
    ranking = view.ranking
    card = next(play.card for play in trick.plays if play.seat == trick.winner)
    led, suit = ranking.suit_of(trick.plays[0].card), ranking.suit_of(card)
    assert led is not None
    facts = {"suit": suit_name(led), "name": names[trick.winner], "card": card_text(card)}
    if ranking.trumps is None:
        return _("{name} won with the {card}, the highest card of the suit led, {suit}.", **facts)
    if suit is not ranking.trumps:
        return _(
            "{name} won with the {card}, the highest card of the suit led, {suit}. "
            "Nobody played a trump.",
            **facts,
        )
    if suit is led:
        return _("Trump was led, and {name} won with the highest played, the {card}.", **facts)
    return _(
        "The suit led was {suit}, but a trump beats every other suit. "
        "{name} won with the highest trump played, the {card}.",
        **facts,
    )

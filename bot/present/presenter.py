"""What the bot asks of a game in order to show it, with the answers that fit most games.

A presenter gets views and events, never a deal, so it cannot show what a seat may not see. It
writes Discord markdown, in short lines that suit a phone. The frame around it names the table,
the players, the totals and whose turn it is, and lists the hand.
"""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bot.present.words import Names, card_text, cards_text, plays_text, suit_name
from engine.cards import Card
from engine.deal import View
from engine.errors import IllegalMove, Reason
from engine.events import Event, Moved, MovedUnseen, PickedUp, Revealed, TrickWon
from engine.moves import Move, Seat
from engine.tricks import Trick

Detail = TypeVar("Detail")


class Presenter(ABC, Generic[Detail]):
    @abstractmethod
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        """Return the lines that a player needs in order to move, for the table and for hands.

        They give the contract or bids, the trick so far, the last trick, and whatever else the
        game makes a player keep track of.
        """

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

    def label(self, view: View[Detail], move: Move) -> str:
        """Name the button for a move that has no card. Cards are their own buttons."""
        return str(move).capitalize()

    def caution(self, view: View[Detail], move: Move) -> str | None:
        """Warn of a move that is grave and easy to hit by mistake. It is then asked for twice."""
        return None

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        """Tell an event in the past tense, or pass over it. `view` is from just after its move."""
        match event:
            case Moved(seat, move):
                return f"{names[seat]} {self.deed(view, move)}."
            case MovedUnseen():
                return None
            case Revealed(choices):
                deeds = (f"{names[seat]} {self.deed(view, move)}" for seat, move in choices)
                return f"{', '.join(deeds)}."
            case PickedUp(seat, cards):
                return f"{names[seat]} picked up {cards_text(cards)}."
            case TrickWon(number, trick):
                return f"**Trick {number}** to {names[trick.winner]}: " + plays_text(
                    trick.plays, names
                )
        raise NotImplementedError(type(event).__name__)

    def deed(self, view: View[Detail], move: Move) -> str:
        """Say in the past tense, without a subject, that a move was made: `played J♥`."""
        if move.card:
            return f"{move.verb}ed {card_text(move.card)}"
        return f"said “{move}”"

    def is_news(self, event: Event) -> bool:
        """Tell whether a public event earns a message of its own in the channel."""
        return event.ends_trick

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        """Explain a refused move to the player who wanted to make it."""
        match refusal:
            case IllegalMove(Reason.MUST_FOLLOW_SUIT, Card() as card, suit) if suit:
                following = cards_text(view.ranking.following(view.hand, suit))
                return (
                    f"{suit_name(suit).capitalize()} were led and you hold {following}, "
                    f"so you must follow suit and cannot play the {card_text(card)}."
                )
            case IllegalMove(Reason.NOT_IN_HAND, Card() as card):
                return f"You do not hold the {card_text(card)}."
            case IllegalMove(Reason.OUT_OF_TURN):
                return "It is not your turn."
            case IllegalMove(Reason.SITTING_OUT):
                return "You are sitting this deal out."
            case IllegalMove(Reason.DEAL_OVER):
                return "That deal is over."
        return "That move is not open at this point of the deal."


def trick_lines(
    current: tuple[tuple[Seat, Card], ...], tricks: tuple[Trick, ...], names: Names
) -> list[str]:
    """Show the last trick in small print, and the trick under way."""
    lines = []
    if tricks:
        last = tricks[-1]
        lines.append(f"-# Last trick, to {names[last.winner]}: {plays_text(last.plays, names)}")
    if current:
        lines.append(f"Trick {len(tricks) + 1}: {plays_text(current, names)}")
    return lines


def why_won(view: View[object], trick: Trick, names: Names) -> str:
    """Explain a trick that went to the highest trump, or else the highest of the suit led."""
    ranking = view.ranking
    card = next(play.card for play in trick.plays if play.seat == trick.winner)
    led, suit = ranking.suit_of(trick.plays[0].card), ranking.suit_of(card)
    assert led is not None
    if suit is not ranking.trumps:
        cause = "the highest of that suit" + (", and nobody trumped" if ranking.trumps else "")
    elif sum(ranking.suit_of(play.card) is suit for play in trick.plays) == 1:
        cause = "the only trump played, and any trump beats the other suits"
    else:
        cause = "the highest trump played"
    return (
        f"{suit_name(led).capitalize()} were led. {names[trick.winner]} won with the "
        f"{card_text(card)}: it was {cause}."
    )

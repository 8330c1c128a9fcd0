"""Why a move is good, as data in a card player's terms. Presenters choose the words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import Card, Suit
from engine.moves import Seat


class Motive(StrEnum):
    """A reason for a move. Each docstring names the fields of `Explanation` that come with it."""

    ONLY_MOVE = auto()
    """There is no choice."""
    ALL_ALIKE = auto()
    """Every move scored the same in every deal tried."""
    MATCH_SCORE = auto()
    """Another move gains more points on average, but at this score this one wins more games."""
    BEST_ON_AVERAGE = auto()
    """No other reason fits: it did best in the deals tried."""
    CLOSE_CALL = auto()
    """Another move gained more points, but neither is clearly the likelier to win the game."""
    UNTRIED = auto()
    """No layout of the unseen cards was found, so the move was chosen without search."""

    STRONG_ENOUGH = auto()
    """Make `suit` trumps: with `count` of them, the side can expect `tricks`."""
    STRONG_ENOUGH_ALONE = auto()
    """Go alone: with `count` trumps in `suit`, the seat can expect `tricks`."""
    TOO_WEAK = auto()
    """Pass: even the best call, in `suit`, can expect only `tricks`, well short of a majority."""
    KEEPS_PARTNER = auto()
    """Stay together: alone, the seat could expect only `tricks`."""
    LONGEST_SUIT = auto()
    """Show `suit`: with `count` cards, no suit in the hand is longer."""
    NEEDS_THE_SQUINT = auto()
    """Two new cards are worth more to this hand than the doubled score."""
    LOW_ENOUGH = auto()
    """Play the misère: more often than not, this hand takes no trick."""
    ALL_FIVE = auto()
    """Bid five: the hand can expect `tricks`."""
    NO_BID = auto()
    """No other card may be played, and bidding five is not worth it."""
    BEST_BID = auto()
    """This bid suits the hand, and can expect `points`."""
    QUITS_AHEAD = auto()
    """Quit: after paying for it the seat still leads, by `count` points."""

    MAKES_VOID = auto()
    """It is the last card of `suit`, which can be trumped from now on."""
    THROWS_LOW = auto()
    """Part with the lowest card held in `suit`, and keep the better ones."""
    SHEDS_DANGER = auto()
    """Tricks are unwelcome, so be rid of the highest card held in `suit` while it is safe."""

    DRAWS_TRUMPS = auto()
    """Lead trumps, `suit`, to pull the opponents': `count` may still be out."""
    CASHES_WINNER = auto()
    """Lead a card that nothing left in its suit beats, though it may be trumped."""
    SURE_WINNER = auto()
    """No card that is still out can beat this one."""
    LEADS_LOW = auto()
    """Lead the lowest card held in `suit`, and leave the trick to others."""
    PARTNER_HAS_TRICK = auto()
    """The partner at `seat` is winning the trick, with `card`, and may keep it."""
    WINS_CHEAPLY = auto()
    """It is the lowest card held that beats `card`, the best so far."""
    TRUMPS_IN = auto()
    """The seat has none of `suit`, which was led, and heads the trick with a trump."""
    PLAYS_HIGH = auto()
    """Beat `card` with more than is needed, to make it hard for those still to play."""
    DUCKS = auto()
    """Tricks are unwelcome, so stay under `card`."""
    HOLDS_BACK = auto()
    """Tricks are welcome, but stay under `card` and keep what beats it for a later one."""
    CANNOT_WIN = auto()
    """No card that may be played beats `card`, so play a low one."""

    COLLECTS = auto()
    """Nobody has a higher card in `suit`, whose cards count for the seat's bid."""
    GOES_FOR_TURNED = auto()
    """Play the suit of the turned `card`, which would add to the seat's score."""
    SAVES_SCORERS = auto()
    """This card adds nothing to the bid; those that do are kept for later."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """A motive with its facts. Those that the motive does not name are `None`."""

    motive: Motive
    card: Card | None = None
    suit: Suit | None = None
    seat: Seat | None = None
    count: int | None = None
    tricks: float | None = None
    points: float | None = None

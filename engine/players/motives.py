"""Why a move is good, as data in a card player's terms. Presenters choose the words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import Card, Suit
from engine.moves import Move, Seat


class Motive(StrEnum):
    """A reason for a move. Each docstring names the fields of `Explanation` that come with it."""

    ONLY_MOVE = auto()
    """There is no choice."""
    ALL_ALIKE = auto()
    """Every move scored the same in every deal tried."""
    MATCH_SCORE = auto()
    """Another move gains more points on average, but at this score this one wins more games."""
    BEST_ON_AVERAGE = auto()
    """No other reason fits, but no move did better in the deals tried."""
    CLOSE_CALL = auto()
    """Another move gained more points, but neither is clearly the likelier to win the game."""
    UNTRIED = auto()
    """No layout of the unseen cards was found, so the move was chosen without search."""

    STRONG_ENOUGH = auto()
    """Call `suit`: with `count` cards of it, the side can expect `tricks`."""
    STRONG_ENOUGH_ALONE = auto()
    """Go alone: with `count` cards of `suit`, the seat can expect `tricks`."""
    BETTER_SUIT = auto()
    """A call in `suit` can expect `tricks`, more than the call that it is compared with."""
    TOO_WEAK = auto()
    """Pass: a call in `suit` can expect only `tricks`, short of a majority."""
    TOO_RISKY = auto()
    """Pass: a call in `suit` falls short about `count` times in ten."""
    KEEPS_PARTNER = auto()
    """No loner: alone, the seat could expect only `tricks`."""
    STRONG_AT_NO_TRUMP = auto()
    """Call no trump: with `count` Aces, the side can expect `tricks`."""
    STRONG_ALONE_AT_NO_TRUMP = auto()
    """Go alone at no trump: with `count` Aces, the seat can expect `tricks`."""
    BETTER_AT_NO_TRUMP = auto()
    """No trump can expect `tricks`, more than the call that it is compared with."""
    TOO_WEAK_AT_NO_TRUMP = auto()
    """Pass: no trump can expect only `tricks`, short of a majority."""
    TOO_RISKY_AT_NO_TRUMP = auto()
    """Pass: no trump falls short about `count` times in ten."""
    BETTER_THAN_PASSING = auto()
    """A thin call scores about `count` times in ten, more often than a pass."""
    NEW_DEAL = auto()
    """A new deal scores about `count` times in ten, more often than the move compared with."""
    NEW_CARDS = auto()
    """Going under scores about `count` times in ten, more often than the move compared with."""
    KEEPS_CARDS = auto()
    """The hand as it is scores about `count` times in ten, more often than new cards."""
    LONGEST_SUIT = auto()
    """Show `suit`: with `count` cards, no suit in the hand is longer."""
    NEEDS_THE_SQUINT = auto()
    """Two new cards are worth more to this hand than the doubled score."""
    PLAYS_FOR_DOUBLE = auto()
    """The solo mostly succeeds without the squint, and then scores double."""
    LOW_ENOUGH = auto()
    """Play the misère: more often than not, this hand takes no trick."""
    ALL_FIVE = auto()
    """Bid five: more often than not, this hand takes every trick."""
    NO_BID = auto()
    """Do not bid five: as often as not, this hand loses a trick."""
    BEST_BID = auto()
    """This bid can expect `points`, more than the others."""
    QUITS_AHEAD = auto()
    """Quit: after paying for it the seat still leads, by `count` points."""

    MAKES_VOID = auto()
    """It is the last card of `suit`, which can be trumped from now on."""
    THROWS_LOW = auto()
    """Part with the lowest card held in `suit`, and keep the better ones."""
    KEEPS_WINNER = auto()
    """Part with a card that can be beaten in its suit, and keep one that cannot."""
    KEEPS_TRUMP = auto()
    """Part with a plain card, and keep trump."""
    SHEDS_DANGER = auto()
    """Tricks are unwelcome, so be rid of the highest card held in `suit` while it is safe."""
    SHEDS_WORST = auto()
    """Tricks are unwelcome, and no card held beats more unseen cards of its suit."""
    SHEDS_SUIT = auto()
    """Tricks are unwelcome, and with the last card of `suit` gone, others can be shed on it."""

    DRAWS_TRUMPS = auto()
    """Lead trumps, `suit`, to pull the opponents': `count` may still be out."""
    CASHES_WINNER = auto()
    """Lead a card that no unseen card of its suit beats."""
    SURE_WINNER = auto()
    """No card that is still out can beat this one."""
    LEADS_LOW = auto()
    """Lead the lowest card held in `suit`, and leave the trick to others."""
    PARTNER_HAS_TRICK = auto()
    """The partner at `seat` is winning the trick, with `card`, and may keep it."""
    DEFENDER_HAS_TRICK = auto()
    """The other defender, at `seat` and no partner, is winning the trick with `card`."""
    WINS_CHEAPLY = auto()
    """It is the lowest card held that beats `card`, the best so far."""
    TRUMPS_IN = auto()
    """The seat has none of `suit`, which was led, and heads the trick with a trump."""
    PLAYS_HIGH = auto()
    """Beat `card` with more than is needed, to make it hard for those still to play."""
    DUCKS = auto()
    """Tricks are unwelcome, so stay under `card`."""
    DUCKS_HIGH = auto()
    """Tricks are unwelcome, and this is the highest held in its suit that stays under `card`."""
    HOLDS_BACK = auto()
    """Tricks are welcome, but stay under `card` and keep what beats it for a later one."""
    CANNOT_WIN = auto()
    """No card that may be played beats `card`, so play a low one."""
    MORE_TRICKS = auto()
    """It took `tricks` more than its rival, on average."""
    FEWER_TRICKS = auto()
    """Tricks are unwelcome, and it took `tricks` fewer than its rival, on average."""

    COLLECTS = auto()
    """Nobody else has a higher card in `suit`, which can score for the seat."""
    PLAYS_FOR_SUIT = auto()
    """It beats most of the unseen cards of `suit`, which can score for the seat."""
    GOES_FOR_TURNED = auto()
    """Play high in the suit of the turned `card`, which would add to the score."""
    SAVES_SCORERS = auto()
    """This card's suit adds nothing to the score; those that can are kept for later."""
    SPENDS_LOW = auto()
    """Play a low card now, and keep a high one that can score."""
    STAYS_LOW = auto()
    """Winning it would cost points, and most of the unseen cards of `suit` are higher."""
    SHEDS_EARLY = auto()
    """Winning it would cost points, so play it while a higher card of `suit` is unseen."""
    DENIES = auto()
    """It beats most of the unseen cards of `suit`, which can score for the player at `seat`."""
    COSTS_OTHER = auto()
    """The player at `seat` scores `points` less for it, which outweighs any gain of its own."""
    GIVES_NOTHING = auto()
    """No other player's score would now gain by a card of `suit`."""
    FEEDS_SHORTS = auto()
    """It is low, and may fall to the player at `seat`, who bid shorts."""
    THROWS_BOMB = auto()
    """Upside down, the faced `card` beats most of its suit, which can score for the seat."""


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


Reasons = Iterator[Explanation]
"""All the reasons that are true of a move, the weightiest first."""


def telling(
    reasons: Callable[[Move], Reasons], move: Move, rival: Move | None
) -> Explanation | None:
    """Return the first reason for a move whose motive is not also one for its rival."""
    shared = {reason.motive for reason in reasons(rival)} if rival else set()
    return next((reason for reason in reasons(move) if reason.motive not in shared), None)

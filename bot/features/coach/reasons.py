"""The coach's reasons, in a card player's words."""

from babel.numbers import format_decimal

from bot.present.reader import N_, _, reader
from bot.present.words import Names, card_text, suit_name
from engine.players.motives import Explanation, Motive

# A number stands after a colon, where no language needs a plural for it.
_WORDS = {
    Motive.ONLY_MOVE: N_("You have no other move."),
    Motive.ALL_ALIKE: N_(
        "It makes no difference: every move scored the same in the deals I tried."
    ),
    Motive.MATCH_SCORE: N_(
        "Another move gains more points on average, but at this score this one wins more games."
    ),
    Motive.BEST_ON_AVERAGE: N_("It did best over the many ways in which the unseen cards may lie."),
    Motive.CLOSE_CALL: N_("It is a close call: another move is about as likely to win the game."),
    Motive.UNTRIED: N_("I could not picture how the unseen cards lie, so this is only a hunch."),
    Motive.STRONG_ENOUGH: N_(
        "Your side should be strong enough in {suit}. "
        "Your trumps: {count}; tricks to expect: {tricks}."
    ),
    Motive.STRONG_ENOUGH_ALONE: N_(
        "The hand needs no help in {suit}. Trumps: {count}; tricks to expect alone: {tricks}."
    ),
    Motive.TOO_WEAK: N_(
        "The hand is too weak to call. Tricks for your side with {suit} as trumps: {tricks}."
    ),
    Motive.KEEPS_PARTNER: N_("You need your partner. Tricks to expect alone: {tricks}."),
    Motive.LONGEST_SUIT: N_("No suit of yours is longer than {suit}. Cards in it: {count}."),
    Motive.NEEDS_THE_SQUINT: N_("Two new cards are worth more to this hand than a doubled score."),
    Motive.LOW_ENOUGH: N_("The hand is low enough: more often than not, it takes no trick."),
    Motive.ALL_FIVE: N_("The hand is good enough to try for them all. Tricks to expect: {tricks}."),
    Motive.NO_BID: N_("It is the only card that you may play, and bidding five would not pay."),
    Motive.BEST_BID: N_("This bid suits the hand best. Points to expect: {points}."),
    Motive.QUITS_AHEAD: N_("You can pay for quitting and still win. Your lead then: {count}."),
    Motive.MAKES_VOID: N_("It is the last of your {suit}, so you can trump that suit from now on."),
    Motive.THROWS_LOW: N_("Part with the lowest of your {suit}, and keep the better cards."),
    Motive.SHEDS_DANGER: N_(
        "You do not want tricks, so be rid of the highest of your {suit} while it is safe."
    ),
    Motive.DRAWS_TRUMPS: N_("Lead {suit} to draw the other side's trumps. Still out: {count}."),
    Motive.CASHES_WINNER: N_("Nothing left in its suit beats it, though it could be trumped."),
    Motive.SURE_WINNER: N_("No card that is still out can beat it."),
    Motive.LEADS_LOW: N_("Lead the lowest of your {suit}, and leave this trick to others."),
    Motive.PARTNER_HAS_TRICK: N_(
        "Your partner {name} is winning with the {card}, so leave the trick to them."
    ),
    Motive.WINS_CHEAPLY: N_("It is your cheapest card that beats the {card}."),
    Motive.TRUMPS_IN: N_("You have no {suit}, so you can trump in."),
    Motive.PLAYS_HIGH: N_("Go well above the {card}, to make it hard for those still to play."),
    Motive.DUCKS: N_("Stay under the {card}: you are better off without this trick."),
    Motive.HOLDS_BACK: N_("Stay under the {card}, and save your higher cards for later."),
    Motive.CANNOT_WIN: N_("You cannot beat the {card}, so give up a low card."),
    Motive.COLLECTS: N_("Nobody has a higher card in {suit}, and that suit counts for your bid."),
    Motive.GOES_FOR_TURNED: N_("Go after the turned {card}, which would add to your score."),
    Motive.SAVES_SCORERS: N_("It adds nothing to your bid. Save your scoring cards for later."),
}


def reason(why: Explanation, names: Names) -> str:
    """Put an explanation into words. Raises `KeyError` if it lacks a fact that they need."""
    facts = {
        "card": why.card and card_text(why.card),
        "suit": why.suit and suit_name(why.suit),
        "name": None if why.seat is None else names[why.seat],
        "count": why.count,
        "tricks": None if why.tricks is None else decimal(why.tricks, "0.0"),
        "points": None if why.points is None else decimal(why.points, "0.0"),
    }
    return _(_WORDS[why.motive]).format(**{k: v for k, v in facts.items() if v is not None})


def decimal(number: float, pattern: str) -> str:
    return format_decimal(number, pattern, locale=reader().language)

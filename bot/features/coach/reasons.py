"""The coach's reasons, in a card player's words."""

from babel.numbers import format_decimal

from bot.present.reader import N_, _, reader
from bot.present.words import Names, card_text, suit_name
from engine.players.motives import Explanation, Motive

# A whole number stands after a colon, where no language needs a plural for it.
_WORDS = {
    Motive.ONLY_MOVE: N_("You have no other move."),
    Motive.ALL_ALIKE: N_("It makes no difference: all moves scored the same in my trials."),
    Motive.MATCH_SCORE: N_(
        "Another move gains more points on average, but at this score this one wins more games."
    ),
    Motive.BEST_ON_AVERAGE: N_("No move did better in my trials."),
    Motive.CLOSE_CALL: N_("No move is clearly likelier to win the game."),
    Motive.UNTRIED: N_("I could not picture how the unseen cards lie, so this is only a hunch."),
    Motive.STRONG_ENOUGH: N_(
        "Strong enough in {suit}. Trump cards: {count}; tricks to expect: {tricks}."
    ),
    Motive.STRONG_ENOUGH_ALONE: N_(
        "Worth a loner in {suit}. Trump cards: {count}; tricks to expect: {tricks}."
    ),
    Motive.BETTER_SUIT: N_("This call takes more tricks: about {tricks} in {suit}."),
    Motive.TOO_WEAK: N_("Too weak to call {suit}. Tricks to expect: {tricks}."),
    Motive.TOO_RISKY: N_("Calling {suit} would get you euchred about {count} times in 10."),
    Motive.KEEPS_PARTNER: N_("Not worth a loner: alone you would take about {tricks} tricks."),
    Motive.STRONG_AT_NO_TRUMP: N_(
        "Strong enough for no trump. Aces: {count}; tricks to expect: {tricks}."
    ),
    Motive.STRONG_ALONE_AT_NO_TRUMP: N_(
        "Worth a loner at no trump. Aces: {count}; tricks to expect: {tricks}."
    ),
    Motive.BETTER_AT_NO_TRUMP: N_("This call takes more tricks: about {tricks} at no trump."),
    Motive.TOO_WEAK_AT_NO_TRUMP: N_("Too weak to call no trump. Tricks to expect: {tricks}."),
    Motive.TOO_RISKY_AT_NO_TRUMP: N_(
        "Calling no trump would get you euchred about {count} times in 10."
    ),
    Motive.BETTER_THAN_PASSING: N_(
        "A thin call, but likelier to score than a pass: about {count} in 10."
    ),
    Motive.NEW_DEAL: N_("You are likelier to score with a new deal: about {count} in 10."),
    Motive.NEW_CARDS: N_("You are likelier to score with three buried cards: about {count} in 10."),
    Motive.KEEPS_CARDS: N_(
        "You are likelier to score with the cards you have: about {count} in 10."
    ),
    Motive.LONGEST_SUIT: N_("No suit of yours is longer than {suit}. Cards in it: {count}."),
    Motive.NEEDS_THE_SQUINT: N_("Two new cards are worth more to this hand than a doubled score."),
    Motive.PLAYS_FOR_DOUBLE: N_(
        "You will usually make it without the squint, and then it scores double."
    ),
    Motive.LOW_ENOUGH: N_("The hand is low enough: more often than not, it takes no trick."),
    Motive.ALL_FIVE: N_("More often than not, this hand takes all five tricks."),
    Motive.NO_BID: N_("Do not bid five: you are likely to lose a trick."),
    Motive.BEST_BID: N_("This bid should score more: about {points} points."),
    Motive.QUITS_AHEAD: N_("You can pay for quitting and still win. Your lead then: {count}."),
    Motive.MAKES_VOID: N_("It is the last of your {suit}, so you can trump that suit later."),
    Motive.THROWS_LOW: N_("Part with the lowest of your {suit}, and keep the higher."),
    Motive.KEEPS_WINNER: N_("This card can be beaten. Keep the one that tops its suit."),
    Motive.KEEPS_TRUMP: N_("Save your trump for later."),
    Motive.SHEDS_DANGER: N_(
        "You want no tricks, so shed the highest of your {suit} while it is safe."
    ),
    Motive.SHEDS_WORST: N_("You want no tricks, and no card of yours beats more of its suit."),
    Motive.SHEDS_SUIT: N_(
        "It is the last of your {suit}, so you can shed high cards on that suit."
    ),
    Motive.DRAWS_TRUMPS: N_("Lead {suit} to draw the other side's trump. Still unseen: {count}."),
    Motive.CASHES_WINNER: N_("Nobody else has a higher card in its suit."),
    Motive.SURE_WINNER: N_("No card that is still out can beat it."),
    Motive.LEADS_LOW: N_("Lead low in {suit}, and leave this trick to others."),
    Motive.PARTNER_HAS_TRICK: N_(
        "Your partner {name} is winning with the {card}, so leave the trick to them."
    ),
    Motive.DEFENDER_HAS_TRICK: N_(
        "{name} defends with you and is winning with the {card}, so leave the trick to them."
    ),
    Motive.WINS_CHEAPLY: N_("It is your cheapest card that beats the {card}."),
    Motive.TRUMPS_IN: N_("You have no {suit}, so you can trump in."),
    Motive.PLAYS_HIGH: N_("Go well above the {card}, to make it hard for those still to play."),
    Motive.DUCKS: N_("Stay under the {card}: you are better off without this trick."),
    Motive.DUCKS_HIGH: N_("Shed the highest card that stays under the {card}."),
    Motive.HOLDS_BACK: N_("Do not beat the {card}: save your stronger cards for later."),
    Motive.CANNOT_WIN: N_("You cannot beat the {card}, so give up a low card."),
    Motive.MORE_TRICKS: N_("On average it takes {tricks} more tricks."),
    Motive.FEWER_TRICKS: N_("You want no tricks, and on average it takes {tricks} fewer."),
    Motive.COLLECTS: N_("Nobody else has higher {suit}, and that suit can score for you."),
    Motive.PLAYS_FOR_SUIT: N_("It beats most of the {suit} still out, which can score for you."),
    Motive.GOES_FOR_TURNED: N_("Go after the turned {card}, which would add to your score."),
    Motive.SAVES_SCORERS: N_("This suit adds nothing to your score now. Save the cards that can."),
    Motive.SPENDS_LOW: N_("Spend a low card now, and keep a high one to score with later."),
    Motive.STAYS_LOW: N_("Winning it would cost you points, and most {suit} still out are higher."),
    Motive.SHEDS_EARLY: N_(
        "Winning it would cost you points, so shed it while it can be beaten in {suit}."
    ),
    Motive.DENIES: N_("It is high enough to keep {suit} from {name}, who scores for them."),
    Motive.COSTS_OTHER: N_("On average it costs {name} {points} points."),
    Motive.GIVES_NOTHING: N_("No rival gains by {suit} now, so it gives nothing away."),
    Motive.FEEDS_SHORTS: N_("A low card may land on {name}, who wants few cards."),
    Motive.THROWS_BOMB: N_(
        "Low beats high in this trick, so the faced {card} may well score for you."
    ),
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

"""The reasons for refusing something about the daily deal."""

from enum import Enum

from bot.values.language import N_


class DailyRefusal(Enum):
    DAILY_IS_OFF = N_(
        "The daily deal is off in this server. It gives everybody the same three deals a day and "
        "ranks how they did; a moderator turns it on with `/daily-setup`. Meanwhile `/play` opens "
        "a table, with computers if you like."
    )
    NEEDS_WORKERS = N_(
        "The daily deal needs the computer players' search, which is switched off. Please tell "
        "whoever runs the bot."
    )
    NO_SUCH_DAY = N_("That day is not on record. `/daily` plays today's deals.")
    DAY_IS_OVER = N_("That day has closed. `/daily` plays today's deals.")
    DAY_IS_OPEN = N_("The cards and the review wait until the day has closed and been scored.")
    ATTEMPT_WAS_ERASED = N_("You have had your attempt at today's deals. Come back tomorrow.")
    NOT_PLAYED = N_("You finished none of that day's deals. `/daily` plays today's.")
    NOT_FINISHED = N_("Finish the deals first. `/daily` takes you back to them.")
    ALREADY_SHARED = N_("You have shared that result already.")
    NOBODY_PLAYED = N_("Nobody played that day's deals.")
    BAD_GAMES = N_("“{typed}” is not a game. Choose from {games}, with commas between, or all.")

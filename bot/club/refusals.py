"""The reasons for refusing something about the daily deal or a league."""

from enum import Enum

from bot.values.language import N_


class Why(Enum):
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
    BAD_HOUR = N_("“{typed}” is not a time of day. Type it like 7, 19:30 or 7pm.")

    BAD_START = N_(
        "“{typed}” is not a time that I can read. Type it like 19:30, 8pm tomorrow, Friday 20:00, "
        "31 March 7pm or in 2 hours."
    )
    START_IS_PAST = N_("That time has passed in the zone {zone}. `/settings` sets your zone.")
    START_IS_FAR = N_("A league can start {days} days from now at the latest.")
    NO_PARTNERS = N_("{game} is not played in pairs. Leave `partners` out.")
    TOO_MANY_LEAGUES = N_("This server has {most} open leagues already. `/league show` lists them.")
    ORGANISES_ENOUGH = N_("You organise {most} open leagues already. Finish or cancel one first.")
    NO_LEAGUE = N_("This server has no league yet. `/league create` opens one.")
    NO_SUCH_LEAGUE = N_("This server has no such league. Pick one from the list.")
    LEAGUE_IS_OVER = N_("That league is over. `/league create` opens another.")
    LEAGUE_IS_FULL = N_("That league has {most} entrants already.")
    LAST_ROUND = N_("The last round has been seated, so it is too late to join.")
    ALREADY_IN = N_("You are in that league already.")
    NOT_IN = N_("You are not in that league. **Join** signs you up.")
    NOT_IN_THIS_ROUND = N_("You have no seat in this round.")
    NOT_AN_ENTRANT = N_("That member is not in the league.")
    WAS_REMOVED = N_("You were taken off that league, and cannot join it again.")
    HAS_PARTNER = N_("Pairs stay as they are once they have played together.")
    ORGANISER_ONLY = N_("Only the league's organiser or a moderator can do that.")
    HAS_STARTED = N_("That league has started already.")
    TOO_FEW = N_("A league needs at least {least} players who are ready.")
    ROUND_IS_OVER = N_("That round is over.")

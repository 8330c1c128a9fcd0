"""The reasons for refusing something about standings, seasons and results."""

from enum import Enum

from bot.values.language import N_


class Why(Enum):
    BARRED = N_("A moderator has barred you from the tables of this server.")
    KEPT_APART = N_("You cannot sit at that table. `/play` opens another.")
    AVOIDS_SOMEBODY = N_(
        "Somebody whom you avoid has a place at that table. `/play` opens another."
    )
    AVOIDS_SELF = N_("That is you. Choose somebody else.")
    AVOIDS_TOO_MANY = N_("You can avoid {most} members at most. Take one off your list first.")
    NO_SUCH_RESULT = N_("This server has no result for table {table}. `/history` lists past games.")
    ALREADY_VOID = N_("The result of table {table} is void already.")
    NOT_VOID = N_("The result of table {table} is not void.")
    SEASON_IS_CLOSED = N_(
        "The game at table {table} belongs to a closed season, which changes only if you say so."
    )
    NO_SUCH_SEASON = N_("This server has no season “{typed}”. Pick one from the list.")
    BAD_SEASON_NAME = N_("A season's name can be {most} characters long at most.")
    BAD_DATE = N_("“{typed}” is not a date that I can read. Type it like 2027-03-31 or 31 March.")
    DATE_IS_PAST = N_("That day is over. Choose today or a later day.")
    DATE_IS_FAR = N_("A season can end {years} years from now at the latest.")
    BAD_MINIMUM = N_("A minimum must be a whole number from 1 to {most}.")
    NO_PAIRS = N_("{game} is not played in fixed pairs, so it has no board for them.")
    HIDDEN = N_("That member keeps their profile private.")
    OUT_OF_SIGHT = N_("That game belongs to a channel that you cannot see.")
    RECORDS_ARE_PLAYERS = N_("Only those who played in a game get its deal records.")
    NO_DEALS = N_("No finished deal of table {table} is on record.")

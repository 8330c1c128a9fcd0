"""The reasons for refusing something about standings, seasons and results."""

from enum import Enum

from bot.values.language import N_


class StandingsRefusal(Enum):
    NO_SUCH_RESULT = N_("This server has no result for table {table}. `/history` lists past games.")
    ALREADY_VOID = N_("The result of table {table} is void already.")
    NOT_VOID = N_("The result of table {table} is not void.")
    SEASON_IS_CLOSED = N_(
        "The game at table {table} belongs to a closed season, which changes only if you say so."
    )
    NO_SUCH_SEASON = N_("This server has no season “{typed}”. Pick one from the list.")
    BAD_SEASON_NAME = N_("A season's name can be {most} characters long at most.")
    BAD_MINIMUM = N_("A minimum must be a whole number from 1 to {most}.")
    NO_PAIRS = N_("{game} is not played in fixed pairs, so it has no board for them.")
    NO_SUCH_BOARD = N_("{game} has no such board.")
    NO_TITLE_BOARD = N_("That board cannot decide the title.")
    LONG_PRIZES = N_("The line for the prizes can be {most} characters long at most.")
    HIDDEN = N_("That member keeps their profile private.")
    RECORDS_ARE_PLAYERS = N_("Only those who played in a game get its deal records.")
    NO_DEALS = N_("No finished deal of table {table} is on record.")
    SKILL_NEEDS_WORKERS = N_(
        "The skill board needs the strong computer players, which the host has turned off."
    )

"""The reasons for refusing something about a league."""

from enum import Enum

from bot.values.language import N_


class LeagueRefusal(Enum):
    NO_PARTNERS = N_("{game} for {seats} is not played in pairs. Leave `partners` out.")
    TWO_LENGTHS = N_("A round has a number of `deals` or a target under `rules`, not both.")
    CUP_HAS_PAIRS = N_(
        "In a cup, pairs stay together. Leave `partners` out, and for single players set `players`."
    )
    CUP_HAS_OWN_ROUNDS = N_(
        "A cup's draw sets its rounds and byes. Leave `rounds` and `leftovers` out."
    )
    DRAW_IS_MADE = N_("The draw for that cup has been made, so it is too late for that.")
    KNOCKED_OUT = N_("You are out of that cup.")
    TOO_MANY_LEAGUES = N_("This server has {most} open leagues already. `/league show` lists them.")
    ORGANISES_ENOUGH = N_("You organise {most} open leagues already. Finish or cancel one first.")
    NO_LEAGUE = N_("This server has no league yet. `/league create` opens one.")
    NO_SUCH_LEAGUE = N_("This server has no such league. Pick one from the list.")
    LEAGUE_IS_OVER = N_("That league is over. `/league create` opens another.")
    LEAGUE_IS_FULL = N_("That league has {most} entrants already.")
    LAST_ROUND = N_("The last round has been seated, so it is too late to join.")
    ALREADY_IN = N_("You are in that league already.")
    NOT_IN = N_("You are not in that league. **{join}** signs you up.")
    NOT_IN_AND_LATE = N_("You are not in that league.")
    NOT_IN_THIS_ROUND = N_("You have no seat in this round.")
    NOT_AN_ENTRANT = N_("That member is not in the league.")
    WAS_REMOVED = N_("You were taken off that league, and cannot join it again.")
    HAS_PARTNER = N_("Pairs stay as they are once they have played together.")
    ORGANISER_ONLY = N_("Only the league's organiser or a moderator can do that.")
    HAS_STARTED = N_("That league has started already.")
    TOO_FEW = N_("It needs at least {least} players who are ready.")
    RIVAL = N_("Entrants of a league cannot take over each other's seats.")
    ROUND_IS_OVER = N_("That round is over.")

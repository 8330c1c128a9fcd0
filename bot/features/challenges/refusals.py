"""The reasons for refusing something about a challenge."""

from enum import Enum

from bot.values.language import N_


class ChallengeRefusal(Enum):
    NO_SUCH_CHALLENGE = N_("That challenge does not exist. `/games` lists yours.")
    NEEDS_A_CHANNEL = N_("A challenge is posted in a channel. Use `/challenge` in your server.")
    CHALLENGES_SELF = N_("That is you. Name somebody else, or nobody to let anybody accept.")
    CANNOT_SEE_CHANNEL = N_("{name} cannot see this channel. Challenge them where they can.")
    TOO_MANY = N_("You have {most} challenges open here already. `/games` lists them.")
    OVER = N_("That challenge is over. `/challenge` starts another.")
    TAKEN = N_("Somebody else has accepted that challenge. `/challenge` starts your own.")
    FOR_ANOTHER = N_("That challenge is for somebody else. `/challenge` starts your own.")
    KEPT_APART = N_("You cannot accept that challenge. `/challenge` starts your own.")
    AVOIDS_CHALLENGER = N_("You avoid the member who made that challenge.")
    NOT_ACCEPTED = N_("Press **Accept** first. `/games` lists the challenges that are open to you.")
    ALREADY_ACCEPTED = N_("You have accepted that challenge, so you can only give up now.")
    DONE = N_("Your part in that challenge is over. `/games` shows where it stands.")
    UNDECIDED = N_("The cards and the review wait until both have played.")
    PLAYERS_ONLY = N_("That is only for the two who played. `/challenge` starts your own.")
    OPPONENT_IS_GONE = N_("Your opponent is no longer here. `/challenge` starts another.")

"""Saying no to a member. The reason is data; its value is the message to translate."""

from enum import Enum
from typing import NamedTuple

from bot.values.language import N_


class Refusal(Exception):
    """A member asked for something that cannot be. Nothing has changed.

    Each area of the bot has an enum of reasons. `facts` fill the reason's placeholders, and are
    shown as plain text, apart from `Channels`, `Permissions`, `When` and `PublicLabel`.
    """

    def __init__(self, reason: Enum, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts


class Channels(NamedTuple):
    """A fact that is shown as links to channels, any one of which will do."""

    ids: tuple[int, ...]


class Permissions(NamedTuple):
    """A fact that is shown as Discord words these permissions, which have discord.py's names."""

    names: tuple[str, ...]


class When(NamedTuple):
    """A fact that is shown as the time from now until then."""

    time: float


class PublicLabel(NamedTuple):
    """A fact that names a button on a public message. A DM does not tell the server's language."""

    label: str
    language: str | None = None


class TableRefusal(Enum):
    """Why something cannot be done at a table, or in a member's settings."""

    NO_SUCH_TABLE = N_("That table does not exist. `/games` lists yours.")
    NO_TABLE_HERE = N_("There is no open table here. `/play` opens one, and `/games` lists them.")
    NEEDS_A_CHANNEL = N_(
        "In a DM you play against computers, with a day for each move. To invite people or choose "
        "a pace, use `/play` in a server's channel."
    )
    ELSEWHERE = N_("On this server, tables are opened in {channels}.")
    LACKING = N_(
        "I cannot do that in this channel without these permissions: {permissions}. "
        "A moderator can grant them in the channel's settings."
    )
    NOT_IN_THE_THREAD = N_(
        "I am not in this private thread, so I cannot post in it. Mention me in a message here "
        "to let me in, and then try again."
    )
    NO_HAND = N_("You have no game under way. `/play` opens a table.")
    DAMAGED = N_(
        "The data of table {table} is damaged, so it cannot go on. Other tables are not "
        "affected. Please tell whoever runs the bot."
    )
    BAD_RULES = N_("{game} has no such rules. Choose from the options that `/play` offers.")
    BAD_SEATS = N_("These rules do not suit {seats} players. They suit {counts}.")
    BAD_PACE = N_(
        "“{typed}” is not a pace. Choose live, relaxed or daily, or type the time for a move, "
        "such as 90s, 12h or 1 day."
    )
    PACE_OUT_OF_BOUNDS = N_("The time for a move must be between 20 seconds and 7 days.")
    BAD_LENGTH = N_(
        "With {seats} players the number of deals must be a multiple of {seats}, up to {most}, so "
        "that all deal equally often."
    )
    RACE_HAS_NO_LENGTH = N_("The classic game has no fixed number of deals. Leave `length` out.")
    FIXED_HAS_NO_TARGET = N_(
        "A match of a fixed number of deals has no target. Leave out either `target`, or `format` "
        "and `length`."
    )
    TWO_LENGTHS = N_(
        "That gives the game two lengths. Leave out either `deals`, or `format` and `length`."
    )
    TOO_MANY_TABLES = N_("You sit at {most} tables already. Finish or leave one first.")
    SERVER_IS_FULL = N_("This server has {most} open tables already. Try again when one has ended.")
    CLOSED = N_("That table is closed. `/play` opens a new one.")
    ALREADY_STARTED = N_("That game has started already.")
    NOT_STARTED = N_("That game has not started yet.")
    FULL = N_("That table is full. `/play` opens another.")
    NOT_INVITED = N_("That table is for invited members only. `/play` opens another.")
    ALREADY_SEATED = N_("You have a seat at that table already.")
    NOT_SEATED = N_("You have no seat at that table. You are welcome to watch.")
    JOIN_FIRST = N_("You have no seat at that table. Press **{join}** first.")
    PARTNER_HAS_LEFT = N_("That player is no longer at the table.")
    NO_PARTNERS = N_("At this table each plays for themselves.")
    OWN_PARTNER = N_("That is you. Choose somebody else as your partner.")
    PARTNER_IS_CHOSEN = N_("{name} has chosen a partner. Only they can change that, so ask them.")
    INVITES_SELF = N_("That is you. Invite somebody else, or nobody to leave the table open.")
    OPENER_ONLY = N_("Only {opener}, who runs this lobby, can do that.")
    NOT_FULL = N_("Until the table is full only {opener}, who runs this lobby, can start it.")
    TOO_FEW_SEATS = N_("There are {people} people at the table already.")
    NOT_IN_THE_SERVER = N_("You are no longer a member of that table's server.")
    NO_VACANT_SEAT = N_("No seat is vacant at that table.")
    SEAT_WAS_TAKEN = N_("Another member has taken over your seat, so you can only watch now.")
    SAW_A_HAND = N_("Somebody who has seen a hand at a table cannot take another seat there.")
    WAS_FORGOTTEN = N_(
        "You held a hand at that table before you were forgotten, so you can only watch now."
    )
    AVOIDS_GUEST = N_("You avoid somebody whom you are inviting. `/avoid` shows your list.")
    WAS_REMOVED = N_("You were taken off that table, and cannot come back to it.")
    PARTNER_ONLY = N_("That is for their partner to decide.")
    RESIGNED = N_("That seat has resigned, so you can only watch now.")
    AWAY = N_("A computer has your seat. Press **{take_a_seat}** at the table to come back.")
    HELD_BY_MODERATOR = N_("A moderator has paused this table.")
    NOT_PAUSED = N_("That table is not paused.")
    ALREADY_PAUSED = N_("That table is paused already.")
    SAID_JUST_NOW = N_("You have only just said something. Wait half a minute.")
    SAID_ENOUGH = N_("You have said all that you can for now. The table's chat has no limit.")
    NOBODY_TO_HEAR = N_("Nobody else is at that table any more.")
    PLAYERS_ONLY = N_("Only those who played can ask for a rematch. `/play` opens a new table.")
    NO_SUCH_DEAL = N_("That deal is not on record.")
    HOLIDAY_TOO_LONG = N_("That is more than your allowance. Holiday days left: {left}.")
    ON_HOLIDAY = N_("You are on holiday already. End it first with `/holiday days:0`.")
    NOT_ON_HOLIDAY = N_("You are not on holiday.")
    BARRED = N_("A moderator has barred you from the tables of this server.")
    KEPT_APART = N_("You cannot sit at that table. `/play` opens another.")
    AVOIDS_SOMEBODY = N_(
        "Somebody whom you avoid has a place at that table. `/play` opens another."
    )
    AVOIDS_SELF = N_("That is you. Choose somebody else.")
    AVOIDS_TOO_MANY = N_("You can avoid {most} members at most. Take one off your list first.")
    OUT_OF_SIGHT = N_("That game belongs to a channel that you cannot see.")
    TWO_PRESETS = N_("Name one preset at most. Options go like this: `american, target=7`.")
    NO_SUCH_RULE = N_("{game} has no preset or option “{typed}”. Pick one from the list.")
    BAD_VALUE = N_("“{typed}” is not a value that this option takes. Pick one from the list.")
    OUT_OF_BOUNDS = N_("That option takes a whole number from {least} to {most}, not “{typed}”.")
    RULE_GIVEN_TWICE = N_("“{typed}” contradicts what comes before it. Leave one of them out.")
    RULES_ARE_GONE = N_("Those rules are no longer on offer, so nothing has changed. Choose again.")
    REMATCH_KEEPS_RULES = N_("A rematch keeps the rules. `/play` opens a table with others.")
    OTHERS_EXPECT_SLOW = N_(
        "Others sat down for a slow game and may be away, so nothing has changed. "
        "For a live one they must **{leave}** first, and then join again."
    )
    CHANNEL_IS_LOST = N_(
        "I can no longer post in that channel. Use `/play` or `/challenge` in another."
    )
    NO_PING_ROLE = N_("This server has no role to ping. A moderator names one with `/setup role`.")
    NO_PING_LEFT = N_("A lobby has one ping, and only while it has a seat that is open to all.")
    PING_ELSEWHERE = N_("That works only in the lobby's own channel, {channels}.")
    PINGED_LATELY = N_("That role was pinged a short while ago. It can be pinged again {when}.")
    PING_ROLE_IS_GONE = N_(
        "The role to ping no longer exists. A moderator can name another with `/setup role`."
    )
    PING_ROLE_IS_MUTE = N_(
        "Discord does not let me ping that role here. A moderator can allow anyone to mention it, "
        "in the role's settings."
    )
    PING_IN_PRIVATE = N_("A ping would bring the role's members into this private thread.")
    RULES_CLASH = N_("No number of players can play by those rules together.")


class TimeRefusal(Enum):
    """Why a typed time, date or zone cannot be used."""

    UNKNOWN_ZONE = N_(
        "“{typed}” is not a time zone that I know. Type a large city near you and pick it from "
        "the list, or give an offset such as UTC+2."
    )
    AMBIGUOUS_ZONE = N_("“{typed}” can mean several time zones: {zones}. Which is yours?")
    BAD_SLEEP = N_(
        "“{typed}” is not a span of hours. Type it like 23-7 or 10:30pm to 6am, or none."
    )
    LONG_SLEEP = N_("Sleep can last {most} hours at most. A night is typed like 23-7 or 11pm-7am.")
    BAD_DATE = N_("“{typed}” is not a date that I can read. Type it like 2027-03-31 or 31 March.")
    DATE_IS_PAST = N_("That day is over. Choose today or a later day.")
    DATE_IS_FAR = N_("A season can end {years} years from now at the latest.")
    BAD_HOUR = N_("“{typed}” is not a time of day. Type it like 7, 19:30 or 7pm.")
    BAD_START = N_(
        "“{typed}” is not a time that I can read. Type it like 19:30, 8pm tomorrow, Friday 20:00, "
        "31 March 7pm or in 2 hours."
    )
    START_IS_PAST = N_("That time has passed in the zone {zone}. `/settings` sets your zone.")
    START_IS_FAR = N_("A league can start {days} days from now at the latest.")

"""A table: all that anybody may know of it, apart from the cards.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto
from math import inf
from typing import Any

from msgspec import Struct

from bot.values.clock import HOUR, MINUTE, Span
from bot.values.forgotten import fingerprint
from bot.values.member import Night
from bot.values.player_state import Alert
from bot.values.remark import Remark
from engine.game import Game
from engine.games import GAMES
from engine.match import Terms
from engine.moves import Seat
from engine.options import Option, Value

LIVE = MINUTE
RELAXED = 8 * HOUR
DAILY = 24 * HOUR
SLOW_FROM = HOUR
NO_CHANNEL = 0
"""The channel of a game against computers that was started in a DM, or where no table can be."""

_LEAST_BETWEEN_SLOW_OFFERS = 6 * HOUR


class Status(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    CANCELLED = auto()
    EXPIRED = auto()
    ABANDONED = auto()
    """By agreement of the players."""
    DESERTED = auto()
    """No people were left."""
    ENDED = auto()
    """By a moderator, or by whatever opened the table."""


class Way(StrEnum):
    """A way to a game from a lobby that does not fill. Buttons hold these names."""

    START = auto()
    """Deal at once, with computers in any free seats."""
    SMALLER = auto()
    SLOW = auto()


class Unrated(StrEnum):
    CASUAL = auto()
    COMPUTERS = auto()
    RULES = auto()


def usual_length(seats: int) -> int:
    """Return the number of deals in a match of fixed length, unless another is asked for."""
    return 2 * seats if seats <= 5 else seats


class Plan(Struct, kw_only=True):
    """What is to be played, and how. `length` and `at_once` are those of the engine's `Terms`."""

    game: str
    rules: dict[str, Value]
    seats: int
    length: int | None = None
    at_once: int = 1
    turn_seconds: int = LIVE
    plays_out: bool = False
    level: str = "good"
    is_casual: bool = False
    rules_name: str | None = None
    """The name under which the server had saved these rules, when they were chosen."""

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds >= SLOW_FROM

    @property
    def options(self) -> tuple[Option, ...]:
        """The options that make a difference at this table."""
        return GAMES[self.game].options_for(self.seats, is_race=self.length is None)

    @property
    def has_usual_length(self) -> bool:
        if self.is_slow:
            return self.length == self.at_once == usual_length(self.seats)
        return self.length is None

    @property
    def terms(self) -> Terms:
        game = GAMES[self.game]
        return Terms(game, game.rules(self.rules), self.seats, self.length, self.at_once)


class Turn(Struct, kw_only=True):
    """A player's running clock.

    It lasts until they have dealt with what waited for them when it began: `owed` holds the stage
    of each such deal. It stands still in `stops`, on holidays, and in each `night`.
    """

    began: float
    seconds: float
    owed: dict[int, str]
    deadline: float = 0
    reminder_at: float = 0
    stops: list[Span] = []
    night: Night | None = None
    night_changed_at: float | None = None
    night_changes: int = 0
    holiday_until: float | None = None
    has_run_out: bool = False


class Player(Struct, kw_only=True):
    """A member who sits at the table or, once the cards are dealt, ever did."""

    id: int
    name: str
    seat: Seat
    turn: Turn | None = None
    is_away: bool = False
    """They left or kept timing out, and a computer or a substitute has the seat."""
    was_removed: bool = False
    has_resigned: bool = False
    """If other sides play on, they are away too, and the seat is a computer's for good."""
    was_behind: bool = False
    """Their side was behind when they went away."""
    is_substitute: bool = False
    timeouts: int = 0
    timeouts_in_a_row: int = 0
    moves: int = 0
    """All the moves of their seat while it was theirs, including `moves_by_computer`."""
    moves_by_computer: int = 0
    remarks: list[Remark] = []
    """The last few things that they said, oldest first."""
    told_of_rules_at: float = 0
    """When they were last pinged because the lobby's rules had changed."""


class PauseCause(StrEnum):
    AGREED = auto()
    MODERATOR = auto()
    CUT_OFF = auto()
    """The bot cannot post in the table's channel."""


class Pause(Struct):
    cause: PauseCause
    since: float
    until: float


class Origin(Struct, frozen=True):
    """What opened a table by itself. Its job runs when the table closes or a player comes back."""

    job: str
    subject: int
    caption: str


class Table(Struct, kw_only=True):
    id: int
    guild_id: int
    channel_id: int
    plan: Plan
    opener: int
    opened_at: float
    """It is set again when a lobby changes between a live and a slow pace."""
    status: Status = Status.LOBBY
    parent_id: int | None = None
    """If the table's channel is itself a thread or a forum's post, the channel that has it."""
    thread_id: int | None = None
    wants_thread: bool = False
    """A thread is to be made for the table, and has not been tried yet."""
    is_room_in_doubt: bool = False
    """The gateway has said that the room is lost, or back. The next post will tell."""
    is_lesson: bool = False
    """A private practice deal, of which nothing is posted. Only earlier releases open one."""
    origin: Origin | None = None
    players: list[Player] = []
    computers: set[Seat] = set()
    invited: dict[int, Seat | None] = {}
    """If any are, only they may sit down; each in the seat kept for them, if one is."""
    guest_names: dict[int, str] = {}
    to_be_invited: dict[int, float] = {}
    """Guests who were asleep when they were invited, and when to tell them."""
    late_guests: dict[int, Seat | None] = {}
    """Those who were `invited` and missed the start. Each may take over from a computer."""
    takes_any_substitute: bool = False
    """The invitation only keeps the seats, and lapses when the cards are dealt."""
    lobby_outage: float = 0
    """For how many seconds nobody could join, because the bot was down."""
    last_joined_at: float = 0
    offered_at: float = 0
    """When the lobby's people were last offered other ways to a game."""
    was_closed_unasked: bool = False
    """The lobby closed without its opener's doing, so they are told."""
    has_pinged_role: bool = False
    reopens: int | None = None
    """The lobby that closed unfilled, and from which this one was opened."""
    draws_seats: bool = True
    pair: list[int] = []
    """In a lobby, who has chosen a partner, and then whom, unless that is a computer."""
    starts_when_full: bool = False
    unrated: Unrated | None = None
    first_dealer: Seat = 0
    finished_deals: list[int] = []
    """Their numbers, in the order in which they ended."""
    would_abandon: set[int] = set()
    would_pause: set[int] = set()
    would_resign: set[int] = set()
    pause: Pause | None = None
    past_pauses: list[Span] = []
    started_at: float | None = None
    closed_at: float | None = None
    forgotten: set[int] = set()
    """While the game lasts, the fingerprints of those who held a hand and were forgotten."""
    rematch_id: int | None = None
    rematch_of: int | None = None
    announcements: int = 0

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.plan.game]

    @property
    def room_id(self) -> int:
        """Where the game is shown."""
        return self.thread_id or self.channel_id

    @property
    def is_private(self) -> bool:
        """Whether the game is only in its player's hand, and nothing of it is posted."""
        return self.is_lesson or self.channel_id == NO_CHANNEL

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.is_away]

    @property
    def is_solitary(self) -> bool:
        """Whether one person plays by themselves, so that nobody is kept waiting."""
        return len(self.players) == 1 and not self.plan.is_slow

    @property
    def has_company(self) -> bool:
        """Whether there are people to talk to each other. Forgotten members have negative ids."""
        return sum(player.id > 0 for player in self.present) > 1

    @property
    def resigned(self) -> set[Seat]:
        """The seats of the sides that have resigned."""
        return {seat for p in self.players if p.has_resigned for seat in self.side_of(p.seat)}

    @property
    def free_seats(self) -> list[Seat]:
        """In a lobby the empty seats, and in a game those whose player has gone."""
        if not self.is_open:
            return []
        taken = self.computers | {player.seat for player in self.present}
        return [seat for seat in range(self.plan.seats) if seat not in taken]

    @property
    def expires_at(self) -> float:
        """When the lobby closes if the game has not begun."""
        stays_open = 7 * DAILY if self.plan.is_slow else 30 * MINUTE
        return self.opened_at + stays_open + self.lobby_outage

    @property
    def is_live_lobby(self) -> bool:
        return self.status is Status.LOBBY and not self.plan.is_slow

    @property
    def next_offer_at(self) -> float:
        """When a lobby's people are next offered other ways. It may have closed by then.

        That is once nobody has joined for a while, and at a slow lobby again on its last day.
        """
        wait = DAILY if self.plan.is_slow else 5 * MINUTE
        quiet_since, last_call = max(self.opened_at, self.last_joined_at), self.expires_at - wait
        if self.offered_at <= quiet_since:
            soonest = self.offered_at + min(wait, _LEAST_BETWEEN_SLOW_OFFERS)
            return max(soonest, min(quiet_since + wait, last_call))
        return last_call if self.plan.is_slow and self.offered_at < last_call - wait else inf

    @property
    def may_ping_role(self) -> bool:
        """Whether this is a lobby with a seat for anybody, which has not had its one ping."""
        has_room = self.status is Status.LOBBY and bool(self.free_seats)
        return has_room and not self.invited and not self.has_pinged_role

    @property
    def pauses(self) -> list[Span]:
        """All pauses so far. One that is running counts for as long as it may last."""
        return [*self.past_pauses, *([(self.pause.since, self.pause.until)] if self.pause else [])]

    def is_paused_by(self, cause: PauseCause) -> bool:
        return self.pause is not None and self.pause.cause is cause

    def side_of(self, seat: Seat) -> tuple[Seat, ...]:
        return next(side for side in self.game.sides(self.plan.seats) if seat in side)

    def electorate(self, request: Alert, player: Player) -> set[int]:
        """Return who must all agree to a player's request."""
        side = self.side_of(player.seat)
        return {p.id for p in self.present if request is not Alert.WOULD_RESIGN or p.seat in side}

    def votes(self, request: Alert) -> set[int]:
        return {
            Alert.WOULD_PAUSE: self.would_pause,
            Alert.WOULD_ABANDON: self.would_abandon,
            Alert.WOULD_RESIGN: self.would_resign,
        }[request]

    def computer_seat_for(self, user_id: int) -> Seat | None:
        """Return the seat that a computer gives up for a guest: their own, if one was kept."""
        guests = self.invited if self.status is Status.LOBBY else self.late_guests
        if user_id not in guests or self.player(user_id):
            return None
        seats = self.computers - self.resigned
        return guests[user_id] if guests[user_id] in seats else min(seats, default=None)

    def has_forgotten(self, user_id: int) -> bool:
        return fingerprint(self.guild_id, user_id) in self.forgotten

    def player(self, user_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == user_id), None)

    def holder(self, seat: Seat) -> Player | None:
        """Return the person who plays a seat now; otherwise a computer does."""
        return next((player for player in self.present if player.seat == seat), None)

    def owner(self, seat: Seat) -> Player | None:
        """Return the person who sat down last in a seat, even if they are away."""
        return next((player for player in reversed(self.players) if player.seat == seat), None)

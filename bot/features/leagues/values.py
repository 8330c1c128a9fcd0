"""A league, its entrants and its rounds.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto
from math import ceil
from typing import Any, NamedTuple

from msgspec import Struct

from bot.values.clock import DAY, MINUTE
from bot.values.repeats import Repeat
from bot.values.table import Plan
from engine.deal import Scores
from engine.game import Game
from engine.games import GAMES

LEAGUE = "league"
"""The kind of job that moves a league on."""
SHEET = "league sheet"
"""The kind of job that draws the sign-up sheet. Its subject is the server."""
EVENTS = "night events"
"""The kind of job that lists the club nights of a server among its scheduled events."""

CHECK_IN_LASTS = 30 * MINUTE
LONGEST_NAME = 40
MOST_EMPTY_NIGHTS = 3
"""A repeat ends after so many nights in a row were called off for want of players."""

_FEWEST_PLAYERS = 2
_LONGEST_HOLIDAY = 21 * DAY

Seating = list[int | None]
"""By seat, an entrant's number, or `None` for a computer."""
Unit = tuple[int | None, ...]
"""Who is seated as one: an entrant, or a fixed pair."""


class Kind(StrEnum):
    LEAGUE = auto()
    """Decided by the sides beaten."""
    PROGRESSIVE = auto()
    """Decided by the points scored."""
    CUP = auto()
    """Knock-out."""


class Milestone(StrEnum):
    CHECK_IN = auto()
    SEATED = auto()
    SCORED = auto()
    FINISHED = auto()
    CALLED_OFF = auto()
    TOO_FEW = auto()
    OUT_OF_PLACE = auto()
    OUT_OF_TABLES = auto()
    LAST_CALL = auto()


class LeagueNews(Struct, frozen=True, tag="league"):
    milestone: Milestone
    round: int = 0
    to_mention: tuple[int, ...] = ()
    """By their numbers: at a seating those whom no DM is known to reach, else all awake."""
    resting: tuple[int, ...] = ()
    """Entrants who are mentioned too, but silently."""


class SeriesEnd(StrEnum):
    NO_ORGANISER = auto()
    NOBODY_CAME = auto()
    OUT_OF_PLACE = auto()
    TOO_FAR = auto()


class SeriesEnded(Struct, frozen=True, tag="series ended"):
    why: SeriesEnd


class Again(StrEnum):
    """When the league of **Same again** starts."""

    BY_BUTTON = auto()
    ONCE = auto()
    REPEATING = auto()


class Stage(StrEnum):
    SIGN_UP = auto()
    CHECK_IN = auto()
    PLAYING = auto()
    FINISHED = auto()
    CALLED_OFF = auto()


class Position(StrEnum):
    """How an entrant stands in the round under way."""

    UNSEATED = auto()
    PLAYING = auto()
    ALONE = auto()
    """Playing, as the only person at their table."""
    FINISHED = auto()
    RESIGNED = auto()
    AWAY = auto()
    """A computer has their seat, and they can have it back."""
    FORFEITED = auto()


class Entrant(Struct, kw_only=True):
    """`number` is their index among the entrants. A member who was forgotten has no `user_id`."""

    number: int
    user_id: int | None
    name: str
    is_returning: bool = False
    """They lost their seat in this round, and have asked to play the next all the same."""
    is_ready: bool = True
    """At a club night: they have checked in."""
    has_dropped_out: bool = False
    was_removed: bool = False
    partner: int | None = None
    """With fixed pairs, the entrant whom they want. Two who want each other are a pair."""

    def is_leaving(self, position: Position) -> bool:
        """Tell whether they are out, or will be once their table closes."""
        return self.has_dropped_out or (position is Position.FORFEITED and not self.is_returning)


class Fixture(Struct, kw_only=True):
    """A table of a round. `totals` are by seat, and set once the table has closed."""

    table_id: int
    seating: Seating
    totals: Scores | None = None
    forfeits: list[int] = []
    """The entrants who had left their seats by then."""
    resigned: set[int] = set()
    """The seats that resigned."""
    deals: list[Scores] = []
    """In a cup, the scores of each deal in order, which settle a tie."""
    was_cut_short: bool = False
    """The table closed before its game had been played to the end."""


class Round(Struct, kw_only=True):
    began_at: float
    ends_at: float
    fixtures: list[Fixture]
    byes: list[int]
    made_up: float = 0
    """The seconds of the bot's outages that have been added to `ends_at`."""
    waited: float = 0
    """The seconds that have been added to `ends_at` for sleep, holidays and pauses."""
    last_call_at: float = 0
    """In a slow league, when those who still play are to be warned of `ends_at`."""
    warned_at: float | None = None
    is_time_up: bool = False
    scored_at: float | None = None

    @property
    def unfinished(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.totals is None]

    def fixture_of(self, number: int) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if number in fixture.seating), None)


class League(Struct, kw_only=True):
    """The next night of a series has every field that `series.same_terms` does not reset."""

    id: int = 0
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """As a table's."""
    name: str
    organiser: int | None
    kind: Kind = Kind.LEAGUE
    plan: Plan
    length: int
    """The number of rounds. A cup's is set at its draw."""
    round_seconds: int
    has_fixed_pairs: bool = False
    has_byes: bool = False
    """Those who are left over sit out. Otherwise computers fill the tables."""
    wants_threads: bool = False
    opened_at: float
    starts_at: float | None = None
    assumed_zone: str | None = None
    """The server's zone, if the start was read in it for want of the organiser's."""
    stage: Stage = Stage.SIGN_UP
    is_out_of_place: bool = False
    """The next round waits, because tables are no longer allowed in the league's channel."""
    is_out_of_tables: bool = False
    """The next round waits, because the server may not open as many tables as it needs."""
    entrants: list[Entrant] = []
    draw: list[Unit] = []
    """The sides of a cup that has started, best seed first."""
    rounds: list[Round] = []
    repeat: Repeat | None = None
    """The usual time of its series."""
    is_repeating: bool = False
    """Another night is to be opened when this one has ended."""
    follows: int | None = None
    """The league whose terms it has."""
    series_id: int | None = None
    """The first night of its series, unless it is that."""
    night: int = 1
    empty_nights: int = 0
    """How many of its series in a row were called off for want of players."""

    @property
    def series(self) -> int:
        return self.series_id or self.id

    @property
    def takes_a_place(self) -> bool:
        """Under the limits on open leagues. A series keeps its place between two nights."""
        return self.is_open or self.is_repeating

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.plan.game]

    @property
    def target(self) -> int | None:
        """The score to which a round is played, unless it has a fixed number of deals."""
        return None if self.plan.length else int(self.plan.rules["target"])

    @property
    def is_cup(self) -> bool:
        return self.kind is Kind.CUP

    @property
    def fewest_players(self) -> int:
        """A cup for pairs needs two of them."""
        return self.plan.seats if self.is_cup and self.has_fixed_pairs else _FEWEST_PLAYERS

    @property
    def has_enough_players(self) -> bool:
        """Once it is drawn, a cup goes on to its end with whoever is left."""
        return bool(self.draw) or len(self.ready) >= self.fewest_players

    @property
    def is_open(self) -> bool:
        return self.stage not in (Stage.FINISHED, Stage.CALLED_OFF)

    @property
    def is_club_night(self) -> bool:
        return self.starts_at is not None and not self.plan.is_slow

    @property
    def names(self) -> dict[int, str]:
        """The names of the entrants who were not forgotten, by their numbers."""
        return {entrant.number: entrant.name for entrant in self.entrants if entrant.user_id}

    @property
    def signed_up(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.has_dropped_out]

    @property
    def ready(self) -> list[Entrant]:
        return [entrant for entrant in self.signed_up if entrant.is_ready]

    @property
    def under_way(self) -> Round | None:
        is_live = self.is_open and self.rounds and self.rounds[-1].scored_at is None
        return self.rounds[-1] if is_live else None

    @property
    def break_seconds(self) -> int:
        """Between two live rounds: to read the standings, and for latecomers to join."""
        return 0 if self.plan.is_slow else MINUTE

    @property
    def extension_seconds(self) -> int:
        return DAY if self.plan.is_slow else 10 * MINUTE

    @property
    def longest_wait(self) -> int:
        """How long a slow round can be put off: enough for half of each day, and a holiday."""
        return ceil(self.round_seconds / DAY) * DAY + _LONGEST_HOLIDAY

    @property
    def has_rounds_to_seat(self) -> bool:
        return len(self.rounds) < self.length

    def seated_at(self, fixture: Fixture) -> list[Entrant]:
        return [self.entrants[number] for number in fixture.seating if number is not None]

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def partner_of(self, entrant: Entrant) -> Entrant | None:
        other = None if entrant.partner is None else self.entrants[entrant.partner]
        is_mutual = other and other.partner == entrant.number and not other.has_dropped_out
        return other if is_mutual else None


class NightEvent(NamedTuple):
    """`shown` is what Discord was last given, once that has been checked against its list."""

    league_id: int
    event_id: int | None = None
    shown: str | None = None


class LeagueScore(NamedTuple):
    """What decides a place, in order."""

    points: int
    margin: float = 0
    scored: int = 0
    opposition: int = 0


class Standing(NamedTuple):
    """One line of the standings: a player or a fixed pair. A name is `None` if it is withheld."""

    place: int
    user_ids: tuple[int | None, ...]
    names: tuple[str | None, ...]
    score: LeagueScore
    has_dropped_out: bool

"""Where a game belongs in a league, as exports name it."""

from typing import NamedTuple


class LeagueRound(NamedTuple):
    """The fields are columns of `results.csv`, and empty for a game outside any league."""

    league: str | None = None
    round: int | None = None
    league_id: int | None = None
    """Two leagues can have the same name."""

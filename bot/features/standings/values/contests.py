"""The kinds of board, and the games for which there is a board of each kind."""

from enum import StrEnum, auto

from bot.features.standings.game_stats import has_skill_board, side_boards_of
from bot.values.variants import VARIANTS
from engine.games import GAMES

EVERY_GAME = "*"
PAIRED_GAMES = [key for key, game in GAMES.items() if any(map(game.has_partners, game.seat_counts))]


class Contest(StrEnum):
    """A kind of board, in the order of the menu. A side board is named by a game's `stats.py`."""

    RATINGS = auto()
    SKILL = auto()
    POINTS = auto()
    CHALLENGES = auto()
    PAIRS = auto()
    LONERS = auto()
    EUCHRES = auto()
    NIGHTS = auto()
    PRACTICE = auto()

    @property
    def games(self) -> list[str]:
        """The games that have such a board, after `EVERY_GAME` if they can be added up."""
        match self:
            case Contest.RATINGS | Contest.CHALLENGES | Contest.PRACTICE:
                return [EVERY_GAME, *VARIANTS]
            case Contest.SKILL:
                return list(filter(has_skill_board, VARIANTS))
            case Contest.POINTS:
                return list(VARIANTS)
            case Contest.PAIRS:
                return PAIRED_GAMES
            case Contest.NIGHTS:
                return [EVERY_GAME]
            case _:
                return [game for game in VARIANTS if self in side_boards_of(game)]

    def deciding(self, game: str) -> "Contest":
        """Return what decides a game's podium in a season of this kind: ratings, if it cannot."""
        return self if game in (EVERY_GAME, *self.games) else Contest.RATINGS


RATED_CONTESTS = (Contest.RATINGS, Contest.CHALLENGES)
TITLE_CONTESTS = (Contest.RATINGS, Contest.SKILL, Contest.POINTS)
"""Those that moderators can choose to decide a season's titles."""

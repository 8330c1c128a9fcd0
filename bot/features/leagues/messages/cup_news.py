"""What a cup announces where a league has its seating and its standings."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.leagues.bracket import bracket_of, champion
from bot.features.leagues.messages.cup import BracketWords, round_title, sections
from bot.features.leagues.messages.state import (
    league_rows,
    league_title,
    next_round_line,
    no_winner_text,
    round_note,
    standings_button,
    time_note,
)
from bot.features.leagues.values import League, Standing
from bot.present.post import Post, lines, pages_of
from bot.present.reader import _, ngettext


def seating(league: League, number: int, standings: Sequence[Standing]) -> list[Post]:
    """Return the bracket with a round's tables in it, unless it is too large for one message."""
    section, *others = sections(league, bracket_of(league, number), number)
    if others:
        return []
    words = BracketWords.of(league, standings)
    text = lines(
        f"### {league_title(league)}: {round_title(league, number)}",
        words.text(section, headed=number),
        round_note(league, league.rounds[number - 1]),
    )
    return [Post(text, league_rows(league), picture=words.picture(section))]


def round_result(league: League, number: int, standings: Sequence[Standing]) -> list[Post]:
    heats = bracket_of(league, number)[number - 1]
    said = (
        _("### {league}: after round {number}", league=league_title(league), number=number),
        time_note(league, number),
        *BracketWords.of(league, standings).heat_lines(heats),
        next_round_line(league, number),
    )
    *first, last = map(Post, pages_of(filter(None, said)))
    return [*first, replace(last, rows=((standings_button(league),),))]


def final_result(league: League, standings: Sequence[Standing]) -> Post:
    bracket, words = bracket_of(league), BracketWords.of(league, standings)
    (section,) = sections(league, bracket, league.length)
    headline = no_winner_text(league)
    if winner := champion(bracket):
        facts = {"names": words.side_name(winner), "league": league_title(league)}
        headline = "### " + ngettext(
            "🏆 {names} wins {league}!", "🏆 {names} win {league}!", len(winner.unit), **facts
        )
    text = lines(headline, time_note(league, league.length), words.text(section))
    return Post(text, league_rows(league), picture=words.picture(section))

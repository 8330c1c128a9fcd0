"""What a league announces. News that can be too long for one message comes as several."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.leagues.messages import cup_news
from bot.features.leagues.messages.standings import leaders, names_of, standings_text
from bot.features.leagues.messages.state import (
    league_label,
    league_rows,
    league_title,
    next_round_line,
    no_winner_text,
    round_note,
    standings_button,
    time_note,
    waiting_text,
)
from bot.features.leagues.values import Fixture, League, LeagueNews, Milestone, Stage, Standing
from bot.present.names import member_name, mention, safe
from bot.present.pictures.podium import Step, podium_picture
from bot.present.post import Button, Post, Style, action, lines, pages_of
from bot.present.reader import _, ngettext
from bot.present.times import relative
from bot.present.words import listed, side_text, small

_MENTIONS_A_MESSAGE = 60
_LINES_ANNOUNCED = 14
_MOST_WINNERS_NAMED = 4


def league_news_posts(
    league: League, news: LeagueNews, standings: Sequence[Standing]
) -> list[Post]:
    """`standings` are those after the news's round. A notice that is out of date is left out."""
    match news.milestone:
        case Milestone.CHECK_IN:
            return _reminders(league) if league.stage is Stage.CHECK_IN else []
        case Milestone.SEATED if league.is_cup:
            seating = cup_news.seating(league, news.round, standings) or _seating(
                league, news.round
            )
            return [*_round_notices(league, news), *seating]
        case Milestone.SCORED if league.is_cup:
            return cup_news.round_result(league, news.round, standings)
        case Milestone.FINISHED if league.is_cup:
            return [cup_news.final_result(league, standings)]
        case Milestone.SEATED:
            return [*_round_notices(league, news), *_seating(league, news.round)]
        case Milestone.SCORED:
            return [_round_result(league, news.round, standings)]
        case Milestone.FINISHED:
            return [_final_result(league, standings)]
        case Milestone.LAST_CALL:
            return _last_calls(league, news)
        case Milestone.OUT_OF_PLACE:
            return _waiting(league) if league.is_out_of_place else []
        case Milestone.OUT_OF_TABLES:
            return _waiting(league) if league.is_out_of_tables else []
        case Milestone.CALLED_OFF:
            said = _("**{league}** has been called off.", league=league_title(league))
            return _telling(league, news, said) or [Post(said)]
        case Milestone.TOO_FEW:
            said = _(
                "**{league}** has been called off, for want of players.",
                league=league_title(league),
            )
            return _telling(league, news, said) or [Post(said)]


def _waiting(league: League) -> list[Post]:
    if not league.is_open:
        return []
    called = (league.organiser,) if league.organiser else ()
    head = " ".join([f"**{league_title(league)}**", *map(mention, called)])
    # A slow league's round can end while its organiser sleeps.
    return [
        Post(lines(head, waiting_text(league)), mentions=called, is_loud=not league.plan.is_slow)
    ]


def _reminders(league: League) -> list[Post]:
    assert league.starts_at is not None
    text = _(
        "**{league}** starts {when}. Check in to get a seat.",
        league=league_title(league),
        when=relative(league.starts_at),
    )
    button = Button(_("Check in"), action("league-join", league.id), Style.MAIN)
    everybody = [entrant.user_id for entrant in league.signed_up if entrant.user_id]
    return _mentioning(everybody, text, button)


def _round_notices(league: League, news: LeagueNews) -> list[Post]:
    user_ids = _user_ids(league, news.to_mention)
    if not user_ids or not league.under_way or news.round != len(league.rounds):
        return []
    text = _(
        "Round {number} of **{league}** has begun.", number=news.round, league=league_title(league)
    )
    text = lines(text, small(_("**My hand** shows your cards, and the way to your table.")))
    button = Button(_("My hand"), action("league-hand", league.id), Style.MAIN)
    return _mentioning(user_ids, text, button)


def _last_calls(league: League, news: LeagueNews) -> list[Post]:
    round = league.under_way
    if round is None or round.is_time_up or news.round != len(league.rounds):
        return []
    text = _(
        "⏰ Round {number} of **{league}** closes {when}, whatever time your turn shows. "
        "A computer then plays out the deals under way.",
        number=news.round,
        league=league_title(league),
        when=relative(round.ends_at),
    )
    button = Button(_("My hand"), action("league-hand", league.id), Style.MAIN)
    return _telling(league, news, text, button)


def _telling(league: League, news: LeagueNews, text: str, *buttons: Button) -> list[Post]:
    """Mention those whom the news is for: the resting apart, and silently."""
    return [
        replace(post, is_loud=is_loud)
        for numbers, is_loud in ((news.to_mention, True), (news.resting, False))
        if (user_ids := _user_ids(league, numbers))
        for post in _mentioning(user_ids, text, *buttons)
    ]


def _user_ids(league: League, numbers: Sequence[int]) -> list[int]:
    entrants = (league.entrants[number] for number in numbers)
    return [one.user_id for one in entrants if one.user_id and not one.has_dropped_out]


def _mentioning(user_ids: Sequence[int], text: str, *buttons: Button) -> list[Post]:
    rows = (buttons,) if buttons else ()
    starts = range(0, len(user_ids) or 1, _MENTIONS_A_MESSAGE)
    groups = (tuple(user_ids[at : at + _MENTIONS_A_MESSAGE]) for at in starts)
    return [
        Post(lines(text, " ".join(map(mention, group))), rows, group, is_loud=True)
        for group in groups
    ]


def _seating(league: League, number: int) -> list[Post]:
    round = league.rounds[number - 1]
    byes = [_name(league, entrant) for entrant in round.byes]
    pages = pages_of(
        [
            _(
                "### {league}: round {number} of {length}",
                league=league_title(league),
                number=number,
                length=league.length,
            ),
            *(_table_line(league, fixture) for fixture in round.fixtures),
            *([_("Sitting out with a bye: {names}", names=listed(byes))] if byes else []),
            round_note(league, round),
        ]
    )
    *first, last = map(Post, pages)
    return [*first, replace(last, rows=league_rows(league))]


def _table_line(league: League, fixture: Fixture) -> str:
    names = [_name(league, number) for number in fixture.seating]
    if league.game.has_partners(len(names)):
        one, other = (side_text(side, names) for side in league.game.sides(len(names)))
        players = _("{one} against {other}", one=one, other=other)
    else:
        players = listed(names)
    return _("**Table {number}:** {players}", number=fixture.table_id, players=players)


def _round_result(league: League, number: int, standings: Sequence[Standing]) -> Post:
    text = lines(
        _("### {league}: after round {number}", league=league_title(league), number=number),
        time_note(league, number),
        standings_text(league, standings[:_LINES_ANNOUNCED]),
        next_round_line(league, number),
    )
    return Post(text, ((standings_button(league),),))


def _final_result(league: League, standings: Sequence[Standing]) -> Post:
    if not (first := leaders(standings)):
        return Post(no_winner_text(league), league_rows(league, has_standings=False))
    winners = listed(" & ".join(map(safe, names_of(line))) for line in first[:_MOST_WINNERS_NAMED])
    facts = {"names": winners, "league": league_title(league)}
    if len(first) > _MOST_WINNERS_NAMED:
        headline = _("🏆 First place in {league} is shared.", **facts)
    elif len(first) > 1:
        headline = _("🏆 {names} share first place in {league}.", **facts)
    else:
        headline = ngettext(
            "🏆 {names} wins {league}!", "🏆 {names} win {league}!", len(first[0].names), **facts
        )
    played = len(league.rounds)
    text = lines(
        f"### {headline}",
        ngettext("Final standings after {n} round", "Final standings after {n} rounds", played),
        small(_("Too few players were left for more.")) if played < league.length else None,
        time_note(league, played),
        standings_text(league, standings[:_LINES_ANNOUNCED]),
    )
    steps = [
        Step(
            line.place,
            " & ".join(names_of(line)),
            ngettext("{n} point", "{n} points", line.score.points),
        )
        for line in standings[:_LINES_ANNOUNCED]
    ]
    return Post(text, league_rows(league), picture=podium_picture(league_label(league), steps))


def _name(league: League, number: int | None) -> str:
    return _("🤖 computer") if number is None else member_name(number, league.names)

"""What all of a league's messages share: its name, where it stands, and its buttons."""

from bot.features.leagues.values import CHECK_IN_LASTS, LONGEST_NAME, League, Round, Stage
from bot.present.names import plain, safe
from bot.present.post import Button, Row, Style, action
from bot.present.reader import _, public_label
from bot.present.readings import repeat_text
from bot.present.times import duration, moment, relative
from bot.present.words import small


def league_label(league: League) -> str:
    if not league.name:
        return _numbered(league)
    name = plain(league.name, LONGEST_NAME)
    return f"{name} ({league.night})" if league.series_id else name


def _numbered(league: League) -> str:
    number = league.id
    return (
        _("Cup {number}", number=number) if league.is_cup else _("League {number}", number=number)
    )


def league_title(league: League) -> str:
    return safe(league_label(league), LONGEST_NAME + len(f" ({league.night})"))


def series_title(league: League) -> str:
    """A series without a name goes by the night at hand."""
    return safe(league.name or _numbered(league), LONGEST_NAME)


def repeat_line(league: League) -> str | None:
    is_shown = league.is_repeating and league.is_open
    return f"🔁 {repeat_text(league.repeat)}" if is_shown and league.repeat else None


def state_line(league: League) -> str:
    if league.stage is Stage.FINISHED:
        return _("This cup is over.") if league.is_cup else _("This league is over.")
    if league.stage is Stage.CALLED_OFF:
        return _("This cup was called off.") if league.is_cup else _("This league was called off.")
    if league.under_way and league.under_way.is_time_up:
        return _("Time has been called on round {number}.", number=len(league.rounds))
    if round := league.under_way:
        facts = {"number": len(league.rounds), "length": league.length}
        return (
            _("Round {number} of {length} is under way.", **facts)
            + f" {closing_text(league, round)}"
        )
    if waiting := waiting_text(league):
        return waiting
    if league.stage is Stage.PLAYING:
        return _("Round {number} is about to be seated.", number=len(league.rounds) + 1)
    if league.starts_at is None:
        return _(
            "It starts when its organiser presses **Start now**, under **{manage}**.",
            manage=public_label("Manage"),
        )
    when = {"time": moment(league.starts_at), "when": relative(league.starts_at)}
    if league.stage is Stage.CHECK_IN:
        return _("**Check-in is open.** It starts {when}, for those who have checked in.", **when)
    if league.is_club_night:
        before = duration(CHECK_IN_LASTS)
        return _(
            "It starts {time} ({when}). Check-in opens {before} earlier.", before=before, **when
        )
    return _("It starts {time} ({when}).", **when)


def closing_text(league: League, round: Round) -> str:
    when = relative(round.ends_at)
    if league.plan.is_slow and round.waited < league.longest_wait:
        return _("Time is called {when}, or later for holidays and pauses.", when=when)
    return _("Time is called {when}.", when=when)


def waiting_text(league: League) -> str | None:
    """Say why the next round cannot be seated, if it cannot."""
    if league.is_out_of_place:
        return _(
            "Round {number} waits, because tables may no longer be opened in the league's channel. "
            "Use `/league manage` where they may, and press **Move to this channel**.",
            number=len(league.rounds) + 1,
        )
    if league.is_out_of_tables:
        return _(
            "Round {number} waits, because this server has too many open tables. It is seated "
            "once enough have closed. A moderator can end one with `/moderate end`.",
            number=len(league.rounds) + 1,
        )
    return None


def league_rows(league: League, *, has_standings: bool = True) -> tuple[Row, ...]:
    views = [Button(_("How it works"), action("league-rules", league.id))]
    if has_standings and league.rounds:
        views.insert(0, standings_button(league))
    if league.series_id:
        views.append(Button(_("Series"), action("league-series", league.id)))
    if league.stage is Stage.FINISHED:
        return tuple(views), (Button(_("Same again"), action("league-again", league.id)),)
    if not league.is_open:
        return (tuple(views),)
    join = _("Check in") if league.stage is Stage.CHECK_IN else _("Join")
    entry = [
        Button(join, action("league-join", league.id), Style.MAIN),
        Button(_("Drop out"), action("league-leave", league.id)),
    ]
    if league.has_fixed_pairs and not league.draw:
        entry.append(Button(_("Partner"), action("league-partners", league.id)))
    return tuple(entry), (*views, Button(_("Manage"), action("league-manage", league.id)))


def standings_button(league: League) -> Button:
    return Button(_("Bracket") if league.is_cup else _("Standings"), action("league", league.id))


def dm_notice(league: League) -> str:
    if league.is_club_night:
        return small(
            _("Joining brings a reminder, and your hands by DM; `/settings` turns DMs off.")
        )
    return hands_notice()


def hands_notice() -> str:
    return small(_("Joining brings your hands by DM; `/settings` turns that off."))


def round_note(league: League, round: Round) -> str:
    return small(" ".join((_("Hands come by DM."), closing_text(league, round))))


def time_note(league: League, number: int) -> str | None:
    said = _("Time was called, and a computer played out the deals under way.")
    return small(said) if league.rounds[number - 1].is_time_up else None


def next_round_line(league: League, after: int) -> str | None:
    scored_at = league.rounds[after - 1].scored_at
    if scored_at is None or not league.break_seconds:
        return None
    return _("The next round begins {when}.", when=relative(scored_at + league.break_seconds))


def no_winner_text(league: League) -> str:
    return _("**{league}** is over, with no winner.", league=league_title(league))

"""Past games: a list of them, one of them, and its deal records."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.features.standings.messages.seasons import game_title
from bot.features.standings.values.profiles import PastGames
from bot.features.standings.values.results import Kind, Result, Role
from bot.present.luck import luck_line
from bot.present.names import labels, member_name
from bot.present.pages import newer_and_older, page_buttons
from bot.present.post import (
    Attachment,
    Button,
    Item,
    Menu,
    Post,
    Row,
    Style,
    action,
    clipped,
    lines,
)
from bot.present.reader import N_, _, ngettext
from bot.present.times import moment, relative
from bot.present.verdict import Verdict
from bot.present.words import listed, small
from bot.values.rating_change import RatingChange
from bot.values.variants import VARIANTS
from engine.moves import Seat

_KINDS = {
    Kind.RATED: N_("rated"),
    Kind.PRACTICE: N_("practice"),
    Kind.CASUAL: N_("unrated"),
    Kind.CHALLENGE: N_("rated"),
}
_ROLES = {
    Role.STRANDED: N_("{name} lost their partner while not behind, and risked nothing."),
    Role.REMOVED: N_("{name} was replaced by a moderator, and risked nothing."),
    Role.SUBSTITUTE: N_("{name} took over a seat, and risked nothing."),
}
_LONGEST_OUTCOME = 130


def history_post(past: PastGames, user_id: int, game: str, *, is_in_dm: bool = False) -> Post:
    """`user_id` is 0 for the games of everybody."""
    heading, unseen = _("### Past games"), past.unseen
    if user_id in past.names:
        heading = _("### Past games of {name}", name=member_name(user_id, past.names))
    if not past.results and not unseen:
        return Post(lines(heading, _("No such game has ended here yet. `/play` opens a table.")))
    listing = [
        lines(
            clipped(_summary(result, past.names), _LONGEST_OUTCOME),
            small(f"{result_title(result)} · {_state(result)} · {relative(result.ended_at)}"),
        )
        for result in past.results
    ]
    if unseen and is_in_dm:
        listing.append(
            small(
                _("Here I list only games that you played in. `/history` in the server has more.")
            )
        )
    elif unseen:
        left_out = ngettext(
            "{n} game is left out: it belongs to a channel that you cannot see.",
            "{n} games are left out: they belong to channels that you cannot see.",
            unseen,
        )
        listing.append(small(left_out))
    items = tuple(
        Item(result_title(r), str(r.table_id), _players_label(r, past.names)) for r in past.results
    )
    rows: list[Row] = [Menu(_("Open a game"), action("past game"), items)] if items else []
    id_of, known = partial(action, "past", user_id, game), range(1, past.number + past.has_more + 1)
    if buttons := page_buttons(id_of, past.number, known, newer_and_older()):
        rows.append(buttons)
    return Post(lines(heading, listing), tuple(rows))


def past_game_post(past: PastGames, asker: int) -> Post:
    (result,), names = past.results, past.names
    changes, verdict = past.changes[result.table_id], _verdict(result, names)
    text = lines(
        f"### {result_title(result)}",
        small(f"{_state(result)} · {moment(result.ended_at)}"),
        (f"{_side_text(s, verdict)}: **{result.scores[s[0]]}**" for s in _sides(result)),
        verdict.resignations(),
        verdict.leavers(),
        verdict.forfeit(),
        luck_line(VARIANTS[result.game].game, past.pars, lambda side: _side_text(side, verdict)),
        (_change_line(id, change, names) for id, change in changes.items()),
        (
            small(_(_ROLES[entry.role], name=member_name(entry.user_id, names)))
            for entry in result.entries
            if entry.role in _ROLES
        ),
    )
    buttons = [Button(_("Replay"), action("back", result.table_id, 1), Style.MAIN)]
    if result.deals and result.entry(asker):
        buttons.append(Button(_("Deal records"), action("past records", result.table_id)))
    return Post(text, (tuple(buttons),))


def records_post(table_id: int, records: Sequence[str]) -> Post:
    text = ngettext(
        "Here is the record of {n} deal, with every card.",
        "Here are the records of {n} deals, one a line, with every card.",
        len(records),
    )
    data = "".join(f"{record}\n" for record in records).encode()
    return Post(text, files=(Attachment(f"table-{table_id}.jsonl", data),))


def result_title(result: Result) -> str:
    game, number = game_title(result.game), result.table_id
    if result.kind is Kind.CHALLENGE:
        return _("{game} · challenge {number}", game=game, number=number)
    return _("{game} · table {number}", game=game, number=number)


def _state(result: Result) -> str:
    return _("void") if result.is_void else _(_KINDS[result.kind])


def _sides(result: Result) -> list[tuple[Seat, ...]]:
    """Return the sides, the winner first."""
    return sorted(result.sides, key=lambda side: -result.merits[side[0]])


def _verdict(result: Result, names: Mapping[int, str]) -> Verdict:
    first = [seat for seat, merit in enumerate(result.merits) if merit == max(result.merits)]
    return Verdict([e.part for e in result.entries], first, partial(member_name, names=names))


def _side_text(side: tuple[Seat, ...], verdict: Verdict) -> str:
    return " & ".join(verdict.seat_name(seat) or _("Computer") for seat in side)


def _challenge_outcome(result: Result, names: Mapping[int, str]) -> str:
    first, second = sorted(result.entries, key=lambda entry: entry.place)
    name, other = (member_name(entry.user_id, names) for entry in (first, second))
    return challenge_outcome(name, other, has_won=first.has_won, is_finished=result.is_finished)


def challenge_outcome(name: str, other: str, *, has_won: bool, is_finished: bool) -> str:
    if has_won:
        return _("{name} beat {other}", name=name, other=other)
    if is_finished:
        return _("{name} and {other} drew", name=name, other=other)
    return _("{name} and {other} both lost", name=name, other=other)


def _summary(result: Result, names: Mapping[int, str]) -> str:
    if result.kind is Kind.CHALLENGE:
        return _challenge_outcome(result, names)
    verdict = _verdict(result, names)
    return lines(_outcome(result, verdict), verdict.resignations(), verdict.forfeit())


def _outcome(result: Result, verdict: Verdict) -> str:
    sides = _sides(result)
    scores = "–".join(str(result.scores[side[0]]).replace("-", "−") for side in sides)
    if not result.is_finished:
        return _("Not finished, at {scores}", scores=scores)
    first = [side for side in sides if result.merits[side[0]] == max(result.merits)]
    if len(first) > 1:
        return _("Tied, {scores}", scores=scores)
    winners = _side_text(first[0], verdict)
    return ngettext(
        "**{names}** won {scores}",
        "**{names}** won {scores}",
        len(first[0]),
        names=winners,
        scores=scores,
    )


def _players_label(result: Result, names: Mapping[int, str]) -> str | None:
    shown = labels(names)
    return listed(shown[e.user_id] for e in result.entries if e.user_id in shown) or None


def _change_line(user_id: int, change: RatingChange, names: Mapping[int, str]) -> str:
    facts = {
        "name": member_name(user_id, names),
        "before": change.before,
        "after": change.after,
    }
    if change.weight == 1:
        return small(_("{name}: {before} → {after}", **facts))
    percent = round(100 * change.weight)
    return small(_("{name}: {before} → {after}, weight {percent}/100", percent=percent, **facts))

"""A challenge's result, deal by deal, and each member's line."""

from bot.features.challenges.values import Compared, Parting, Progress, Shown
from bot.features.duplicate.messages import deal_heading, line_pages
from bot.features.duplicate.values import DEALS, Line
from bot.features.standings.messages.history import challenge_outcome
from bot.present.games import presenter_of
from bot.present.names import member_name, solitary_names
from bot.present.pages import page_of
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import N_, _
from bot.present.result import rating_line
from bot.present.words import cards_text, margin_text, small, variant_title
from engine.moves import Move

_UNFINISHED = {
    Progress.GAVE_UP: N_("{name} gave up."),
    Progress.OUT_OF_TIME: N_("{name} ran out of time."),
}


def title(shown: Shown) -> str:
    challenge = shown.challenge
    game = variant_title(challenge.variant)
    return _("{game} · challenge {number}", game=game, number=challenge.id)


def side_names(shown: Shown) -> list[str]:
    return [member_name(side.user_id, shown.names) for side in shown.challenge.sides]


def outcome(shown: Shown) -> str:
    names, first, has_won = side_names(shown), shown.winner or 0, shown.winner is not None
    is_finished = shown.challenge.sides[first].progress is Progress.FINISHED
    said = challenge_outcome(
        names[first], names[1 - first], has_won=has_won, is_finished=is_finished
    )
    return f"🏆 {said}" if has_won else said


def result_post(shown: Shown) -> Post:
    challenge, names = shown.challenge, side_names(shown)
    unfinished = [
        _(_UNFINISHED[side.progress], name=name)
        for side, name in zip(challenge.sides, names, strict=True)
        if side.progress in _UNFINISHED
    ]
    changes = [(member_name(id, shown.names), each) for id, each in (shown.ratings or {}).items()]
    text = lines(
        f"### {outcome(shown)}",
        small(f"{title(shown)} · {_('void')}" if shown.is_void else title(shown)),
        *(_deal_lines(shown, number, deal) for number, deal in enumerate(shown.deals, 1)),
        unfinished or _("**In all:** {results}", results=_results(names, shown.totals)),
        rating_line(changes),
    )
    buttons = (
        Button(_("Rematch"), action("challenge-rematch", challenge.id), Style.GOOD),
        Button(_("Replay"), action("challenge-line", challenge.id, 1, shown.winner or 0)),
        Button(_("Review my play"), action("challenge-review", challenge.id)),
    )
    return Post(text, (buttons,))


def line_post(shown: Shown, number: int, side: int, line: Line | None, page: int) -> Post:
    """Show how one of the two played a deal. There is no `line` if they never picked it up."""
    id, names, deal = shown.challenge.id, side_names(shown), shown.deals[number - 1]
    pages = [_("{name} did not play this deal.", name=names[side])]
    if line:
        seats = [names[side], *solitary_names("", line.opening.seats)[1:]]
        pages = line_pages(line, seats, _("**As {name} played it**", name=names[side]))
    text, turners = page_of(pages, 1, page, "challenge-line", id, number, side)
    deals = tuple(
        Button(
            _("Deal {number}", number=each),
            action("challenge-line", id, each, side),
            is_enabled=each != number,
        )
        for each in range(1, DEALS + 1)
    )
    tools = (
        Button(_("The other line"), action("challenge-line", id, number, 1 - side), Style.MAIN),
        Button(_("Result"), action("challenge-state", id)),
    )
    head = lines(f"### {deal_heading(number)}", _results(names, deal.margins))
    return Post(lines(head, text), (*turners, deals, tools))


def _deal_lines(shown: Shown, number: int, deal: Compared) -> list[str | None]:
    if deal.margins == (None, None):
        return []
    names = side_names(shown)
    results = _results(names, deal.margins)
    said = _("**Deal {number}:** {results}", number=number, results=results)
    if deal.parting:
        return [said, small(_parting_text(shown, deal.parting))]
    return [said, None if None in deal.margins else small(_("Both played it alike."))]


def _results(names: list[str], margins: tuple[float | None, ...]) -> str:
    texts = ("–" if margin is None else margin_text(margin) for margin in margins)
    return " · ".join(f"{name} **{text}**" for name, text in zip(names, texts, strict=True))


def _parting_text(shown: Shown, parting: Parting) -> str:
    presenter = presenter_of(shown.challenge.variant.game)

    def choice(moves: tuple[Move, ...]) -> str:
        if moves[0].verb in ("play", "discard"):
            return cards_text(move.card for move in moves if move.card)
        return presenter.label(parting.view, moves[0])

    pairs = zip(side_names(shown), parting.choices, strict=True)
    choices = " · ".join(f"{name} **{choice(moves)}**" for name, moves in pairs)
    if parting.trick:
        return _("Parted at trick {number}: {choices}", number=parting.trick, choices=choices)
    if parting.choices[0][0].verb == "discard":
        return _("Parted at the discard: {choices}", choices=choices)
    return _("Parted before the play: {choices}", choices=choices)

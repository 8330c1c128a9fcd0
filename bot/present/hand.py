"""A player's hand at a table: one message that is enough to play from."""

from functools import partial
from typing import Any

from bot.present import frame
from bot.present.controls import ButtonIds, table_rows
from bot.present.explain import explanations
from bot.present.games import presenter_of
from bot.present.hand_body import Surroundings, hand_body, objection_note
from bot.present.names import safe, seat_names
from bot.present.post import Post, action, lines, paragraphs
from bot.present.reader import _, ngettext
from bot.present.result import closing_buttons
from bot.present.rulebook import aims
from bot.present.story import missed_lines, narrated
from bot.present.table import take_seat_button
from bot.present.words import Names, quoted, small
from bot.values.scene import Hand
from bot.values.table import Status
from engine.deal import View
from engine.early import read_queued
from engine.moves import Move

_AIMS_STAY_FOR_MOVES = 2
_MOST_DEALS_TOLD = 4


def hand_post(hand: Hand, objection: Exception | None = None) -> Post:
    """`objection` is why the click that this answers changed nothing."""
    table, view, names = hand.scene.table, hand.view, seat_names(hand.scene.table)
    note = objection_note(table.game, view, objection) if objection else None
    if view is None:
        return _without_cards(hand, note)
    around = Surroundings(
        head=lines(note, f"### {_headline(hand, view, names)}", _whereabouts(hand)),
        extras=[_deals_ended(hand, names), _catching_up(hand, names), _teaching(hand, view, names)],
        scores=_scores(hand, view, names),
        footer=_footer(hand, view),
        rows=table_rows(hand, view),
    )
    question, held = (view.place.number, hand.prompt), hand.player_state.unconfirmed
    ids = ButtonIds(
        move=partial(action, "move", table.id, *question),
        confirm=partial(action, "ponder", table.id, *question),
        back=action("look", table.id, view.place.number),
    )
    unconfirmed = Move.parse(held.move) if held and (held.deal, held.prompt) == question else None
    return hand_body(table.game, view, names, around, ids, unconfirmed)


def _headline(hand: Hand, view: View[Any], names: Names) -> str:
    table, seat = hand.scene.table, hand.player.seat
    if seat in view.awaited:
        if not hand.player_state.was_reminded or table.is_solitary:
            return _("Your turn")
        if table.plan.is_slow:
            return _("⏰ Your turn: time is running out")
        return _("⏰ Your turn: the table is waiting")
    return _("Waiting for {who}", who=frame.awaited_text(table, view, names))


def _whereabouts(hand: Hand) -> str:
    table = hand.scene.table
    server = [safe(hand.scene.server_name, 40)] if hand.scene.server_name else []
    return small(" · ".join([frame.linked_title(table), *server]))


def _scores(hand: Hand, view: View[Any], names: Names) -> str:
    scene, table = hand.scene, hand.scene.table
    marked = [_("{name} (you)", name=n) if s == view.seat else n for s, n in enumerate(names)]
    deal = f"**{frame.deal_title(table, view.place.number)}**"
    if table.plan.length is None:
        deal += f" · {frame.goal(table)}"
    return lines(None if table.is_lesson else deal, frame.score_line(scene, marked))


def _footer(hand: Hand, view: View[Any]) -> str:
    table = hand.scene.table
    return lines(
        _queued_moves(hand, view),
        _elsewhere(hand, view),
        _timeout_line(hand),
        frame.time_line(frame.deadline_of(table, frozenset({hand.player.seat}))),
        frame.state_lines(table),
    )


def _timeout_line(hand: Hand) -> str | None:
    if not hand.player.timeouts_in_a_row:
        return None
    return _("⏰ You ran out of time, so a computer moved for you. Next time it takes your seat.")


def _queued_moves(hand: Hand, view: View[Any]) -> list[str]:
    presenter = presenter_of(hand.scene.table.game)
    return [
        _(
            "📌 {stage}: **{choice}**",
            stage=presenter.stage_title(view, queued.stage),
            choice=presenter.queued_label(view, queued.stage, read_queued(queued.move)),
        )
        for queued in hand.player_state.queued_moves
        if queued.deal == view.place.number
    ]


def _elsewhere(hand: Hand, view: View[Any]) -> list[str]:
    views, seat = hand.scene.views, hand.player.seat
    deals = sum(seat in other.awaited and other is not view for other in views.values())
    tables = [str(number) for number in hand.player_state.also_waiting]
    said = []
    if deals:
        said.append(ngettext("{n} more deal waits for you.", "{n} more deals wait for you.", deals))
    if tables:
        said.append(
            ngettext(
                "Table {numbers} waits for you too, and comes next.",
                "Tables {numbers} wait for you too, and come next.",
                len(tables),
                numbers=", ".join(tables),
            )
        )
    return [small(line) for line in said]


def _deals_ended(hand: Hand, names: Names) -> str:
    """Tell of the deals that have ended since the player's last move, the latest in full."""
    scene, table = hand.scene, hand.scene.table
    unseen = table.finished_deals[hand.player_state.deals_seen :][-_MOST_DEALS_TOLD:]
    if not unseen or scene.last is None:
        return ""
    earlier = (
        f"{frame.deal_title(table, n)}: {frame.gains_text(table, scene.scores[n], names)}"
        for n in unseen[:-1]
    )
    told = lines(
        earlier,
        _("**Deal {number} is over.**", number=unseen[-1]),
        narrated(table.game, hand.last_trick, names),
        presenter_of(table.game).reckoning(scene.last, names),
    )
    return quoted(told)


def _catching_up(hand: Hand, names: Names) -> str:
    missed = missed_lines(hand.scene.table.game, hand.missed, hand.player.seat, names)
    return quoted(lines(_("**Meanwhile**"), missed)) if missed else ""


def _teaching(hand: Hand, view: View[Any], names: Names) -> str:
    table = hand.scene.table
    is_new = hand.player_state.is_new_to_game or table.is_lesson
    if is_new and hand.player.moves < _AIMS_STAY_FOR_MOVES:
        return quoted(lines(_("**What to aim for**"), aims(table.game)))
    if table.is_lesson:
        return quoted(lines(f"💡 {line}" for line in explanations(table, view, hand.barred)))
    return ""


def _without_cards(hand: Hand, note: str | None) -> Post:
    scene, table = hand.scene, hand.scene.table
    names = seat_names(table)
    if not table.is_open:
        is_practised = table.is_lesson and table.status is Status.FINISHED
        headline = _("Your practice deal is over") if is_practised else frame.outcome(scene, names)
        text = paragraphs(
            lines(note, f"### {headline}", _whereabouts(hand)),
            _deals_ended(hand, names),
            frame.score_line(scene, names),
        )
        return Post(text, (closing_buttons(table),))
    if table.holder(hand.player.seat) or hand.player.was_removed:
        said = _("You no longer have a seat at this table")
        return Post(lines(note, f"### {said}", _whereabouts(hand)))
    said = _("A computer is playing your seat")
    return Post(lines(note, f"### {said}", _whereabouts(hand)), ((take_seat_button(table),),))

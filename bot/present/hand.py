"""A player's hand at a table: one message that is enough to play from."""

from typing import Any

from bot.present import frame
from bot.present.controls import table_controls
from bot.present.games import presenter_of
from bot.present.hand_body import (
    Details,
    HandParts,
    ending_lines,
    hand_body,
    objection_note,
    tip_line,
)
from bot.present.names import safe, seat_names
from bot.present.post import Post, lines
from bot.present.reader import _, ngettext
from bot.present.result import closing_buttons
from bot.present.rulebook import aims
from bot.present.story import missed_lines
from bot.present.table import take_seat_button
from bot.present.talk import heard_line, say_buttons
from bot.present.times import relative
from bot.present.words import Names, card_text, margin_text, quoted, small
from bot.values.scene import Hand
from bot.values.table import Status
from engine.deal import Scores, View
from engine.early import read_queued
from engine.moves import Move

_MOST_DEALS_TOLD = 3
_MOST_TOTALS_LISTED = 3


def hand_post(hand: Hand, objection: Exception | None = None) -> Post:
    """`objection` is why the click that this answers changed nothing."""
    table, view, names = hand.scene.table, hand.view, seat_names(hand.scene.table)
    note = objection_note(table.game, view, objection) if objection else None
    if view is None:
        return _without_cards(hand, note)
    is_new = hand.player_state.is_new_to_game or table.is_lesson
    has_tip = hand.preferences.wants_tips(is_new_to_game=is_new) and not hand.details
    parts = HandParts(
        head=_head(hand, _headline(hand, view, names)),
        scores=_scores(hand, view, names),
        news=lines(heard_line(hand), _deals_ended(hand, names), _move_elsewhere(hand, view, names)),
        tip=hand.hint or (tip_line(table.game, view, names) if has_tip else None),
        footer=lines(_footer(hand, view), note),
        details=_details(hand, view, names, has_aims=is_new and not hand.player.moves),
    )
    return hand_body(table.game, view, names, parts, table_controls(hand, view))


def _head(hand: Hand, headline: str) -> str:
    """The first line is what a push notification shows, so it has no link."""
    table, name = hand.scene.table, hand.scene.server_name
    first = f"**{headline}** · {frame.title(table)}"
    if table.is_lesson:
        return first
    deadline = frame.deadline_of(table, frozenset({hand.player.seat}))
    link = frame.link(table, safe(name) if name else _("To the table"))
    return lines(first, small(f"⏳ {relative(deadline)} · {link}" if deadline else link))


def _headline(hand: Hand, view: View[Any], names: Names) -> str:
    table, seat = hand.scene.table, hand.player.seat
    if seat in view.awaited:
        if not hand.player_state.was_reminded or table.is_solitary:
            return _("Your turn")
        if table.plan.is_slow:
            return _("⏰ Your turn: time is running out")
        return _("⏰ Your turn: the table is waiting")
    if len(view.awaited) > 1:
        return ngettext("Waiting for {n} player", "Waiting for {n} players", len(view.awaited))
    return _("Waiting for {who}", who=names[min(view.awaited)])


def _scores(hand: Hand, view: View[Any], names: Names) -> str | None:
    """Show the totals from the player's side, once there are any, and how long the game is."""
    table = hand.scene.table
    if table.is_lesson:
        return None
    progress = frame.progress(table, view.place.number)
    if _is_level_at_the_target(hand):
        progress = _("level at the target, so play goes on")
    is_race_of_pairs = table.game.has_partners(table.plan.seats) and not table.plan.length
    if any(hand.scene.totals) or is_race_of_pairs:
        return f"{_totals(hand, names)} · {progress}"
    return small(progress) if table.plan.length else None


def _is_level_at_the_target(hand: Hand) -> bool:
    table, totals = hand.scene.table, hand.scene.totals
    if not table.is_open or table.plan.length or "target" not in table.plan.rules:
        return False
    leaders = [side for side in table.game.sides(len(totals)) if totals[side[0]] == max(totals)]
    return len(leaders) > 1 and max(totals) >= int(table.plan.rules["target"])


def _totals(hand: Hand, names: Names) -> str:
    table, totals, seat = hand.scene.table, hand.scene.totals, hand.player.seat
    rivals = [side for side in table.game.sides(table.plan.seats) if seat not in side]
    rivals.sort(key=lambda side: -totals[side[0]])
    best = rivals[0][0]
    facts = {"own": totals[seat], "other": totals[best], "name": names[best]}
    if table.game.has_partners(table.plan.seats):
        return _("Us **{own}** · Them **{other}**", **facts)
    if len(rivals) < _MOST_TOTALS_LISTED or not table.is_open:
        others = (f"{names[side[0]]} **{totals[side[0]]}**" for side in rivals)
        return " · ".join([f"{_('You')} **{totals[seat]}**", *others])
    if totals[best] > totals[seat]:
        return _("You **{own}** · {name} leads with **{other}**", **facts)
    if totals[best] == totals[seat]:
        return _("You **{own}** · level with {name}", **facts)
    return _("You lead with **{own}** · {name} **{other}**", **facts)


def _footer(hand: Hand, view: View[Any]) -> str:
    return lines(
        _queued_moves(hand, view),
        _other_tables(hand),
        _timeout_line(hand),
        frame.state_lines(hand.scene.table),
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


def _other_tables(hand: Hand) -> str | None:
    tables = [str(number) for number in hand.player_state.also_waiting]
    said = ngettext(
        "Table {numbers} waits for you too.",
        "Tables {numbers} wait for you too.",
        len(tables),
        numbers=", ".join(tables),
    )
    return small(said) if tables else None


def _unseen_deals(hand: Hand) -> list[int]:
    """Return the last few of the deals that have ended since the player's last move."""
    return hand.scene.table.finished_deals[hand.player_state.deals_seen :][-_MOST_DEALS_TOLD:]


def _deals_ended(hand: Hand, names: Names) -> str:
    scene, game, unseen = hand.scene, hand.scene.table.game, _unseen_deals(hand)
    if not unseen or scene.last is None:
        return ""
    results = [_deal_result(hand, number, scene.scores[number], names) for number in unseen]
    if verdict := presenter_of(game).verdict(scene.last):
        results[-1] += f", {verdict}"
    return quoted(lines(ending_lines(game, scene.last, names), " · ".join(results)))


def _deal_result(hand: Hand, number: int, scores: Scores, names: Names) -> str:
    table, own = hand.scene.table, scores[hand.player.seat]
    if len(scores) <= _MOST_TOTALS_LISTED and any(scores) and not own:
        gains = (f"{names[seat]} **{margin_text(n)}**" for seat, n in enumerate(scores) if n)
        return _("Deal {number}: {gains}", number=number, gains=", ".join(gains))
    if not table.game.has_partners(table.plan.seats):
        return _("Deal {number}: you **{points}**", number=number, points=margin_text(own))
    if own or not any(scores):
        return _("Deal {number}: us **{points}**", number=number, points=margin_text(own))
    return _("Deal {number}: them **{points}**", number=number, points=f"{max(scores):+}")


def _move_elsewhere(hand: Hand, view: View[Any], names: Names) -> str | None:
    """Tell what came of the move just made, if that was in another deal which goes on."""
    last, turn = hand.player_state.last_move, hand.player.turn
    other = hand.scene.views.get(last.deal) if last else None
    if not last or not other or other is view or (turn and turn.began > last.made_at):
        return None
    presenter, move = presenter_of(hand.scene.table.game), Move.parse(last.move)
    outcome = card_text(move.card) if move.card else presenter.label(other, move)
    if move.verb == "play":
        spread = presenter.spread(other)
        if spread.is_gathered and (hand.player.seat, move.card) in spread.plays:
            outcome = lines(presenter.recent_tricks(other, names, 1)) or outcome
    return small(_("✓ Deal {number}: {outcome}", number=last.deal, outcome=outcome))


def _details(hand: Hand, view: View[Any], names: Names, *, has_aims: bool) -> Details | None:
    if hand.details is None:
        return None
    scene, table = hand.scene, hand.scene.table
    earlier = [lines(_("**What to aim for**"), aims(table.game))] if has_aims else []
    if (unseen := _unseen_deals(hand)) and scene.last:
        over = _("**Deal {number} is over.**", number=unseen[-1])
        earlier.append(lines(over, presenter_of(table.game).reckoning(scene.last, names)))
    if missed := missed_lines(table.game, hand.details.missed, hand.player.seat, names):
        earlier.append(lines(_("**Meanwhile**"), missed))
    deal = f"**{frame.deal_title(table, view.place.number)}** · {frame.goal(table)}"
    scores = None if table.is_lesson else lines(deal, frame.score_line(scene, names))
    return Details(scores, list(map(quoted, earlier)), hand.details.barred)


def _without_cards(hand: Hand, note: str | None) -> Post:
    scene, table = hand.scene, hand.scene.table
    names = seat_names(table)
    if not table.is_open:
        is_practised = table.is_lesson and table.status is Status.FINISHED
        headline = _("Your practice deal is over") if is_practised else frame.outcome(scene)
        totals = frame.score_line(scene, names) if hand.player.is_away else _totals(hand, names)
        text = lines(_head(hand, headline), totals, _deals_ended(hand, names), note)
        return Post(lines(text, heard_line(hand)), ((*closing_buttons(table), *say_buttons(hand)),))
    if hand.player.has_resigned:
        return Post(lines(_head(hand, _("You have resigned")), note))
    seat = hand.player.seat
    if table.holder(seat) or hand.player.was_removed or seat in table.resigned:
        return Post(lines(_head(hand, _("You no longer have a seat at this table")), note))
    head = _head(hand, _("A computer is playing your seat"))
    return Post(lines(head, note), ((take_seat_button(table),),))

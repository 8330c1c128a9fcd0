"""The lines that the lobby, the table and the hand have in common, whatever the game."""

from collections.abc import Sequence
from typing import Any

from bot.present.games import presenter_of
from bot.present.names import player_name, safe
from bot.present.reader import _, ngettext
from bot.present.times import moment
from bot.present.words import Names, listed, named, side_text, small, variant_title
from bot.values.scene import Scene
from bot.values.table import PauseCause, Plan, Status, Table
from bot.values.variants import Variant
from engine.deal import Scores, View
from engine.game import Game
from engine.moves import Seat, clockwise


def title(table: Table) -> str:
    """Name a table, in words that are safe in a message and fit for a label."""
    if table.is_lesson:
        return _("{game} practice", game=table.game.title)
    game = variant_title(Variant.of(table.game, table.plan.seats))
    return _("{game} · table {number}", game=game, number=table.id)


def caption(table: Table) -> str | None:
    return small(safe(table.origin.caption, 80)) if table.origin else None


def linked_title(table: Table) -> str:
    return link(table, title(table))


def link(table: Table, text: str) -> str:
    if table.is_private:
        return text
    return f"[{text}](<https://discord.com/channels/{table.guild_id}/{table.room_id}>)"


def progress(table: Table, number: int) -> str:
    """Say in the fewest words how far a game has to go."""
    target = table.plan.rules.get("target") if table.plan.length is None else None
    if target and table.plan.rules.get("win_by_two"):
        return _("to {target}, win by two", target=target)
    return _("to {target}", target=target) if target else deal_title(table, number)


def goal(table: Table) -> str:
    return goal_of(table.plan)


def goal_of(plan: Plan) -> str:
    if plan.length is None:
        target = plan.rules.get("target")
        if plan.rules.get("win_by_two"):
            return _("first to {target}, win by two", target=target)
        if deals := int(plan.rules.get("deals", 0)):
            return ngettext("up to {n} deal", "up to {n} deals", deals)
        return _("first to {target}", target=target) if target else _("highest total wins")
    if plan.at_once > 1:
        return ngettext("{n} deal side by side", "{n} deals side by side", plan.length)
    return ngettext("{n} deal", "{n} deals", plan.length)


def variant_line(table: Table) -> str | None:
    if table.plan.length is None or table.is_lesson:
        return None
    if table.plan.at_once > 1:
        return small(_("Variant: all deals are open at once, and the total decides."))
    return small(_("Variant: no target counts, and the total decides."))


def deal_title(table: Table, number: int) -> str:
    if table.plan.length:
        return _("Deal {number} of {length}", number=number, length=table.plan.length)
    return _("Deal {number}", number=number)


def totals_text(table: Table, totals: Scores, names: Names) -> str:
    sides = table.game.sides(table.plan.seats)
    return " · ".join(f"{side_text(side, names)} **{totals[side[0]]}**" for side in sides)


def score_line(scene: Scene, names: Names) -> str:
    return _("Score: {totals}", totals=totals_text(scene.table, scene.totals, names))


def pairs_text(game: Game[Any], names: Names) -> str:
    one, other = (side_text(side, names) for side in game.sides(len(names)))
    return _("{one} against {other}", one=one, other=other)


def order_line(view: View[Any], names: Names) -> str:
    """Show the seats from eldest round to the dealer."""
    *others, dealer = (names[seat] for seat in clockwise(view.dealer + 1, view.seats))
    return small(" → ".join([*others, _("{name} (dealer)", name=dealer)]))


def awaited_text(table: Table, view: View[Any], names: Names) -> str:
    task = presenter_of(table.game).task(view)
    who = _("Everybody") if len(view.awaited) == view.seats else named(view.awaited, names)
    return _("{names} {task}", names=who, task=task)


def chosen_line(view: View[Any], names: Names) -> str | None:
    if not view.chosen:
        return None
    return small(_("Chosen, face down: {names}", names=named(view.chosen, names)))


def deadline_of(table: Table, seats: frozenset[Seat]) -> float | None:
    """Return when the first of these seats runs out of time, if any clock is running."""
    if table.pause or table.is_solitary:
        return None
    turns = (player.turn for player in table.present if player.seat in seats)
    return min((turn.deadline for turn in turns if turn and not turn.has_run_out), default=None)


def state_lines(table: Table) -> list[str]:
    """Tell of a pause, and of votes that wait for the others."""
    said = []
    if table.pause:
        until = moment(table.pause.until)
        said.append("⏸️ " + _pause_text(table.pause.cause).format(until=until))
    for voters, text in (
        (table.would_pause, _("For a pause: {names}. Agree under **More**.")),
        (table.would_abandon, _("For abandoning the game: {names}. Agree under **More**.")),
        (table.would_resign, _("For resigning: {names}. A partner can agree under **More**.")),
    ):
        if voters and table.is_open:
            who = listed(player_name(table, voter) for voter in sorted(voters))
            said.append(small(text.format(names=who)))
    for player in table.players:
        if player.turn and player.turn.holiday_until:
            name, until = player_name(table, player.id), moment(player.turn.holiday_until)
            said.append(_("🏖️ {name} is on holiday until {until}.", name=name, until=until))
    return said


def outcome(scene: Scene, names: Names) -> str:
    """Say in one line how a closed table ended."""
    table = scene.table
    if table.status is not Status.FINISHED:
        return {
            Status.CANCELLED: _("This table was cancelled."),
            Status.EXPIRED: _("This table did not fill in time and has closed."),
            Status.ABANDONED: _("The players agreed to abandon this game."),
            Status.DESERTED: _("No people were left at this table, so the game has ended."),
            Status.ENDED: _("This game was ended before its finish."),
        }[table.status]
    sides = table.game.sides(table.plan.seats)
    first = [side for side in sides if scene.places[side[0]] == 1]
    winners = listed(side_text(side, names) for side in first)
    if len(first) > 1:
        said = _("🤝 {names} share first place.", names=winners)
    else:
        said = ngettext("🏆 {names} wins!", "🏆 {names} win!", len(first[0]), names=winners)
    return f"{said} {resignations(table)}".rstrip()


def resignations(table: Table) -> str:
    """Say who resigned, if anybody did: the score alone may not explain the result."""
    return resignation_text([player_name(table, p.id) for p in table.players if p.has_resigned])


def resignation_text(names: Sequence[str]) -> str:
    if not names:
        return ""
    return ngettext("{names} resigned.", "{names} resigned.", len(names), names=listed(names))


def _pause_text(cause: PauseCause) -> str:
    if cause is PauseCause.AGREED:
        return _("The clocks are paused by agreement, until {until} at the latest.")
    if cause is PauseCause.MODERATOR:
        return _("A moderator has paused this table, until {until} at the latest.")
    return _(
        "I cannot post in this table's channel: it is gone or closed to me, and `/table` there "
        "says why. You can play on, and the clocks are stopped. Use `/table` in "
        "another channel to bring the table there, or it ends on {until}."
    )

"""The table's panel: what everybody may see of a game under way."""

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.names import seat_names
from bot.present.pictures.table import table_picture
from bot.present.post import Button, Item, Menu, Post, Row, Style, action, lines, paragraphs
from bot.present.reader import _, ngettext
from bot.present.talk import panel_line
from bot.present.times import relative
from bot.present.words import Names, small
from bot.values.scene import Scene
from bot.values.table import Table


def table_post(scene: Scene) -> Post:
    table, names = scene.table, seat_names(scene.table)
    if len(scene.views) == 1:
        return deal_post(scene, next(iter(scene.views)))
    heading = lines(f"**{frame.title(table)}** · {frame.goal(table)}", _totals_line(scene, names))
    deals = tuple(Item(frame.deal_title(table, number), str(number)) for number in scene.views)
    watch = Menu(_("Look at a deal"), action("watch", table.id), deals)
    text = paragraphs(heading, lines(_waiting_lines(scene, names)), lines(_notes(table)))
    return Post(text, (_buttons(table, None), watch))


def deal_post(scene: Scene, number: int) -> Post:
    table, view, names = scene.table, scene.views[number], seat_names(scene.table)
    deadline, progress = frame.deadline_of(table, view.awaited), frame.progress(table, number)
    text = lines(
        f"**{frame.title(table)}** · {progress}",
        _totals_line(scene, names),
        presenter_of(table.game).summary(view, names),
        f"▶ **{frame.awaited_text(table, view, names)}**"
        + (f" · ⏳ {relative(deadline)}" if deadline else ""),
        _notes(table),
    )
    return Post(text, (_buttons(table, number),), picture=table_picture(table, view))


def take_seat_button(table: Table) -> Button:
    return Button(_("Take a seat"), action("sit", table.id), Style.GOOD)


def _totals_line(scene: Scene, names: Names) -> str | None:
    """A row of noughts tells nothing, unless it shows who are partners."""
    table = scene.table
    is_telling = any(scene.totals) or table.game.has_partners(table.plan.seats)
    return frame.totals_text(table, scene.totals, names) if is_telling else None


def _waiting_lines(scene: Scene, names: Names) -> list[str]:
    said = []
    for seat, name in enumerate(names):
        if count := sum(seat in view.awaited for view in scene.views.values()):
            line = ngettext(
                "▶ **{name}**: {n} move due", "▶ **{name}**: {n} moves due", count, name=name
            )
            deadline = frame.deadline_of(scene.table, frozenset({seat}))
            said.append(f"{line} · {relative(deadline)}" if deadline else line)
    if scene.scores:
        done = ngettext("{n} deal is finished.", "{n} deals are finished.", len(scene.scores))
        said.append(small(done))
    return said


def _notes(table: Table) -> list[str | None]:
    vacant = [small(_("A seat is vacant, and a computer plays it."))] if table.free_seats else []
    return [*frame.state_lines(table), *vacant, panel_line(table)]


def _buttons(table: Table, number: int | None) -> Row:
    return (
        Button(_("My hand"), action("hand", table.id), Style.MAIN),
        *([Button(_("Why?"), action("why", table.id, number))] if number else []),
        Button(_("More"), action("more", table.id)),
        *([take_seat_button(table)] if table.free_seats else []),
    )

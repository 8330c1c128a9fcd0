"""The private menu behind “More”: all that one seldom does at a table."""

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.lobby import rated_line, terms_lines
from bot.present.post import Button, Post, Row, Style, action, lines
from bot.present.reader import _
from bot.present.settings import forced_moves_warning, switch
from bot.present.words import small
from bot.values.member import Preferences
from bot.values.player_state import Alert
from bot.values.scene import Scene
from bot.values.table import PauseCause, Table


def more_post(scene: Scene, user_id: int, preferences: Preferences) -> Post:
    table, player = scene.table, scene.table.player(user_id)
    terms = [] if table.is_lesson else [*terms_lines(table), rated_line(table)]
    about = lines(f"**{frame.title(table)}**", terms, frame.state_lines(table))
    reading = [Button(_("Rules"), action("rules", table.id))]
    if latest := min(scene.views, default=None) or max(scene.scores, default=None):
        reading.append(Button(_("Look back"), action("back", table.id, latest)))
    if not table.is_open:
        return Post(lines(about, _("This table is closed.")), (tuple(reading),))
    if player is None or player.is_away:
        return Post(about, (tuple(reading),))
    rows = tuple(reading), _helps(table, preferences), *_ways_out(table, user_id)
    return Post(lines(about, small(forced_moves_warning())), rows)


def leaving_post(table: Table) -> Post:
    if len(table.present) == 1:
        cost = _("You are the only person at it, so the game ends.")
    elif table.unrated:
        cost = _("A computer takes your seat. You can come back until somebody else takes it.")
    else:
        cost = _("A computer takes your seat, and this rated game counts as a last place for you.")
    buttons = (
        Button(_("Stay"), action("options", table.id)),
        Button(_("Yes, leave"), action("leave", table.id), Style.DANGER),
    )
    return Post(lines(_("**Leave {table}?**", table=frame.title(table)), cost), (buttons,))


def resigning_post(table: Table, user_id: int) -> Post:
    player = table.player(user_id)
    assert player is not None
    side = table.electorate(Alert.WOULD_RESIGN, player)
    if side - table.would_resign - {player.id}:
        cost = _("If your partner agrees, you both lose this game.")
    elif table.plan.seats == 2:
        cost = _("The game ends, and you lose.")
    elif len(table.game.sides(table.plan.seats)) == 2:
        cost = _("The game ends, and your side loses.")
    else:
        cost = _("You come last, and cannot come back to this game.")
    buttons = (
        Button(_("Play on"), action("options", table.id)),
        Button(_("Yes, resign"), action("resign", table.id, 1), Style.DANGER),
    )
    return Post(lines(_("**Resign at {table}?**", table=frame.title(table)), cost), (buttons,))


def resigned_post(table: Table) -> Post:
    return Post(_("You have resigned at {table}.", table=frame.title(table)))


def left_post(table: Table) -> Post:
    return Post(_("You have left {table}.", table=frame.title(table)))


def _helps(table: Table, preferences: Preferences) -> Row:
    presenter, is_on = presenter_of(table.game), preferences.plays_forced_moves
    forced = switch(_("Play my forced cards"), is_on, "forced", table.id)
    standing = (
        switch(
            presenter.standing_label(key),
            key in preferences.standing_answers,
            "always",
            table.id,
            key,
        )
        for key in table.game.standing_answers
        if presenter.offers_standing(key, table.plan.seats)
    )
    return (forced, *standing)


def _ways_out(table: Table, user_id: int) -> tuple[Row, ...]:
    leave = Button(_("Leave the table"), action("leaving", table.id), Style.DANGER)
    if table.is_lesson:
        return ((leave,),)
    if user_id in table.would_resign:
        resign = switch(_("Resign"), True, "resign", table.id)
    else:
        resign = Button(_("Resign"), action("resigning", table.id))
    if table.is_solitary:
        return ((resign, leave),)
    if table.is_paused_by(PauseCause.AGREED):
        pause = Button(_("End the pause"), action("resume", table.id))
    else:
        pause = switch(_("Ask for a pause"), user_id in table.would_pause, "pause", table.id)
    if len(table.present) == 1:
        return (pause,), (resign, leave)
    abandon = switch(_("Offer to abandon"), user_id in table.would_abandon, "abandon", table.id)
    return (pause, abandon), (resign, leave)

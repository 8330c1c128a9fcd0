"""Seats changing hands during a game: leaving, coming back and taking over."""

from bot.tables import admission, agreements, lobby
from bot.tables.change import Change
from bot.values.member import Person
from bot.values.news import TableNotice, Topic
from bot.values.player_state import Alert
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Status


async def vacate(change: Change, user_id: int, why: Topic = Topic.LEFT) -> None:
    """Take a player off a table. In a game, a computer plays on in their seat."""
    if change.table.status is Status.LOBBY:
        await lobby.leave(change, user_id)
        return
    change.require(Status.PLAYING)
    player, totals = change.seated(user_id), change.match.totals
    # An offer to resign was made to this partner, and must not take effect by their going.
    change.table.would_resign -= change.table.electorate(Alert.WOULD_RESIGN, player)
    player.is_away = True
    player.was_removed = why in (Topic.REMOVED, Topic.REMOVED_BY_ORGANISER)
    player.was_behind = totals[player.seat] < max(totals)
    if player.was_removed or why is Topic.STOOD_IN:
        change.alert(user_id, Alert.SEAT_LOST)
    if change.table.present:
        change.announce(TableNotice(why, user_id))
    await agreements.count_votes(change)


async def take_seat(change: Change, person: Person) -> None:
    """Sit down: in a lobby, in one's own seat again, or in one that somebody has left.

    A guest who missed the start takes over from a computer.
    """
    table = change.table
    if table.status is Status.LOBBY:
        await lobby.join(change, person)
        return
    change.require(Status.PLAYING)
    if player := table.player(person.id):
        if not player.is_away:
            raise Refusal(TableRefusal.ALREADY_SEATED)
        if player.was_removed:
            raise Refusal(TableRefusal.WAS_REMOVED)
        if player.seat in table.resigned:
            raise Refusal(TableRefusal.RESIGNED)
        if table.holder(player.seat):
            raise Refusal(
                TableRefusal.SAW_A_HAND if table.free_seats else TableRefusal.SEAT_WAS_TAKEN
            )
        await admission.admit(change.tx, table, person.id)
        player.is_away, player.timeouts_in_a_row = False, 0
        # The last in the list to have sat in a seat is its owner.
        table.players.sort(key=lambda other: other is player)
        change.announce(TableNotice(Topic.CAME_BACK, person.id))
        change.wake_origin()
    else:
        kept = table.computer_seat_for(person.id)
        if kept is None and not table.free_seats:
            raise Refusal(TableRefusal.NO_VACANT_SEAT)
        await lobby.admit(change.tx, table, person.id)
        if why := await change.hooks.why_no_substitute(change.tx, table, person.id):
            raise Refusal(why)
        player = await lobby.seat(change, person, table.free_seats[0] if kept is None else kept)
        table.computers.discard(player.seat)
        player.is_substitute = True
        await lobby.add_player_state(change, player)
        change.announce(TableNotice(Topic.TOOK_OVER, person.id))
        change.redraw_hands_of_absent()
    change.look(person.id)

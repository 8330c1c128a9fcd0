"""Choosing partners in a lobby. A choice stands until one of the two partners changes it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.tables.change import Change
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Player, Status, Table
from engine.moves import Seat


def choose(change: Change, user_id: int, partner_id: int | None) -> None:
    """Sit with somebody, or with nobody named leave the partners to the draw."""
    _require_partners(change)
    table, chooser = change.table, change.seated(user_id)
    with keeping_pair(table, user_id):
        table.draws_seats = partner_id is None
        if partner_id is None:
            return
        partner = table.player(partner_id)
        if partner is None:
            raise Refusal(TableRefusal.PARTNER_HAS_LEFT)
        if partner is chooser:
            raise Refusal(TableRefusal.OWN_PARTNER)
        _bring_beside(table, chooser, partner.seat)
    table.pair = table.pair or [user_id, partner_id]


def choose_computer(change: Change, user_id: int) -> None:
    """Sit with a computer, which is added if none can be spared."""
    _require_partners(change)
    table, chooser = change.table, change.seated(user_id)
    if not table.computers and not table.free_seats:
        raise Refusal(TableRefusal.FULL)
    with keeping_pair(table, user_id):
        table.draws_seats = False
        if table.free_seats and not spare_computers(table):
            beside = _beside(table, chooser)
            table.computers.add(beside if beside in table.free_seats else table.free_seats[-1])
        _bring_beside(table, chooser, max(spare_computers(table) or table.computers))
    table.pair = table.pair or [user_id]


def spare_computers(table: Table) -> set[Seat]:
    """Return the seats of the computers that nobody has chosen as a partner."""
    chooser = table.player(table.pair[0]) if table.pair else None
    return table.computers - {_beside(table, chooser)} if chooser else table.computers


@contextmanager
def keeping_pair(table: Table, user_id: int) -> Iterator[None]:
    """Refuse what a member does in the block if it parts a pair that they are not one of."""
    pair = table.pair if _is_pair_together(table) else []
    table.pair = [] if user_id in pair else pair
    yield
    if table.pair and not _is_pair_together(table):
        name = next(player.name for player in table.players if player.id == pair[0])
        raise Refusal(TableRefusal.PARTNER_IS_CHOSEN, name=name)


def reseat(table: Table, moves: dict[Seat, Seat]) -> None:
    for player in table.players:
        player.seat = moves.get(player.seat, player.seat)
    table.computers = {moves.get(where, where) for where in table.computers}


def _is_pair_together(table: Table) -> bool:
    chooser = table.player(table.pair[0]) if table.pair else None
    if chooser is None or table.draws_seats:
        return False
    beside = _beside(table, chooser)
    partner = table.holder(beside)
    if len(table.pair) == 1:
        return beside in table.computers
    return partner is not None and partner.id == table.pair[1]


def _require_partners(change: Change) -> None:
    change.require(Status.LOBBY)
    if not change.table.game.has_partners(change.table.plan.seats):
        raise Refusal(TableRefusal.NO_PARTNERS)


def _beside(table: Table, player: Player) -> Seat:
    return next(seat for seat in table.side_of(player.seat) if seat != player.seat)


def _bring_beside(table: Table, player: Player, where: Seat) -> None:
    beside = _beside(table, player)
    reseat(table, {where: beside, beside: where})

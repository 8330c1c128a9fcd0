"""The buttons and the menu under a hand."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.present.games import presenter_of
from bot.present.post import (
    MOST_IN_A_MENU,
    MOST_ROWS,
    Button,
    Item,
    Menu,
    Row,
    Style,
    action,
    rows_of,
)
from bot.present.presenter import Presenter
from bot.present.reader import _
from bot.present.words import card_face, card_label
from bot.values.scene import Hand
from engine.cards import Card, Cards
from engine.deal import View
from engine.game import Game
from engine.moves import Move

WITHDRAW = "withdraw"

_CALLS_ACROSS_A_PHONE = 3
_SHORT_BUTTONS_ACROSS_A_PHONE = 4
_MANY_CALLS = 9


class ButtonIds(NamedTuple):
    """The ids of the buttons that make a move, that ask to confirm one, and that go back."""

    move: Callable[[Move], str]
    confirm: Callable[[Move], str]
    back: str


def table_rows(hand: Hand, view: View[Any]) -> tuple[Row, ...]:
    """Return what a hand at a table has below its moves."""
    return *_queue_menu(hand, view), _tools(hand, view)


def move_rows(
    game: Game[Any],
    view: View[Any],
    ids: ButtonIds,
    unconfirmed: Move | None,
    rest: tuple[Row, ...],
) -> tuple[Row, ...]:
    """Lay out the cards, the calls and the `rest`, or else ask to confirm a move."""
    presenter = presenter_of(game)
    if unconfirmed:
        label = _("Yes: {choice}", choice=presenter.label(view, unconfirmed))
        # "Back" comes first, so that a double tap is unlikely to land on "Yes".
        back = Button(_("Back"), ids.back)
        return ((back, Button(label, ids.move(unconfirmed), Style.DANGER)),)
    buttons = {move: _move_button(presenter, view, ids, move) for move in view.legal}
    room = MOST_ROWS - len(rest)
    calls = _call_rows([button for move, button in buttons.items() if not move.card], room)
    playable = {move.card: button for move, button in buttons.items() if move.card}
    room -= len(calls)
    cards = _card_rows(_card_buttons(view.hand, playable), room)
    # The text lists the cards too, so buttons that cannot be pressed may give way.
    return (*(cards if playable or len(cards) <= room else ()), *calls, *rest)


def _move_button(presenter: Presenter[Any], view: View[Any], ids: ButtonIds, move: Move) -> Button:
    needs_confirmation = presenter.caution(view, move) is not None
    style = Style.GOOD if move == view.choice else Style.PLAIN if needs_confirmation else Style.MAIN
    id = ids.confirm(move) if needs_confirmation else ids.move(move)
    face = card_face(move.card) if move.card else None
    return Button(presenter.label(view, move), id, style, emoji=face)


def _call_rows(calls: list[Button], room: int) -> tuple[Row, ...]:
    if len(calls) > _MANY_CALLS:
        return _unwrapped(calls, room)
    # The odd ones go first, so that a pass stands alone and like calls stand together.
    odd = len(calls) % _CALLS_ACROSS_A_PHONE if len(calls) > 2 * _CALLS_ACROSS_A_PHONE else 0
    return (*rows_of(calls[:odd]), *rows_of(calls[odd:], _CALLS_ACROSS_A_PHONE))


def _card_rows(cards: list[Button], room: int) -> tuple[Row, ...]:
    has_faces = any(button.emoji for button in cards)
    return _unwrapped(cards, room) if has_faces else rows_of(cards)


def _unwrapped(buttons: list[Button], room: int) -> tuple[Row, ...]:
    """Make rows that a phone need not wrap, if there is room for that many."""
    rows = rows_of(buttons, _SHORT_BUTTONS_ACROSS_A_PHONE)
    return rows if len(rows) <= room else rows_of(buttons)


def _card_buttons(held: Cards, playable: Mapping[Card, Button]) -> list[Button]:
    buttons = []
    for at, card in enumerate(held):
        # Two Jokers are one move, and ids must differ.
        if card in playable and card not in held[:at]:
            buttons.append(playable[card])
        else:
            label, id = card_label(card), action("card", at)
            buttons.append(Button(label, id, is_enabled=False, emoji=card_face(card)))
    return buttons


def _queue_menu(hand: Hand, view: View[Any]) -> tuple[Row, ...]:
    table, number = hand.scene.table, view.place.number
    if hand.player.seat in view.awaited or table.is_lesson:
        return ()
    presenter = presenter_of(table.game)
    items = [
        Item(
            presenter.queued_label(view, stage, move),
            f"{stage}:{move}",
            presenter.stage_title(view, stage),
        )
        for stage, moves in table.game.prospects(view)
        for move in moves
    ][: MOST_IN_A_MENU - 1]
    if any(queued.deal == number for queued in hand.player_state.queued_moves):
        items.insert(0, Item(_("Withdraw my plans"), WITHDRAW))
    menu = Menu(_("Decide ahead of your turn"), action("wish", table.id, number), tuple(items))
    return (menu,) if items else ()


def _tools(hand: Hand, view: View[Any]) -> Row:
    table, number = hand.scene.table, view.place.number
    tools = [Button(_("Why?"), action("why", table.id, number))]
    if table.unrated and not table.origin and len(view.legal) > 1:
        tools.append(Button(_("Hint"), action("hint", table.id, number)))
    if others := [n for n in hand.scene.views if n != number]:
        following = next((n for n in others if n > number), others[0])
        tools.append(Button(_("Next deal"), action("look", table.id, following)))
    if table.plan.is_slow and hand.player.seat not in view.awaited:
        tools.append(Button(_("Refresh"), action("look", table.id, number)))
    return (*tools, Button(_("More"), action("more", table.id)))

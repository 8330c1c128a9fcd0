"""The buttons and the menu under a hand."""

from typing import Any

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
from bot.present.reader import _, reader
from bot.present.words import card_label
from bot.values.scene import Hand
from engine.deal import View
from engine.moves import Move

WITHDRAW = "withdraw"

_CALLS_ACROSS_A_PHONE = 3
_MANY_CALLS = 9


def hand_rows(hand: Hand, view: View[Any]) -> tuple[Row, ...]:
    pondering = hand.desk.pondering
    if pondering and (pondering.deal, pondering.prompt) == (view.place.number, hand.prompt):
        return (_confirmation(hand, view, Move.parse(pondering.move)),)
    calls, cards = _call_rows(hand, view), rows_of(_card_buttons(hand, view))
    rest = (*_plan_menu(hand, view), _tools(hand, view))
    if any(move.card for move in view.legal):
        return (*cards, *calls, *rest)
    # The text lists the cards too, so buttons that cannot be pressed may give way.
    has_room = len(calls) + len(cards) + len(rest) <= MOST_ROWS
    return (*(cards if has_room else ()), *calls, *rest)


def _move_id(hand: Hand, view: View[Any], move: Move, verb: str = "move") -> str:
    return action(verb, hand.scene.table.id, view.place.number, hand.prompt, move)


def _move_button(hand: Hand, view: View[Any], move: Move) -> Button:
    presenter = presenter_of(hand.scene.table.game)
    is_grave = presenter.caution(view, move) is not None
    style = Style.GOOD if move == view.choice else Style.PLAIN if is_grave else Style.MAIN
    id = _move_id(hand, view, move, "ponder" if is_grave else "move")
    return Button(presenter.label(view, move), id, style)


def _call_rows(hand: Hand, view: View[Any]) -> tuple[Row, ...]:
    calls = [_move_button(hand, view, move) for move in view.legal if not move.card]
    if len(calls) > _MANY_CALLS:
        return rows_of(calls)
    # The odd ones go first, so that a pass stands alone and like calls stand together.
    odd = len(calls) % _CALLS_ACROSS_A_PHONE if len(calls) > 2 * _CALLS_ACROSS_A_PHONE else 0
    return (*rows_of(calls[:odd]), *rows_of(calls[odd:], _CALLS_ACROSS_A_PHONE))


def _card_buttons(hand: Hand, view: View[Any]) -> list[Button]:
    legal = {move.card: move for move in view.legal if move.card}
    buttons = []
    for at, card in enumerate(view.hand):
        # Popped, because two Jokers are one move and ids must differ.
        if move := legal.pop(card, None):
            button = _move_button(hand, view, move)
        else:
            button = Button(card_label(card), action("card", at), is_enabled=False)
        face = None if reader().cards_in_words else reader().faces.get(str(card))
        buttons.append(button._replace(emoji=face))
    return buttons


def _confirmation(hand: Hand, view: View[Any], move: Move) -> Row:
    table = hand.scene.table
    label = _("Yes: {choice}", choice=presenter_of(table.game).label(view, move))
    # "Back" comes first, so that a double tap is unlikely to land on "Yes".
    return (
        Button(_("Back"), action("look", table.id, view.place.number)),
        Button(label, _move_id(hand, view, move), Style.GRAVE),
    )


def _plan_menu(hand: Hand, view: View[Any]) -> tuple[Row, ...]:
    table, number = hand.scene.table, view.place.number
    if hand.player.seat in view.awaited or table.is_lesson:
        return ()
    presenter = presenter_of(table.game)
    items = [
        Item(
            presenter.wish_label(view, stage, move),
            f"{stage}:{move}",
            presenter.stage_title(view, stage),
        )
        for stage, moves in table.game.prospects(view)
        for move in moves
    ][: MOST_IN_A_MENU - 1]
    if any(wish.deal == number for wish in hand.desk.wishes):
        items.insert(0, Item(_("Withdraw my plans"), WITHDRAW))
    menu = Menu(_("Decide ahead of your turn"), action("wish", table.id, number), tuple(items))
    return (menu,) if items else ()


def _tools(hand: Hand, view: View[Any]) -> Row:
    table, number = hand.scene.table, view.place.number
    tools = [Button(_("Why?"), action("why", table.id, number))]
    if table.unrated and len(view.legal) > 1:
        tools.append(Button(_("Hint"), action("hint", table.id, number)))
    if others := [n for n in hand.scene.views if n != number]:
        following = next((n for n in others if n > number), others[0])
        tools.append(Button(_("Next deal"), action("look", table.id, following)))
    if table.plan.is_slow:
        tools.append(Button(_("Refresh"), action("look", table.id, number)))
    return (*tools, Button(_("More"), action("more", table.id)))

"""The buttons and the menu under a hand."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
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
from bot.present.talk import say_buttons
from bot.present.words import card_face, card_label
from bot.values.scene import Hand
from engine.cards import Card, Cards
from engine.deal import View
from engine.game import Game
from engine.moves import Move

WITHDRAW = "withdraw"

_CALLS_ACROSS_A_PHONE = 3
_SHORT_BUTTONS_ACROSS_A_PHONE = 4
_MOST_WITH_FACES = 12
"""More cards than this fit three rows of a phone only without their faces."""


class Controls(NamedTuple):
    """The buttons of a hand. `move`, `confirm` and `back` give their ids."""

    move: Callable[[Move], str]
    confirm: Callable[[Move], str]
    back: str
    tools: tuple[Button, ...] = ()
    menu: Menu | None = None
    spent: Cards = ()
    """The cards that have left the hand, and whose places stay empty."""
    unconfirmed: Move | None = None
    confirms_all: bool = False


def move_rows(game: Game[Any], view: View[Any], controls: Controls) -> tuple[Row, ...]:
    """Lay out the moves and the tools, or else ask to confirm a move.

    A chat grows upwards, so rows that come and go stand above the cards, which then stay put.
    """
    presenter = presenter_of(game)
    if move := controls.unconfirmed:
        label = _("Yes: {choice}", choice=presenter.label(view, move))
        style = Style.DANGER if presenter.caution(view, move) else Style.GOOD
        return ((Button(_("Back"), controls.back), Button(label, controls.move(move), style)),)
    buttons = {move: _move_button(presenter, view, controls, move) for move in view.legal}
    tools = (controls.tools,) if controls.tools else ()
    calls = defaultdict[int, list[Button]](list)
    for move, button in buttons.items():
        if not move.card:
            calls[presenter.call_group(view, move)].append(button)
    playable = {move.card: button for move, button in buttons.items() if move.card}
    cards = _card_rows(view, controls.spent, playable) if playable or not calls else ()
    rows = (*_call_rows(calls, MOST_ROWS - len(cards) - len(tools)), *cards, *tools)
    return (controls.menu, *rows) if controls.menu and len(rows) < MOST_ROWS else rows


def details_button(id: Callable[[int], str], *, is_open: bool) -> Button:
    return Button(_("Back") if is_open else _("Why?"), id(int(not is_open)))


def _move_button(
    presenter: Presenter[Any], view: View[Any], controls: Controls, move: Move
) -> Button:
    is_risky = presenter.caution(view, move) is not None
    id = controls.confirm(move) if is_risky or controls.confirms_all else controls.move(move)
    style = Style.DANGER if is_risky else Style.PLAIN if presenter.is_pass(move) else Style.MAIN
    face = card_face(move.card) if move.card else None
    label = presenter.label(view, move)
    return Button(label, id, Style.GOOD if move == view.choice else style, emoji=face)


def _call_rows(by_group: Mapping[int, list[Button]], room: int) -> tuple[Row, ...]:
    """Give each group rows of its own that a phone need not wrap, if there is room."""
    groups = [by_group[number] for number in sorted(by_group)]
    rows = tuple(row for group in groups for row in rows_of(group, _CALLS_ACROSS_A_PHONE))
    calls = [button for group in groups for button in group]
    return rows if len(rows) <= room else rows_of(calls, -(-len(calls) // room))


def _card_rows(view: View[Any], spent: Cards, playable: Mapping[Card, Button]) -> tuple[Row, ...]:
    held, buttons = list(view.hand), list[Button]()
    for at, card in enumerate(view.ranking.sorted((*view.hand, *spent)) if held else ()):
        face, id = card_face(card), action("card", at)
        if card not in held:
            buttons.append(Button("–", id, is_enabled=False, emoji=face and "▫️"))
            continue
        held.remove(card)
        # Two Jokers are one move, and ids must differ.
        is_playable = card in playable and playable[card] not in buttons
        dead = Button(card_label(card), id, is_enabled=False, emoji=face)
        buttons.append(playable[card] if is_playable else dead)
    if len(buttons) > _MOST_WITH_FACES:
        return rows_of([button._replace(emoji=None) for button in buttons])
    has_faces = any(button.emoji for button in buttons)
    return rows_of(buttons, _SHORT_BUTTONS_ACROSS_A_PHONE) if has_faces else rows_of(buttons)


def table_controls(hand: Hand, view: View[Any]) -> Controls:
    """Return the controls of a hand at a table."""
    table, held = hand.scene.table, hand.player_state.unconfirmed
    question = view.place.number, hand.prompt
    return Controls(
        move=partial(action, "move", table.id, *question),
        confirm=partial(action, "ponder", table.id, *question),
        back=action("look", table.id, view.place.number),
        tools=_tools(hand, view),
        menu=_queue_menu(hand, view),
        spent=hand.spent,
        unconfirmed=Move.parse(held.move)
        if held and (held.deal, held.prompt) == question
        else None,
        confirms_all=hand.preferences.confirms_moves,
    )


def _queue_menu(hand: Hand, view: View[Any]) -> Menu | None:
    table, number = hand.scene.table, view.place.number
    if hand.player.seat in view.awaited or table.is_lesson:
        return None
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
    id = action("wish", table.id, number, hand.redeals)
    return Menu(_("Decide ahead of your turn"), id, tuple(items)) if items else None


def _tools(hand: Hand, view: View[Any]) -> tuple[Button, ...]:
    table, number = hand.scene.table, view.place.number
    why = partial(action, "details", table.id, number)
    tools = [details_button(why, is_open=hand.details is not None)]
    others = [n for n in hand.scene.views if n != number]
    # “Next deal” refreshes too, and a fifth button would wrap on a phone and shift the cards.
    if table.plan.is_slow and hand.player.seat not in view.awaited and not others:
        tools.append(Button(_("Refresh"), action("look", table.id, number)))
    elif table.unrated and not table.origin:
        hint = action("hint", table.id, number)
        tools.append(Button(_("Hint"), hint, is_enabled=len(view.legal) > 1))
    if others:
        following = next((n for n in others if n > number), others[0])
        tools.append(Button(_("Next deal"), action("look", table.id, following)))
    return (*tools, *say_buttons(hand), Button(_("More"), action("more", table.id)))

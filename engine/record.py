"""The deal record: one deal as one line of JSON. This is a public format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

import msgspec

from engine.cards import Card, Cards
from engine.deal import Place, Setup, ThrownIn
from engine.errors import BadInput, IllegalMove
from engine.game import Game
from engine.games import game_named
from engine.history import History, Moves, Step
from engine.moves import Move

_Count = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
_Total = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]


class _Place(msgspec.Struct, omit_defaults=True):
    deal: _Count | None = None
    totals: list[_Total] | None = None
    deals: _Count | None = None


class _ThrownIn(msgspec.Struct):
    hands: list[list[str]]
    table: list[str]
    moves: list[tuple[int, str]]


class _Line(msgspec.Struct, kw_only=True):
    game: str
    revision: _Count | None = None
    rules: dict[str, Any] | None = None
    match: _Place | None = None
    dealer: int
    hands: list[list[str]]
    table: list[str] | None = None
    moves: list[tuple[int, str]] | None = None
    thrown_in: list[_ThrownIn] | None = None


_DECODER = msgspec.json.Decoder(_Line, strict=False)


class Record(NamedTuple):
    """A deal as written down. Its setup is sound; its moves are not yet known to be legal."""

    game: Game[Any]
    setup: Setup
    moves: Moves

    def steps(self) -> Iterator[Step]:
        """Make the moves, and raise `BadInput` naming the first one that breaks the rules."""
        deal = self.game.start(self.setup)
        for number, (seat, move) in enumerate(self.moves, 1):
            try:
                after, events = deal.apply(seat, move)
            except IllegalMove as refusal:
                raise BadInput(f"move {number}, '{move}' by seat {seat}: {refusal}") from None
            # Taking it for a change of mind would hide that another seat's move is missing.
            if seat not in deal.awaited:
                raise BadInput(
                    f"move {number}, '{move}' by seat {seat}: the seat has already chosen in "
                    "this sealed step, and a record holds only the final choice"
                )
            yield Step(deal, seat, move, after, events)
            deal = after


def read_record(text: str | bytes) -> Record:
    """Read one record, or raise `BadInput` saying what is wrong with it."""
    try:
        line = _DECODER.decode(text)
    except msgspec.ValidationError as error:
        raise BadInput(f"not a deal record: {error}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"broken JSON: {str(error).removeprefix('JSON is malformed: ')}") from None
    except RecursionError:
        raise BadInput("broken JSON: it is nested too deeply") from None
    game = game_named(line.game)
    match = line.match or _Place()
    totals = (0,) * len(line.hands) if match.totals is None else tuple(match.totals)
    setup = Setup(
        rules=game.rules(line.rules or {}),
        revision=line.revision or game.revision,
        place=Place(match.deal or 1, totals, match.deals),
        dealer=line.dealer,
        hands=tuple(_cards(hand) for hand in line.hands),
        table=_cards(line.table or []),
    )
    game.check(setup)
    for number, earlier in enumerate(line.thrown_in or [], 1):
        try:
            thrown_in = _thrown_in(game, setup, earlier)
        except BadInput as error:
            raise BadInput(f"thrown-in deal {number}: {error}") from None
        setup = replace(setup, thrown_in=(*setup.thrown_in, thrown_in))
    return Record(game, setup, _moves(line.moves or [], setup.seats))


def _thrown_in(game: Game[Any], later: Setup, written: _ThrownIn) -> ThrownIn:
    setup = replace(later, hands=tuple(map(_cards, written.hands)), table=_cards(written.table))
    game.check(setup)
    moves = _moves(written.moves, setup.seats)
    steps = list(Record(game, setup, moves).steps())
    if not steps or not steps[-1].after.is_thrown_in:
        raise BadInput("its moves do not end in a redeal")
    return ThrownIn(setup.hands, setup.table, moves)


def _moves(written: list[tuple[int, str]], seats: int) -> Moves:
    moves = []
    for number, (seat, move) in enumerate(written, 1):
        try:
            if not 0 <= seat < seats:
                raise BadInput(f"there is no seat {seat}")
            moves.append((seat, Move.parse(move)))
        except BadInput as error:
            raise BadInput(f"move {number}: {error}") from None
    return tuple(moves)


def write_record(history: History) -> str:
    """Write a deal as one line, with every option spelled out, and its scores if it is over."""
    setup = history.deal.setup
    line = {
        "game": history.game.key,
        "revision": setup.revision,
        "rules": dict(setup.rules),
        "match": _Place(setup.place.number, list(setup.place.totals), setup.place.length),
        "dealer": setup.dealer,
        **_written(setup.hands, setup.table, history.moves),
        "scores": history.deal.scores,
    }
    if setup.thrown_in:
        line["thrown_in"] = [_written(*deal) for deal in setup.thrown_in]
    return msgspec.json.encode(line).decode()


def _written(hands: tuple[Cards, ...], table: Cards, moves: Moves) -> dict[str, object]:
    return {
        "hands": [list(map(str, hand)) for hand in hands],
        "table": list(map(str, table)),
        "moves": [(seat, str(move)) for seat, move in moves],
    }


def _cards(notations: list[str]) -> Cards:
    return tuple(map(Card.parse, notations))

"""How long after each click its consequences were on the members' screens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from math import inf
from time import monotonic
from typing import NamedTuple

from benchmarks.audit import Stored, moves_of, open_questions, tricks_in
from benchmarks.crowd import Question, buttons_for
from bot.present import frame
from bot.present.names import seat_names
from bot.values.table import Table
from sandbox import Member, Message, Sandbox, Thread


class Sighting(NamedTuple):
    """A table's panel or result as it appeared, and how many tricks its thread held by then."""

    at: float
    tricks: int
    text: str
    deal: int | None
    """A panel's text need not name its deal, but the id of its **Why?** does."""


class Onlooker:
    """Notes what appears in every thread."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sightings: dict[int, list[Sighting]] = defaultdict(list)
        self._tricks: dict[int, int] = defaultdict(int)
        self._tricks_by_message: dict[int, int] = {}
        sandbox.on_message.append(self._read)

    def sightings(self, table: Table, played: Iterable[Stored]) -> list[Sighting]:
        """Return a table's sightings, without the tricks of earlier games in its thread."""
        earlier = sum(
            sum(other.tricks.values())
            for other in played
            if other.table.room_id == table.room_id and other.table.id < table.id
        )
        return [seen._replace(tricks=seen.tricks - earlier) for seen in self._sightings[table.id]]

    def _read(self, message: Message) -> None:
        if not isinstance(message.channel, Thread) or message.ephemeral or message.deleted:
            return
        room, tricks = message.channel.id, len(tricks_in(message.content))
        self._tricks[room] += tricks - self._tricks_by_message.get(message.id, 0)
        self._tricks_by_message[message.id] = tricks
        deal = next((int(id.rpartition(":")[2]) for id in buttons_for("why", message)), None)
        for button in message.buttons:
            _, verb, table, *_ = (button.custom_id or "::").split(":")
            if verb in ("more", "rematch"):
                text = message.content if verb == "more" else ""
                sighting = Sighting(monotonic(), self._tricks[room], text, deal)
                self._sightings[int(table)].append(sighting)


class FirstHands:
    """Notes when members first had cards by DM, and when either that or a notifying mention."""

    def __init__(self, sandbox: Sandbox, members: Iterable[Member]) -> None:
        self.since = inf
        """Nothing before this time counts."""
        self.dm_at: dict[int, float] = {}
        self.told_at: dict[int, float] = {}
        self._by_dm = {member.dm.id: member.id for member in members}
        self._ids = set(self._by_dm.values())
        sandbox.on_message.append(self._read)

    def _read(self, message: Message) -> None:
        if message.deleted or (now := monotonic()) < self.since:
            return
        if user_id := self._by_dm.get(message.channel.id):
            if "Your cards" in message.content:
                self.dm_at.setdefault(user_id, now)
                self.told_at.setdefault(user_id, now)
        elif not message.edits:
            for user_id in self._ids.intersection(user.id for user in message.notified):
                self.told_at.setdefault(user_id, now)


def prompt_lags(
    stored: Stored, clicked_at: Mapping[Question, float], asked_at: Mapping[Question, float]
) -> Iterator[tuple[float, float]]:
    """Yield the time of each click that gave somebody a turn, and how long until they saw it."""
    latest: float | None = None
    due_since: dict[int, float | None] = {}
    for made in moves_of(stored):
        for seat in made.step.before.awaited:
            due_since.setdefault(seat, latest)
        since = due_since.pop(made.step.seat)
        if since is not None and made.needs_a_click:
            yield since, asked_at.get(made.question, inf) - since
        latest = clicked_at.get(made.question, latest)
    for seat, (question,) in open_questions(stored).items():
        if (since := due_since.get(seat, latest)) is not None:
            yield since, asked_at.get(question, inf) - since


def panel_lags(
    stored: Stored, clicked_at: Mapping[Question, float], sightings: list[Sighting]
) -> Iterator[tuple[float, float]]:
    """Yield the time of each click, and how long until the panel showed it or something later."""
    states = list(_states(stored, clicked_at))
    shown = 0
    for sighting in sightings:
        possible = [i for i in range(shown, len(states)) if states[i].since <= sighting.at]
        if sighting.text:
            fitting = (i for i in possible if states[i].fits(sighting))
            reached = next(fitting, shown - 1) + 1
        else:
            reached = len(states)
        for state in states[shown:reached]:
            yield state.since, sighting.at - state.since
        shown = reached
    for state in states[shown:]:
        yield state.since, inf


class _State(NamedTuple):
    since: float
    tricks: int
    deal: int
    awaited: str

    def fits(self, sighting: Sighting) -> bool:
        is_same_trick = (sighting.deal, sighting.tricks) == (self.deal, self.tricks)
        return is_same_trick and self.awaited in sighting.text


def _states(stored: Stored, clicked_at: Mapping[Question, float]) -> Iterator[_State]:
    """Tell each position by its deal, its tricks and whom it awaits, timed from its click."""
    table, names = stored.table, seat_names(stored.table)
    starts = {history.number: next(iter(history.steps()), None) for history in stored.histories}
    last = stored.histories[-1]

    def positions() -> Iterator[_State]:
        tricks, since = 0, 0.0
        for question, step, _ in moves_of(stored):
            tricks += sum(event.ends_trick for event in step.events)
            since, deal = clicked_at.get(question, since), step.after
            if deal.scores is not None and (number := question[1] + 1) in starts:
                first = starts[number]
                deal = first.before if first else last.deal
            view = deal.view(None)
            awaited = f"**{frame.awaited_text(table, view, names)}**" if view.awaited else ""
            yield _State(since, tricks, view.place.number, awaited)

    # A move that leaves all that as it was needs no new panel.
    return (next(same) for _, same in groupby(positions(), key=lambda state: state[1:]))

"""One change to one table, while its transaction is open."""

from dataclasses import dataclass, field
from random import Random

from bot.store.database import Transaction
from bot.tables.hooks import Hooks
from bot.values.jobs import ALERT, Job
from bot.values.news import DealEnded, Happened, News
from bot.values.player_state import Alert, PlayerState, TurnNotice
from bot.values.refusals import PublicLabel, Refusal, TableRefusal
from bot.values.table import Player, Status, Table
from bot.values.table_state import TableState
from engine.events import EVERYONE, Event, Moved, MovedUnseen, PickedUp
from engine.history import History
from engine.match import Match, Outcome
from engine.moves import Move, Seat


@dataclass(slots=True)
class Change:
    """Functions alter `state` in place. If one raises, nothing of it is kept."""

    state: TableState
    tx: Transaction
    now: float
    rng: Random
    process: str
    hooks: Hooks
    news: list[News] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    """Scheduled together with the usual ones, so that their rows are locked in order."""
    deals: dict[int, History] = field(default_factory=dict)
    """The deals that changed or were dealt."""
    has_public_move: bool = False
    viewer: int | None = None
    """The player who will see their hand in the answer, and so needs no notice."""
    hands_to_redraw: set[int] = field(default_factory=set)
    """Players whose hand is out of date for a reason that the table does not show."""

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def match(self) -> Match:
        assert self.state.match is not None
        return self.state.match

    def require(self, status: Status) -> None:
        if not self.table.is_open:
            raise Refusal(TableRefusal.CLOSED)
        if self.table.status is not status:
            raise Refusal(
                TableRefusal.ALREADY_STARTED if status is Status.LOBBY else TableRefusal.NOT_STARTED
            )

    def seated(self, user_id: int) -> Player:
        """Return a player who has their seat, or refuse."""
        player = self.table.player(user_id)
        if player is None:
            if self.table.status is Status.LOBBY and self.table.free_seats:
                raise Refusal(TableRefusal.JOIN_FIRST, join=PublicLabel("Join"))
            raise Refusal(TableRefusal.NOT_SEATED)
        if player.is_away and player.has_resigned:
            raise Refusal(TableRefusal.RESIGNED)
        if player.is_away and self.table.holder(player.seat):
            raise Refusal(TableRefusal.SEAT_WAS_TAKEN)
        if player.is_away:
            label = PublicLabel("Take a seat", self.state.server.language)
            raise Refusal(TableRefusal.AWAY, take_a_seat=label)
        return player

    def look(self, user_id: int) -> PlayerState:
        """Note that a player is looking at their hand through this process."""
        if (player_state := self.state.player_states.get(user_id)) is None:
            is_waiting = self.table.status is Status.LOBBY and self.table.player(user_id)
            raise Refusal(TableRefusal.NOT_STARTED if is_waiting else TableRefusal.NOT_SEATED)
        self.viewer, player_state.process, player_state.alerts = user_id, self.process, []
        return player_state

    def note_acting(self, user_id: int) -> None:
        if self.table.plan.is_slow:
            self.state.player_states[user_id].acted_at = self.now

    def alert(self, user_id: int, alert: Alert) -> None:
        """Have a player told by DM. At a live table everybody is watching anyway."""
        if self.table.plan.is_slow:
            player_state = self.state.player_states[user_id]
            earlier = [] if alert.is_final else player_state.alerts
            player_state.alerts = list(dict.fromkeys([*earlier, alert]))
            self.jobs.append(Job(ALERT, self.table.id, user_id, self.now))

    def redraw_hands_of_absent(self) -> None:
        """Their hands follow no moves, but must not offer a seat that cannot be had."""
        self.hands_to_redraw |= {
            p.id for p in self.table.players if p.is_away and not p.was_removed
        }

    def notify_those_on_turn(self) -> None:
        for player in self.table.players:
            if player.turn:
                self.state.player_states[player.id].notice = TurnNotice.TURN

    def wake_origin(self) -> None:
        """Have whatever opened the table look at it, once this change is committed."""
        if origin := self.table.origin:
            self.jobs.append(Job(origin.job, origin.subject, due_at=self.now))

    def announce(self, news: News) -> None:
        if not self.table.is_private:
            self.news.append(news)

    def make(
        self,
        number: int,
        seat: Seat,
        move: Move,
        *,
        is_own: bool = False,
        playing_out: bool = False,
    ) -> None:
        """Make a move, or raise `IllegalMove`. It `is_own` if the seat's player chose it."""
        history, player = self.match.live[number], self.table.holder(seat)
        outcome = self.match.apply(number, seat, move, self.rng)
        if seat in history.deal.awaited:
            self.has_public_move = True
            if player:
                player.moves += 1
        if player and player.id == self.viewer:
            self.note_acting(player.id)
        if player and is_own:
            own = self.state.player_states[player.id].own_moves
            own[number] = own.get(number, 0) | 1 << history.prompt(seat)
        if any(map(_may_be_news, outcome.events)):
            self.announce(Happened(number, len(outcome.changed[0].all_moves) - 1))
        if outcome.changed[0].redeals > history.redeals:
            self._start_afresh(number)
        elif player and any(_is_unseen_draw(event, seat) for event in outcome.events):
            self.state.player_states[player.id].drop_queued_moves(number)
        self.take(outcome, playing_out=playing_out)

    def take(self, outcome: Outcome, *, playing_out: bool = False) -> None:
        """Adopt what the engine made of a move or of the first deal."""
        self.state.match = outcome.match
        for history in outcome.changed:
            self.deals[history.number] = history
            if history.deal.scores is not None:
                self.state.last = history
                self.table.finished_deals.append(history.number)
                self.announce(DealEnded(history.number, outcome.match.totals, playing_out))

    def _start_afresh(self, number: int) -> None:
        """A redeal leaves the number and perhaps the stage, but plans and clocks are for cards."""
        for player in self.table.players:
            self.state.player_states[player.id].drop_queued_moves(number)
            if player.turn:
                player.turn.owed.pop(number, None)


def _is_unseen_draw(event: Event, seat: Seat) -> bool:
    """Tell whether a seat has taken cards that it could not have planned for."""
    return isinstance(event, PickedUp) and event.seat == seat and event.audience is not EVERYONE


def _may_be_news(event: Event) -> bool:
    """The presenter has the last word, but a single card or a sealed choice is never news."""
    is_card = isinstance(event, Moved) and event.move.verb == "play"
    return event.audience is EVERYONE and not is_card and not isinstance(event, MovedUnseen)

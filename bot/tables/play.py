"""What a player does with their hand: moving, deciding early, and turning to another deal."""

from bot.store import members
from bot.tables import pauses
from bot.tables.change import Change
from bot.values.member import Person
from bot.values.player_state import Choice, LastMove, QueuedMove
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Player, Status
from bot.values.taps import Stale
from engine.early import read_queued
from engine.moves import Move


async def move(change: Change, person: Person, choice: Choice) -> None:
    """Make a move, or raise the engine's `IllegalMove`. The person decides the seat."""
    player = _asked(change, person.id, choice)
    player_state = change.look(person.id)
    player_state.unconfirmed = player_state.heard = None
    player_state.deals_seen = len(change.table.finished_deals)
    move, seen = Move.parse(choice.move), len(change.match.live[choice.deal].all_moves)
    change.make(choice.deal, player.seat, move, is_own=True)
    pauses.prolong_cut_off(change)
    live = change.match.live
    player_state.moves_seen = {
        n: at for n, at in {**player_state.moves_seen, choice.deal: seen}.items() if n in live
    }
    player_state.last_move = LastMove(choice.deal, str(move), change.now)
    player_state.notice, player.timeouts_in_a_row = None, 0
    waiting = change.match.waiting_for(player.seat)
    later = (number for number in waiting if number >= choice.deal)
    player_state.focus = next(later, waiting[0] if waiting else choice.deal)
    change.hands_to_redraw.add(person.id)
    if change.state.members[person.id].language != person.language:
        change.state.members[person.id] = await members.upsert(change.tx, person)


def ask_to_confirm(change: Change, user_id: int, choice: Choice) -> None:
    """Store a move, to be made only once the player confirms it."""
    player = _asked(change, user_id, choice)
    if Move.parse(choice.move) not in change.match.live[choice.deal].deal.legal(player.seat):
        raise Stale
    player_state = change.look(user_id)
    player_state.unconfirmed, player_state.focus = choice, choice.deal


def look(change: Change, user_id: int, deal: int | None = None) -> None:
    """Show the hand afresh, in another deal if one is named, and drop any unconfirmed move."""
    player_state = change.look(user_id)
    player_state.unconfirmed = player_state.notice = None
    if deal is not None:
        player_state.focus = deal


def queue_move(change: Change, user_id: int, queued: QueuedMove, redeals: int = 0) -> None:
    """Decide early. If its turn has come meanwhile, the move is made at once if it is legal.

    `redeals` says which of the deal's cards the player was looking at.
    """
    change.require(Status.PLAYING)
    player = change.seated(user_id)
    history = change.match.live.get(queued.deal)
    if history is None or history.redeals != redeals:
        raise Stale
    game, view = change.table.game, change.match.view(queued.deal, player.seat)
    is_due = player.seat in view.awaited and game.stage(view) == queued.stage
    ahead = dict(game.prospects(view)).get(queued.stage, ())
    if not is_due and read_queued(queued.move) not in ahead:
        raise Stale
    player_state = change.look(user_id)
    others = [
        old
        for old in player_state.queued_moves
        if (old.deal, old.stage) != (queued.deal, queued.stage)
    ]
    player_state.queued_moves = [*others, queued]


def withdraw_queued_moves(change: Change, user_id: int, deal: int) -> None:
    change.look(user_id).drop_queued_moves(deal)


def _asked(change: Change, user_id: int, choice: Choice) -> Player:
    """Return the player, if the question that they answer is the one before them now."""
    player = change.seated(user_id)
    if change.table.status is not Status.PLAYING:
        raise Stale
    history = change.match.live.get(choice.deal)
    if not history or history.prompt(player.seat) != choice.prompt:
        raise Stale
    if change.table.is_paused_by(PauseCause.MODERATOR):
        raise Refusal(TableRefusal.HELD_BY_MODERATOR)
    return player

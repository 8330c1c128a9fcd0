"""What a player does with their hand: moving, deciding early, and turning to another deal."""

from bot.store import members
from bot.tables import pauses
from bot.tables.change import Change
from bot.values.desk import Choice, Wish
from bot.values.member import Person
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Player, Status
from engine.early import read_wish
from engine.moves import Move


class Stale(Exception):
    """A click answered a question that is no longer being asked. Nothing has changed."""


async def move(change: Change, person: Person, choice: Choice) -> None:
    """Make a move, or raise the engine's `IllegalMove`. The person decides the seat."""
    player = _asked(change, person.id, choice)
    desk = change.look(person.id)
    desk.pondering = None
    desk.deals_seen = len(change.table.finished_deals)
    seen = len(change.match.live[choice.deal].moves)
    change.make(choice.deal, player.seat, Move.parse(choice.move), is_own=True)
    pauses.prolong_cut_off(change)
    live = change.match.live
    desk.moves_seen = {
        n: at for n, at in {**desk.moves_seen, choice.deal: seen}.items() if n in live
    }
    desk.call, player.timeouts_in_a_row = None, 0
    waiting = change.match.waiting_for(player.seat)
    later = (number for number in waiting if number >= choice.deal)
    desk.focus = next(later, waiting[0] if waiting else choice.deal)
    change.hands_to_redraw.add(person.id)
    if change.sitting.members[person.id].language != person.language:
        change.sitting.members[person.id] = await members.meet(change.tx, person)


def ponder(change: Change, user_id: int, choice: Choice) -> None:
    """Hold a grave move back until it is confirmed."""
    player = _asked(change, user_id, choice)
    if Move.parse(choice.move) not in change.match.live[choice.deal].deal.legal(player.seat):
        raise Stale
    desk = change.look(user_id)
    desk.pondering, desk.focus = choice, choice.deal


def look(change: Change, user_id: int, deal: int | None = None) -> None:
    """Show the hand afresh, in another deal if one is named, and drop what was being pondered."""
    desk = change.look(user_id)
    desk.pondering = desk.call = None
    if deal is not None:
        desk.focus = deal


def wish(change: Change, user_id: int, wished: Wish) -> None:
    """Decide early. If its turn has come meanwhile, the move is made at once if it is legal."""
    change.require(Status.PLAYING)
    player = change.seated(user_id)
    if wished.deal not in change.match.live:
        raise Stale
    game, view = change.table.game, change.match.view(wished.deal, player.seat)
    is_due = player.seat in view.awaited and game.stage(view) == wished.stage
    ahead = dict(game.prospects(view)).get(wished.stage, ())
    if not is_due and read_wish(wished.move) not in ahead:
        raise Stale
    desk = change.look(user_id)
    others = [old for old in desk.wishes if (old.deal, old.stage) != (wished.deal, wished.stage)]
    desk.wishes = [*others, wished]


def withdraw_wishes(change: Change, user_id: int, deal: int) -> None:
    desk = change.look(user_id)
    desk.wishes = [wished for wished in desk.wishes if wished.deal != deal]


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

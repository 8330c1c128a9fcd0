"""Nothing shows anybody a card or a sealed choice that they may not see.

A deal is played through the bot, and then its twins: deals that differ only in what one player may
not know at some point. Up to that point the player, a spectator and the log must get the very same
from both, down to the buttons' ids and the pictures' bytes. The player opens **Why?** after every
move, and takes hints.
"""

import logging
import re
from itertools import count
from math import inf
from random import Random

import pytest

from bot.delivery.picture_renderer import Limits
from bot.features.coach import messages
from bot.features.coach import service as coaching
from bot.present.words import cards_text
from bot.tables import scenes
from bot.tables.change import Change
from bot.tables.search_pool import SearchPool
from engine.deal import Place
from engine.errors import IllegalMove, Reason
from engine.events import Event
from engine.games import GAMES
from engine.history import History
from engine.moves import Move
from tests.e2e.club import open_club
from tests.e2e.house_rules import EVERY_HOUSE_RULE, table_with
from tests.engine.euchre_table import BURIED, POOR_HANDS, euchre
from tests.engine.secrecy import twin

OBSERVER = 0
PICTURES_FOR_MOVES = 12
SNOWFLAKE = re.compile(r"\d{17,}")


def played_by_rule_of_thumb(game):
    """Return a deal that is played to its last trick, not passed out."""
    for seed in range(100):
        rng, place = Random(seed), Place(1, (0,) * game.usual_seats, game.usual_seats)
        history = History.of(game, game.shuffle(game.rules(), 1, place, rng))
        while awaited := history.deal.awaited:
            seat = max(awaited)
            history, _ = history.after(seat, game.rule_of_thumb(history.deal.view(seat), rng))
        if any(move.verb == "play" for _, move in history.moves):
            return history
    raise AssertionError("Every deal was passed out.")


def with_house_rules(seats, *opening):
    """Return a deal of Euchre under every house rule, in which seat 1 has the farmer's hand."""
    game, (poor, first, *others) = GAMES["euchre"], POOR_HANDS[:seats]
    dealt = {*BURIED.split(), *" ".join(POOR_HANDS[:seats]).split()}
    rest = [str(card) for card in game.pack(seats, game.rules()) if str(card) not in dealt]
    table = " ".join([BURIED, *rest])
    deal = euchre(first, poor, *others, upcard=table, length=seats, **EVERY_HOUSE_RULE)
    history, script = History.of(game, deal.setup), list(map(Move.parse, opening))
    while history.deal.awaited:
        view = history.deal.view(max(history.deal.awaited))
        move = script.pop(0) if script else game.rule_of_thumb(view, Random(0))
        history, _ = history.after(view.seat, move)
    return history


def last_choices(history, stops):
    """Return how many moves came before the observer's last real choice up to each stop."""
    choices = [
        at
        for at, step in enumerate(history.steps())
        if step.seat == OBSERVER and len(step.before.legal(OBSERVER)) > 1
    ]
    return {max(at for at in choices if at <= stop) for stop in stops if choices[0] <= stop}


async def search_here(pool, user_id, function, *args):
    return function(*args)


class Screening:
    """Plays deals through a fresh bot, and notes what gets out after each move."""

    def __init__(self, game, tmp_path, monkeypatch, caplog):
        self.game, self.monkeypatch, self.caplog = game, monkeypatch, caplog
        self.databases = (f"sqlite:///{tmp_path}/{number}.db" for number in count())
        self.shuffle = type(game).shuffle
        monkeypatch.setattr(SearchPool, "run_for", search_here)
        caplog.set_level(logging.INFO)
        caplog.set_level(logging.DEBUG, "bot")

    async def differences(self, history, stops):
        """Return what tells a deal from its twin, for each number of moves in `stops`."""
        setup, moves = history.deal.setup, history.moves[: max(stops)]
        hinted = last_choices(history, stops)
        real, found = await self._play(setup, moves, stops, hinted), []
        assert any(pictures for seen in real for *_, pictures in seen)
        for stop in stops:
            so_far = History.of(self.game, setup, moves[:stop])
            other = twin(so_far, OBSERVER, Random(stop))
            if other == (setup, so_far.moves):
                is_played = so_far.deal.scores is not None and not so_far.deal.is_thrown_in
                assert is_played, "Only at its end can a deal hide nothing."
                continue
            for one, another in zip(real, await self._play(*other, stops, hinted), strict=False):
                found += one ^ another
        return found

    async def _play(self, setup, moves, stops, hinted):
        stacked = [setup]

        def shuffle(game, rules, dealer, place, rng):
            return stacked.pop() if stacked else self.shuffle(game, rules, dealer, place, Random(0))

        self.monkeypatch.setattr(type(self.game), "shuffle", shuffle)
        async with open_club(next(self.databases)) as club:
            # Whether a picture is drawn must not depend on how busy this machine is.
            pictures = club.bot.services.pictures
            pictures.is_on, pictures.limits = True, Limits(wait=60, lag=inf, share=1000)
            self.caplog.clear()
            table = await table_with(
                club,
                setup.rules,
                club.members[: setup.seats],
                game=self.game.key,
                pace="daily",
                format="fixed",
                length=setup.seats,
                play_out=False,
                casual=True,
            )
            seated = await table.seated()
            watchers = seated[OBSERVER], club.gus
            await self._ask_in_hand(club, table, watchers[0], with_hint=0 in hinted)
            seen = [self._seen(club, watchers)]
            for made, (seat, move) in enumerate(moves, 1):
                # The last trick plays itself.
                if 1 in (await table.state()).match.live:
                    await table.move(str(move), seated[seat])
                await self._ask_in_hand(club, table, watchers[0], with_hint=made in hinted)
                if made in stops:
                    await self._pry(club, table, watchers)
                seen.append(self._seen(club, watchers))
                pictures.is_on = made < PICTURES_FOR_MOVES
            return seen

    async def _ask_in_hand(self, club, table, member, *, with_hint):
        """Close **Why?** again, so that the short hand is seen too."""
        opened = await club.click(member, table.hand(member), "Why?")
        assert "(dealer)" in opened.content
        hand = await club.click(member, opened, "Back")
        if with_hint:
            assert "💡 **" in (await club.click(member, hand, "Hint")).content

    async def _pry(self, club, table, watchers):
        """Ask for everything that can be asked about a table."""
        for member in watchers:
            for command in ("hand", "table", "games", "rules", "history"):
                await club.command(member, command, table.room)
            await club.click(member, table.panel, "Why?")
            story = await club.click(
                member, await club.click(member, table.panel, "More"), "Look back"
            )
            if story.selects:
                await club.select(member, story, "1")

    def _seen(self, club, watchers):
        seen = {
            (
                member.name,
                SNOWFLAKE.sub("#", message.all_text),
                member in message.notified,
                tuple(hash(file.data) for file in message.attachments),
            )
            for member in watchers
            for message in club.sandbox.journal.shown_to(member)
        }
        club.sandbox.journal.versions.clear()
        seen |= {("log", SNOWFLAKE.sub("#", line), ()) for line in self.caplog.messages}
        self.caplog.clear()
        return seen


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_player_a_spectator_and_the_log_cannot_tell_a_deal_from_its_twins(
    game, tmp_path, monkeypatch, caplog
):
    history = played_by_rule_of_thumb(game)
    first_card = [move.verb for _, move in history.moves].index("play")
    stops = 2, first_card + game.usual_seats + 2, len(history.moves)

    assert await Screening(game, tmp_path, monkeypatch, caplog).differences(history, stops) == []


@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_nor_can_they_when_somebody_goes_under_and_no_trump_is_called(
    seats, tmp_path, monkeypatch, caplog
):
    under = "under", "discard 9C", "discard 9D", "discard 9S"
    history = with_house_rules(seats, "pass", *under, *["pass"] * (seats - 1), "notrump")
    stops = 1, 3, 5, 2 * seats + 7

    screening = Screening(history.game, tmp_path, monkeypatch, caplog)
    assert await screening.differences(history, stops) == []


async def test_a_redeal_shows_one_hand_and_no_other_card(tmp_path, monkeypatch, caplog):
    history = with_house_rules(3, "pass", "redeal")

    screening = Screening(history.game, tmp_path, monkeypatch, caplog)
    assert await screening.differences(history, (2,)) == []


def tell_everything(monkeypatch):
    monkeypatch.setattr(Event, "is_seen_by", lambda event, seat: True)


def log_moves(monkeypatch):
    def make(change, number, seat, move, real=Change.make, **how):
        logging.getLogger("bot").debug("Made %s.", move)
        real(change, number, seat, move, **how)

    monkeypatch.setattr(Change, "make", make)


def explain_a_neighbours_cards(monkeypatch):
    def barred(deal, view):
        return tuple(IllegalMove(Reason.NOT_IN_HAND, card) for card in deal.held(OBSERVER + 1))

    def hand(*args, real=scenes.hand):
        with monkeypatch.context() as in_a_hand:
            in_a_hand.setattr(scenes, "barred", barred)
            return real(*args)

    monkeypatch.setattr(scenes, "hand", hand)


def hint_at_a_neighbours_cards(monkeypatch):
    def position(state, user_id, number, real=coaching.position):
        cards = state.match.live[number].deal.held(OBSERVER + 1)
        monkeypatch.setattr(messages, "reason", lambda why, names: cards_text(cards))
        return real(state, user_id, number)

    monkeypatch.setattr(coaching, "position", position)


@pytest.mark.parametrize(
    "leak", [tell_everything, log_moves, explain_a_neighbours_cards, hint_at_a_neighbours_cards]
)
async def test_a_leak_is_found(leak, tmp_path, monkeypatch, caplog):
    game = GAMES["anarchy"]
    history = played_by_rule_of_thumb(game)
    stops = 2, game.usual_seats - 1
    leak(monkeypatch)

    assert await Screening(game, tmp_path, monkeypatch, caplog).differences(history, stops)

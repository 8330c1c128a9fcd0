"""A seeded state machine: commands, clicks, time, faults and restarts, mixed over all four games.

The members press whatever buttons they can see, old ones too. The model is the list of moves that
the bot has confirmed.
"""

import contextlib
from collections import Counter
from random import Random

import pytest

from bot.demo.script import needs_confirmation, prompt_of
from bot.values.clock import HOUR, MINUTE
from bot.values.table import Status
from engine.games import GAMES
from sandbox import Refused
from tests.e2e.test_faults import DELETE, EDIT, SEND, TOKEN_EDIT
from tests.e2e.truth import assert_true, histories

STEPS = 90
COMMANDS = ("games", "hand", "table", "rules", "leaderboard", "settings")
OBJECTIONS = ("out of date", "⚠️")
PACES = ({}, {"pace": "10m", "format": "fixed"}, {"pace": "daily"})


class Machine:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.tables, self.faults, self.old_hands = [], [], []
        self.confirmed = {}

    async def open(self, game):
        people = self.rng.sample(self.club.members, self.rng.randint(2, 4))
        self.tables.append(await self.club.table(game, people, **self.rng.choice(PACES)))

    async def move(self):
        table = self.rng.choice(self.tables)
        for member in await table.awaited():
            hand = await self.club.command(member, "games", member.dm)
            hand = await self.club.select(member, hand, str(table.id))
            if prompt := prompt_of(hand):
                self.old_hands.append((table, member, prompt))
                await self._press(table, member, prompt)

    async def press_an_old_button(self):
        if self.old_hands:
            await self._press(*self.rng.choice(self.old_hands[-10:]))

    async def press_anything(self):
        table = self.rng.choice(self.tables)
        member = self.rng.choice(self.club.members)
        message = self.rng.choice([*member.sees(table.room)[-4:], table.lobby])
        buttons = [b for b in message.buttons if not b.disabled and ":rematch:" not in b.custom_id]
        if buttons and not prompt_of(message):
            with contextlib.suppress(Refused):
                await self.club.click(member, message, self.rng.choice(buttons).custom_id)

    async def command(self):
        await self.club.command(self.rng.choice(self.club.members), self.rng.choice(COMMANDS))

    async def wait(self):
        # Nonces last only minutes, so a lost answer must be made good before hours go by.
        await self.heal()
        await self.club.skip(self.rng.choice([10, 40, 2 * MINUTE, 6 * HOUR]))

    async def fault(self):
        route, after = self.rng.choice([SEND, EDIT, DELETE, TOKEN_EDIT]), self.rng.random() < 0.5
        sandbox, times = self.club.sandbox, self.rng.randint(1, 3)
        if route == TOKEN_EDIT or self.rng.random() < 0.5:
            self.faults.append(sandbox.cut(route, times=times, after=after))
        else:
            self.faults.append(sandbox.fail(route, status=503, times=times, after=after))

    async def delete_a_panel(self):
        for panel in self.rng.choice(self.tables).panels:
            if "**Trick" not in panel.content:
                self.club.sandbox.delete_message(panel)

    async def restart(self):
        await self.club.restart(down_for=self.rng.choice([0, 20]))

    async def heal(self):
        for fault in self.faults:
            fault.times = 0
        if self.faults:
            self.faults.clear()
            await self.club.skip(40)

    async def check(self):
        await self.heal()
        for table in self.tables:
            state = await table.state()
            stored = {}
            for history in await histories(table):
                prompts = Counter()
                for seat, move in history.moves:
                    stored[table.id, history.number, seat, prompts[seat]] = str(move)
                    prompts[seat] += 1
            own = {key: move for key, move in self.confirmed.items() if key[0] == table.id}
            assert {key: stored.get(key) for key in own} == own
            if state.table.status is Status.PLAYING:
                awaited = await table.awaited()
                assert awaited or state.table.pause, "nobody is awaited"
                # It brings back a panel that was deleted, and a player's hand in a slow game.
                await self.club.command(self.club.ann, "table", table.room)
                for member in awaited if state.table.plan.is_slow else ():
                    games = await self.club.command(member, "games", member.dm)
                    await self.club.select(member, games, str(table.id))
                await self.club.skip(0)
            if not state.table.plan.is_slow or state.table.plan.at_once == 1:
                await assert_true(table)

    async def _press(self, table, member, prompt):
        calm = [(move, b) for move, b in prompt.buttons.items() if not needs_confirmation(b)]
        move, button = self.rng.choice(calm)
        answer = await self.club.click(member, prompt.message, button.custom_id)
        is_hand = f" · table {table.id}\n" in answer.content
        if is_hand and not any(note in answer.content for note in OBJECTIONS):
            seat = (await table.state()).table.player(member.id).seat
            self.confirmed[table.id, prompt.deal, seat, prompt.number] = move


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_happens_confirmed_moves_stand_and_tables_stay_true(club, seed):
    machine = Machine(club, seed)
    for game in GAMES:
        await machine.open(game)
    weights = {
        machine.move: 12,
        machine.press_an_old_button: 3,
        machine.press_anything: 4,
        machine.command: 2,
        machine.wait: 1,
        machine.fault: 3,
        machine.delete_a_panel: 1,
        machine.restart: 1,
        machine.check: 1,
    }
    for step in machine.rng.choices(list(weights), weights.values(), k=STEPS):
        await step()
    await machine.check()
    assert len(machine.confirmed) > 10

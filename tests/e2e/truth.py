"""Holding what stands on Discord against what stands in the database."""

import re

from bot.demo.script import prompt_of
from bot.present import frame
from bot.present.names import seat_names
from bot.store import deals


async def histories(table):
    live = (await table.state()).match.live.values()
    return [*await deals.finished(table.club.database, table.id), *live]


async def moves_made(table):
    return sum(len(history.moves) for history in await histories(table))


def tricks_posted(table):
    return len(re.findall(r"\*\*Trick \d+\*\*", table.text))


async def assert_true(table):
    """Each trick stands there once, one panel shows the position, and the awaited can move."""
    state = await table.state()
    steps = (step for history in await histories(table) for step in history.steps())
    assert tricks_posted(table) == sum(event.ends_trick for step in steps for event in step.events)
    if not state.table.is_open:
        assert table.panels == []
        assert table.result
        return
    assert len(table.panels) == 1
    if len(state.match.live) > 1:
        return
    (history,) = state.match.live.values()
    awaited = frame.awaited_text(state.table, history.deal.view(None), seat_names(state.table))
    assert awaited in table.panel.content
    for member in await table.awaited():
        seat = state.table.player(member.id).seat
        prompt = prompt_of([hand for hand in table.hands(member) if not hand.ephemeral][-1])
        assert prompt[:3] == (table.id, history.number, history.prompt(seat))

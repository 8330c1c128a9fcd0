"""Who gets the next of a scarce number of calls."""

import asyncio

from bot.delivery.slots import Party, Slots, Urgency, party, urgency

LEAGUE, TABLE, OTHER = Party(1, 7), Party(1), Party(2)


async def served(size, calls):
    """Queue calls in this order, keep `size` slots in use, and return the order of service."""
    slots, order, holders = Slots(lambda: size), [], asyncio.Queue()

    async def call(of, how):
        party.set(of)
        urgency.set(how)
        await slots.take()
        order.append((of, how))
        done = asyncio.Event()
        holders.put_nowait((done, asyncio.current_task()))
        await done.wait()
        slots.give_back()

    async with asyncio.TaskGroup() as group:
        for one in calls:
            group.create_task(call(*one))
        for _ in calls:
            done, task = await holders.get()
            done.set()
            await task
    return order


async def test_a_leagues_hundreds_of_prompts_do_not_go_ahead_of_another_tables_news():
    news = [(TABLE, Urgency.NEWS), (OTHER, Urgency.NEWS)]
    order = await served(49, [(LEAGUE, Urgency.PROMPT)] * 400 + news)
    assert order[50:52] == news


async def test_among_parties_with_a_fair_share_prompts_go_first():
    waiting = [(OTHER, Urgency.COSMETIC), (OTHER, Urgency.NEWS), (TABLE, Urgency.PROMPT)]
    order = await served(49, [(LEAGUE, Urgency.NEWS)] * 49 + waiting)
    assert order[49:] == waiting[::-1]


async def test_in_one_channel_a_table_does_not_wait_for_a_whole_league():
    order = await served(1, [(LEAGUE, Urgency.NEWS)] * 100 + [(TABLE, Urgency.NEWS)] * 2)
    assert [of for of, _ in order[:5]] == [LEAGUE, LEAGUE, TABLE, TABLE, LEAGUE]


async def test_a_league_keeps_its_share_however_much_older_the_calls_of_others_are():
    others = [(Party(n), Urgency.NEWS) for n in range(2, 5) for _ in range(12)]
    order = await served(8, others + [(LEAGUE, Urgency.PROMPT)] * 100)
    assert [of for of, _ in order[8:16]].count(LEAGUE) == 2


async def test_a_call_that_is_cancelled_leaves_no_slot_taken():
    slots = Slots(lambda: 1)
    await slots.take()
    admitted, waiting = (asyncio.create_task(slots.take()) for _ in range(2))
    await asyncio.sleep(0)
    waiting.cancel()
    slots.give_back()
    admitted.cancel()
    await asyncio.wait([admitted, waiting])
    assert (slots.is_in_use, slots.has_queue) == (False, False)

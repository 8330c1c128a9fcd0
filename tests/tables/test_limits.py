"""Every message fits Discord, with the largest hands and the worst names."""

from itertools import product

import pytest
from msgspec.structs import replace

from bot.delivery.renderer import Renderer
from bot.present.hand import hand_post
from bot.present.listing import games_post
from bot.present.lobby import lobby_post
from bot.present.manual import rules_post
from bot.present.more import more_post
from bot.present.names import plain, safe
from bot.present.post import MOST_CHARACTERS, MOST_IN_A_MENU, MOST_ROWS, Menu, length
from bot.present.reader import Reader, read_by
from bot.present.rulebook import pages
from bot.present.story import look_back_post
from bot.present.table import deal_post, table_post
from bot.tables import agreements, play, scenes
from bot.tables.plans import MOST_DEALS
from bot.values.language import LANGUAGES
from bot.values.member import Person
from bot.values.taps import Stale
from engine.games import GAMES
from tests.tables.parlour import PEOPLE

# Each character of these doubles when it is escaped.
LONG_NAMES = [Person(person.id, f"{at}{'_*' * 15}|") for at, person in enumerate(PEOPLE)]
LARGEST = [
    ("euchre", 4, {"joker": True, "pack": 32, "stick_the_dealer": True}),
    ("minimisere", 7, {}),
    ("anarchy", 4, {"gambling": True, "bomb": True}),
    ("anarchy", 5, {"gambling": True, "bomb": True, "long_pack": True}),
    ("squint", 5, {"trio": True}),
]


def assert_fits(post):
    assert length(post.text) <= MOST_CHARACTERS, post.text
    assert len(post.rows) <= MOST_ROWS
    ids = []
    for row in post.rows:
        if isinstance(row, Menu):
            assert 0 < len({item.value for item in row.items}) == len(row.items) <= MOST_IN_A_MENU
            ids.append(row.id)
        else:
            assert 0 < len(row) <= 5
            ids += [button.id for button in row]
    assert len(set(ids)) == len(ids)
    assert all(len(id) <= 100 for id in ids)


def assert_playable(state, person):
    hand = scenes.hand(state, person.id)
    post = Renderer().for_member(state.members[person.id], lambda: hand_post(hand, Stale()))
    assert_fits(post)
    buttons = [button for row in post.rows if not isinstance(row, Menu) for button in row]
    offered = {button.id.rpartition(":")[2] for button in buttons if button.is_enabled}
    assert set(map(str, hand.view.legal if hand.view else ())) <= offered


@pytest.mark.parametrize(("game", "seats", "options"), LARGEST)
async def test_every_message_of_a_deal_among_the_most_side_by_side_fits(
    parlour, game, seats, options
):
    people = LONG_NAMES[:seats]
    await parlour.prefer(*people[::2], cards_in_words=True)
    asked = {"players": seats, "pace": "daily", "length": MOST_DEALS // seats * seats}
    table = await parlour.table(game, people, options=options, **asked)
    for person in people[1:]:
        await table.do(agreements.vote_to_abandon, person.id, agrees=True)
        await table.do(agreements.vote_to_pause, person.id, agrees=True)

    state = await table.state()
    while not state.table.finished_deals:
        seat = min(state.match.live[1].deal.awaited)
        person = next(p for p in people if state.table.player(p.id).seat == seat)
        await table.do(play.look, person.id, 1)
        assert_playable(await table.state(), person)
        await table.move(person=person)
        state = await table.state()
        assert_playable(state, people[-1])
        assert_fits(table_post(scenes.scene(state)))
        assert_fits(deal_post(scenes.scene(state), min(state.match.live)))

    for person in people:
        assert_playable(state, person)
    assert_fits(more_post(scenes.scene(state), people[0].id, state.members[101].preferences))
    view, events = state.last.deal.view(None), scenes.told(state.last)
    for page in range(5):
        assert_fits(look_back_post(state.table, view, events, page, range(1, 60)))


@pytest.mark.parametrize(("game", "seats", "options"), LARGEST)
async def test_a_lobby_and_its_rules_fit(parlour, game, seats, options):
    people = LONG_NAMES[: seats - 1]
    table = await parlour.lobby(game, people, players=seats, pace="daily", options=options)
    state = await table.state()

    assert_fits(lobby_post(scenes.scene(state)))
    for language, page in product(LANGUAGES, range(len(pages(GAMES[game])))):
        with read_by(Reader(language)):
            assert_fits(rules_post(GAMES[game], page, state.table))


async def test_a_list_of_25_tables_and_25_open_seats_fits(parlour):
    table = await (await parlour.table("minimisere", PEOPLE[:5], pace="daily")).table()
    awaited = next(player for player in table.players if player.turn)
    large = 2**63 - 1
    many = [replace(table, id=10**6 + n, guild_id=large, channel_id=large) for n in range(25)]

    post = games_post(awaited.id, many, many)

    assert_fits(post)
    assert "more in the menu" in post.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**bold**", r"\*\*bold\*\*"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("[a](http://b.c)", r"\[a\](http\:\/\/b.c)"),
        ("# big\n> quote", r"\# big \> quote"),
        ("1. first", r"1\. first"),
        ("back\\", "back\\\\"),
        ("\u202eevil", "evil"),
        ("דנה", "דנה\u200e"),
        ("\x00 ", "?"),
    ],
)
def test_a_name_is_shown_as_typed_and_nothing_more(name, shown):
    assert safe(name) == shown


def test_a_long_name_is_cut_between_characters():
    assert plain("🃏" * 32) == "🃏" * 9 + "…"

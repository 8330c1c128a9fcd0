"""`/play` offers a seat at a like lobby before it opens a second."""

import pytest

from bot.cogs import play_options
from bot.present.post import action
from engine.games import GAMES
from sandbox import Permission
from tests.e2e.sights import labels
from tests.features.lessons.test_lessons import offer as lesson_end

OFFER = ["Join", "Open my own"]


async def is_offered(club, member, game="euchre", **options):
    """Tell whether `/play` offers a seat. A lobby that it opens instead is cancelled."""
    answer = await club.command(member, f"play {game}", **options)
    if "Cancel" in labels(answer):
        await club.click(member, answer, "Cancel")
    return labels(answer) == OFFER


async def test_play_offers_a_seat_at_a_like_lobby_and_opens_none(club):
    table = await club.lobby(people=[club.ann], pace="daily")

    offer = await club.command(club.bob, "play euchre")

    assert offer.ephemeral
    assert all(words in offer.content for words in ("table 1", "**Ann**", "1 day a turn"))
    await club.click(club.bob, offer, "Join")
    assert "**Bob**" in table.lobby.content
    assert "table 2" not in (await club.command(club.bob, "games")).content


async def test_a_lobby_is_alike_if_it_has_all_that_was_typed(club):
    await club.lobby(people=[club.ann], pace="daily", preset="american")

    for options in ({"pace": "24h"}, {"preset": "american", "players": 4}, {"casual": False}):
        assert await is_offered(club, club.bob, **options), options
    for options in (
        {"game": "squint"},
        {"pace": "live"},
        {"preset": "british"},
        {"players": 2},
        {"target": 10},
        {"joker": True},
        {"casual": True},
        {"length": 4},
        {"format": "classic"},
        {"computers": "expert"},
        {"invite": club.cat},
    ):
        assert not await is_offered(club, club.bob, **options), options


async def test_the_usual_pace_is_offered_first_and_then_the_fullest_lobby(club):
    await club.lobby(people=[club.ann, club.bob, club.cat], pace="daily")
    await club.lobby(people=[club.ann])
    await club.lobby(people=[club.bob, club.cat])

    assert "table 3" in (await club.command(club.dan, "play euchre")).content


async def test_only_a_lobby_that_the_member_can_see_and_join_is_offered(club):
    elsewhere = club.sandbox.add_channel(club.guild, "general")
    table = await club.lobby(people=[club.ann])
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL, who=club.bob)
    await club.command(club.ann, "avoid", member=club.cat)
    await club.command(club.dan, "avoid", member=club.ann)
    await club.command(club.ann, "moderate bar", member=club.eve)

    async def offered():
        return {m for m in club.members if await is_offered(club, m, channel=elsewhere)}

    assert await offered() == {club.fay, club.gus}
    setup = await club.click(club.ann, table.lobby, "Set up")
    await club.select(club.ann, setup, club.gus, menu="Invite only these members")
    assert await offered() == {club.gus}


async def test_opening_ones_own_keeps_every_option_and_happens_once(club):
    options = {
        **{"pace": "1,5h", "preset": "american", "players": 4, "computers": "expert"},
        **{"casual": True, "pack": 32, "joker": True, "stick_the_dealer": False},
        **{"defend_alone": "against_loner", "lone_lead": "eldest", "format": "fixed"},
        **{"length": 12, "play_out": False},
    }
    first = await club.lobby(people=[club.ann], **options)
    offer = await club.command(club.bob, "play euchre", **options)
    await club.restart()

    lobby = await club.click(club.bob, offer, "Open my own")

    assert not lobby.ephemeral
    assert (await club.tables.get(2)).table.plan == (await first.state()).table.plan
    again = await club.click(club.bob, offer, "Open my own")
    assert again.ephemeral
    assert "table 2" in again.content


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.key)
def test_all_the_options_of_a_game_fit_in_a_button(game):
    kinds, choices = play_options.parameters(game)
    given = {name: True for name, kind in kinds.items() if kind is bool}
    given |= {option.key: option.bounds[1] for option in game.options if option.bounds}
    given |= {name: each[-1].value for name, each in choices.items()}
    given |= {"pace": "604800s", "length": 24}

    text = play_options.packed(game, given)

    assert len(action("open own", game.key, text)) <= 100
    assert play_options.unpacked(game, text) == given


async def test_an_offer_from_a_release_with_other_options_opens_nothing(club, monkeypatch):
    await club.lobby(people=[club.ann])
    offer = await club.command(club.bob, "play euchre", computers="good")
    monkeypatch.setattr(play_options, "LEVELS", {"new": "new", **play_options.LEVELS})

    assert "nothing has changed" in (await club.click(club.bob, offer, "Open my own")).content


async def test_the_button_that_opens_a_table_offers_a_like_lobby_too(club):
    await club.lobby("anarchy", [club.ann])
    end = await lesson_end(club, club.bob)

    offer = await club.click(club.bob, end, "Open a table")

    assert labels(offer) == OFFER
    assert "table 2" in (await club.click(club.bob, offer, "Open my own")).content

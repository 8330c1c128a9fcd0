"""The card of `/help`, and how few taps lead from it to a first card."""

import pytest

from bot.demo.script import action_of
from engine.games import GAMES
from sandbox import Permission
from tests.e2e.sights import labels
from tests.features.daily.test_daily import workers  # noqa: F401


def moves_on(message):
    found = ((button, *action_of(button)) for button in message.buttons if not button.disabled)
    return {
        args[-1]: button.custom_id
        for button, verb, args in found
        if verb in ("move", "daily-move", "challenge-move", "lesson")
    }


async def taps_to_a_card(club, *path):
    """Return the taps up to and with a first card, but for the calls that the game asks for first.

    Showing a card, as in Squint, is such a call. So is a discard.
    """
    message, taps = await club.command(club.bob, "help"), 0
    for label in path:
        message, taps = await club.click(club.bob, message, label), taps + 1
    message = [each for each in club.bob.sees(club.channel) if each.ephemeral][-1]
    for _ in range(6):
        moves = moves_on(message)
        assert moves, message.content
        card = next((move for move in moves if move.startswith("play ")), None)
        before = message.content
        await club.click(club.bob, message, moves[card or next(iter(moves))])
        assert message.content != before
        if card:
            return taps + 1
    raise AssertionError(f"No card can be played:\n{message.content}")


async def test_the_card_is_short_and_offers_every_way_in(club):
    card = await club.command(club.bob, "help")

    assert card.ephemeral
    assert len(card.content.split()) <= 30
    assert labels(card) == ["Play", "Learn", "Today's deal", "Challenge", "Leaderboard", "More"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_play_takes_three_taps(club, game):
    assert await taps_to_a_card(club, "Play", game.title) == 3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_learn_takes_three_taps(club, game):
    assert await taps_to_a_card(club, "Learn", game.title) == 3


@pytest.mark.usefixtures("workers")
async def test_todays_deal_takes_two_taps(club):
    assert await taps_to_a_card(club, "Today's deal") == 2


@pytest.mark.usefixtures("workers")
async def test_a_challenge_takes_three_taps(club):
    assert await taps_to_a_card(club, "Challenge", "Euchre") == 3


@pytest.mark.parametrize("obstacle", ["moderators", "permissions"])
async def test_where_no_table_can_be_the_game_is_played_in_private(club, obstacle):
    if obstacle == "moderators":
        elsewhere = club.sandbox.add_channel(club.guild, "tables")
        await club.command(club.ann, "setup channel", elsewhere, purpose="Tables")
    else:
        club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)

    assert await taps_to_a_card(club, "Play", "Euchre") == 3
    assert [each.messages for each in club.guild.channels.values() if each.messages] == []


async def test_play_also_opens_a_table_for_others(club):
    games = await club.click(club.bob, await club.command(club.bob, "help"), "Play")

    lobby = await club.select(club.bob, games, "Squint")

    assert not lobby.ephemeral
    assert "Cat" in (await club.click(club.cat, lobby, "Join")).content


async def test_the_leaderboard_is_shown_to_whoever_taps(club):
    board = await club.click(club.bob, await club.command(club.bob, "help"), "Leaderboard")

    assert board.ephemeral
    assert "### Ratings" in board.content

"""What challenges do to ratings, boards, profiles and the history."""

import re

from bot.demo.duplicate import moves_on
from bot.features.standings.sql import standings
from bot.values.clock import DAY
from tests.features.challenges.duel import Duel


async def won_by(club, winner, loser, game="euchre"):
    """The loser gives up in the last deal."""
    duel = await Duel.made(club, winner, loser, game=game)
    await duel.play(winner, duel.hand)
    hand = await duel.accept(loser)
    while len(await duel.plays(loser)) < 3:
        if moves_on(hand):
            await duel.move(loser, hand)
        else:
            await club.click(loser, hand, "Next deal")
    await duel.give_up(loser, hand)
    return duel


async def changes(club, duel):
    return (await standings.rating_changes(club.database, [duel.id]))[duel.id]


async def board(club, **options):
    return (await club.command(club.eve, "leaderboard", **options)).content


async def test_challenges_have_a_rating_and_a_board_of_their_own(club):
    duel = await won_by(club, club.ann, club.bob, "minimisere")
    ann, bob = map((await changes(club, duel)).get, (club.ann.id, club.bob.id))
    assert bob.after < 1000 < ann.after
    assert f"Ann {ann.after}?" in duel.result.content
    for options in ({}, {"board": "challenges", "game": "minimisere"}):
        assert f"1\\. **Ann** {ann.after}? · won 1 of 1" in await board(club, **options)
    assert "No rated game" in await board(club, board="ratings")
    assert "No challenge" in await board(club, board="challenges", game="euchre")
    profile = (await club.command(club.ann, "profile")).content
    assert f"In challenges: {ann.after}? · won 1 of 1" in profile
    assert "Form" not in profile
    history = await club.command(club.cat, "history", member=club.bob)
    assert "Ann beat Bob" in history.content
    assert (await club.select(club.cat, history, str(duel.id))).content == duel.result.content


async def test_farming_one_friend_pays_less_and_less_whatever_the_game(club):
    games = ("euchre", "euchre-2", "euchre-3", "euchre", "euchre-2")
    duels = [await won_by(club, club.ann, club.bob, game) for game in games]
    weights = [(await changes(club, duel))[club.ann.id].weight for duel in duels]
    assert [round(weight * 3 / 2, 2) for weight in weights] == [1, 1, 1, 0.5, 0.25]


async def test_a_win_by_an_instant_concession_is_worth_nothing_and_the_loss_counts(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.give_up(club.bob, await duel.accept(club.bob))
    await duel.play(club.ann, duel.hand)
    found = await changes(club, duel)
    assert found[club.bob.id].after < found[club.ann.id].after == 1000


async def test_a_void_challenge_leaves_the_board_and_a_recount_changes_nothing_else(club):
    await won_by(club, club.cat, club.dan)
    before = await board(club, board="challenges")
    duel = await won_by(club, club.ann, club.bob)
    await club.command(club.ann, "moderate void", table=duel.id)
    assert await board(club, board="challenges") == before
    assert "void" in (await club.command(club.ann, "history", table=duel.id)).content


async def test_a_seasons_end_freezes_the_board_and_halves_the_ratings(club):
    duel = await won_by(club, club.ann, club.bob)
    gain = (await changes(club, duel))[club.ann.id].after - 1000
    await club.skip(40 * DAY)
    assert f"**Ann** {1000 + gain}" in await board(club, board="challenges", season="#1")
    now = re.search(r"Ann\*\* (\d+)", await board(club, board="challenges", season="All time"))
    assert abs(int(now[1]) - 1000 - gain / 2) <= 0.75


async def test_a_hidden_members_rating_is_in_no_result_and_on_no_board(club):
    await club.click(club.bob, await club.command(club.bob, "privacy"), "Hide me from boards")
    duel = await won_by(club, club.ann, club.bob)
    (ratings,) = (line for line in duel.result.content.splitlines() if "Ratings" in line)
    assert "Bob" not in ratings
    assert "Ann" in ratings
    assert "Bob" not in await board(club, board="challenges")


async def test_the_export_holds_the_board_of_challenges(club):
    await won_by(club, club.ann, club.bob)

    sent = await (await club.ann.command(club.channel, "moderate export")).finished()

    assert re.search(r"challenges,euchre,1,.*,Ann,", sent.attachments[2].data.decode())

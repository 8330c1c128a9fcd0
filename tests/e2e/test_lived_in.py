"""The demo's lived-in server."""

from bot.demo import lived_in
from bot.demo.stage import staged
from bot.features.standings.sql import ladders, results
from engine.games import GAMES


async def test_the_demo_starts_with_a_past_and_posts_none_of_its_games(
    database_url, monkeypatch, caplog
):
    monkeypatch.setattr(lived_in, "_SEASONS", (("Opening season", 6), (None, 1)))
    async with staged(database_url, is_scripted=True, is_lived_in=True) as stage:
        await stage.bot.settle()
        database, guild = stage.bot.services.database, stage.guild
        played = await results.after(database, guild.id, 0, most=100)
        seasons = await ladders.seasons(database, guild.id)
        (news,) = (channel for channel in guild.channels.values() if channel.name == "standings")
        crowned = [m for m in stage.members if "Champion" in {r.name for r in guild.members[m]}]

    assert [season.is_closed for season in seasons] == [True, False]
    assert {result.game for result in played} == set(GAMES)
    assert {(result.kind, result.is_finished) for result in played} == {("rated", True)}
    assert {result.season for result in played} == {1, 2}
    assert any("Opening season" in message.content for message in news.messages)
    assert any(message.pinned for message in news.messages)
    assert crowned
    assert stage.channel.messages == []
    assert [member.dms for member in stage.members] == [[]] * len(stage.members)

    async with staged(database_url, is_scripted=True, is_lived_in=True) as stage:
        again = await results.after(stage.bot.services.database, guild.id, 0, most=100)
    assert again == played
    assert caplog.records == []

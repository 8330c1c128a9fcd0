"""Many games in little time: they are really played, but straight through the table service."""

from bot.features.standings import settings
from bot.tables import lobby, plans
from bot.values.clock import HOUR
from bot.values.member import Person
from bot.values.server import Server, ServerSettings
from engine.games import GAMES
from tests.features.standings.without_discord.club import play_deals, won_by


async def play(club, *people, game="euchre", winner=0, origin=None, **plan):
    """Play a game that the seat `winner` wins, and post only its last deal."""
    first, *others = (Person(member.id, member.name) for member in people)
    plan = plans.plan_for(GAMES[game], ServerSettings(), length=GAMES[game].usual_seats, **plan)
    club.clock.skip(HOUR)
    server = Server(club.guild.id)
    async with (
        club.database.transaction() as tx,
        club.tables.create(tx, server, club.channel.id, plan, first.id) as change,
    ):
        for person in (first, *others):
            await lobby.join(change, person)
        change.table.draws_seats, change.table.origin = False, origin
        await lobby.deal(change)
        # The last deal is a change of its own, so that the game's end is posted.
        play_deals(change, plan.length - 1, until=won_by(winner))
        change.news.clear()
    await club.tables.do(change.table.id, play_deals, until=won_by(winner))
    await club.settle()
    return change.table.id


async def set_up(club, **values):
    async with (
        club.database.transaction() as tx,
        settings.changing(tx, Server(club.guild.id), club.clock.now()) as server,
    ):
        for name, value in values.items():
            setattr(server.settings, name, value)
    await club.settle()

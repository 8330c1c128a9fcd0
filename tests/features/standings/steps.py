"""What the tests of boards and seasons do and read, through the real bot."""

import re

from bot.features.standings.sql import results
from bot.present.unmarked import unmarked
from sandbox import Permission


def text(message):
    return unmarked(message.content)


async def board(club, asker=None, **options):
    return text(await club.command(asker or club.ann, "leaderboard", **options))


async def figures(club, **options):
    found = re.findall(r"^\d+\. \W*(\w+) (\d+)", await board(club, **options), re.M)
    return {name: int(figure) for name, figure in found}


async def result(club, table):
    return await results.get(club.database, club.guild.id, table)


async def end_season(club):
    await club.click(club.ann, await club.command(club.ann, "season end"), "End the season")
    await club.settle()
    return next(m for m in reversed(club.channel.messages) if "A new season has" in m.content)


async def with_champion(club, **options):
    club.sandbox.grant(club.guild, Permission.MANAGE_ROLES)
    role = club.sandbox.add_role(club.guild, "Champion")
    await club.command(club.ann, "setup role", purpose="champion", role=role)
    await club.command(club.ann, "setup seasons", **{"games": 1, "opponents": 1} | options)
    return lambda: {m.name for m in club.members if role in club.guild.members[m]}

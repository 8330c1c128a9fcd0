"""Opening a table that has house rules."""

from bot.present.rulebook import option_title
from engine.games import GAMES

EVERY_HOUSE_RULE = {option.key: True for option in GAMES["euchre"].options if option.is_house_rule}


async def table_with(club, rules, people, *, game="euchre", **options):
    """Open a table, tick the house rules among these rules in its form, and start it."""
    opener, *others = people
    if len(people) != GAMES[game].usual_seats:
        options.setdefault("players", len(people))
    table = await club.lobby(game, [opener], **options)
    if ticks := [option_title(o) for o in GAMES[game].options if o.is_house_rule and rules[o.key]]:
        await club.choose_rules(opener, table.lobby, *ticks)
    for member in others:
        await club.click(member, table.lobby, "Join")
    table.people = list(people)
    return await club.begin(table)

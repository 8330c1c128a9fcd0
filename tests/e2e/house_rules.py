"""Opening a table that has house rules."""

from engine.games import GAMES

EVERY_HOUSE_RULE = {option.key: True for option in GAMES["euchre"].options if option.is_house_rule}


async def table_with(club, rules, people, *, game="euchre", **options):
    """Start a table at which the house rules among these rules are in force."""
    keys = (option.key for option in GAMES[game].options if option.is_house_rule)
    chosen = {key: rules[key] for key in keys if rules.get(key)}
    if len(people) != GAMES[game].usual_seats:
        options.setdefault("players", len(people))
    return await club.table(game, people, **chosen, **options)

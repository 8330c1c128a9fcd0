"""The Rules form, for a lobby and for rules that a server saves."""

from bot.present import frame
from bot.present.form import Field, Form
from bot.present.lobby import pace_label
from bot.present.post import Button, Item, Post, Style, action
from bot.present.reader import _, ngettext
from bot.present.rulebook import differences_text, option_title, preset_title, rules_summary
from bot.values import rule_sets
from bot.values.rules_form import BOXES, GOAL, LAST, PACE, PLAYERS, PRESET, ROUNDS, TO, USUAL, Offer
from bot.values.table import DAILY, LIVE, RELAXED, Plan, Table
from engine.options import Rules


def table_form(table: Table, offer: Offer) -> Form:
    plan = table.plan
    fields = (*_rule_fields(offer), _goals(offer, plan), _paces(plan), _players(table))
    title = _("Rules of {table}", table=frame.title(table))
    return Form(title, action("rules chosen", table.id), _with_a_choice(*fields))


def saving_form(name: str, offer: Offer, *, is_default: bool) -> Form:
    id = action("rules saved", offer.game.key, int(is_default), name)
    return Form(name, id, _with_a_choice(*_rule_fields(offer), _goals(offer, None)))


def last_rules_post(table: Table, rules: Rules) -> Post:
    summary = rules_summary(table.game, rules)
    button = Button(_("Use these rules"), action("last rules", table.id), Style.MAIN)
    return Post(_("Last time you chose: {rules}", rules=summary), ((button,),))


def _with_a_choice(*fields: Field) -> tuple[Field, ...]:
    return tuple(field for field in fields if len(field.items) + field.has_checkboxes > 1)


def _rule_fields(offer: Offer) -> tuple[Field, Field]:
    sets = tuple(_set_item(offer, name, rules) for name, rules in offer.sets.items())
    boxes = tuple(
        Item(_(option_title(option)), option.key, _(option.description), is_ticked)
        for option, is_ticked in offer.boxes.items()
    )
    note = _("A new preset sets its own boxes, except for those that you change now.")
    return (
        Field(_("Preset"), PRESET, sets, note),
        Field(_("House rules"), BOXES, boxes, has_checkboxes=True),
    )


def _set_item(offer: Offer, name: str, rules: Rules) -> Item:
    game = offer.game
    if name in rule_sets.presets(game):
        label, description = preset_title(name), differences_text(rules, game.rules(), game.options)
    else:
        label = _("Your last choice") if name == LAST else name
        description = rules_summary(game, rules)
    return Item(label, name, description or None, name == offer.chosen)


def _goals(offer: Offer, plan: Plan | None) -> Field:
    chosen, game = offer.goal_of(plan), offer.game
    goals = {USUAL: _("As usual for the preset and pace") if plan else _("As in the preset")}
    if option := game.option_named("target"):
        targets = sorted({*option.customary, offer.rules.number("target")})
        goals |= {f"{TO} {n}": _("First to {target}", target=n) for n in targets}
    elif plan:
        goals[TO] = _("To the game's own end")
    if plan:
        for n in sorted({1, 2, (plan.length or plan.seats) // plan.seats}):
            goals[f"{ROUNDS} {n}"] = ngettext("{n} deal a player", "{n} deals a player", n)
    items = tuple(Item(label, goal, None, goal == chosen) for goal, label in goals.items())
    note = _("At a slow pace, a fixed number of deals is usual. They run side by side.")
    return Field(_("Target"), GOAL, items, note if plan else None)


def _paces(plan: Plan) -> Field:
    paces = sorted({LIVE, RELAXED, DAILY, plan.turn_seconds})
    items = tuple(Item(pace_label(p), str(p), None, p == plan.turn_seconds) for p in paces)
    return Field(_("Pace"), PACE, items)


def _players(table: Table) -> Field:
    items = tuple(
        Item(ngettext("{n} player", "{n} players", n), str(n), None, n == table.plan.seats)
        for n in table.game.seat_counts
    )
    return Field(_("Players"), PLAYERS, items)

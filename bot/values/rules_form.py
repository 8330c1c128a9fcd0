"""What the Rules form shows of a table or of saved rules, and what its answer makes of them.

A form cannot redraw itself, so its checkboxes do not follow its menu of presets. An answer is
therefore read as changes to what was shown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.values import rule_sets
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import ServerSettings
from bot.values.table import Plan
from engine.game import Game
from engine.options import Option, Rules, Value

Answers = Mapping[str, Sequence[str]]
"""What was chosen in each field of a form, by the field's id."""

PRESET, BOXES, GOAL, PACE, PLAYERS = "preset", "rules", "target", "pace", "players"
LAST = "=last"
"""In the menu of presets, the member's last choice. No saved name has this sign in it."""
USUAL, TO, ROUNDS = "usual", "to", "rounds"
"""A goal is `usual`, `to 7`, or `rounds 2` for two deals a seat. A bare `to` has no target."""


@dataclass(frozen=True, slots=True)
class Offer:
    """The rules as they stand, and the others that can be chosen."""

    game: Game[Any]
    rules: Rules
    settings: ServerSettings
    last: Rules | None = None

    @property
    def sets(self) -> dict[str, Rules]:
        """The whole sets of rules in the menu, by their values there."""
        saved = rule_sets.saved(self.game, self.settings)
        last = {LAST: self.last} if self.last and self.last != self.rules else {}
        return last | saved | rule_sets.presets(self.game)

    @property
    def chosen(self) -> str:
        game, rules = self.game, self.rules
        saved = rule_sets.name_of(game, rules, game.options, self.settings)
        return saved or rule_sets.nearest_preset(game, rules)

    @property
    def boxes(self) -> dict[Option, bool]:
        """The options that have a checkbox, and whether each is ticked."""
        return {
            option: self.rules[option.key] != option.switch[0]
            for option in self.game.options
            if option.switch and option.has_box
        }

    def goal_of(self, plan: Plan | None) -> str:
        """Return how long a table plays. Saved rules have no plan, and so only a target."""
        if plan and plan.length:
            return USUAL if plan.has_usual_length else f"{ROUNDS} {plan.length // plan.seats}"
        target = self.rules.get("target", "")
        is_usual = target == self.sets[self.chosen].get("target", "")
        return USUAL if is_usual and not (plan and plan.is_slow) else f"{TO} {target}".strip()

    def rules_after(self, answers: Answers, plan: Plan | None = None) -> Rules:
        """Return the rules that an answer asks for, given the plan that the form showed."""
        name, goal = one(answers, PRESET) or self.chosen, one(answers, GOAL)
        if name not in self.sets:
            raise Refusal(TableRefusal.RULES_ARE_GONE)
        rules = dict(self.rules) if name == self.chosen else self._switched_to(name)
        for option, was_ticked in self.boxes.items():
            if option.switch and (option.key in answers.get(BOXES, ())) != was_ticked:
                rules[option.key] = option.switch[not was_ticked]
        kind, _, number = goal.partition(" ")
        if kind == TO and number:
            rules["target"] = number
        elif kind == USUAL != self.goal_of(plan) and "target" in rules:
            rules["target"] = self.sets[name]["target"]
        return self.game.rules(rules)

    def _switched_to(self, name: str) -> dict[str, Value]:
        """A new preset keeps the boxes that were added to the old one. Saved rules come whole."""
        game, presets = self.game, rule_sets.presets(self.game)
        if name not in presets:
            return dict(self.sets[name])
        old = presets[rule_sets.nearest_preset(game, self.rules)]
        added = rule_sets.differences(self.rules, old, list(self.boxes))
        return {**presets[name], **{option.key: self.rules[option.key] for option in added}}


def one(answers: Answers, field: str) -> str:
    """Return what was chosen in a menu, or nothing if the form had no such menu."""
    return next(iter(answers.get(field, ())), "")

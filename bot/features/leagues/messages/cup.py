"""A cup's bracket, in words and as a picture, and the rules that only a cup has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.leagues.bracket import (
    Bracket,
    Fate,
    Heat,
    Side,
    TieBreak,
    going_through,
    sides_a_table,
)
from bot.features.leagues.messages.standings import names_of
from bot.features.leagues.messages.state import league_label
from bot.features.leagues.values import League, Standing
from bot.present.names import labels, safe
from bot.present.pictures.bracket import MOST_COLUMNS, MOST_LINES, BracketDrawing, Column, Ink, Slot
from bot.present.post import Picture, lines
from bot.present.reader import N_, _, ngettext
from bot.present.words import listed, small

_LAST_ROUNDS = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))
_REMARKS = {Fate.BYE: N_("bye"), Fate.ABSENT: N_("absent"), Fate.RESIGNED: N_("resigned")}
_TIE_BREAKS = {TieBreak.COUNT_BACK: N_("on count-back"), TieBreak.SEED: N_("on seeding")}

Section = dict[int, list[Heat]]
"""As much of a bracket as one message shows: some heats of each round, by the round's number."""


def sections(league: League, bracket: Bracket, round: int) -> list[Section]:
    """Cut up the bracket from a round on. Near its end, earlier rounds fill the picture."""
    levels = (MOST_LINES // league.plan.seats).bit_length()
    size, depth = 2 ** (levels - 1), min(levels, MOST_COLUMNS)
    first = max(0, min(round - 1, len(bracket) - depth))
    return [
        {
            first + at + 1: heats[start >> at : (start + size) >> at]
            for at, heats in enumerate(bracket[first : first + depth])
        }
        for start in range(0, len(bracket[first]), size)
    ]


def round_title(league: League, number: int) -> str:
    if (to_go := league.length - number) < len(_LAST_ROUNDS):
        return _(_LAST_ROUNDS[to_go])
    return _("Round {number}", number=number)


class BracketWords(NamedTuple):
    """`names` are by entrant, and withheld where the standings withhold them."""

    league: League
    names: dict[int, str]

    @staticmethod
    def of(league: League, standings: Sequence[Standing]) -> "BracketWords":
        shown = {
            user_id: name
            for line in standings
            for user_id, name in zip(line.user_ids, names_of(line), strict=True)
        }
        names = {each.number: shown.get(each.user_id, "") for each in league.entrants}
        return BracketWords(league, names)

    def text(self, section: Section, *, headed: int | None = None) -> str:
        """Say all that the section's picture shows. `headed` is the round named just above."""
        parts = list[str]()
        for number, heats in section.items():
            if said := list(self.heat_lines(heats)):
                is_named = number == headed and not parts
                title = None if is_named else small(round_title(self.league, number))
                parts.append(lines(title, said))
        return lines(parts)

    def heat_lines(self, heats: Sequence[Heat]) -> Iterator[str]:
        """Yield a line for each heat that anybody has reached. Those who go through are bold."""
        for heat in (heat for heat in heats if heat.sides):
            words = self._naming_all() if heat.table_id and not heat.is_decided else self
            sides = [words._side_text(side) for side in heat.sides]
            if heat.is_decided:
                tie_break = [_(_TIE_BREAKS[heat.tie_break])] if heat.tie_break else []
                yield " · ".join([*sides, *tie_break])
                continue
            sides += ["?"] * (not heat.is_drawn)
            players = listed(sides)
            if len(sides) == 2:
                players = _("{one} against {other}", one=sides[0], other=sides[1])
            if heat.table_id:
                players = _("Table {number}: {players}", number=heat.table_id, players=players)
            yield players

    def side_name(self, side: Side) -> str:
        return " & ".join(map(safe, self._names(side)))

    def picture(self, section: Section) -> Picture:
        league, slots = self.league, sides_a_table(self.league)
        columns = tuple(
            Column(round_title(league, number), tuple(map(self._box, heats)))
            for number, heats in section.items()
        )
        heading = league_label(league)
        drawing = BracketDrawing(heading, _("A member"), columns, slots, league.plan.seats // slots)
        said = _("The bracket of {cup}, as the message gives it in words.", cup=heading)
        return Picture(drawing, said)

    def _naming_all(self) -> "BracketWords":
        """Players have to find their table, so one that is in play names the hidden too."""
        return BracketWords(self.league, self.names | labels(self.league.names))

    def _names(self, side: Side) -> tuple[str, ...]:
        return tuple("🤖" if number is None else self.names[number] for number in side.unit)

    def _side_text(self, side: Side) -> str:
        name = f"**{self.side_name(side)}**" if side.is_through else self.side_name(side)
        if side.fate in _REMARKS:
            return f"({side.seed}) {name}: {_(_REMARKS[side.fate])}"
        return f"({side.seed}) {name}" + ("" if side.total is None else f" {side.total}")

    def _box(self, heat: Heat) -> tuple[Slot, ...]:
        def slot(side: Side) -> Slot:
            ink = Ink.THROUGH if side.is_through else Ink.OUT if side.is_out else Ink.WAITING
            has_gone = side.fate in (Fate.ABSENT, Fate.RESIGNED)
            figure = "–" if has_gone else "" if side.total is None else str(side.total)
            return Slot(side.seed, self._names(side), figure, ink)

        slots = [slot(side) for side in heat.sides]
        has_bye = any(side.fate is Fate.BYE for side in heat.sides)
        if has_bye and len(slots) < sides_a_table(self.league):
            slots.append(Slot(None, (_(_REMARKS[Fate.BYE]),), ink=Ink.OUT))
        return tuple(slots)


def knock_out_text(league: League) -> str:
    return ngettext(
        "Knock-out, seeded by rating: the winner of each table goes through.",
        "Knock-out, seeded by rating: the best {n} of each table go through.",
        going_through(league),
    )


def tie_rule() -> str:
    return _("**A tie** goes to the better last deal, and so on back; then to the better seed.")


def absence_rule(league: League) -> str:
    if league.has_fixed_pairs:
        return _(
            "**Absence.** A computer plays for a missing partner. A pair is out if both have "
            "dropped out when their game starts, or neither is seated when it ends."
        )
    return _(
        "**Absence.** You are out if you have dropped out when your game starts, "
        "or are not in your seat when it ends."
    )

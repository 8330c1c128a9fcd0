"""A game's options, declared once for commands, lobbies, records and the manual."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.errors import BadInput, quoted

Value = bool | int | str

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Option:
    """One option. Its type is that of its default; `choices` or `bounds` narrow it."""

    key: str
    description: str
    default: Value
    choices: tuple[Value, ...] = ()
    bounds: tuple[int, int] | None = None
    names: tuple[str, ...] = ()
    """What players call it, the usual name first. Each can be typed for its key."""
    is_house_rule: bool = False
    """It is chosen in the lobby, and is no option of `/play`."""
    is_fine_point: bool = False
    """Few players have heard of it, so the lobby's form leaves it to the preset."""
    needs_partners: bool = False
    """It changes nothing where each plays for themselves."""
    ends_race: bool = False
    """It says when a match is won, and so changes nothing in one of a fixed length."""
    off: Value | None = None
    """The choice that switches it off, if there is one. The default then switches it on."""
    customary: tuple[int, ...] = ()
    """The numbers that a menu offers, within `bounds`."""

    @property
    def switch(self) -> tuple[Value, Value] | None:
        """Its values for off and for on, if it is a thing to switch."""
        if isinstance(self.default, bool):
            return False, True
        return None if self.off is None else (self.off, self.default)

    @property
    def has_box(self) -> bool:
        """Whether the lobby's form has a checkbox for it."""
        return self.switch is not None and not self.is_fine_point

    def is_called(self, typed: str) -> bool:
        """Tell whether a name means this option, whatever its case, spacing and punctuation."""
        return letters(typed) in map(letters, (self.key, *self.names))

    @property
    def accepts(self) -> str:
        """The values that the option takes, in words."""
        if self.choices:
            *most, last = map(str, self.choices)
            return f"{', '.join(most)} or {last}"
        if self.bounds:
            return f"a whole number from {self.bounds[0]} to {self.bounds[1]}"
        return "true or false"

    def read(self, given: object) -> Value:
        """Return the value meant, also where it was typed as text or in another letter case."""
        value = given
        if isinstance(value, str):
            value = text = spelled(value)
            if self.switch and text in _TRUTHS:
                value = self.switch[_TRUTHS[text]]
            elif isinstance(self.default, int) and text.isdecimal() and len(text) < 10:
                value = int(text)
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, int | str) and self._allows(value):
            return value
        raise BadInput(f"option {self.key} must be {self.accepts}, not {quoted(given)}")

    def _allows(self, value: Value) -> bool:
        if type(value) is not type(self.default):
            return False
        if self.bounds:
            return self.bounds[0] <= int(value) <= self.bounds[1]
        return not self.choices or value in self.choices


class Rules(Mapping[str, Value]):
    """Every option of a game with its value. Made by `Game.rules`, and never changed."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._values = dict(values)

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Rules({self._values})"

    def number(self, key: str) -> int:
        return int(self._values[key])


def spelled(name: str) -> str:
    """Return a typed name as the engine spells it: `Stick the dealer` as `stick_the_dealer`."""
    return "_".join(name.lower().replace("-", " ").split()) if name[:1] != "-" else name


def letters(name: str) -> str:
    """Return all that matters of a typed name: no case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))

"""Members' names as messages show them: short, free of markup, and no two alike."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import count, islice

from bot.present.post import clipped, length
from bot.present.reader import _
from bot.values.table import Table

_LONGEST_NAME = 20
_LONGEST_ESCAPED = 22
_LONGEST_ENDING = 7
COMPUTERS = ("Pip", "Dot", "Chip", "Cog", "Bolt", "Bit", "Gizmo")
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:/]|^[-+]|(?<=^\d)\.")
# These would turn the rest of a line around.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@lru_cache(maxsize=4096)
def plain(text: str, most: int = _LONGEST_NAME) -> str:
    """Return somebody's text on one short line, for a label, where no markup applies."""
    spaced = " ".join(text.translate(_DIRECTION_MARKS).split())
    visible = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return clipped(visible, most) or "?"


@lru_cache(maxsize=4096)
def safe(text: str, most: int = _LONGEST_NAME) -> str:
    """Return somebody's text so that a message shows it as typed: no markup, link or mention."""
    shown = _MARKUP.sub(r"\\\g<0>", plain(text, most)).replace("@", "@\u200b")
    # Without the mark, a score or a card that follows a Hebrew or Arabic name would come before it.
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in shown)
    return f"{shown}\u200e" if is_right_to_left else shown


def labels(names: Mapping[int, str]) -> dict[int, str]:
    """Shorten the names of members who are shown together, so that no two look alike.

    Long names that begin alike keep their endings. If that is not enough, they are numbered in
    the order of their keys: "Ann (1)" and "Ann (2)". A message needs `safe` on top of this.
    """
    found = {key: _short(name) for key, name in names.items()}
    taken, keys_by_label = set(found.values()), defaultdict(list)
    for key in sorted(found):
        keys_by_label[found[key]].append(key)
    for alike in (keys for keys in keys_by_label.values() if len(keys) > 1):
        better = [_with_ending(names[key]) for key in alike]
        if len(set(better) - taken) < len(alike):
            numbered = (_short(names[alike[0]], f" ({number})") for number in count(1))
            better = list(islice((each for each in numbered if each not in taken), len(alike)))
        found.update(zip(alike, better, strict=True))
        taken.update(better)
    return found


def member_name(key: int, names: Mapping[int, str]) -> str:
    """Name one of the members who are shown together, in a message."""
    return safe(labels(names)[key]) if key in names else _("A former member")


def player_labels(table: Table) -> dict[int, str]:
    return labels({player.id: player.name for player in table.players})


def seat_labels(table: Table) -> list[str]:
    """Name whoever plays each seat, be it a member or a computer."""
    players, computers, names = player_labels(table), iter(COMPUTERS), {}
    for seat in range(table.plan.seats):
        # A computer that has made way for a late guest uses up a name, so the others keep theirs.
        if all(player.is_substitute for player in table.players if player.seat == seat):
            names[seat] = f"🤖{next(computers)}"
        owner = table.owner(seat)
        if owner and owner.is_away and table.is_open:
            names[seat] = _("🤖 for {name}", name=players[owner.id])
        elif owner:
            names[seat] = players[owner.id]
    return list(labels(names).values())


def seat_names(table: Table) -> list[str]:
    # The word joiner keeps a line from breaking between a computer's mark and its name.
    return [safe(label).replace("🤖", "🤖\u2060") for label in seat_labels(table)]


def solitary_names(name: str, seats: int) -> list[str]:
    """Name the seats of a deal without a table: a member in the first, and then computers."""
    return [safe(name), *(f"🤖\u2060{computer}" for computer in COMPUTERS[: seats - 1])]


def player_name(table: Table, user_id: int | None) -> str:
    player = table.player(user_id)
    return safe(player_labels(table)[player.id]) if player else _("A member")


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def named(user_id: int | None, name: str | None) -> str:
    """Name a member who is not pinged. A bare mention of one may show as `@unknown-user`."""
    if not user_id or user_id < 0:
        return _("a forgotten member")
    return f"{safe(_short(name))} ({mention(user_id)})" if name else mention(user_id)


def _with_ending(name: str) -> str:
    """Shorten a name in its middle instead of at its end."""
    whole = plain(name, length(name) + 1)
    return whole if whole == _short(name) else _short(name, whole[-_LONGEST_ENDING:].lstrip())


@lru_cache(maxsize=4096)
def _short(name: str, ending: str = "") -> str:
    """Cut a name to fit with an ending. A hand repeats each name often, so escapes count too."""
    cuts = (plain(name, most) + ending for most in range(_LONGEST_NAME - length(ending), 0, -1))
    return next(cut for cut in cuts if length(safe(cut)) <= _LONGEST_ESCAPED)

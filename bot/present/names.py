"""People's names and other text of theirs, made safe to stand in a message."""

import re
import unicodedata
from functools import lru_cache

from bot.present.post import clipped, length
from bot.present.reader import _
from bot.values.table import Table

_LONGEST_NAME = 20
_ROOM = 22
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


def seat_labels(table: Table) -> list[str]:
    """Name whoever plays each seat. Two of one name are told apart by their seats."""
    names = []
    computers = iter(COMPUTERS)
    for seat in range(table.plan.seats):
        owner = table.owner(seat)
        if owner is None:
            names.append(f"🤖{next(computers)}")
        elif owner.is_away and table.is_open:
            names.append(_short(_("🤖 for {name}", name=plain(owner.name))))
        else:
            names.append(_short(owner.name))
    return [
        name if names.count(name) == 1 else f"{plain(name, _LONGEST_NAME - 2)} {seat + 1}"
        for seat, name in enumerate(names)
    ]


def seat_names(table: Table) -> list[str]:
    # The word joiner keeps a line from breaking between a computer's mark and its name.
    return [safe(label).replace("🤖", "🤖\u2060") for label in seat_labels(table)]


def player_name(table: Table, user_id: int | None) -> str:
    player = table.player(user_id)
    return safe(_short(player.name)) if player else _("A member")


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def named(user_id: int | None, name: str | None) -> str:
    """Name a member who is not pinged. A bare mention of one may show as `@unknown-user`."""
    if not user_id or user_id < 0:
        return _("a forgotten member")
    return f"{safe(_short(name))} ({mention(user_id)})" if name else mention(user_id)


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    """A hand repeats each name many times, so its escapes count towards its length too."""
    fitting = (most for most in range(_LONGEST_NAME, 0, -1) if length(safe(name, most)) <= _ROOM)
    return plain(name, next(fitting))

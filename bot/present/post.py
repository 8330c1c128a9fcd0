"""A message as a plain value, and the ids of its buttons and menus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple, Protocol

MOST_CHARACTERS = 2000
MOST_ROWS = 5
MOST_IN_A_ROW = 5
MOST_IN_A_MENU = 25

_ID_VERSION = "1"
_FOR_SERVER = ":@"


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    id: str
    style: Style = Style.PLAIN
    is_enabled: bool = True
    emoji: str | None = None


class Item(NamedTuple):
    label: str
    value: str
    description: str | None = None
    is_chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    id: str
    items: tuple[Item, ...]


class MemberMenu(NamedTuple):
    """A choice of up to `most` members of the server, or of none."""

    placeholder: str
    id: str
    most: int
    chosen: tuple[int, ...] = ()


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: str | None = None


class Drawing(Protocol):
    """All that a picture shows, as a frozen value with its words already translated."""

    def png(self) -> bytes: ...


class Picture(NamedTuple):
    """`description` is the alt text. Delivery fills in `png` if it has the time and the right."""

    drawing: Drawing
    description: str
    png: bytes | None = None


Row = tuple[Button, ...] | Menu | MemberMenu


@dataclass(frozen=True, slots=True)
class Post:
    """Only `mentions` and `role_mentions` are mentioned, and only a loud post rings a phone.

    A picture may be left out, so the text says all that it shows. It is not compared, because
    a new picture alone is not worth a request.
    """

    text: str
    rows: tuple[Row, ...] = ()
    mentions: tuple[int, ...] = ()
    is_loud: bool = field(default=False, compare=False)
    files: tuple[Attachment, ...] = ()
    picture: Picture | None = field(default=None, compare=False)
    role_mentions: tuple[int, ...] = ()


def action(verb: str, *args: object) -> str:
    """Make the id of a button or menu. Ids outlive releases, so a verb keeps its arguments."""
    return ":".join((_ID_VERSION, verb, *map(str, args)))


def read_action(id: str) -> tuple[str, list[str]] | None:
    version, *parts = id.split(":")
    return (parts[0], parts[1:]) if version == _ID_VERSION and parts else None


def for_server(guild_id: int, id: str) -> str:
    """Make the id of a button or menu in a DM say which server it is about."""
    return f"{id}{_FOR_SERVER}{guild_id}"


def read_server(id: str) -> tuple[str, int | None]:
    """Undo `for_server`."""
    bare, _, guild_id = id.rpartition(_FOR_SERVER)
    return (bare, int(guild_id)) if bare and guild_id.isdecimal() else (id, None)


def rows_of(buttons: Sequence[Button], most: int = MOST_IN_A_ROW) -> tuple[Row, ...]:
    """Spread buttons evenly over as few rows as will hold them."""
    count = -(-len(buttons) // most)
    size, longer = divmod(len(buttons), count or 1)
    ends = [row * size + min(row, longer) for row in range(count + 1)]
    return tuple(tuple(buttons[start:end]) for start, end in pairwise(ends))


def lines(*parts: str | Iterable[str | None] | None) -> str:
    """Join lines, and lists of lines, leaving out the empty ones."""
    flat = (line for p in parts if p for line in ((p,) if isinstance(p, str) else p))
    return "\n".join(filter(None, flat))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def fitted(
    head: str, extras: Sequence[str | None], core: str, keep: str | None = None, joint: str = "\n\n"
) -> str:
    """Join texts. Until Discord takes that, leave out `extras` from the first on, but for one."""
    shown = list(extras)
    for extra in extras:
        if length(paragraphs(head, *shown, core)) > MOST_CHARACTERS and extra is not keep:
            shown.remove(extra)
    return joint.join(filter(None, (head, *shown, core)))


def joined(*posts: Post) -> Post:
    """Make one message of the text and rows of several, since follow-ups are scarce."""
    rows = tuple(row for post in posts for row in post.rows)
    return Post(paragraphs(*(post.text for post in posts)), rows)


def joined_if_they_fit(*posts: Post) -> tuple[Post, ...]:
    whole = joined(*posts)
    return (whole,) if length(whole.text) <= MOST_CHARACTERS else posts


def length(text: str) -> int:
    """Count as the strictest reading of Discord's limits would: in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipped(text: str, most: int) -> str:
    if 2 * len(text) <= most or length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def pages_of(items: Iterable[str], most: int = 1700) -> list[str]:
    """Gather lines into as few pages as will hold them. There is always one."""
    pages = [""]
    for item in items:
        if pages[-1] and length(pages[-1]) + length(item) >= most:
            pages.append("")
        pages[-1] = lines(pages[-1], item)
    return pages

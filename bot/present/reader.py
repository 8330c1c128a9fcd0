"""Who is reading: their language, and how they like cards shown.

Every text that a member reads passes through `_` or `ngettext`, which look the reader up. The
reader is set around the drawing of a message, not handed down, because every phrase needs it.
"""

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.values.language import LANGUAGES
from bot.values.language import N_ as N_


@dataclass(frozen=True, slots=True)
class Reader:
    """`faces` holds the markup of an emoji for each card that has one, by the card's notation."""

    language: str = "en"
    cards_in_words: bool = False
    faces: Mapping[str, str] = field(default_factory=dict)
    server_language: str | None = None
    """The language of the public messages that they see, if that is known."""


_DEFAULT = Reader()
_reader: ContextVar[Reader] = ContextVar("reader")


def reader() -> Reader:
    return _reader.get(_DEFAULT)


def set_reader(someone: Reader) -> None:
    """Set the reader for the rest of the running task."""
    _reader.set(someone)


@contextmanager
def read_by(someone: Reader) -> Iterator[None]:
    token = _reader.set(someone)
    try:
        yield
    finally:
        _reader.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its `{placeholders}`."""
    text = _catalogue(reader().language).gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message that depends on a number, which fills `{n}`."""
    return _catalogue(reader().language).ngettext(singular, plural, n).format(n=n, **values)


def public_label(label: str, language: str | None = None) -> str:
    """Translate the label of a button on a public message, which is in the server's language."""
    return _catalogue(language or reader().server_language or reader().language).gettext(label)


def load_catalogues() -> None:
    """Read every catalogue now, which takes too long to do while somebody waits."""
    for language in LANGUAGES:
        _catalogue(language)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compile a catalogue in memory, so that no compiled copy can fall behind its source."""
    source = files("data") / "locales" / f"{language}.po"
    if not source.is_file():
        return gettext.NullTranslations()
    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file, locale=language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)

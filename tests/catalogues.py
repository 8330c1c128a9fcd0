"""The translation script's functions, what a translation must keep, and a made-up language."""

import re
import runpy
from collections import Counter
from gettext import NullTranslations
from pathlib import Path
from string import Formatter, ascii_letters
from types import SimpleNamespace

from bot.values.language import LANGUAGES

script = SimpleNamespace(**runpy.run_path(Path(__file__).parents[1] / "scripts" / "translations"))
TRANSLATED = sorted(LANGUAGES.keys() - {"en"})

_CODE = r"`[^`\n]*`"
_MARKUP = re.compile(rf"{_CODE}|\*\*|\*|\|\||~~|__|\]\(|^(?:-#|#+|>|-) |\n", re.MULTILINE)
_LETTERS = str.maketrans(ascii_letters, "".join(chr(0x0410 + n) for n in range(52)))


def faults(english, translation, plurals=2):
    """Name what is wrong with a translation. Both are tuples of plural forms."""
    if len(translation) != (plurals if len(english) > 1 else 1):
        return ["the number of plural forms"]
    found = []
    for at, text in enumerate(translation):
        source = english[0] if at == 0 and len(translation) > 1 else english[-1]
        try:
            used = _placeholders(text)
        except ValueError:
            return ["an unmatched brace"]
        # One form may spell its number out, or use what only the other has in English.
        allowed = set().union(*map(_placeholders, english), [("n", "")] * (len(english) > 1))
        spelt = {("n", "")} if at == 0 and len(translation) > 1 else set()
        if not _placeholders(source) - spelt <= used <= allowed:
            found.append("placeholders")
        if Counter(_MARKUP.findall(source)) != Counter(_MARKUP.findall(text)):
            found.append("markup")
    return found


def _placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


class Pseudo(NullTranslations):
    """Turns every Latin letter Cyrillic, so that English that bypasses gettext stands out."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return _garbled(message)

    def ngettext(self, singular, plural, n):
        self.asked.add(singular)
        return _garbled(singular if n == 1 else plural)


def _garbled(message):
    parts = re.split(r"(\{[^}]*\})", message)
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(parts))

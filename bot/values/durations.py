"""Lengths of time as people type them, in any of the bot's languages."""

import re

import pytimeparse2

_LONGEST_TEXT = 40
_IN_ENGLISH = {
    r"^(an?|eine?[mnr]?|una?) ": "1 ",
    r"(?<=\d),(?=\d)": ".",
    r"(?<![a-z])(sekunden?|sek|segundos?|seg)\b": "s",
    r"(?<![a-z])(minuten|minutos?)\b": "m",
    r"(?<![a-z])(stunden?|std|horas?)\b": "h",
    r"(?<![a-z])(tage?n?|d[ií]as?)\b": "d",
    r"(?<![a-z])(wochen?|semanas?)\b": "w",
    r"(?<=h)\s*(\d\d?)$": r"\1m",
}


def read_duration(typed: str) -> float | None:
    """Return the seconds in `90s`, `a day`, `1,5h`, `1h30` or `2 Stunden`, if it is a duration."""
    text = typed.strip().lower()
    # A bare number or `1:30` could be seconds, minutes or hours.
    if len(text) > _LONGEST_TEXT or not re.search("[a-z]", text):
        return None
    for pattern, english in _IN_ENGLISH.items():
        text = re.sub(pattern, english, text)
    seconds = pytimeparse2.parse(text)
    return seconds if isinstance(seconds, int | float) else None

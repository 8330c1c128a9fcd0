"""The words for times in each language, put into the few English ones that the readers know."""

import re
from functools import cache

from babel.dates import get_day_names, get_month_names

from bot.values.language import LANGUAGES
from bot.values.places import plain_words

_NUMBERS = (
    "one eins una, two zwei dos, three drei tres, four vier cuatro, five funf cinco, "
    "six sechs seis, seven sieben siete, eight acht ocho, nine neun nueve, ten zehn diez, "
    "eleven elf once, twelve zwolf doce"
)
_GERMAN_DAY = "(?:montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonnabend|sonntag)"
_OF_THE_MONTH = (
    r"(?:of|in|im|des|del?) (?:(?:the|every|each|jeden|jedes|cada) )?(?:month|monats?|mes)"
)
# Each is a whole word or phrase, and they are replaced in this order.
_PHRASES = {
    **{each.replace(" ", "|"): str(n) for n, each in enumerate(_NUMBERS.split(", "), 1)},
    rf"({_GERMAN_DAY})(abend|nacht|morgen|vormittag|nachmittag|mittag)": r"\1 \2",
    rf"({_GERMAN_DAY})s": r"every \1",
    r"((?:mon|tues|wednes|thurs|fri|satur|sun)day|sabado|domingo)s": r"every \1",
    r"(\w+day) (morning|afternoon|evening|night)s": r"every \1 \2",
    "sonnabend": "samstag",
    r"my time|meiner? zeit|(?:en )?mi (?:hora|horario)": "",
    r"halb 1": "12:30",
    r"halb (\d\d?)": r"\1:-30",
    r"(?:quarter to|viertel vor) (\d\d?)|(\d\d?) menos cuarto": r"\1\2:-15",
    r"half past (\d\d?)|(\d\d?) y media": r"\1\2:30",
    r"(?:quarter past|viertel nach) (\d\d?)|(\d\d?) y cuarto": r"\1\2:15",
    r"(\d\d?) uhr ([0-5]\d)(?![.\d])": r"\1:\2",
    r"([\d:.]+) ?([ap])\.? ?m\.?": r"\1\2m",
    r"([\d:.]+) ?(?:uhr|h|hs|hrs|horas|o['’]?clock)": r"at \1",
    r"jeden morgen|cada manana|todas las mananas": "every morning",
    r"(?:de|por|en) la (?:manana|madrugada)|morgens|fruh|vormittags?|am morgen": "morning",
    rf"(heute|morgen|{_GERMAN_DAY}) morgen": r"\1 morning",
    r"esta manana": "today morning",
    r"esta (tarde|noche)|this (morning|afternoon|evening)": r"today \1\2",
    r"abends?|nachmittags?|tarde|afternoon": "evening",
    r"nachts?|noche": "night",
    "tonight": "today night",
    r"mitternacht|medianoche": "midnight",
    r"midday|mittags?|mediodia": "noon",
    r"12 (noon|midnight)|at 12 (noon|midnight)": r"\1\2",
    r"(?:the )?day after tomorrow|ubermorgen|pasado manana": "overmorrow",
    r"morgen|manana|tmrw": "tomorrow",
    r"heute|hoy": "today",
    r"nachste[nr]?|kommende[nr]?|proxim[oa]": "next",
    r"(\w+) que viene": r"next \1",
    r"wochen?|semanas?|weeks": "week",
    r"each|jede[nr]?|alle|cada|tod[oa]s l[oa]s|los|weekly|wochentlich|immer": "every",
    r"every (?:day|tag|dias?)|daily|taglich|a diario": "every daily",
    r"every (night|evening|morning)": r"every daily \1",
    r"every (?:other|2) week|every other|every (?:14|15) (?:days|tage|dias)|fortnightly": (
        "every fortnight"
    ),
    r"every week": "every",
    rf"{_OF_THE_MONTH}|monthly|monatlich": "every month",
    r"every (?:weekday|werktag)|weekdays|werktags|(?:every )?dias? laborables?": (
        "every mon tue wed thu fri"
    ),
    r"erste[nr]?|primer": "first",
    r"zweite[nr]?|segundo": "second",
    r"dritte[nr]?|tercer": "third",
    r"vierte[nr]?|cuarto": "fourth",
    r"letzte[nr]?|ultimo": "last",
    r"(\d\d?)(?:st|nd|rd|th)": r"\1.",
    **{
        rf"(?<=every ){n}\.|{n}\.(?= \w+ every month)": nth
        for n, nth in enumerate(("first", "second", "third", "fourth"), 1)
    },
    r"(\d\d?) (?:days?|tagen?|dias?)": r"+\1d",
    r"(?:at|um|gegen|a las?|las|@) ([\d:.]+)": r"@\1",
    r"at|@|on|this|the|in|of|and|&|-": "",
    r"um|am|den|der|dem|diesen|und": "",
    r"a|al|el|las?|del?|por|este|y|en|dentro": "",
}


def in_english(typed: str, language: str = "en") -> list[str]:
    """Return the words that matter. A number that is surely an hour begins with `@`."""
    text = plain_words(re.sub(r"[,!¡]|(?<=-\d\d)[tT](?=\d)", " ", typed).replace("@", " @ "))
    # Before a German day, `am` means `on`.
    day = r"|\d" if language == "de" else ""
    text = re.sub(rf"(?<=\d) am (?={_GERMAN_DAY}|abend|nachmittag|nachsten{day})", " ", text)
    for pattern, english in _patterns():
        text = pattern.sub(english, text)
    return text.split()


def weekday_named(word: str) -> int | None:
    """Monday is 0."""
    return _names("day").get(word.rstrip("."))


def month_named(word: str) -> int | None:
    return _names("month").get(word.rstrip("."))


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(rf"(?<!\S)(?:{said})(?!\S)"), meant) for said, meant in _PHRASES.items()]


@cache
def _names(kind: str) -> dict[str, int]:
    """A name can be cut short. English comes first where that fits several languages."""
    named = get_day_names if kind == "day" else get_month_names
    names: dict[str, int] = {}
    for language in LANGUAGES:
        for number, name in named("abbreviated", locale=language).items():
            names.setdefault(plain_words(name).rstrip("."), int(number))
        for number, name in named("wide", locale=language).items():
            for length in range(3, len(name) + 1):
                names.setdefault(plain_words(name)[:length], int(number))
    return names

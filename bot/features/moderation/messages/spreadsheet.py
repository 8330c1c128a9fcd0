"""Rows as CSV that a spreadsheet opens as it should: no id rounded, and no name run or reread."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import StringIO

# What a spreadsheet would not leave as text: all that starts with no letter (formulas, numbers,
# dates), the truth values, and dates such as `Mar 3`.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d",
    re.IGNORECASE,
)
# Where the list separator is a semicolon or a tab, a cell begins after one, quoted or not.
_HIDDEN_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])")
_EXACT_UP_TO = 10**11
"""A spreadsheet shows a longer number with an exponent, and keeps only 15 of its digits."""


def heading(columns: Sequence[str]) -> bytes:
    """Begin a file. Without the byte order mark, Excel does not take it for UTF-8."""
    return codecs.BOM_UTF8 + body([columns])


def body(rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() if value >= _EXACT_UP_TO:
            return f"'{value}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case str():
            text = _HIDDEN_FORMULA.sub("'", value)
            return f"'{text}" if _NOT_TEXT.match(text) else text
    return value

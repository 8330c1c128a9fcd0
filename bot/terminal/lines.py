"""Answering a file of deal records line by line, as each line arrives."""

import codecs
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple, cast

import click

from engine.errors import BadInput, quoted
from engine.record import Record, read_record

LONGEST_LINE = 1_000_000
"""In bytes of UTF-8."""

_CHUNK = 1 << 16
_LINE_END = re.compile(r"\r\n?|\n")
# Files that were joined bring their byte order marks along, and DOS ends a file with ^Z.
_PADDING = "\ufeff\x1a \t\f\v\xa0"
_OPENS_PRETTY_JSON = re.compile(r"[\[{](.*[\[{,])?")
_PIECE_OF_JSON = re.compile(r'(?!\{.*"game".*\}$)([\[\]{}"\d-]|true|false|null)')
_PRETTY_PRINTED = (
    "this is JSON spread over many lines, but each line must be one whole deal in leftbower's own "
    "record. `jq -c` puts such records on one line each; other formats, such as Euchre Game "
    "Notation, are not read"
)


class Line(NamedTuple):
    """A line that is not blank. `text` is `None` if it was too long to keep."""

    number: int
    text: str | None

    def record(self) -> Record:
        """Read the line as a deal record, or raise `BadInput`."""
        if self.text is None:
            raise BadInput("the line is longer than 1 MB; write one deal to a line")
        if not (self.text.startswith("{") and self.text.endswith("}")):
            raise BadInput(
                "broken JSON: each line must be one whole deal from { to }, "
                f"not {quoted(self.text)}"
            )
        return read_record(self.text)


def answer_each(file: str, answer: Callable[[Record], str], *, as_json: bool) -> None:
    """Print the answer to each record of a file, or of standard input for `-`.

    A line that is no record, or for which `answer` raises `BadInput`, is reported and the rest
    are still answered; the command then exits with status 1. Pretty-printed JSON is reported
    once, not for each of its lines.
    """
    has_failed, is_empty = False, True
    is_pretty = False
    for line in read_lines(file):
        if is_pretty and _PIECE_OF_JSON.match(line.text or ""):
            continue
        is_pretty = is_empty and bool(_OPENS_PRETTY_JSON.fullmatch(line.text or ""))
        is_empty = False
        try:
            if is_pretty:
                raise BadInput(_PRETTY_PRINTED)
            write(answer(line.record()))
        except BadInput as error:
            has_failed = True
            if as_json:
                write(json.dumps({"error": str(error)}))
            else:
                write(f"Error in line {line.number}: {error}", is_error=True)
    if is_empty:
        write(f"There are no deals in {_name_of(file)}.", is_error=True)
    if has_failed:
        raise click.exceptions.Exit(1)


def read_lines(file: str) -> Iterator[Line]:
    """Yield the lines of a file, or of standard input for `-`, without waiting for later ones."""
    try:
        with nullcontext(_standard_input()) if file == "-" else Path(file).open("rb") as stream:
            yield from _split(_decoded(stream))
    except OSError as error:
        raise click.ClickException(f"cannot read {_name_of(file)}: {error.strerror}") from None


def write(text: str, *, is_error: bool = False) -> None:
    """Print a line at once, in characters that the terminal has."""
    stream = sys.stderr if is_error else sys.stdout
    try:
        click.echo(_printable(text, getattr(stream, "encoding", None) or "utf-8"), stream)
    except OSError as error:
        # Python flushes once more as it exits, and would complain of the same fault.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise click.exceptions.Exit(1) from None
        raise click.ClickException(f"cannot write the answer: {error.strerror}") from None


def _name_of(file: str) -> str:
    return "standard input" if file == "-" else click.format_filename(file)


def _standard_input() -> BufferedIOBase:
    if sys.stdin is None:
        raise click.ClickException("cannot read standard input: it is closed")
    return cast(BufferedIOBase, sys.stdin.buffer)


def _decoded(stream: BufferedIOBase) -> Iterator[str]:
    chunks = iter(partial(stream.read1, _CHUNK), b"")
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= len(codecs.BOM_UTF32) or start.endswith((b"\n", b"\r")):
            break
    # A stray byte in a key that is ignored, such as a player's name, must not cost the deal.
    decoder = codecs.getincrementaldecoder(json.detect_encoding(start))(errors="replace")
    yield decoder.decode(start)
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)


def _split(texts: Iterator[str]) -> Iterator[Line]:
    number, ended_in_return = 1, False
    pending: list[str] = []
    size = 0
    for text in filter(None, texts):
        # A line that ends in CR is answered at once, so the LF of a CRLF may come by itself.
        pieces = _LINE_END.split(text.removeprefix("\n") if ended_in_return else text)
        ended_in_return = text.endswith("\r")
        for index, piece in enumerate(pieces):
            if index:
                yield from _line(number, pending, size)
                number, pending, size = number + 1, [], 0
            size += len(piece.encode())
            if size <= LONGEST_LINE:
                pending.append(piece)
    yield from _line(number, pending, size)


def _line(number: int, pieces: list[str], size: int) -> Iterator[Line]:
    if size > LONGEST_LINE:
        yield Line(number, None)
    elif text := "".join(pieces).strip(_PADDING):
        yield Line(number, text)


_ASCII_FALLBACKS = {
    **dict(zip("♣♦♥♠·—–−×’‘“”è", "CDHS|---x''\"\"e", strict=True)),
    "…": "...",
    "→": "->",
}


def _printable(text: str, encoding: str) -> str:
    for sign, fallback in _ASCII_FALLBACKS.items():
        if not sign.encode(encoding, errors="ignore"):
            text = text.replace(sign, fallback)
    return text.encode(encoding, errors="replace").decode(encoding)

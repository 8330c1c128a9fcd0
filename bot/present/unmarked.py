"""Discord's markdown as plain text, for a terminal."""

import re

_ESCAPED_OR_MARKUP = re.compile(r"\\(\W|_)|^(?:> )?(?:-#|#{1,3}) |\*+|`", re.MULTILINE)
_LINK = re.compile(r"(?<!\\)\[([^\]]*)\]\(<[^>]*>\)")
_COMMAND = re.compile(r"<(/[\w -]+):\d+>")


def unmarked(text: str) -> str:
    unlinked = _COMMAND.sub(r"\1", _LINK.sub(r"\1", text))
    return _ESCAPED_OR_MARKUP.sub(lambda found: found[1] or "", unlinked)

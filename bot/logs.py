"""Logging to standard error, with every token, password and card struck out."""

import logging
import re
from typing import Any

# An interaction's token is part of its addresses, and so of some errors' messages.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b|\b(?:[2-9JQKA]|10)[♣♦♥♠]")
# A shorter password, such as "bot", is also an ordinary word, and would show by its gaps.
_SHORTEST_SECRET = 6


class Redacting(logging.Formatter):
    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def formatException(self, ei: Any) -> str:
        """The bot never logs a card, but the message of an unforeseen error might name one."""
        return _CARD.sub("[card]", super().formatException(ei))

    def format(self, record: logging.LogRecord) -> str:
        text = _TOKEN_IN_ADDRESS.sub(r"\1[token]", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def start_logging(level: str, *secrets: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(*secrets))
    # At DEBUG the libraries print whole messages and queries, and so hands.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # It warns that voice, which this bot has no use for, is not installed.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())

"""Logging to standard error, with every token struck out."""

import logging
import re

# An interaction's token is part of its addresses, and so of some errors' messages.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")


class Redacting(logging.Formatter):
    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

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

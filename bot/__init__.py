"""The Discord bot: everything between a click and the engine."""

VERSION = "0.1.0"

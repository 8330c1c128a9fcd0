"""Features are tested through the real bot, with the fixture of the end-to-end tests."""

from tests.e2e.conftest import club

__all__ = ["club"]

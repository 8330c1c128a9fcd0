"""The one error of the store that the layers above it have to know."""


class StoreError(Exception):
    """The database cannot be used, for now or for good. The message says why, without secrets."""

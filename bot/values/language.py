"""The languages that the bot speaks, and the mark for texts that are translated when shown."""

LANGUAGES = {"en": "English", "es": "Español", "de": "Deutsch"}


def language_of(locale: str) -> str:
    """Return the language that serves one of Discord's locales, such as `es-419`."""
    language = locale.partition("-")[0].lower()
    return language if language in LANGUAGES else "en"


def N_(message: str) -> str:
    """Mark a constant for translation. Whoever shows it passes it to `_`."""
    return message

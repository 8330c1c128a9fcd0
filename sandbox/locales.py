"""The languages that Discord's client offers, and how it picks a command's wording."""

from sandbox.errors import Json

LOCALES = frozenset(
    "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru "  # noqa: SIM905
    "sv-SE th tr uk vi zh-CN zh-TW".split()
)
_FALLBACKS = {"en-US": "en-GB", "en-GB": "en-US", "es-419": "es-ES"}


def localised(node: Json, key: str, locale: str) -> str:
    """Return the name or description of a command, option or choice as a reader sees it."""
    wordings = node.get(f"{key}_localizations") or {}
    return str(wordings.get(locale) or wordings.get(_FALLBACKS.get(locale)) or node[key])

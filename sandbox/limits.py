"""Discord's limits on messages and components."""

from collections.abc import Container
from typing import Any

from sandbox.emoji import UNICODE_EMOJI
from sandbox.errors import Json, NotModelled, invalid, require
from sandbox.messages import (
    BUTTON,
    COMPONENTS_V2,
    LINK_STYLE,
    ROW,
    SELECTS,
    STRING_SELECT,
)

FILE_BYTES = 10 * 1024 * 1024


def check_text(value: object, field: str, most: int, least: int = 0) -> int:
    """Check the length of a string, which may be absent if it may be empty, and return it."""
    text = "" if value is None else value
    length = len(text) if isinstance(text, str) else -1
    if not least <= length <= most:
        raise invalid(field, f"Must be {least} to {most} characters.")
    return length


def check_list(value: object, field: str, most: int, least: int = 0) -> list[Any]:
    """Check the length of a list, which may be absent if it may be empty, and return it."""
    items = [] if value is None else value
    if not isinstance(items, list) or not least <= len(items) <= most:
        raise invalid(field, f"Must hold {least} to {most} items.")
    return items


def check_unique(values: list[Any], field: str) -> None:
    require(len(set(values)) == len(values), field, "Must not be duplicated.")


def check_message(body: Json, *, flags_allowed: int) -> None:
    flags = body.get("flags") or 0
    if flags & COMPONENTS_V2:
        raise NotModelled("Components V2 (flag 32768)")
    for feature in ("poll", "sticker_ids"):
        if body.get(feature):
            raise NotModelled(f"a message with {feature}")
    require(not flags & ~flags_allowed, "flags", f"Only the bits of {flags_allowed} may be set.")
    check_text(body.get("content"), "content", 2000)
    check_text(str(body.get("nonce") or ""), "nonce", 25)
    check_list(body.get("attachments"), "attachments", 10)
    embeds = check_list(body.get("embeds"), "embeds", 10)
    require(sum(map(_check_embed, embeds)) <= 6000, "embeds", "Must total 6000 characters at most.")
    rows = check_list(body.get("components"), "components", 5)
    components = [component for row in rows for component in _check_row(row)]
    check_unique([c["custom_id"] for c in components if c.get("custom_id")], "custom_id")
    mentions = body.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        listed = check_list(mentions.get(kind), f"allowed_mentions.{kind}", 100)
        clash = listed and kind in (mentions.get("parse") or ())
        require(not clash, "allowed_mentions", f"Cannot both parse and list {kind}.")


def _check_embed(embed: Json) -> int:
    length = (
        check_text(embed.get("title"), "embeds.title", 256)
        + check_text(embed.get("description"), "embeds.description", 4096)
        + check_text((embed.get("footer") or {}).get("text"), "embeds.footer", 2048)
        + check_text((embed.get("author") or {}).get("name"), "embeds.author", 256)
    )
    for field in check_list(embed.get("fields"), "embeds.fields", 25):
        length += check_text(field.get("name"), "embeds.fields.name", 256)
        length += check_text(field.get("value"), "embeds.fields.value", 1024)
    for picture in filter(None, (embed.get("image"), embed.get("thumbnail"))):
        schemes = ("http://", "https://", "attachment://")
        require(str(picture.get("url")).startswith(schemes), "embeds.image.url", "Bad URL.")
    require(length or embed.get("image") or embed.get("thumbnail"), "embeds", "Must not be empty.")
    return length


def _check_row(row: Json) -> list[Json]:
    require(row.get("type") == ROW, "components", "Must be action rows.")
    components = check_list(row.get("components"), "components.components", 5, least=1)
    for component in components:
        kind = component.get("type")
        if kind == BUTTON:
            _check_button(component)
        elif kind in SELECTS:
            require(len(components) == 1, "components", "A select must be alone in its row.")
            check_select(component)
        else:
            raise NotModelled(f"component type {kind} in a message")
    return components


def _check_button(button: Json) -> None:
    require(button.get("style") in range(1, 6), "style", "Must be 1 to 5.")
    check_text(button.get("label"), "label", 80)
    require(button.get("label") or button.get("emoji"), "label", "Needs a label or an emoji.")
    _check_emoji(button)
    if button["style"] == LINK_STYLE:
        check_text(button.get("url"), "url", 512, least=1)
        require(button["url"].startswith(("http://", "https://", "discord://")), "url", "Bad URL.")
        require(not button.get("custom_id"), "custom_id", "A link button has no custom id.")
    else:
        check_text(button.get("custom_id"), "custom_id", 100, least=1)
        require(not button.get("url"), "url", "Only a link button has a URL.")


def _check_emoji(holder: Json) -> None:
    emoji = holder.get("emoji")
    if emoji and not emoji.get("id"):
        require(UNICODE_EMOJI.fullmatch(emoji.get("name") or ""), "emoji", "Invalid emoji.")


def check_custom_emojis(body: Json, known: Container[int]) -> None:
    """Refuse a button or an option, in a checked body, whose emoji is not the application's."""
    for row in body.get("components") or ():
        for component in row["components"]:
            for holder in component.get("options") or (component,):
                if (emoji := holder.get("emoji")) and emoji.get("id"):
                    require(int(emoji["id"]) in known, "emoji", "Invalid emoji.")
                    # As Discord returns it. A browser would round the number.
                    emoji["id"] = str(emoji["id"])


def check_select(select: Json) -> None:
    check_text(select.get("custom_id"), "custom_id", 100, least=1)
    check_text(select.get("placeholder"), "placeholder", 150)
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most <= 25 and most >= 1, "max_values", "Must be min_values to 25.")
    if select["type"] == STRING_SELECT:
        options = check_list(select.get("options"), "options", 25, least=most)
        for option in options:
            check_text(option.get("label"), "options.label", 100, least=1)
            check_text(option.get("value"), "options.value", 100, least=1)
            check_text(option.get("description"), "options.description", 100)
            _check_emoji(option)
        check_unique([option["value"] for option in options], "options.value")
        defaults = sum(bool(option.get("default")) for option in options)
        require(defaults <= most, "options", "More defaults than max_values.")
    elif select.get("default_values"):
        check_list(select["default_values"], "default_values", most, least)

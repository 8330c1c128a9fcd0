"""Emoji: which texts Discord takes for one, and the pictures that an application uploads."""

import base64
import re
from dataclasses import dataclass, field

from sandbox.errors import ApiError, require

EMOJI_BYTES = 256 * 1024

# Unicode's Emoji property, coarser above U+1F300. Playing cards, outline suits, ✓ and ★ lack it.
_PICTOGRAPHS = (
    "\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u2199\u21a9-\u21aa\u231a-\u231b\u2328\u23cf"
    "\u23e9-\u23f3\u23f8-\u23fa\u24c2\u25aa-\u25ab\u25b6\u25c0\u25fb-\u25fe\u2600-\u2604\u260e"
    "\u2611\u2614-\u2615\u2618\u261d\u2620\u2622-\u2623\u2626\u262a\u262e-\u262f\u2638-\u263a"
    "\u2640\u2642\u2648-\u2653\u265f-\u2660\u2663\u2665-\u2666\u2668\u267b\u267e-\u267f"
    "\u2692-\u2697\u2699\u269b-\u269c\u26a0-\u26a1\u26a7\u26aa-\u26ab\u26b0-\u26b1\u26bd-\u26be"
    "\u26c4-\u26c5\u26c8\u26ce-\u26cf\u26d1\u26d3-\u26d4\u26e9-\u26ea\u26f0-\u26f5\u26f7-\u26fa"
    "\u26fd\u2702\u2705\u2708-\u270d\u270f\u2712\u2714\u2716\u271d\u2721\u2728\u2733-\u2734\u2744"
    "\u2747\u274c\u274e\u2753-\u2755\u2757\u2763-\u2764\u2795-\u2797\u27a1\u27b0\u27bf"
    "\u2934-\u2935\u2b05-\u2b07\u2b1b-\u2b1c\u2b50\u2b55\u3030\u303d\u3297\u3299\U0001f004"
    "\U0001f0cf\U0001f170-\U0001f171\U0001f17e-\U0001f17f\U0001f18e\U0001f191-\U0001f19a"
    "\U0001f201-\U0001f202\U0001f21a\U0001f22f\U0001f232-\U0001f23a\U0001f250-\U0001f251"
    "\U0001f300-\U0001f6ff\U0001f7e0-\U0001f7f0\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff"
)
_ONE = f"[{_PICTOGRAPHS}][\ufe0f\U0001f3fb-\U0001f3ff]?"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_FLAG = "[\U0001f1e6-\U0001f1ff]{1,2}|\U0001f3f4[\U000e0020-\U000e007f]+"
UNICODE_EMOJI = re.compile(f"{_ONE}(?:\u200d{_ONE})*|{_KEYCAP}|{_FLAG}")

_SIGNATURES = {
    "image/png": b"\x89PNG\r\n\x1a\n",
    "image/jpeg": b"\xff\xd8\xff",
    "image/gif": b"GIF8",
    "image/webp": b"RIFF",
}


@dataclass(eq=False)
class Emoji:
    id: int
    name: str
    content_type: str
    data: bytes = field(repr=False)


def read_image(uri: object) -> tuple[str, bytes]:
    """Return the type and the bytes of an emoji's picture, which is sent as a data URI."""
    try:
        data = base64.b64decode(str(uri).partition(";base64,")[2], validate=True)
    except ValueError:
        data = b""
    kind = next((kind for kind, start in _SIGNATURES.items() if data.startswith(start)), "")
    require(kind, "image", "Invalid image data.")
    if len(data) > EMOJI_BYTES:
        raise ApiError(status=400, message="File cannot be larger than 256.0 kb.")
    return kind, data

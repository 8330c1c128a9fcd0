"""An outside check on the bot's requests: Discord's own OpenAPI file, as a sandbox hook.

The file is not part of the repository. Use: `sandbox.before_request.append(openapi.validator())`.
"""

import functools
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from sandbox import Request

SPEC = Path(__file__).resolve().parents[2] / "shared" / "discord" / "openapi.json"

# discord.py sends these ids as integers, which Discord takes and the file does not.
_ID_KEYS = {"id", "recipient_id", "users", "roles", "message_id", "channel_id", "guild_id"}
# The file limits these strings by length alone, so one verdict serves for all of a length.
_FREE_TEXT = {"content", "custom_id", "label", "description", "placeholder", "nonce"}


def available() -> bool:
    return SPEC.exists()


def validator() -> Callable[[Request], None]:
    """Return the hook, or skip the test if the file is absent."""
    if not available():
        pytest.skip(f"Discord's OpenAPI file is not at {SPEC}")
    return _validate


def _validate(request: Request) -> None:
    method, path = request.route.split()
    operation = _spec()["paths"].get(path, {}).get(method.lower())
    assert operation, f"Discord has no route {request.route}"
    if "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        error = best_match(_Validator(schema).iter_errors(_normalised(request.body)))
        assert error is None, f"Against openapi.json, {error.json_path}: {error.message[:300]}"


@functools.cache
def _spec() -> Any:
    return json.loads(SPEC.read_bytes())


def _normalised(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        # A component's own `id` really is an integer.
        own_id = "id" if isinstance(value.get("type"), int) else None
        return {k: v if k == own_id else _normalised(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_normalised(item, key) for item in value]
    if key in _ID_KEYS and type(value) is int:
        return str(value)
    if key in _FREE_TEXT and isinstance(value, str):
        return "x" * len(value)
    return value


@functools.lru_cache(maxsize=20_000)
def _verdict(reference: str, instance: str) -> ValidationError | None:
    schema = _spec()["components"]["schemas"][re.sub(".*/", "", reference)]
    return best_match(_Validator(schema).iter_errors(json.loads(instance)))


def _follow_reference(_: Any, reference: str, instance: Any, __: Any) -> Iterator[ValidationError]:
    """Validate each part once: the same buttons and rows come by thousands of times."""
    if error := _verdict(reference, json.dumps(instance)):
        yield ValidationError(error.message, path=error.absolute_path)


_Validator = validators.extend(Draft202012Validator, {"$ref": _follow_reference})

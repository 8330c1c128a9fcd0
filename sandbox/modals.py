"""Modals: what Discord accepts in one, and what its client sends back."""

from collections.abc import Mapping, Sequence

from sandbox.errors import Json, NotModelled, Refused, require
from sandbox.limits import check_list, check_select, check_text, check_unique
from sandbox.messages import CHECKBOX_GROUP, LABEL, ROW, STRING_SELECT, TEXT_INPUT

Answer = str | Sequence[str]
_MOST_CHECKBOXES = 10


def modal_inputs(modal: Json) -> list[Json]:
    """Return a modal's inputs, each with its label, however they are wrapped."""
    inputs = []
    for wrapper in check_list(modal.get("components"), "components", 5, least=1):
        if wrapper.get("type") == LABEL:
            words = {key: wrapper.get(key) for key in ("label", "description")}
            inputs.append(wrapper["component"] | words)
        elif wrapper.get("type") == ROW:
            inside = check_list(wrapper.get("components"), "components.components", 1, least=1)
            require(inside[0].get("type") == TEXT_INPUT, "components", "Must be in a label.")
            inputs += inside
        else:
            raise NotModelled(f"component type {wrapper.get('type')} in a modal")
    return inputs


def check_modal(modal: Json) -> None:
    check_text(modal.get("custom_id"), "custom_id", 100, least=1)
    check_text(modal.get("title"), "title", 45, least=1)
    inputs = modal_inputs(modal)
    for field in inputs:
        check_text(field.get("custom_id"), "custom_id", 100, least=1)
        check_text(field.get("label"), "label", 45, least=1)
        check_text(field.get("description"), "description", 100)
        if field.get("type") == TEXT_INPUT:
            check_text(field.get("placeholder"), "placeholder", 100)
            check_text(field.get("value"), "value", field.get("max_length") or 4000)
        elif field.get("type") in (STRING_SELECT, CHECKBOX_GROUP):
            _check_choices(field)
        else:
            raise NotModelled(f"component type {field.get('type')} in a modal")
    check_unique([field["custom_id"] for field in inputs], "custom_id")


def submitted(modal: Json, answers: Mapping[str, Answer]) -> Json:
    """Return what the client sends. An input that has no answer stays as it was shown."""
    left, components = dict(answers), []
    for wrapper, field in zip(modal["components"], modal_inputs(modal), strict=True):
        answer = left.pop(field["custom_id"], left.pop(field["label"], None))
        entry = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == TEXT_INPUT:
            entry["value"] = _typed(field, answer)
        else:
            entry["values"] = _chosen(field, answer)
        inside = {"components": [entry]} if wrapper["type"] == ROW else {"component": entry}
        components.append({"type": wrapper["type"], **inside})
    if left:
        raise Refused(f"The modal has no input {next(iter(left))!r}.")
    return {"custom_id": modal["custom_id"], "components": components}


def _check_choices(field: Json) -> None:
    if field["type"] == CHECKBOX_GROUP:
        check_list(field.get("options"), "options", _MOST_CHECKBOXES, least=1)
    least, most = _bounds(field)
    require(least or not field.get("required", True), "min_values", "Must be 1 if required.")
    require(not field.get("disabled"), "disabled", "A modal cannot hold disabled components.")
    check_select(field | {"type": STRING_SELECT, "min_values": least, "max_values": most})


def _bounds(field: Json) -> tuple[int, int]:
    most = len(field["options"]) if field["type"] == CHECKBOX_GROUP else 1
    least = field.get("min_values")
    return 1 if least is None else least, field.get("max_values") or most


def _typed(field: Json, answer: Answer | None) -> str:
    text = (field.get("value") or "") if answer is None else answer
    if not isinstance(text, str):
        raise Refused(f"{field['label']} takes text.")
    least, most = field.get("min_length") or 1, field.get("max_length") or 4000
    if (text or field.get("required", True)) and not least <= len(text) <= most:
        raise Refused(f"{field['label']} must be {least} to {most} characters long.")
    return text


def _chosen(field: Json, answer: Answer | None) -> list[str]:
    options = field["options"]
    if answer is None:
        answer = [option["value"] for option in options if option.get("default")]
    offered = {option[key]: option["value"] for key in ("label", "value") for option in options}
    names = [answer] if isinstance(answer, str) else answer
    if unknown := [name for name in names if name not in offered]:
        raise Refused(f"{field['label']} does not offer {unknown[0]!r}.")
    values, (least, most) = list(dict.fromkeys(offered[name] for name in names)), _bounds(field)
    if (values or field.get("required", True)) and not least <= len(values) <= most:
        raise Refused(f"{field['label']} takes {least} to {most} choices.")
    return values

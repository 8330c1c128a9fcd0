"""Routes that an interaction's token opens: the answer, its edits and its follow-ups."""

from sandbox import payloads, posting, threads
from sandbox.commands import check_choices
from sandbox.errors import ApiError, Json, require
from sandbox.interactions import (
    ANSWER_SECONDS,
    TOKEN_SECONDS,
    Callback,
    Interaction,
    Kind,
    Modal,
)
from sandbox.journal import Request
from sandbox.limits import check_message
from sandbox.messages import EPHEMERAL, HAS_THREAD, LOADING, SILENT, SUPPRESS_EMBEDS, Message
from sandbox.modals import check_modal
from sandbox.places import guild_of
from sandbox.world import World

_FLAGS = EPHEMERAL | SUPPRESS_EMBEDS | SILENT


def answer(world: World, request: Request) -> Json | None:
    interaction = world.interactions.get(request.id("interaction"))
    if interaction is None or interaction.token != request.params["interaction_token"]:
        raise ApiError(10062)
    if interaction.callback is not None:
        raise ApiError(40060)
    if interaction.decided.is_set() or world.now() - interaction.created_at > ANSWER_SECONDS:
        interaction.decided.set()
        raise ApiError(10062)
    kind = request.body.get("type")
    require(kind in _callbacks_for(interaction), "type", "Not an answer to this interaction.")
    callback = Callback(kind)
    _carry_out(interaction, callback, request.body.get("data") or {}, request.files)
    interaction.callback = callback
    if callback not in (Callback.DEFERRED_MESSAGE, Callback.DEFERRED_UPDATE):
        interaction.settle()
    interaction.decided.set()
    if request.query.get("with_response") not in ("1", "true"):
        return None
    summary: Json = {"id": str(interaction.id), "type": interaction.kind}
    resource: Json = {"type": callback}
    if (message := interaction.original) and callback is not Callback.DEFERRED_UPDATE:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
        resource["message"] = payloads.message(message)
    return {"interaction": summary, "resource": resource}


def _callbacks_for(interaction: Interaction) -> list[Callback]:
    if interaction.kind is Kind.AUTOCOMPLETE:
        return [Callback.AUTOCOMPLETE]
    allowed = [Callback.MESSAGE, Callback.DEFERRED_MESSAGE]
    if interaction.source:
        allowed += [Callback.UPDATE, Callback.DEFERRED_UPDATE]
    if interaction.kind is not Kind.MODAL_SUBMIT:
        allowed.append(Callback.MODAL)
    return allowed


def _carry_out(
    interaction: Interaction, callback: Callback, data: Json, files: posting.Files
) -> None:
    source = interaction.source
    if source:
        # The click may have come from a stale copy; the answer is about the message itself.
        source = source.channel.by_id.get(source.id, source)
    match callback:
        case Callback.MESSAGE:
            check_message(data, flags_allowed=_FLAGS)
            interaction.original = _send(interaction, data, files)
        case Callback.DEFERRED_MESSAGE:
            check_message(data, flags_allowed=EPHEMERAL)
            flags = (data.get("flags") or 0) | LOADING
            interaction.original = _send(interaction, {"flags": flags}, {})
        case Callback.DEFERRED_UPDATE:
            interaction.original = source
        case Callback.UPDATE:
            interaction.original = _edit(interaction, _existing(source), data, files)
        case Callback.AUTOCOMPLETE:
            check_choices(data.get("choices"), _focused_type(interaction.data["options"]))
            interaction.choices = data.get("choices") or []
        case Callback.MODAL:
            check_modal(data)
            interaction.shown_modal = Modal(data, interaction.channel, interaction.source)


def _focused_type(options: list[Json]) -> int:
    if "options" in options[0]:
        return _focused_type(options[0]["options"])
    return next(int(option["type"]) for option in options if option.get("focused"))


def _send(interaction: Interaction, body: Json, files: posting.Files) -> Message:
    world, channel = interaction.world, interaction.channel
    if channel.deleted:
        raise ApiError(10003)
    message = posting.draft(world, channel, world.bot, body)
    if not message.ephemeral:
        threads.check_unlocked(world, channel)
    message.interaction = interaction
    return posting.send(world, message, body, files)


def _edit(interaction: Interaction, message: Message, body: Json, files: posting.Files) -> Message:
    check_message(body, flags_allowed=_FLAGS | message.flags | HAS_THREAD)
    posting.edit(interaction.world, message, body, files)
    interaction.settle()
    return message


def _existing(message: Message | None) -> Message:
    if message is None or message.id not in message.channel.by_id:
        raise ApiError(10008)
    if message.channel.deleted:
        raise ApiError(10003)
    return message


def _interaction(world: World, request: Request) -> Interaction:
    token = request.params["webhook_token"]
    prefix = token.partition("-")[0]
    if request.id("webhook") != world.bot.id or not prefix.isdecimal():
        raise ApiError(10015)
    interaction = world.interactions.get(int(prefix))
    minted = ((int(prefix) >> 22) + payloads.DISCORD_EPOCH_MS) / 1000
    if world.now() - (interaction.created_at if interaction else minted) > TOKEN_SECONDS:
        raise ApiError(50027)
    if interaction is None or interaction.token != token or interaction.callback is None:
        raise ApiError(10015)
    return interaction


def _message(interaction: Interaction, request: Request) -> Message:
    if "message_id" not in request.params:
        return _existing(interaction.original)
    own = (interaction.original, *interaction.followups)
    return _existing(next((m for m in own if m and m.id == request.id("message")), None))


def follow_up(world: World, request: Request) -> Json:
    interaction = _interaction(world, request)
    original = interaction.original
    if original and original.loading and not original.deleted:
        # The first follow-up replaces "thinking…", and is only as private as that was.
        return payloads.message(_edit(interaction, original, request.body, request.files))
    check_message(request.body, flags_allowed=_FLAGS)
    if guild := guild_of(interaction.channel):
        world.rate_limits.count_follow_up(guild.id)
    interaction.followups.append(_send(interaction, request.body, request.files))
    interaction.settle()
    return payloads.message(interaction.followups[-1])


def get(world: World, request: Request) -> Json:
    return payloads.message(_message(_interaction(world, request), request))


def edit(world: World, request: Request) -> Json:
    interaction = _interaction(world, request)
    message = _message(interaction, request)
    return payloads.message(_edit(interaction, message, request.body, request.files))


def delete(world: World, request: Request) -> None:
    interaction = _interaction(world, request)
    message = _message(interaction, request)
    threads.check_deletable(world, message)
    posting.delete(world, message)
    interaction.settle()

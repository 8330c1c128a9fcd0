"""Telling a member why something did not happen."""

from collections.abc import Iterable

from bot.present.names import safe
from bot.present.post import Post
from bot.present.reader import N_, _, public_label
from bot.present.times import relative
from bot.present.words import listed
from bot.values.refusals import Channels, Permissions, PublicLabel, Refusal, When

_LONGEST_FACT = 150
# By discord.py's names, as Discord's own settings call them.
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "create_events": N_("Create Events"),
    "connect": N_("Connect"),
    "attach_files": N_("Attach Files"),
    "pin_messages": N_("Pin Messages"),
    "manage_roles": N_("Manage Roles"),
}


def refused(refusal: Refusal) -> Post:
    facts = {name: _fact_text(fact) for name, fact in refusal.facts.items()}
    return Post(_(refusal.reason.value, **facts))


def _fact_text(fact: object) -> str:
    match fact:
        case Channels(ids):
            return listed((f"<#{id}>" for id in ids), "or")
        case Permissions(names):
            return permission_names(names)
        case When(time):
            return relative(time)
        case PublicLabel(label, language):
            return public_label(label, language)
    return safe(str(fact), _LONGEST_FACT)


def permission_names(permissions: Iterable[str]) -> str:
    return listed(f"**{_(_PERMISSIONS[permission])}**" for permission in permissions)


def not_installed(link: str) -> Post:
    return Post(
        _(
            "This server has my commands, but I am not a member of it, so I cannot run tables "
            "here. Somebody with **Manage Server** can [invite me](<{link}>).",
            link=link,
        )
    )


def not_saved() -> Post:
    return Post(_("I cannot reach my database just now, so nothing has changed. Please try again."))


def failed() -> Post:
    return Post(
        _("Something went wrong on my side. Please try again; `/hand` shows where you are.")
    )


def unknown_button() -> Post:
    return Post(
        _("That button does not work with this release of the bot. `/games` lists your tables.")
    )


def not_shown() -> Post:
    return Post(
        _("Discord would not let me redraw that message. `/hand` and `/table` show it afresh.")
    )


def too_late_for_form() -> Post:
    return Post(_("I was too slow to open the form. Please try again."))

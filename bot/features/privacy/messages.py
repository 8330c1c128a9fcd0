"""The privacy statement in short, and a member's choices about their data."""

from bot.features.privacy.values import KEPT_AFTER_REMOVAL
from bot.present.post import Attachment, Button, Post, Style, action, lines, paragraphs
from bot.present.reader import _
from bot.present.words import small
from bot.values.clock import DAY
from bot.values.forgotten import GONE_FROM_BACKUPS_DAYS


def privacy_post(*, is_hidden: bool) -> Post:
    text = paragraphs(
        lines(
            _("### Your data"),
            _(
                "I keep your Discord id, the name and language that you play under, your "
                "settings, and your games with their moves, results and ratings. I also keep "
                "reports, whom you avoid, and what moderators did."
            ),
        ),
        _(
            "I cannot read chat. Your data serves only to run the games. Members of a server see "
            "your games there, and its moderators can export them. Whoever runs this bot holds "
            "the database."
        ),
        _(
            "A server's data is deleted {days} days after it removes me, and from my daily "
            "backups within {more} more.",
            days=KEPT_AFTER_REMOVAL // DAY,
            more=GONE_FROM_BACKUPS_DAYS,
        ),
        _("**You are hidden** from boards and podiums, and your profile is private.")
        if is_hidden
        else None,
    )
    hide = Button(
        _("Show me on boards") if is_hidden else _("Hide me from boards"),
        action("privacy-hide", int(not is_hidden)),
    )
    download = Button(_("Download my data"), action("privacy-data"))
    forget = Button(_("Forget me"), action("privacy-forgetting"), Style.DANGER)
    return Post(text, ((download, hide), (forget,)))


def download_post(files: tuple[Attachment, ...]) -> Post:
    hint = _("`/history` gives you the cards and moves of each game.")
    return Post(
        lines(_("This is what I keep about you, from every server."), small(hint)), files=files
    )


def forgetting_post() -> Post:
    text = lines(
        _("**Be forgotten on every server?** This cannot be undone."),
        _("- You leave your open tables and leagues."),
        _("- Your settings, ratings and titles are lost."),
        _("- In others' past games, a nameless player takes your place."),
        _("- A bar stays in force, and whoever avoids you still does."),
        _("- Messages already on Discord stay as they are."),
        _("- So does what others wrote in a report, or as a reason."),
        _("- My daily backups forget you within {days} days.", days=GONE_FROM_BACKUPS_DAYS),
    )
    buttons = (
        Button(_("Keep my data"), action("never-mind")),
        Button(_("Yes, forget me"), action("privacy-forget"), Style.DANGER),
    )
    return Post(text, (buttons,))


def forgotten_post() -> Post:
    return Post(_("I have forgotten you. If you play again, you start afresh."))

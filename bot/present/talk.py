"""“Say”: its button, the phrases to choose from, and a remark as the others read it."""

from bot.present import frame
from bot.present.names import player_name
from bot.present.post import Button, Post, action, rows_of
from bot.present.reader import N_, _
from bot.present.words import small
from bot.values.remark import Phrase, Remark
from bot.values.scene import Hand
from bot.values.table import Table

_PHRASES = {
    Phrase.NICE: N_("Nice one"),
    Phrase.THANKS: N_("Thanks"),
    Phrase.SORRY: N_("Sorry, partner"),
    Phrase.GOOD_GAME: N_("Good game"),
    Phrase.BACK_SOON: N_("Back soon"),
}
_PHRASES_ACROSS_A_PHONE = 3
_ON_THE_PANEL_FOR_MOVES = 2
"""Of the speaker's. With one, a remark made just before a move would hardly be seen."""


def say_buttons(hand: Hand) -> tuple[Button, ...]:
    """Return the button for a hand, if anybody would hear."""
    table = hand.scene.table
    can_talk = table.has_company and not hand.player.is_away
    return (Button(_("Say"), action("say", table.id)),) if can_talk else ()


def phrases_post(table: Table) -> Post:
    fits = {
        Phrase.SORRY: table.game.has_partners(table.plan.seats),
        Phrase.BACK_SOON: table.is_open,
    }
    buttons = [
        Button(_(words), action("phrase", table.id, phrase))
        for phrase, words in _PHRASES.items()
        if fits.get(phrase, True)
    ]
    text = small(frame.link(table, _("Or chat at the table")))
    return Post(text, rows_of(buttons, _PHRASES_ACROSS_A_PHONE))


def heard_line(hand: Hand) -> str | None:
    heard = hand.player_state.heard
    return _line(hand.scene.table, heard) if heard else None


def panel_line(table: Table) -> str | None:
    fresh = (
        remark
        for player in table.present
        for remark in player.remarks
        if player.moves < remark.moves + _ON_THE_PANEL_FOR_MOVES
    )
    latest = max(fresh, key=lambda remark: remark.said_at, default=None)
    return _line(table, latest) if latest else None


def remark_post(table: Table, remark: Remark) -> Post | None:
    return Post(line) if (line := _line(table, remark)) else None


def _line(table: Table, remark: Remark) -> str | None:
    """The words of somebody who has lost their seat, or was forgotten, go with them."""
    speaker = table.player(remark.user_id)
    if speaker is None or speaker.is_away or speaker.id < 0:
        return None
    return f"💬 {player_name(table, speaker.id)}: {_(_PHRASES[remark.phrase])}"

"""The bot in each language: who gets which, and that all of it is translated and fits."""

import re
from collections import deque
from contextlib import suppress
from gettext import NullTranslations
from itertools import cycle

import pytest

from bot.delivery import forms, payloads
from bot.demo.autoplay import play_until
from bot.demo.script import Scripted
from bot.present import reader
from bot.present.post import clipped, length
from bot.values.clock import DAY
from bot.values.language import LANGUAGES, language_of
from engine.games import GAMES
from sandbox import Button, Callback, Refused
from sandbox.commands import BOOLEAN, CHANNEL, INTEGER, ROLE, USER
from sandbox.locales import LOCALES
from tests.catalogues import TRANSLATED, Pseudo, script
from tests.e2e.club import NAMES, Table

# Computers' names, Discord's markup, what is typed, time zones, and Babel's German for durations.
_NOT_ENGLISH = re.compile(
    r"🤖\u2060?[A-Z]\w+|<[^>]*>|`[^`]*`|\b[A-Z][a-z]+/[A-Za-z_/ ]+|\bUTC\b"
    r"|\d\s(?:Sekunde|Minute|Stunde|Tag)[en]?\b"
)
_OWN_NAMES = {
    *NAMES,
    *LANGUAGES.values(),
    *(game.title for game in GAMES.values()),
    *("Card", "club", "leftbower", "David", "Parlett"),
}


@pytest.fixture
def pseudo(monkeypatch):
    """Put the made-up language in the place of German. Ask for it before `club`."""
    made_up, english = Pseudo(), NullTranslations()
    monkeypatch.setattr(reader, "_catalogue", lambda code: made_up if code == "de" else english)
    return made_up


def speak(club, locale):
    club.sandbox.set_locale(club.guild, locale)
    for member in club.members:
        member.locale = locale


def english_in(text):
    return set(re.findall(r"[A-Za-zèñ]{2,}", _NOT_ENGLISH.sub("", text))) - _OWN_NAMES


def texts_of(message):
    yield message.content
    yield from (button.label or "" for button in message.buttons)
    yield from (file.description or "" for file in message.attachments)
    for menu in (item for row in message.rows for item in row["components"]):
        yield menu.get("placeholder") or ""
        for option in menu.get("options", ()):
            yield from (option["label"], option.get("description") or "")


async def start(club, game, people, **options):
    """Start a table without going by any label."""
    lobby = await club.command(people[0], f"play {game}", **options)
    table = Table(club, lobby, people)
    for member in people[1:]:
        await club.click(member, lobby, f"1:join:{table.id}")
    await club.click(people[0], lobby, f"1:start:{table.id}")
    return table


async def play_a_deal(club, game, member):
    table = await start(club, game, [member])

    def is_over():
        return any(f"1:back:{table.id}" in message.all_text for message in table.room.messages)

    await play_until(club.sandbox, [Scripted(member)], is_over)
    await club.settle()


async def tour(club):
    """Play every game, run every command, and try every kind of button and menu that turns up."""
    # Checking every request against the OpenAPI file would take most of the time.
    club.sandbox.before_request.clear()
    seen = deque()
    club.sandbox.on_message.append(lambda message: seen.append(message.snapshot()))
    for game, member in zip(GAMES, cycle(club.members[1:])):
        await play_a_deal(club, game, member)
    await (await start(club, "euchre", club.four, target=1)).finish()
    await start(club, "euchre", [club.ann, club.bob], pace="daily")
    for command in sorted(club.ann.commands(club.channel), key=lambda command: command.name):
        needed = {o["name"]: _some_value(club, o) for o in command.options if o.get("required")}
        with suppress(Refused):
            await _finish(club, await club.ann.command(club.channel, command.name, **needed))
    tried = set()
    while seen:
        message = seen.popleft()
        for control in (*message.buttons, *message.selects):
            if (verb := (control.custom_id or ":").split(":")[1]) not in tried:
                with suppress(Refused):
                    await _try(club, message, control)
                    tried.add(verb)
    await club.skip(40 * DAY)
    assert len(tried) > 25


def _some_value(club, option):
    if option.get("choices"):
        return option["choices"][0]["value"]
    values = {USER: club.gus, CHANNEL: club.channel, ROLE: None, BOOLEAN: True}
    return (values | {INTEGER: option.get("min_value") or 1}).get(option["type"], "12")


async def _finish(club, answer):
    if answer.callback is Callback.MODAL:
        answer = await club.ann.submit(answer.modal, {})
    await answer.finished()
    await club.settle()


async def _try(club, message, control):
    if isinstance(control, Button):
        await _finish(club, await club.ann.click(message, control.custom_id))
    else:
        value = control.options[-1].value if control.options else club.gus
        await club.select(club.ann, message, value, menu=control.custom_id)


async def test_dms_follow_the_member_and_tables_the_server(pseudo, club):
    club.bob.locale = "de"
    table = await club.table(people=[club.ann, club.bob])

    assert "Your cards" in table.hand(club.ann).content
    assert english_in(club.bob.dms[-1].content) == set()
    assert "to order up or pass" in table.panel.content

    speak(club, "de")
    club.cat.locale = "en-GB"
    table = await start(club, "euchre", [club.cat])

    assert "Your cards" in club.cat.dms[-1].content
    assert english_in(table.panel.content) == set()


async def test_commands_keep_their_names_and_translate_the_rest(pseudo, club):
    euchre = club.sandbox.commands["play euchre"].path[-1]
    preset = next(option for option in euchre["options"] if option["name"] == "preset")

    assert euchre["description_localizations"] == {
        "de": pseudo.gettext("Open a table for {game}").format(game="Euchre")
    }
    assert preset["choices"][0]["name_localizations"] == {
        "de": pseudo.gettext(preset["choices"][0]["name"])
    }
    for command in club.sandbox.commands.values():
        for node in (*command.path, *command.options):
            assert not node.get("name_localizations")
            assert english_in(node["description_localizations"]["de"]) == set()


async def test_no_english_bypasses_gettext(pseudo, club):
    speak(club, "de")
    await tour(club)

    texts = {
        text for version in club.sandbox.journal.versions for text in texts_of(version.message)
    }
    texts |= {thread.name for thread in club.channel.threads}
    lines = {line for text in texts for line in text.splitlines()}
    leaks = {word: line for line in lines for word in english_in(line)}
    assert not leaks, "\n".join(f"{word}: {line}" for word, line in leaks.items())
    messages = await script.template(club.bot.tree)
    assert {id for id in pseudo.asked if id not in messages and english_in(id)} == set()


@pytest.mark.parametrize("language", TRANSLATED)
async def test_nothing_is_cut_short_by_discords_limits(club, language, monkeypatch):
    """The sandbox has already checked the commands, in every language."""
    cut = []

    def noting(text, most):
        cut.extend([text] * (length(text) > most))
        return clipped(text, most)

    monkeypatch.setattr(payloads, "clipped", noting)
    monkeypatch.setattr(forms, "clipped", noting)
    speak(club, min(locale for locale in LOCALES if language_of(locale) == language))
    await tour(club)

    assert cut == []


async def test_every_message_is_translated(club):
    messages = await script.template(club.bot.tree)

    lacking = {
        code: script.untranslated(messages, script.catalogue_of(code)) for code in TRANSLATED
    }
    counts = {code: len(ids) for code, ids in lacking.items() if ids}
    assert counts == {}, "scripts/translations lists them"

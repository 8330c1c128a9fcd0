"""The catalogues as files, and the script that keeps them."""

from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from bot.present.manual import rules_post
from bot.present.post import MOST_CHARACTERS, length
from bot.present.reader import Reader, read_by
from bot.present.rulebook import pages
from bot.values.language import LANGUAGES
from bot.values.table import Plan, Table
from engine.games import GAMES
from tests.catalogues import TRANSLATED, faults, script


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_keep_placeholders_plural_forms_and_markup(language):
    catalogue = script.catalogue_of(language)
    done = (m for m in catalogue if m.id and all(forms(m.string)))

    assert catalogue.plural_forms == Catalog(language).plural_forms
    found = {m.id: faults(forms(m.id), forms(m.string), catalogue.num_plurals) for m in done}
    assert {id: wrong for id, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ("**{name}** won.", "Gewonnen hat **{name}**.", []),
        ("{name} won.", "{Name} gewann.", ["placeholders"]),
        ("{gain:+}", "{gain}", ["placeholders"]),
        ("{name} won.", "{name gewann.", ["an unmatched brace"]),
        ("**{name}** won.", "**{name} gewann.", ["markup"]),
        ("Use `/play`.", "Nimm `/spielen`.", ["markup"]),
        (("{n} trick", "{n} tricks"), ("ein Stich", "{n} Stiche"), []),
        (("{n} trick", "{n} tricks"), ("{n} Stich", "Stiche"), ["placeholders"]),
        (("{n} trick", "{n} tricks"), "{n} Stiche", ["the number of plural forms"]),
    ],
)
def test_faults_in_a_translation_are_found(english, translation, expected):
    assert faults(forms(english), forms(translation)) == expected


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("in_words", [False, True])
def test_every_rule_page_fits_a_message(language, in_words):
    too_long = []
    with read_by(Reader(language, cards_in_words=in_words)):
        for game in GAMES.values():
            plan = Plan(game=game.key, rules={}, seats=game.usual_seats)
            table = Table(id=10**6, guild_id=1, channel_id=1, plan=plan, opener=1, opened_at=0)
            for number, page in enumerate(pages(game)):
                if length(rules_post(game, number, table).text) > MOST_CHARACTERS:
                    too_long.append((game.key, page.title))
    assert too_long == []


def test_an_update_keeps_translations_in_use_and_names_no_line_or_date():
    messages, old = Catalog(), Catalog("de")
    for id in ("Pass", "50% of games", ("{n} trick", "{n} tricks"), "Doubtful"):
        messages.add(id, locations=[("bot/present/hand.py", 7)])
    old.add("Pass", "Passen")
    old.add("Gone", "Fort")
    old.add("Doubtful", "Fraglich", flags=["fuzzy"])
    old.add(("{n} trick", "{n} tricks"), ("{n} Stich", ""))

    text = script.updated("de", messages, old)
    new = read_po(BytesIO(text.encode()))

    assert new["Pass"].string == "Passen"
    assert script.untranslated(messages, new) == ["50% of games", "{n} trick", "Doubtful"]
    assert [word for word in ("Fort", ":7", "Date", "python-format") if word in text] == []
    assert script.updated("de", messages, new) == text

"""Card faces and pictures: all can be drawn, and none tells more than the text."""

import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.features.standings.messages.chart import rating_chart
from bot.present import faces
from bot.present.games import presenter_of
from bot.present.pictures.cards import emoji_png
from bot.present.pictures.podium import Step, podium_picture
from bot.present.pictures.summary import summary_picture
from bot.present.pictures.table import table_picture
from bot.present.words import card_label
from bot.values.table import Plan, Player, Table
from engine.games import GAMES
from tests.engine.euchre_table import hearts_ordered
from tests.engine.random_deals import every_table, moments, random_history
from tests.engine.tabletop import after
from tests.present.telling import NAMES, played_out


def table_of(game, seats):
    players = [Player(id=seat, name=NAMES[seat], seat=seat) for seat in range(seats)]
    plan = Plan(game=game.key, rules={}, seats=seats)
    return Table(id=1, guild_id=1, channel_id=1, plan=plan, opener=0, opened_at=0, players=players)


def opened(picture):
    return Image.open(BytesIO(picture.drawing.png()))


def test_faces_differ_even_as_small_as_an_emoji_and_are_named_in_words():
    named = {face.name: face for four in (False, True) for face in faces.pack(four)}
    small = {Image.open(BytesIO(emoji_png(*f))).resize((22, 22)).tobytes() for f in named.values()}

    assert len(small) == len(named) == 61 + 30
    assert {"jack_of_hearts_v1", "12_of_clubs_v1c", "joker_v1"} <= named.keys()
    assert all(re.fullmatch(r"\w{2,32}", name) for name in named)


def test_a_pack_is_used_only_when_it_is_whole():
    ids = {face.name: number for number, face in enumerate(faces.pack(False))}

    assert faces.markup(ids, four_colours=False)["2C"] == "<:2_of_clubs_v1:0>"
    assert faces.markup(ids, four_colours=True) == {}
    del ids["joker_v1"]
    assert faces.markup(ids, four_colours=False) == {}


@every_table
def test_every_card_in_a_picture_is_in_the_text_too(game, seats):
    presenter, shown = presenter_of(game), 0
    for seed in range(6):
        for deal in moments(random_history(game, seats, Random(seed)))[:-1]:
            view = deal.view(None)
            said = [*presenter.summary(view, NAMES), *presenter.situation(view, NAMES)]
            spread, text = presenter.spread(view), "\n".join(said)
            cards = [card for _seat, card in spread.plays] + [spread.card] * bool(spread.card)
            assert [card for card in cards if card_label(card) not in text] == []
            assert len(table_picture(table_of(game, seats), view).description) <= 1024
            shown += len(cards)
    assert shown


@every_table
def test_every_table_and_summary_can_be_drawn(game, seats):
    table, deals = table_of(game, seats), moments(random_history(game, seats, Random(2)))
    pictures = [table_picture(table, deal.view(None)) for deal in deals[:: len(deals) // 3]]
    pictures.append(summary_picture(table, deals[-1].view(None), deals[-1].scores))

    assert len({opened(picture).tobytes() for picture in pictures}) == len(pictures)


def test_alt_text_tells_a_trick_and_a_deal_in_words():
    deal, table = after(hearts_ordered(), "play AH", "play JD"), table_of(GAMES["euchre"], 4)

    assert table_picture(table, deal.view(None)).description == (
        "The table, with its seats clockwise. Trump: hearts. Ann, caller, 0 tricks, ace of hearts. "
        "Bob, 0 tricks, jack of diamonds, the best card. Cat, 0 tricks, to move. "
        "Dan, Dealer, 0 tricks."
    )
    summary = summary_picture(table, played_out(deal).view(None), (5, 7, 5, 7)).description
    assert re.search(r"Ann \(\d tricks?\) & Cat \(\d tricks?\): \+?\d, making 5\.", summary)


@pytest.mark.parametrize("ratings", [[1000, 1000], [1000, 1001], [-40, 2600], range(500, 1500)])
def test_a_chart_fits_any_ratings(ratings):
    chart = rating_chart("Ann", "Euchre", list(ratings))

    assert opened(chart).size == (680, 400)
    assert f"to {ratings[-1]}," in chart.description


def test_there_is_no_picture_of_nothing():
    assert rating_chart("Ann", "Euchre", [1000]) is None
    assert podium_picture("March", []) is None


def test_a_crowded_podium_names_everybody_in_its_alt_text():
    podium = podium_picture("March", [Step(1, name, "1040") for name in NAMES])

    assert opened(podium).format == "PNG"
    assert all(f"Place 1: {name}, 1040." in podium.description for name in NAMES)

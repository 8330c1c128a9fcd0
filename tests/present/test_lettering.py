"""Names in any script, and what becomes of those that cannot be drawn."""

import pytest
from PIL import Image, ImageChops

from bot.present.pictures import lettering
from bot.present.pictures.lettering import legible, lettered

SIMPLE = [
    "Zoë Nguyễn",
    "Дмитрий",
    "Ελένη",
    "山田太郎",
    "さくらカナ",
    "김민준",
    "שרה",
    "สมศักดิ์",
    "🤖🦊",
]
SHAPED = ["محمد", "پریچه", "प्रियंका", "বাংলা", "தமிழ்"]

needs_shaping = pytest.mark.skipif(not lettering.can_shape(), reason="FriBiDi is not installed")


def drawn(text, widest=1000):
    return lettered(text, 28, "#ffffff", widest)


def ink(text):
    return drawn(text).getchannel("A")


def ends_with(line, part):
    """Compare loosely: a part that does not begin at a whole pixel is smoothed otherwise."""
    line, part = ink(line), ink(part)
    end = line.crop((line.width - part.width, 0, line.width, line.height))
    shifts = (ImageChops.difference(end, ImageChops.offset(part, dx, 0)) for dx in (-1, 0, 1))
    return min(sum(shift.tobytes()) for shift in shifts) < sum(part.tobytes()) / 2


@pytest.fixture
def no_shaping(monkeypatch):
    def forget():
        lettered.cache_clear()
        lettering.font.cache_clear()

    monkeypatch.setattr(lettering, "can_shape", lambda: False)
    forget()
    yield
    forget()


@pytest.mark.parametrize("name", [*SIMPLE, *(pytest.param(n, marks=needs_shaping) for n in SHAPED)])
def test_every_letter_has_a_glyph_of_its_own(name):
    assert legible(name, "Seat 1") == name
    letters = {letter for letter in name if letter.isalpha()} or set(name)
    # Boxes for missing glyphs would all look alike.
    assert len({drawn(letter).tobytes() for letter in letters}) == len(letters)
    assert all(ink(letter).getbbox() for letter in letters)


def test_emoji_keep_their_colours():
    image = Image.new("RGB", drawn("🦊").size)
    image.paste(drawn("🦊"), mask=drawn("🦊"))
    assert any(red > blue + 100 for _count, (red, _green, blue) in image.getcolors(10_000))


@pytest.mark.parametrize("fancy", ["𝓐𝓷𝓷", "𝔸𝕟𝕟", "Ⓐⓝⓝ", "Ａｎｎ", "🅰nn", "꧁༺Ann༻꧂", "Ann\ue000"])
def test_fancy_letters_become_plain_and_unknown_ornaments_go(fancy):
    assert legible(fancy, "Seat 1") == "Ann"


@pytest.mark.parametrize("name", ["ᚱᚢᚾᛖ", "ᏣᎳᎩ 7", "\u200b", "꧁꧂", ""])
def test_a_name_without_a_font_gives_way(name):
    assert legible(name, "Seat 1") == "Seat 1"


def test_a_character_without_a_font_leaves_no_box():
    assert drawn("Aᚱnn").tobytes() == drawn("Ann").tobytes()


def test_a_long_name_is_cut_to_its_room():
    assert 100 < drawn("Wolfeschlegelsteinhausen", 150).width <= 152


@needs_shaping
def test_arabic_letters_are_joined():
    word = ink("محمد")
    columns, _rows = word.crop(word.getbbox()).point(lambda alpha: alpha > 127).getprojection()
    assert all(columns[1:-1])


def test_hebrew_runs_from_the_right():
    assert ends_with("שרה כהן", "שרה")
    assert not ends_with("שרה כהן", "כהן")
    assert ends_with("Ann שרה כהן", "שרה")
    assert ends_with("שרה Ann", "שרה")
    assert ends_with("שרה 12", "שרה")


def test_without_shaping_hebrew_is_still_turned_and_arabic_gives_way(no_shaping):
    assert ends_with("שרה", "ש")
    assert [legible(name, "Seat 1") for name in SHAPED] == ["Seat 1"] * len(SHAPED)
    assert [legible(name, "Seat 1") for name in SIMPLE] == SIMPLE

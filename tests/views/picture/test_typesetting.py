"""Names in any script, with and without the system's fonts, and words of any length."""

import gettext
import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, features

from bot.games import play_out
from bot.views import language
from bot.views.picture import bracket_picture, picture_of, system_fonts, tactics_picture
from bot.views.picture.drawing import draw
from bot.views.picture.seat_names import numbered
from bot.views.picture.typesetting import (
    can_draw,
    drawable_name,
    missing_scripts,
    pieces_of,
    rendered,
    shortened,
    width_of,
)
from tests.views.picture.positions import NAMES, brackets, dealt, double_tie, fought, tie

NAMES_BY_SCRIPT = {
    "Chinese": "王小明",
    "Japanese": "田中 さくら",
    "Korean": "박서연",
    "Arabic": "محمد علي",
    "Hebrew": "דוד לוי",
    "Devanagari": "प्रिया",
    "Thai": "สมศักดิ์",
}
LONG_WORDS = ["{winner} gewinnt den dreifachen Krieg mit der letzten Karte! ", "Щедрый выигрыш ", "戦争に勝利"]


@pytest.fixture
def system(monkeypatch):
    """Changes what the system has, with no memory of what it had."""

    def forget():
        for cached in (system_fonts.font_for, pieces_of, width_of, drawable_name, shortened):
            cached.cache_clear()

    forget()
    yield monkeypatch
    forget()


@pytest.fixture
def no_fonts(system):
    system.setattr(system_fonts, "_find", lambda file: None)


def needs(script):
    if script in missing_scripts():
        pytest.skip(f"This system cannot draw {script}.")


def changed_area(picture, other):
    return ImageChops.difference(
        *(Image.open(BytesIO(draw(each))).convert("RGB") for each in (picture, other))
    ).getbbox()


@pytest.mark.parametrize("name", ["田中", "محمد", "שרה", "प्रिया", "สมชาย", "김민준", "🎉🎉", "Bob田", "Z\u0337a", ""])
def test_a_name_that_no_font_can_write_is_drawn_as_the_seat(no_fonts, name):
    for game in (fought(tie()), play_out(dealt(seed=3))):
        assert draw(picture_of(game, [name, name])) == draw(picture_of(game, ["Seat 1", "Seat 2"]))


@pytest.mark.parametrize("name", ["\u3164", "Z\u0337a", "🎉", "\u202e\x00", "\ud800"])
def test_some_names_are_not_drawn_whatever_the_fonts(name):
    assert drawable_name(name) == ""


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Наташа", "Наташа"),
        ("Ελένη", "Ελένη"),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("🎉 Bob ❤️", "Bob"),
        ("two\nlines", "two lines"),
    ],
)
def test_a_name_keeps_what_the_font_can_write(name, drawn):
    assert drawable_name(name) == drawn


@pytest.mark.parametrize(("script", "name"), NAMES_BY_SCRIPT.items())
def test_a_name_is_drawn_with_the_systems_font(script, name):
    needs(script)
    assert drawable_name(f"\u2068🎉{name}\u2069 Jr") == f"{name} Jr"
    # Boxes for missing glyphs would look the same in any order.
    assert len({draw(picture_of(tie(), [each, "Bob"])) for each in (name, name[::-1], "Seat 1")}) == 3


def test_arabic_letters_are_joined_and_the_first_word_is_on_the_right():
    needs("Arabic")
    first, whole = (rendered(*piece, 26) for text in ("محمد", "محمد طه") for piece in pieces_of(text))
    assert first.width != sum(width_of(letter, 26) for letter in "محمد")
    right = whole.crop((whole.width - first.width, 0, *whole.size))
    assert sum(ImageChops.difference(first, right).tobytes()) < sum(first.tobytes()) / 2


def test_a_name_is_cut_at_the_end_that_is_read_last():
    assert shortened("Maximilian", 20, width_of("Max…", 20)) == "Max…"
    needs("Hebrew")
    assert shortened("אברהם", 20, width_of("…אבר", 20)) == "…אבר"


def test_a_script_that_needs_shaping_is_not_drawn_unshaped(system):
    system.setattr(features, "check_feature", lambda feature: False)
    assert {"Arabic", "Hebrew", "Devanagari", "Thai"} <= set(missing_scripts())


def test_with_no_fonts_only_the_bundled_scripts_can_be_drawn(no_fonts):
    assert set(NAMES_BY_SCRIPT) <= set(missing_scripts())
    assert can_draw("⌛ Größe · «ВОЙНА!» — ¡Guerra! „Ja“ 1\u00a0000\u202f! l’égalité…")
    assert not can_draw("戦争!")


def test_a_picture_in_the_bundled_scripts_looks_for_no_font(system):
    searched = []
    system.setattr(system_fonts, "_find", searched.append)
    draw(picture_of(fought(tie()), ["🎉 Zoë", "Наташа"]))
    assert searched == []


@pytest.mark.parametrize(("translation", "drawn"), [("Место {number}", "Место 1"), ("{number}番席", "Seat 1")])
def test_the_seat_is_named_in_the_readers_language_if_it_can_be_drawn(no_fonts, system, translation, drawn):
    nameless, named = picture_of(tie(), ["", "Bob"]), picture_of(tie(), [drawn, "Bob"])
    translated = gettext.NullTranslations()
    translated.gettext = {"Seat {number}": translation}.get
    system.setattr(language, "_catalogue_of", {"xx": translated, "en": gettext.NullTranslations()}.get)
    assert draw(replace(nameless, language="xx")) == draw(named)


def test_a_name_that_may_be_drawn_as_the_seat_has_its_number_in_words(no_fonts):
    assert numbered(["Zoë ❤️", "田中", "Наташа", "🎉"]) == ["Zoë ❤️", "田中 (2)", "Наташа", "🎉 (4)"]
    assert "田中 (2): " in picture_of(tie(), ["Bob", "田中"]).alt
    plain_letters = [name for name in map(chr, range(0x2000)) if numbered([name]) == [name]]
    assert [name for name in plain_letters if not drawable_name(name)] == []


class Lettered(gettext.NullTranslations):
    """A language in which every letter is `letter`."""

    def __init__(self, letter):
        self.letter = letter

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or self.letter, message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize(("letter", "is_drawn"), [("ж", True), ("戦", False)])
@pytest.mark.parametrize(
    "gather",
    [
        lambda: picture_of(fought(tie()), ["", "Bob"]),
        lambda: picture_of(play_out(dealt(variant="quick")), NAMES[:2]),
        lambda: tactics_picture(dealt(variant="tactics"), NAMES[:2]),
        lambda: bracket_picture(next(brackets(3)), NAMES[:3]),
    ],
)
def test_a_picture_is_drawn_in_its_language_or_with_no_font_in_english(no_fonts, system, gather, letter, is_drawn):
    system.setattr(language, "_catalogue_of", {"xx": Lettered(letter), "en": gettext.NullTranslations()}.get)
    english = gather()
    with language.speaking("xx"):
        translated = gather()
    assert (english.language, english.english, translated.language) == ("en", (), "xx")
    assert letter in translated.alt
    assert (draw(translated) != draw(english)) is is_drawn


@pytest.mark.parametrize("words", LONG_WORDS)
@pytest.mark.parametrize("times", [1, 2, 9])
@pytest.mark.parametrize("part", ["headline", "caption"])
def test_a_long_heading_stays_inside_the_margins(words, times, part):
    for game in (dealt(), fought(double_tie())):
        picture = picture_of(game, ["Maximilian-Alexander"] * 2)
        left, _, right, _ = changed_area(replace(picture, **{part: words * times}), replace(picture, **{part: ""}))
        assert 8 <= left < right <= 592


@pytest.mark.parametrize("call", ["Gleichstand", "объявляю тебе войну", "宣戦布告だ"])
def test_a_long_chant_stays_inside_the_margins(call):
    for game in (fought(tie()), fought(double_tie())):
        picture = picture_of(game, NAMES[:2])
        loud, silent = (
            replace(picture, columns=tuple(replace(column, call=words) for column in picture.columns))
            for words in (call, " ")
        )
        left, _, right, _ = changed_area(loud, silent)
        assert 8 <= left < right <= 592


@pytest.mark.parametrize("note", ["muss den Krieg noch erklären", "ещё не объявил войну" * 3, "宣戦布告を待っています"])
def test_a_long_note_stays_on_its_nameplate(note):
    picture = picture_of(dealt(8), NAMES)
    noted, blank = (
        replace(picture, places=(replace(picture.places[0], note=words), *picture.places[1:])) for words in (note, " ")
    )
    left, _, right, _ = changed_area(noted, blank)
    assert 12 < left < right < 152

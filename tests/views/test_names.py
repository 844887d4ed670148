import pytest

from bot.records import Player
from bot.views.names import clipped, name_of, shown_name
from bot.views.times import duration

FSI, PDI = "\u2068", "\u2069"


@pytest.mark.parametrize("name", ["Ann", " a  b ", "Zoë", "Пётр", "戦争", "👩‍👩‍👧", "❤️", "Nguyễn", "န်ုပ်", "x" * 32])
def test_an_ordinary_name_is_left_alone(name):
    assert shown_name(name) == name


@pytest.mark.parametrize("name", ["נועה", "سمير", "Sam سمير", "می‌خواهم", "١٢٣"])
def test_a_right_to_left_name_is_isolated_once(name):
    assert shown_name(name) == shown_name(shown_name(name)) == FSI + name + PDI


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u202eAnn", "Ann"),
        ("Ann\u200f", "Ann"),
        ("A\x1b\x00nn\u2067", "Ann"),
        ("Ann\nLee", "Ann Lee"),
        ("Ann\ud83d", "Ann"),
        (f"א{PDI}ב", f"{FSI}אב{PDI}"),
        ("A" + "\u0301" * 20 + "nn", "A" + "\u0301" * 4 + "nn"),
    ],
)
def test_nothing_in_a_name_reaches_beyond_it(name, shown):
    assert shown_name(name) == shown


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "\u202e", "\ufe0f", "\u200b" * 40 + "x"]
)
def test_an_invisible_name_gets_a_stand_in(name):
    assert name_of(Player("1", name)) == "Nameless"


def test_clipping_never_leaves_an_isolate_open():
    sentence = f"{shown_name('נועה')} beat {shown_name('سمير')}."
    for most in range(2, len(sentence) + 1):
        cut = clipped(sentence, most)
        assert len(cut) <= most
        assert cut.count(FSI) == cut.count(PDI)
    assert shown_name("א" * 40, 12) == f"{FSI}{'א' * 9}…{PDI}"


def test_a_duration_is_in_its_largest_whole_unit():
    assert [duration(seconds) for seconds in (1, 90, 120, 3600)] == ["1 second", "90 seconds", "2 minutes", "1 hour"]

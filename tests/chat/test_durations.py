import pytest

from bot.chat.durations import parse_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90", 90),
        ("90s", 90),
        ("5m", 300),
        ("2H", 7200),
        ("1d", 86400),
        (" 2  hours ", 7200),
        ("1h30m", 5400),
        ("1 h 30 min", 5400),
        ("3,600", 3600),
    ],
)
def test_a_duration_is_read_as_people_write_it(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "m", "-5m", "1.5h", "1,5h", "1h30", "5 months", "soon", "8pm", "٣", "9" * 30])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not a duration"):
        parse_duration(text)

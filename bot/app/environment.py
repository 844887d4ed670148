"""The environment and `.env` as one clean mapping, however an editor saved the file or a person pasted a value."""

import io
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.main import resolve_variables
from dotenv.parser import Binding, parse_stream

from bot.chat import SettingError

DOTENV = Path(".env")

_PADDING = re.compile(r"\A[\s\u200b-\u200f\ufeff]+|[\s\u200b-\u200f\ufeff]+\Z")
_QUOTES = {'""', "''", "“”", "‘’"}
_FIRST_WORD = re.compile(r"^\s*(?:(?i:export|set)\s+|(?i:\$env:))?(\w+)", re.MULTILINE)
_BARE_VALUE = re.compile(r"(\s*+)(?!#|(?:export )?[A-Z_]+\s*$)[^=]+$")


def read_environment(names: Collection[str]) -> dict[str, str]:
    """Every variable that has a value. The environment wins over `.env` in the working directory.

    Other programs may share the file, so a line that cannot be read is an error only if it sets one of `names`.
    """
    saved = resolve_variables(_assignments(_saved_text(), names), override=False)
    pairs = [*saved.items(), *os.environ.items()]
    return {name: trimmed for name, value in pairs if (trimmed := _trim(value or ""))}


def lines_without_a_name() -> list[int]:
    """The numbers of the lines of `.env` that hold only a value, such as a pasted token."""
    return [
        binding.original.line + bare[1].count("\n")
        for binding in parse_stream(io.StringIO(_saved_text()))
        if binding.value is None and (bare := _BARE_VALUE.match(binding.original.string))
    ]


def _saved_text() -> str:
    try:
        if not DOTENV.exists() or DOTENV.is_dir():  # a folder of this name is somebody's virtual environment
            return ""
        content = DOTENV.read_bytes()
    except OSError as error:
        raise SettingError(f"{DOTENV.absolute()} cannot be read: {error.strerror}. Let this user read it.") from None
    from bs4.dammit import UnicodeDammit

    # It goes by the byte-order mark, and then in this order. Detectors that guess misread files this short.
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    # PowerShell's >> appends UTF-16 to a UTF-8 file, and joining files leaves byte-order marks in the middle.
    return re.sub(r"\r\n?", "\n", re.sub("[\0\ufeff]", "", text))


def _assignments(text: str, names: Collection[str]) -> Iterator[tuple[str, str]]:
    for binding in parse_stream(io.StringIO(text)):
        _refuse_lost_settings(binding, names)
        if binding.key and binding.value:
            yield binding.key, binding.value


def _refuse_lost_settings(binding: Binding, names: Collection[str]) -> None:
    """Raise if one of `names` starts a line that did not set it: a slip there, or a quote left open above."""
    source, first_line = binding.original
    for word in _FIRST_WORD.finditer(source):
        if word[1] in names and word[1] != binding.key:
            line = first_line + source.count("\n", 0, word.start(1))
            raise SettingError(
                f"{word[1]} on line {line} of .env cannot be read. Write {word[1]}=value, and close every quote."
            )


def _trim(value: str) -> str:
    value = _PADDING.sub("", value)
    # Hosts' dashboards and `docker run --env-file` pass quotes on as part of the value.
    if len(value) > 1 and value[0] + value[-1] in _QUOTES:
        return _PADDING.sub("", value[1:-1])
    return value

"""Lets every command print on any code page."""

import codecs
import io
import sys

_IN_ASCII = dict(zip("♠♥♦♣♤♡♢♧█▉▊▋▌▍▎▏–·‘’“”", "SHDCSHDC#####|||--''\"\"", strict=True)) | {"…": "..."}


def print_on_any_code_page() -> None:
    """Where the encoding lacks them, suits become letters, bars become #, and anything else ?."""
    codecs.register_error("warbot-ascii", _spell_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="warbot-ascii")


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1

"""Reading words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40
_DASHES = str.maketrans("‐‑‒–—_", "------")


def split_words(text: str) -> list[str]:
    """Split at spaces and commas, but keep `name = value` and `wars: 3` whole."""
    spaced = " ".join(text.replace(",", " ").translate(_DASHES).split())
    return re.sub(r" ?([=:]) ?", r"\1", spaced).split()


def fold(text: str) -> str:
    """Drop what a name is matched without: case, accents and everything but letters and digits."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) in ("Ll", "Lo", "Nd"))


def nearest(text: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The one of `words` that is most like `text`, if any is like it at all."""
    by_fold = {fold(word): word for word in words}
    matches = get_close_matches(fold(text[:_LONGEST_QUOTE]), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def excerpt(text: str) -> str:
    """Somebody's input, cut short and on one line, for a refusal to repeat."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_QUOTE])
    return f"{shown}…" if len(text) > _LONGEST_QUOTE else shown

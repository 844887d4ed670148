"""The language in which views are put into words. Whoever knows the reader sets it with `speaking`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")

_language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """It holds for the present task alone, so requests in different languages do not disturb each other."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def catalogue() -> gettext.NullTranslations:
    return _catalogue_of(_language.get())


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation("warbot", LOCALES, [language], fallback=True)

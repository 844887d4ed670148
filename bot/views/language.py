"""The language in which views are put into words. Whoever knows the reader sets it with `speaking`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")

_language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """It holds for the present task alone, so requests in different languages do not disturb each other."""
    token = _language.set(language or ENGLISH)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    return _language.get()


@lru_cache(maxsize=256)
def language_of(locale: str) -> str | None:
    """The bot's language for a platform's locale: that very one, or else another region's."""
    wanted = locale.lower().replace("_", "-")
    related = [language for language in languages() if language.partition("-")[0] == wanted.partition("-")[0]]
    return next((language for language in related if language.lower() == wanted), related[0] if related else None)


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.stem.replace("_", "-") for file in LOCALES.glob("*.mo"))


def catalogue() -> gettext.NullTranslations:
    return _catalogue_of(_language.get())


def translated(text: str, language: str) -> str:
    return _catalogue_of(language).gettext(text) if text else text  # the empty text is a catalogue's header


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    if language == ENGLISH or language not in languages():  # a stored game may be in one that has since been removed
        return gettext.NullTranslations()
    with (LOCALES / f"{language.replace('-', '_')}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)

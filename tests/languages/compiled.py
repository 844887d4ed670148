"""Catalogues compiled afresh, so that no test depends on what was last built."""

import re
from contextlib import contextmanager
from functools import partial
from string import ascii_letters
from unittest.mock import patch

from babel.messages import Catalog

from bot.views import language
from scripts import catalogues

REAL = [file.stem for file in sorted(catalogues.LOCALES.glob("*.po"))]


def _forget():
    for cached in (language.languages, language.language_of, language._catalogue_of):
        cached.cache_clear()


@contextmanager
def catalogues_in(folder):
    """Meanwhile the bot speaks the languages that are compiled there."""
    with patch.object(language, "LOCALES", folder):
        _forget()
        try:
            yield
        finally:
            _forget()


def write_language(folder, code, translate):
    """A .po file in which `translate` has given each of the template's English forms."""
    catalogue = Catalog(code, fuzzy=False)
    for message in catalogues.read(catalogues.TEMPLATE):
        if message.pluralizable:
            catalogue.add(message.id, (translate(message.id[1]),) * catalogue.num_plurals)
        elif message.id:
            catalogue.add(message.id, translate(message.id), context=message.context)
    catalogues.write(catalogue, folder / f"{code}.po")


def in_alphabet(alphabet):
    """A made-up language: English in 26 other letters, which mark every word that came from its catalogue."""
    letters = str.maketrans(ascii_letters, alphabet * 2)
    return partial(re.sub, r"(\{\w+\}|`[^`]+`)|[A-Za-z]+", lambda found: found[1] or found[0].translate(letters))

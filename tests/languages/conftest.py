import pytest

from scripts.catalogues import compile_all
from tests.languages.compiled import catalogues_in, in_alphabet, write_language

_FIRST_LETTERS = {"de": 0x430, "es": 0x561, "pt_BR": 0x10D0}  # Cyrillic, Armenian and Georgian
ALPHABETS = {code: "".join(map(chr, range(first, first + 26))) for code, first in _FIRST_LETTERS.items()}


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    for code, alphabet in ALPHABETS.items():
        write_language(folder, code, in_alphabet(alphabet))
    assert compile_all(folder, folder) == []
    return folder


@pytest.fixture
def made_up_languages(made_up_folder):
    """In place of the real ones. Each has an alphabet of its own."""
    with catalogues_in(made_up_folder):
        yield {code.replace("_", "-"): set(alphabet) for code, alphabet in ALPHABETS.items()}

"""From a .po file to what a player reads."""

import pytest

from bot.chat import Strong
from bot.views.language import languages, speaking
from bot.views.messages import decimal, line, listed, number, plain, plural, text
from scripts import catalogues
from tests.languages.compiled import REAL, catalogues_in

HEADER = r"""
msgid ""
msgstr ""
"Language: ru\n"
"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"
"Content-Type: text/plain; charset=utf-8\n"
"""
GERMAN = HEADER.split('"Language')[0] + '"Language: de\\n"\n"Plural-Forms: nplurals=2; plural=n != 1;\\n"\n'
ENGLISH = "*{name}* beat {rival}. Try `/war solo`."


def entry(english, *translations, context=""):
    start = f'\nmsgctxt "{context}"' * bool(context) + f'\nmsgid "{english}"\n'
    if len(translations) == 1:
        return f'{start}msgstr "{translations[0]}"\n'
    return f'{start}msgid_plural "{english}s"\n' + "".join(
        f'msgstr[{n}] "{form}"\n' for n, form in enumerate(translations)
    )


@pytest.fixture
def compiled(tmp_path):
    """Makes the bot speak a .po file, and gives its faults."""

    def compile(*entries, header=HEADER):
        (tmp_path / "xx.po").write_text(header + "".join(entries), "utf-8")
        return catalogues.compile_all(tmp_path, tmp_path)

    with catalogues_in(tmp_path), speaking("xx"):
        yield compile


@pytest.mark.parametrize("code", REAL)
def test_every_translation_fits_its_english(code):
    catalogue = catalogues.read(catalogues.LOCALES / f"{code}.po")
    assert [f"line {message.lineno}: {fault}" for message, fault in catalogues.faults(catalogue)] == []
    assert catalogue.locale_identifier == code


def test_a_translation_may_reorder_its_fields(compiled):
    assert compiled(entry(ENGLISH, "`/war solo`: {rival} < *{name}*")) == []
    assert line(ENGLISH, name="Ann", rival="Ben")[-3:] == ("Ben", " < ", Strong("Ann"))


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("*{name}* `/war solo`", "it lacks {rival}"),
        ("*{name}* {rival} {other} `/war solo`", "the English has no {other}"),
        ("*{name}* {rival} `/war одна`", "it lacks `/war solo`"),
        ("{name} {rival} `/war solo`", "it has 0 *strong* parts"),
        ("*{name} {rival}* `/war solo`", "{rival} is not *strong*"),
        ("*{name}* {rival} * `/war solo`", "a stray '*'"),
        ("*{name}* {rival}} `/war solo`", "a stray '}'"),
        ("*{name}* {rival}\\n`/war solo`", "a stray '\\n'"),
    ],
)
def test_a_faulty_translation_is_reported_and_players_read_the_english(compiled, translation, fault):
    [found] = compiled(entry(ENGLISH, translation), entry("Yes", "Да"))
    assert fault in found
    assert text(ENGLISH, name="Ann", rival="Ben") == "Ann beat Ben. Try /war solo."
    assert text("Yes") == "Да"


def test_a_missing_empty_or_fuzzy_translation_is_no_fault_and_gives_the_english(compiled):
    assert compiled(entry("Yes", ""), "\n#, fuzzy", entry("No", "Нет {x}"), entry("{count} card", "", "", "")) == []
    assert [text("Yes"), text("No"), text("Maybe")] == ["Yes", "No", "Maybe"]
    assert [plain(plural("{count} card", "{count} cards", count)) for count in (1, 21)] == ["1 card", "21 cards"]


def test_only_a_form_that_serves_one_alone_may_leave_out_the_count(compiled):
    assert compiled(entry("{count} card", "eine Karte", "{count} Karten"), header=GERMAN) == []
    assert "it lacks {count}" in compiled(entry("{count} card", "{count} Karte", "Karten"), header=GERMAN)[0]
    assert "it lacks {count}" in compiled(entry("{count} card", "одна карта", "{count} карты", "{count} карт"))[0]
    assert "empty" in compiled(entry("{count} card", "{count} карта", "{count} карты", ""))[0]


def test_plurals_numbers_and_lists_follow_the_po_file(compiled):
    assert not compiled(
        entry("{count} card", "{count} карта", "{count} карты", "{count} карт"),
        entry(",", " ", context="thousands"),
        entry(".", ",", context="decimal"),
        entry(", ", "、", context="list"),
        entry("{others} and {last}", "{others} и {last}"),
    )
    cards = [plain(plural("{count} card", "{count} cards", count)) for count in (1, 3, 11, 1021)]
    assert cards == ["1 карта", "3 карты", "11 карт", "1 021 карта"]
    assert (number(1234567), decimal(1.5), plain(listed("ABC"))) == ("1 234 567", "1,5", "A、B и C")


def test_a_language_that_is_removed_is_no_longer_spoken(compiled, tmp_path):
    compiled(entry("Yes", "Да"))
    (tmp_path / "xx.po").unlink()
    catalogues.compile_all(tmp_path, tmp_path)
    assert (languages(), text("Yes")) == (("en",), "Yes")


def test_a_language_is_added_and_updated_without_churn(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    monkeypatch.setattr(catalogues, "TEMPLATE", tmp_path / "warbot.pot")
    monkeypatch.setattr(catalogues, "sources", lambda: [catalogues.ROOT / "bot/views/times.py"])
    catalogues.add("pl")
    file = tmp_path / "pl.po"
    translated = file.read_text().replace('msgstr[2] ""', 'msgstr[2] "{count} dni"', 1)
    file.write_text(translated)
    catalogues.update([])
    assert file.read_text() == translated
    assert "{count} dni" in translated
    assert "#: bot/views/times.py\n" in translated
    assert "Date" not in translated
    for code, answer in (("pl", "already"), ("klingon", "no language's code")):
        with pytest.raises(SystemExit, match=answer):
            catalogues.add(code)

"""Keeps the catalogues in bot/views/locales. Run it with .venv/bin/python; see docs/languages.md.

The build runs it too, with nothing but Babel installed, so it imports nothing of the bot.
"""

import argparse
import gettext
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from datetime import UTC, datetime
from io import BytesIO, StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "bot/views/locales"
TEMPLATE = LOCALES / "warbot.pot"

# Babel counts a trailing comma as an argument. It would miss an `Option` inside a `Command`, but for a second pass.
_PASSES = (
    "line text note plural:1,2 Message:1,1t Message:1,2,2t Message:1,2,3t Word:1c,2 pgettext:1c,2 Command:2",
    "translatable Option:2",
)
_MARKS_MESSAGES = re.compile(r"bot\.views\.(messages|language)|translatable")
_HEADER_COMMENT = "# warbot's messages. docs/languages.md says how to translate them."
_NEEDLESS_HEADERS = re.compile(
    rb'(?m)^"(Project-Id-Version|Report-Msgid-Bugs-To|POT?-\w+-Date|Last-Translator|Language-Team|Generated-By):.*\n'
)
# The markup of bot/views/messages.py.
_FIELD, _STRONG, _CODE = re.compile(r"\{\w+\}"), re.compile(r"\*[^*]+\*"), re.compile(r"`[^`]+`")
_COUNT = "{count}"


def sources() -> list[Path]:
    """All but the host's commands, which stay English."""
    files = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("adapters/**/*.py")]
    return sorted((file for file in files if not file.is_relative_to(ROOT / "bot/app")), key=Path.as_posix)


def extract() -> Catalog:
    template = Catalog(header_comment=_HEADER_COMMENT, fuzzy=False)
    for file in sources():
        if not _MARKS_MESSAGES.search(file.read_text("utf-8")):
            continue  # Babel would take any other `text` or `line` for ours
        with redirect_stderr(StringIO()):  # it warns of f-strings among the fields; the tests say what it really missed
            found = [
                message
                for keywords in map(parse_keywords, map(str.split, _PASSES))
                for message in extract_from_file("python", file, keywords, ["Translators:"], strip_comment_tags=True)
            ]
        for _, english, comments, context in sorted(found, key=lambda message: message[0]):
            place = (file.relative_to(ROOT).as_posix(), None)
            template.add(english, locations=[place], auto_comments=comments, context=context)
    return template


def read(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def write(catalogue: Catalog, file: Path) -> None:
    """With no dates or line numbers, so that the file changes only when a message does."""
    written = BytesIO()
    write_po(written, catalogue, width=0, ignore_obsolete=True)
    file.write_bytes(_NEEDLESS_HEADERS.sub(b"", written.getvalue()).rstrip() + b"\n")


def forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


def is_translated(message: Message) -> bool:
    return bool(message.id) and any(forms(message.string)) and not message.fuzzy


def faults(catalogue: Catalog) -> Iterator[tuple[Message, str]]:
    """Each translation that does not fit its English, and why."""
    form_for = gettext.c2py(catalogue.plural_expr)
    # Russian's first form serves 21 as well as 1, and French's serves 0, so neither is among these.
    singular = set(range(catalogue.num_plurals)) - set(map(form_for, [0, *range(2, 200)]))
    for message in filter(is_translated, catalogue):
        english = forms(message.id)
        for index, translation in enumerate(forms(message.string)):
            if message.pluralizable and index in singular:
                fault = _fault(translation, english[-1]) and _fault(translation, english[0], optional=_COUNT)
            else:
                fault = _fault(translation, english[-1])
            if fault:
                yield message, fault
                break


def _fault(translation: str, english: str, optional: str = "") -> str:
    if not translation:
        return "a plural form is empty"
    for pattern in (_FIELD, _CODE):
        given, wanted = (set(pattern.findall(words)) - {optional} for words in (translation, english))
        if given != wanted:
            return f"it lacks {min(wanted - given)}" if wanted - given else f"the English has no {min(given - wanted)}"
    strong, english_strong = _STRONG.findall(translation), _STRONG.findall(english)
    if len(strong) != len(english_strong):
        return f"it has {len(strong)} *strong* parts, and the English has {len(english_strong)}"
    # Among strong words a value is plain text, which would lose a mention or a link.
    if added := set(_FIELD.findall("".join(strong))) - {_COUNT, *_FIELD.findall("".join(english_strong))}:
        return f"{min(added)} is not *strong* in the English"
    if stray := _stray_marks(translation) - _stray_marks(english):
        return f"it has a stray {min(stray)!r}"
    return ""


def _stray_marks(words: str) -> set[str]:
    unmarked = re.sub(rf"\*([^*]+)\*|{_CODE.pattern}", r"\1", _FIELD.sub("x", words))
    return set(unmarked) & set("{}*`\n")


def compile_all(source: Path = LOCALES, target: Path = LOCALES) -> list[str]:
    """Return the faults. A faulty message is left out, like a fuzzy one, so that players read the English."""
    found = []
    for compiled in target.glob("*.mo"):
        if not (source / f"{compiled.stem}.po").exists():
            compiled.unlink()
    for file in sorted(source.glob("*.po")):
        catalogue = read(file)
        for message, fault in list(faults(catalogue)):
            found.append(f"{file.name}:{message.lineno}: {fault}: {forms(message.id)[0]}")
            message.flags.add("fuzzy")
        for message in list(catalogue):
            if message.id and not is_translated(message):
                catalogue.delete(message.id, message.context)
        catalogue.creation_date = datetime.fromtimestamp(0, UTC)  # so that the same .po gives the same bytes
        with (target / f"{file.stem}.mo").open("wb") as opened:
            write_mo(opened, catalogue)
    return found


def update(codes: list[str]) -> None:
    write(extract(), TEMPLATE)
    for code in codes or sorted(file.stem for file in LOCALES.glob("*.po")):
        if not (file := LOCALES / f"{code}.po").exists():
            sys.exit(f"There is no {file.name}. To begin one: add {code}")
        catalogue = read(file)
        catalogue.update(read(TEMPLATE))
        write(catalogue, file)


def add(code: str) -> None:
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{code} is no language's code. Write it as in it or pt_BR.")
    code = "_".join(filter(None, [locale.language, locale.territory]))  # no platform's locale names a script
    if code == "en" or (LOCALES / f"{code}.po").exists():
        sys.exit(f"The bot has {code} already.")
    write(Catalog(locale, header_comment=_HEADER_COMMENT, fuzzy=False), LOCALES / f"{code}.po")
    update([code])


def main() -> None:
    parser = argparse.ArgumentParser(description="Keep the catalogues. Each command ends by compiling them.")
    commands = parser.add_subparsers(dest="command", required=True)
    updating = commands.add_parser("update", help="extract the template from the code, and merge it into the .po files")
    updating.add_argument("codes", nargs="*", metavar="CODE", help="only these languages")
    commands.add_parser("add", help="begin a language").add_argument("code", metavar="CODE", help="such as it or pt_BR")
    commands.add_parser("compile", help="check the .po files, and write the .mo files that the bot reads")
    arguments = parser.parse_args()
    try:
        if arguments.command == "update":
            update([code.replace("-", "_") for code in arguments.codes])
        elif arguments.command == "add":
            add(arguments.code)
        found = compile_all()
    except PoFileError as error:
        sys.exit(f"{error.catalog.locale_identifier}.po cannot be read: {error}")
    for file in sorted(LOCALES.glob("*.po")):
        catalogue = read(file)
        print(f"{file.stem}: {sum(map(is_translated, catalogue))} of {len(catalogue)} translated")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()

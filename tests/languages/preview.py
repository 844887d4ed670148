"""For translators: prints real boards, help and refusals in one language, and saves the pictures.

.venv/bin/python -m tests.languages.preview de /tmp/preview
"""

import argparse
import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from bot.chat import Mention
from bot.store.sqlite import SqliteStore
from bot.views.language import language_of
from bot.views.picture.drawing import draw
from bot.views.picture.words import words_of
from scripts.catalogues import compile_all
from tests.languages.compiled import catalogues_in
from tests.languages.tour import tour_in
from tests.standins.memory import words


def gist(text):
    """Alike for two texts that differ only in their players, cards and numbers."""
    return re.sub(r"(?:(?:Alice|Bob|Carol|Dave|\w+[♣♦♥♠]|\b[0-9a-f]{8,}\b|\d+)[ ,]*)+", "#", text)


def lines_of(view):
    yield view.title
    for line in (*view.lines, *view.small_print):
        yield "".join(words(span) for span in line if not isinstance(span, Mention))
    yield " ".join(f"[{button.label}]" for row in view.buttons for button in row)


def new_words(picture, seen):
    """Whether it has any that are not yet in `seen`, to which they are added."""
    count = len(seen)
    seen.update((picture.scene, len(picture.places), bool(picture.prizes), gist(text)) for text in words_of(picture))
    return len(seen) > count


def show(tour, folder):
    """Leaves out a view that says nothing new, and a picture that has no new word."""
    said, drawn, last_part = set(), set(), ""
    for part, view in tour.shown:
        lines = list(filter(None, lines_of(view)))
        picture, file = view.picture, None
        if picture and new_words(picture, drawn):
            file = folder / f"{len(drawn):03}-{picture.scene}.png"
            file.write_bytes(draw(picture))
        if file or not said.issuperset(map(gist, lines)):
            said.update(map(gist, lines))
            if part != last_part:
                print(f"======== {part}\n")
                last_part = part
            print(*lines, *([f"{file}: {picture.alt}"] if file else []), sep="\n", end="\n\n")


async def preview(code, folder):
    with TemporaryDirectory() as temporary, catalogues_in(Path(temporary)):
        for fault in compile_all(target=Path(temporary)):
            print(fault, file=sys.stderr)
        store = SqliteStore(Path(temporary, "warbot.sqlite3"))
        try:
            show(await tour_in(language_of(code) or sys.exit(f"There is no {code}.po."), store), folder)
        finally:
            await store.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print what players read in one language, and save the pictures.")
    parser.add_argument("code", help="such as de or pt_BR; en for the English")
    parser.add_argument("folder", type=Path, help="for the pictures")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    asyncio.run(preview(arguments.code, arguments.folder))

"""In every language, all that is shown fits Discord, Slack and its picture, with nothing cut."""

import asyncio
from unittest.mock import patch

import discord
import pytest

from adapters.discord import commands, layout
from adapters.slack import blocks
from bot.chat import COMMANDS, GROUPS
from bot.chat.commands import VARIANT_HINTS
from bot.records import decode
from bot.service.delivery import repaint
from bot.store.sqlite import SqliteStore
from bot.views.language import languages, speaking, translated
from bot.views.picture import chant
from bot.views.picture.canvas import Canvas
from bot.views.picture.drawing import draw
from bot.views.picture.words import words_of
from bot.views.render import render
from scripts.catalogues import compile_all
from tests.club import open_club
from tests.languages.compiled import REAL, catalogues_in
from tests.languages.preview import new_words
from tests.languages.tour import tour_in
from tests.platforms import test_limits
from tests.standins import discord_limits, slack_blocks
from tests.standins.memory import MemoryChat, text_of

pytestmark = pytest.mark.parametrize("language", [code.replace("_", "-") for code in REAL])

LONGEST_LABEL, LONGEST_TITLE = 75, 150  # Slack's, which are the stricter


@pytest.fixture(scope="module", autouse=True)
def real_languages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    compile_all(target=folder)
    with catalogues_in(folder):
        yield


@pytest.fixture(scope="module")
def fullest_records(tmp_path_factory):
    """What the fullest boards were rendered from. They are played once, in English."""
    stored = set()

    def noting(record):
        stored.add((record.key, record.encode()))
        return render(record)

    async def play(test, *arguments):
        store = SqliteStore(tmp_path_factory.mktemp("store") / "warbot.sqlite3")
        async with open_club("memory", store) as club:
            await test(club, club.chat, *arguments)
        await store.close()

    with pytest.MonkeyPatch.context() as patching:
        patching.setattr(repaint, "render", noting)
        patching.setattr(MemoryChat, "member", lambda _, number: str(10**18 + number))  # as long as Discord's
        for variant in test_limits.FULLEST_VARIANTS:
            asyncio.run(play(test_limits.test_a_full_table_with_the_longest_names, variant))
        asyncio.run(play(test_limits.test_a_full_bracket_with_the_longest_names))
    return [decode(key, data) for key, data in sorted(stored)]


def misfits(view, permissions):
    labels = [button.label for row in view.buttons for button in row]
    yield from (f"a long label: {label}" for label in labels if len(label) > LONGEST_LABEL)
    if len(set(labels)) < len(labels):
        yield f"two buttons read alike: {labels}"
    if len(view.title) > LONGEST_TITLE:
        yield f"a long title: {view.title}"
    if len(layout.pages(view, permissions)) > 1:
        yield f"too long for Discord: {text_of(view)[:80]}"
    yield from slack_blocks.broken_limits(blocks.render(view))


def cut_words(picture):
    """Those that drawing it has to shorten."""
    with patch.object(Canvas, "write", autospec=True, side_effect=Canvas.write) as write:
        assert draw(picture).startswith(b"\x89PNG")
    written = [call.args[1] for call in write.call_args_list]
    whole = tuple(words[-4:] for words in words_of(picture) if words.endswith("…"))
    return [text for text in written if text.endswith("…") and not text.endswith(whole)]


async def test_all_that_the_tour_shows_fits(language, sqlite_store):
    found, seen = set(), set()
    for _, view in (await tour_in(language, sqlite_store)).shown:
        found.update(misfits(view, discord.Permissions()))
        if view.picture and view.picture.alt.endswith("…"):
            found.add(f"long alt text: {view.picture.alt[:80]}")
        if view.picture and new_words(view.picture, seen):
            found.update(f"cut short in a picture: {words}" for words in cut_words(view.picture))
    assert not found, "\n".join(sorted(found))


def test_the_fullest_boards_fit(language, fullest_records):
    with speaking(language):
        views = list(map(render, fullest_records))
    found = {misfit for view in views for misfit in misfits(view, discord.Permissions(embed_links=True))}
    assert not found, "\n".join(sorted(found))


def test_discords_picker_has_room_for_every_description(language):
    """The adapter would leave out one that is too long."""
    options = [option for command in COMMANDS for option in command.options]
    english = [*GROUPS.values(), *(entry.description for entry in (*COMMANDS, *options))]
    texts = [translated(text, language) for text in english]
    texts += [f"{value}: {translated(hint, language)}" for value, hint in VARIANT_HINTS.items()]
    assert [text for text in texts if len(text) > commands.DESCRIPTION_LIMIT] == []

    # Discord counts each field's longest translation.
    war, *_ = commands.definitions(lambda text, _: {code: translated(text, code) for code in languages()})
    assert discord_limits.broken_by_command(war) == []


def test_the_shout_has_a_beat_for_each_face_down_card(language):
    with speaking(language):
        for cards in range(15):
            assert len([beat for beat in chant(cards) if beat.strip() and "/" not in beat]) == cards

import asyncio

import pytest

from adapters.slack.uploads import REFUSAL_PAUSE_SECONDS
from bot.chat import Picture

END = Picture("Alice wins")


@pytest.fixture
async def bot(start, monkeypatch):
    monkeypatch.setattr("adapters.slack.uploads._SECONDS_BEFORE_TRIES", (0, 0, 0))
    bot = await start(run=False)
    bot.chat.scopes.append("files:write")
    bot.run()
    await bot.becomes_ready()
    return bot


async def ended(bot):
    message, press, reply = await bot.pressed_board()
    await reply.update(bot.board("The end", picture=END))
    return message, press.handle


async def settled(bot):
    await bot.adapter._background.finish(10)


async def test_the_picture_follows_the_text_and_a_repaint_keeps_it(bot, chat):
    assert (bot.adapter.shows_pictures, bot.adapter.shows_last_picture) == (False, True)
    chat.files_too_new = 2
    message, handle = await ended(bot)
    text = chat.now(message)
    assert "The end" in text.text
    assert not text.has_picture
    await settled(bot)
    [shown] = chat.public()
    assert (shown.has_picture, shown.text, shown.buttons) == (True, text.text, text.buttons)
    await bot.adapter.edit(handle, bot.board("The end", picture=END))
    assert chat.now(message).has_picture
    assert list(chat.files.values()) == [bot.core.png]


async def test_a_board_that_is_posted_at_its_end_gets_its_picture_too(bot, chat):
    await bot.adapter.post(chat.channel, bot.board(picture=END))
    await settled(bot)
    assert [each.has_picture for each in chat.public()] == [True]


@pytest.mark.parametrize("fault", ["not drawn", "never usable", "storage_limit_reached", "ratelimited"])
async def test_any_failure_leaves_the_text_whole(bot, chat, fault):
    if fault == "not drawn":
        bot.core.png = None
    elif fault == "never usable":
        chat.files_too_new = 100
    else:
        chat.errors["files.completeUploadExternal"] = fault
    message, _ = await ended(bot)
    text = chat.now(message)
    await settled(bot)
    assert chat.public() == [text]


async def test_a_refusal_pauses_the_uploads(bot, chat):
    chat.errors["files.getUploadURLExternal"] = "file_uploads_disabled"
    for seconds, drawn in [(0, 1), (0, 1), (REFUSAL_PAUSE_SECONDS, 2)]:
        chat.pass_time(seconds)
        await ended(bot)
        await settled(bot)
        assert len(bot.core.drawn) == drawn


async def test_nothing_is_drawn_without_the_scope(start):
    bot = await start()
    await ended(bot)
    await settled(bot)
    assert bot.core.drawn == []


async def test_a_picture_that_is_being_uploaded_gives_way_to_a_newer_edit(bot, chat):
    message, press, _ = await bot.pressed_board()
    chat.api_open.clear()
    await bot.adapter.edit(press.handle, bot.board("The end", picture=END))
    await chat.until(lambda: chat.calls["files.getUploadURLExternal"])
    await bot.adapter.edit(press.handle, bot.board("Moved"))
    chat.api_open.set()
    await settled(bot)
    assert "Moved" in chat.now(message).text


async def test_a_newer_edit_waits_for_a_picture_that_is_being_shown(bot, chat):
    chat.edit_delays = [0, 0.1]
    message, handle = await ended(bot)
    await chat.until(lambda: chat.calls["response_url"] == 2)
    await bot.adapter.edit(handle, bot.board("Moved"))
    await settled(bot)
    assert "Moved" in chat.now(message).text


async def test_a_stop_gives_up_on_an_upload(bot, chat):
    bot.core.png = never = asyncio.Future()
    await ended(bot)
    await bot.adapter.stop()
    assert never.cancelled()

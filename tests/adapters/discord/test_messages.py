import asyncio
import time
from dataclasses import replace

import pytest

from adapters.discord import platform
from bot.chat import Link, Mention, Picture, RetryLater, Undeliverable, View
from tests.standins.discord_core import PROMPT, board, challenge, note
from tests.standins.discord_limits import ATTACH_FILES, EMBED_LINKS, source_of

PICTURED = board(picture=Picture("A king beats a four"))
HASTY = replace(PROMPT, send=0.5)
LINES = tuple((f"Line {number:03} of a long text",) for number in range(150))


async def test_a_picture_has_alt_text_and_an_edit_without_one_drops_it(chat, bot):
    message, handle = await bot.posts(PICTURED)
    assert [file["description"] for file in message.payload["attachments"]] == ["A king beats a four"]
    await (await bot.press(message)).reply.update(board(picture=Picture("x" * 2000)))
    assert [len(file["description"]) for file in chat.now(message).payload["attachments"]] == [1023]
    await bot.adapter.edit(handle, board())
    assert not chat.now(message).has_picture


@pytest.mark.parametrize("missing", [ATTACH_FILES, EMBED_LINKS])
async def test_without_a_permission_the_board_is_plain_text_at_every_edit(chat, bot, missing):
    chat.permissions &= ~missing
    message, handle = await bot.posts(PICTURED)
    chat.api.requests.clear()
    await bot.adapter.edit(handle, PICTURED)
    assert (message.has_picture, chat.now(message).has_picture, len(chat.api.requests)) == (False, False, 1)
    assert (message.text, message.buttons) == ("Battle 0", {"Flip": "flip"})


async def test_a_post_with_no_request_behind_it_finds_out_what_is_allowed(chat, bot):
    chat.permissions &= ~(ATTACH_FILES | EMBED_LINKS)
    await bot.adapter.post(chat.channel, View(lines=LINES, picture=PICTURED.picture))
    (message,) = chat.public()
    assert message.payload["content"].startswith("Line 000")
    assert not message.has_picture


async def test_a_picture_that_is_not_drawn_costs_nothing_else(bot):
    bot.core.png = None
    message, _ = await bot.posts(PICTURED)
    assert (message.text, message.has_picture) == ("Battle 0", False)


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 400001)])
async def test_a_picture_that_discord_refuses_costs_nothing_else(chat, bot, status, code):
    chat.fail(status, code, on="webhook")
    message, _ = await bot.posts(PICTURED)
    assert (message.text, message.has_picture) == ("Battle 0", False)
    chat.fail(status, code, on="webhook")
    await (await bot.press(message)).reply.update(board("Battle 1", picture=PICTURED.picture))
    assert (chat.now(message).text, chat.now(message).has_picture) == ("Battle 1", False)


async def test_a_slow_upload_holds_up_no_acknowledgement(chat, bot):
    message, _ = await bot.posts(board())
    chat.api.upload_seconds = 60
    pressed, commanded = await bot.press(message), await bot.command()
    pinging = replace(challenge(chat.bob), picture=PICTURED.picture)
    uploads = asyncio.gather(pressed.reply.update(PICTURED), commanded.reply.post(pinging), return_exceptions=True)
    await asyncio.gather(pressed.acknowledged, commanded.acknowledged)
    assert (chat.pings, uploads.done()) == ([chat.bob], False)
    uploads.cancel()


async def test_a_post_whose_picture_cannot_be_added_still_gives_its_handle(chat, bot):
    chat.fail(404, 10015, on="webhook")
    message, handle = await bot.posts(PICTURED)
    await bot.adapter.edit(handle, PICTURED)
    assert (message.has_picture, chat.now(message).has_picture, len(chat.messages)) == (False, True, 1)


async def test_a_long_text_goes_in_an_embed_and_still_pings(chat, bot):
    message, handle = await bot.posts(View(lines=((Mention(chat.bob),), *LINES), pings=(chat.bob,)))
    assert ("Line 149" in message.text, chat.pings) == (True, [chat.bob])
    await bot.adapter.edit(handle, note("Short"))
    assert chat.now(message).text == "Short"


async def test_a_board_too_long_for_plain_text_keeps_its_small_print_and_buttons(chat, bot):
    chat.permissions &= ~EMBED_LINKS
    message, _ = await bot.posts(View(lines=LINES, small_print=(("Game 7",),), buttons=board().buttons))
    assert message.text.endswith(" of a long text\n…\nGame 7")
    assert message.buttons


@pytest.mark.parametrize("lines", [LINES, (("🂡" * 3000,),), (("a",), ("b" * 2000,), (), ("c" * 4000,))])
async def test_a_private_answer_too_long_for_one_message_loses_nothing(chat, bot, lines):
    chat.permissions &= ~EMBED_LINKS
    await (await bot.command()).reply.tell(View(lines=lines, buttons=board().buttons))
    pages = chat.private(chat.alice)
    assert "".join(page.text for page in pages).replace("\n", "") == "".join("".join(line) for line in lines)
    assert [page for page in pages if page.buttons] == pages[-1:]


async def test_the_bot_posts_by_itself_with_a_ping_and_edits_without(chat, bot):
    handle = await bot.adapter.post(chat.channel, challenge(chat.bob))
    await bot.adapter.edit(handle, challenge(chat.carol))
    assert chat.pings == [chat.bob]
    assert chat.api.requests[-1][2]["allowed_mentions"] == {"parse": []}


async def test_a_stored_handle_keeps_working(chat, bot):
    message, _ = await bot.posts(board())
    await bot.adapter.edit(f"{chat.channel}/{message.id}/3", PICTURED)
    assert chat.now(message).has_picture


async def test_every_handle_of_a_message_leads_to_it(chat, bot):
    adapter = await bot.adapter.for_community(chat.community)
    posted = await adapter.post(chat.channel, board())
    (message,) = chat.public()
    chat.permissions &= ~ATTACH_FILES
    pressed = (await bot.press(message)).request.action.handle
    assert adapter.message_of(posted) == adapter.message_of(pressed) == f"{chat.channel}/{message.id}/3"
    await adapter.edit(posted, View(lines=((Link("Here", posted),), (Link("Here", pressed),))))
    link = f"[Here](https://discord.com/channels/{chat.community}/{chat.channel}/{message.id})"
    assert chat.now(message).payload["content"] == f"{link}\n{link}"


@pytest.mark.parametrize(("denied", "links"), [(0, 16), (EMBED_LINKS, 4)])
async def test_links_give_way_before_any_word_does(chat, bot, denied, links):
    chat.permissions &= ~denied
    _, handle = await bot.posts(board())
    message, _ = await bot.posts(View(lines=(("x" * 95, Link("Watch", handle)),) * 16))
    assert message.text.splitlines() == ["x" * 95 + "Watch"] * 16
    assert source_of(message.payload).count("https://") == links


@pytest.mark.parametrize("handle", ["", "1/2", "1/2/x"])
async def test_a_damaged_handle_is_undeliverable(bot, handle):
    with pytest.raises(Undeliverable):
        await bot.adapter.edit(handle, board())


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10008), (404, 10003), (404, 10004), (403, 50001), (403, 50013), (400, 50083), (403, 160005)],
)
async def test_an_edit_that_can_never_work_is_tried_once(chat, bot, status, code):
    _, handle = await bot.posts(board())
    chat.api.requests.clear()
    chat.fail(status, code)
    with pytest.raises(Undeliverable, match=str(code)):
        await bot.adapter.edit(handle, board())
    assert len(chat.api.requests) == 1


@pytest.mark.parametrize(("status", "code", "seconds"), [(429, 0, 70), (429, 30046, 70), (400, 30046, 10), (503, 0, 1)])
async def test_a_busy_discord_says_how_long_to_wait(chat, bot, status, code, seconds):
    chat.fail(status, code, seconds=70)
    with pytest.raises(RetryLater) as busy:
        await bot.adapter.post(chat.channel, board())
    assert busy.value.seconds == seconds


async def outcome(sending):
    try:
        await sending
    except RetryLater:
        return "held"
    return "sent"


@pytest.mark.parametrize(("everywhere", "elsewhere"), [(False, "sent"), (True, "held")])
async def test_a_rate_limit_is_not_run_into_twice_and_holds_up_no_press(chat, start, everywhere, elsewhere):
    bot = await start(HASTY)
    chat.fail(429, seconds=20, everywhere=everywhere)
    outcomes = [await outcome(bot.adapter.post(chat.channel_id(number), board())) for number in (0, 0, 1)]
    assert outcomes == ["held", "held", elsewhere]
    assert (await bot.posts(note("Answered")))[0].text == "Answered"


async def test_a_short_rate_limit_is_waited_out(chat, bot):
    chat.fail(429, seconds=0.01)
    await bot.adapter.post(chat.channel, PICTURED)
    assert [message.has_picture for message in chat.public()] == [True]


@pytest.mark.parametrize("everywhere", [False, True])
async def test_the_newest_board_wins_over_an_edit_that_was_given_up(chat, start, everywhere):
    bot = await start(HASTY)
    message, handle = await bot.posts(board())
    chat.fail(429, seconds=0.6, everywhere=everywhere)
    assert await outcome(bot.adapter.edit(handle, board("Battle 1"))) == "held"
    await (await bot.press(message)).reply.update(board("Battle 2"))
    await bot.adapter.edit((await bot.posts(note("Another")))[1], note("Behind it in the queue"))
    assert chat.now(message).text == "Battle 2"


async def test_an_edit_that_hangs_is_given_up(chat, start):
    bot = await start(HASTY)
    _, handle = await bot.posts(board())
    chat.edit_delays.append(60)
    assert await outcome(bot.adapter.edit(handle, board())) == "held"


async def test_a_spent_rate_limit_is_not_run_into_at_all(chat, bot):
    chat.api.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.1"}
    arrivals = []
    chat.listeners.append(lambda _: arrivals.append(time.monotonic()))
    await asyncio.gather(*(bot.adapter.post(chat.channel, board()) for _ in range(2)))
    assert arrivals[1] - arrivals[0] >= 0.1


async def test_a_revoked_token_is_not_tried_again_and_again(chat, bot):
    chat.token = "another"
    chat.api.requests.clear()
    assert [await outcome(bot.adapter.post(chat.channel_id(number), board())) for number in range(3)] == ["held"] * 3
    assert len(chat.api.requests) == 1


async def test_sending_waits_while_there_is_no_connection(chat, bot):
    assert await outcome(platform.adapter(chat.env).post(chat.channel, board())) == "held"
    await chat.close()
    assert await outcome(bot.adapter.post(chat.channel, board())) == "held"
    await bot.stop()
    assert await outcome(bot.adapter.edit("1/2/3", board())) == "held"

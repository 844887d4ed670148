import random

import aiohttp
import pytest

from adapters.slack.pictures import PictureAddresses
from bot.chat import Picture, RetryLater
from bot.chat.picture import Place, Scene
from tests.standins.slack_blocks import picture_address

PICTURE = Picture("Zoë has the ace", Scene.TIE, places=(Place("Zoë", 26, cards=("A♠",)), Place("李", 25)))


@pytest.fixture
async def bot(start):
    return await start(pictures=True)


async def posted_address(bot, picture=PICTURE):
    await bot.adapter.post(bot.chat.channel, bot.board(picture=picture))
    return picture_address(bot.chat.public()[-1].payload)


async def fetch(address):
    async with aiohttp.ClientSession() as session, session.get(address) as answer:
        return answer.status, answer.headers, await answer.read()


async def test_a_picture_is_served_for_caching_by_a_later_process(start, bot, chat):
    address = await posted_address(bot)
    await bot.adapter.stop()
    await bot.server.cleanup()
    later = await start(chat, **bot.env)
    status, headers, body = await fetch(address)
    assert (status, headers["Content-Type"], body) == (200, "image/png", later.core.png)
    assert "immutable" in headers["Cache-Control"]
    assert later.core.drawn == [PICTURE]


async def test_only_addresses_that_the_bot_signed_are_drawn(bot):
    base, signature, facts = (await posted_address(bot)).rsplit("/", 2)
    other_facts = (await posted_address(bot, Picture("Another"))).rpartition("/")[2]
    other_key = PictureAddresses(bot.env["PUBLIC_URL"], "xoxb-another").address(PICTURE)
    for address in (f"{base}/{signature}/{other_facts}", f"{base}/é/{facts}", f"{base}/{signature}/é.png", other_key):
        assert (await fetch(address))[0] == 404
    assert bot.core.drawn == []


async def test_a_picture_that_fails_to_draw_is_not_cached(bot):
    bot.core.png = None
    status, headers, _ = await fetch(await posted_address(bot))
    assert status == 503
    assert "Cache-Control" not in headers


async def test_a_picture_too_big_for_an_address_is_left_out(bot):
    assert await posted_address(bot, Picture("Big", caption=random.Random(1).randbytes(3000).hex())) is None


async def test_boards_are_text_without_a_public_url(start):
    assert await posted_address(await start()) is None


@pytest.mark.parametrize("way", ["update", "post", "tell", "chat.update"])
async def test_a_board_goes_out_without_a_picture_that_slack_rejects(bot, chat, way):
    _, _, reply = await bot.pressed_board()
    chat.rejects_pictures = True
    if way == "chat.update":
        chat.expire_response_urls()
    await getattr(reply, way.removeprefix("chat."))(bot.board("Battle 1", picture=PICTURE))
    assert [each.has_picture for each in chat.messages.values() if "Battle 1" in each.text] == [False]


async def test_a_response_urls_500_is_blamed_on_the_picture_where_chat_update_cannot_tell(bot, chat):
    message, _, reply = await bot.pressed_board()
    chat.closed_channels.add(chat.channel)
    chat.failures = [500, None, 500]
    with pytest.raises(RetryLater):
        await reply.update(bot.board("Battle 1", picture=PICTURE))
    chat.failures = [500]
    await reply.update(bot.board("Battle 2", picture=PICTURE))
    assert "Battle 2" in chat.now(message).text
    assert not chat.now(message).has_picture


@pytest.mark.parametrize("rejected", [False, True])
async def test_after_a_response_urls_500_chat_update_tells_whether_the_picture_is_to_blame(bot, chat, rejected):
    message, _, reply = await bot.pressed_board()
    chat.failures, chat.rejects_pictures = [500], rejected
    await reply.update(bot.board("Battle 1", picture=PICTURE))
    assert "Battle 1" in chat.now(message).text
    assert chat.now(message).has_picture is not rejected


async def test_pictures_are_tried_again_a_minute_after_a_rejection(bot, chat):
    chat.rejects_pictures = True
    await posted_address(bot)
    chat.rejects_pictures = False
    assert await posted_address(bot) is None
    chat.pass_time(60)
    assert await posted_address(bot)

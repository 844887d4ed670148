"""Direct messages, and servers that the bot is not in."""

import base64
import logging
import subprocess
import sys
import time

import pytest

from adapters.discord.handle import Handle
from adapters.discord.tokens import TokenCipher
from bot.chat import Member, Picture, RetryLater, Undeliverable
from tests.club import open_club
from tests.standins.discord import DIRECT_MESSAGE, GROUP_MESSAGE, MEMBER_PERMISSIONS
from tests.standins.discord_core import IMPATIENT, board, note
from tests.standins.discord_limits import SEND_IN_THREADS, SEND_MESSAGES, USE_EXTERNAL_APPS

WITHOUT_BOT = ["direct message", "group message", "member's app", "commands alone"]
without_bot = pytest.mark.parametrize("place", WITHOUT_BOT, indirect=True)
in_direct_message = pytest.mark.parametrize("place", ["direct message"], indirect=True)


@pytest.fixture
def place(request, chat):
    """Ask for it before `bot`."""
    if kind := {"direct message": DIRECT_MESSAGE, "group message": GROUP_MESSAGE}.get(request.param):
        chat.conversations[chat.channel] = kind
    elif request.param != "server":
        chat.servers.clear()
        chat.has_commands = request.param == "commands alone"
    yield request.param
    assert request.param == "server" or "channel" not in [kind for kind, _, _ in chat.api.requests]


def pictured(text):
    return board(text, picture=Picture(text))


def shown(message):
    return message.text, [file["description"] for file in message.payload["attachments"]]


@without_bot
async def test_a_request_says_what_kind_of_place_it_is_from(chat, place, bot):
    asked = await bot.command("challenge", opponent=chat.bob)
    request, is_direct = asked.request, place.endswith("message")
    assert (request.has_bot, request.is_direct, request.may_post) == (False, is_direct, True)
    assert (request.community, request.name) == (chat.channel if is_direct else chat.community, "Alice")
    assert await asked.reply.member(chat.bob) == Member(chat.bob, "Bob")
    assert "jokers" in await chat.suggestions(chat.alice, "solo", "rules", "jok")


@in_direct_message
async def test_a_conversation_has_no_admin(chat, place, bot):
    assert not await (await bot.receives(chat.command(chat.dave, "admin reset"))).reply.is_admin()


@pytest.mark.parametrize(
    ("place", "denied", "in_thread", "may_post"),
    [
        ("member's app", USE_EXTERNAL_APPS, False, False),
        ("member's app", SEND_MESSAGES, False, False),
        ("member's app", SEND_MESSAGES, True, True),
        ("member's app", SEND_IN_THREADS, True, False),
        ("commands alone", USE_EXTERNAL_APPS, False, True),
        ("server", USE_EXTERNAL_APPS, False, True),
    ],
    indirect=["place"],
)
async def test_nothing_is_posted_where_it_would_be_made_private(chat, place, bot, denied, in_thread, may_post):
    chat.member_permissions[chat.alice] = MEMBER_PERMISSIONS & ~denied
    chat.threads = {chat.channel: chat.channel_id(1)} if in_thread else {}
    asked = await bot.command()
    assert asked.request.may_post is may_post
    if may_post:
        await asked.reply.post(board())
    else:
        with pytest.raises(Undeliverable):
            await asked.reply.post(board())
    assert len(chat.messages) == len(chat.public()) == may_post


@without_bot
async def test_another_process_edits_with_the_token_in_any_handle(chat, place, bot, start):
    first, posted = await bot.posts(board())
    asked = await bot.press(first)
    followed_up = await asked.reply.post(board())
    await asked.end()
    await bot.stop()
    adapter = await (await start()).adapter.for_community(asked.request.community)
    for number, (handle, position) in enumerate([(posted, 0), (asked.request.action.handle, 0), (followed_up, 1)]):
        await adapter.edit(handle, pictured(f"Battle {number}"))
        assert shown(chat.public()[position]) == (f"Battle {number}", [f"Battle {number}"])
    assert adapter.message_of(posted) == adapter.message_of(asked.request.action.handle)
    assert adapter.message_of(posted) != adapter.message_of(followed_up)


@in_direct_message
async def test_a_slow_post_is_edited_and_not_its_deferral(chat, place, start):
    bot = await start(IMPATIENT)
    asked = await bot.command()
    await asked.acknowledged
    await bot.adapter.edit(await asked.reply.post(board()), note("Expired"))
    assert [message.text for message in chat.public()] == ["Expired"]


@in_direct_message
async def test_an_edit_through_a_proxy(chat, place, start):
    bot = await start(HTTPS_PROXY=chat.address)
    _, handle = await bot.posts(board())
    chat.api.proxied.clear()
    await bot.adapter.edit(handle, note("Expired"))
    assert len(chat.api.proxied) == 1


@in_direct_message
async def test_an_edit_waits_for_its_press_to_be_acknowledged(chat, place, bot):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    with pytest.raises(RetryLater):
        await bot.adapter.edit(asked.request.action.handle, note("Over"))
    await asked.reply.update(board("Battle 1"))
    await bot.adapter.edit(asked.request.action.handle, note("Over"))
    assert chat.now(message).text == "Over"


@in_direct_message
async def test_a_handle_that_cannot_be_opened_or_has_expired_costs_no_request(chat, place, bot, monkeypatch):
    _, handle = await bot.posts(board())
    foreign = Handle.parse(handle)._replace(token=TokenCipher("another").encrypt("token-1", is_for_original=True))
    chat.api.requests.clear()
    for spoilt in (str(foreign), handle[:-9]):
        with pytest.raises(Undeliverable):
            await bot.adapter.edit(spoilt, board())
    monkeypatch.setattr(time, "time", lambda later=time.time() + 15 * 60: later)  # noqa: B008
    with pytest.raises(Undeliverable):
        await bot.adapter.edit(handle, board())
    assert not chat.api.requests


@in_direct_message
async def test_a_token_is_in_no_handle_error_or_log(chat, place, bot, caplog):
    caplog.set_level(logging.INFO)
    _, handle = await bot.posts(board())
    chat.expire_tokens()
    with pytest.raises(Undeliverable) as refusal:
        await bot.adapter.edit(handle, board())
    assert "token-" not in f"{handle} {refusal.value!r} {caplog.text}"
    assert b"token-" not in base64.urlsafe_b64decode(Handle.parse(handle).token)


@without_bot
async def test_the_bots_token_is_never_the_last_resort(chat, place, bot):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    await asked.reply.update(board("Battle 1"))
    chat.expire_tokens()
    adapter, old = await bot.adapter.for_community(asked.request.community), f"{chat.channel}/{message.id}/3"
    for sending in (
        asked.reply.update(board()),
        asked.reply.post(board()),
        adapter.post(chat.channel, board()),
        adapter.post_under(chat.channel, old, "Matches", board()),
        adapter.edit(old, board()),
    ):
        with pytest.raises(Undeliverable):
            await sending


@pytest.mark.parametrize("place", ["server", *WITHOUT_BOT], indirect=True)
async def test_a_private_game_replaces_its_picture_at_each_press_and_can_be_shared(chat, place, bot):
    asked = await bot.command()
    for number in range(3):
        await asked.reply.tell(pictured(f"Prize {number}"))
        await asked.end()
        (message,) = chat.private(chat.alice)
        assert (shown(message), message.buttons) == ((f"Prize {number}", [f"Prize {number}"]), {"Flip": "flip"})
        asked = await bot.press(message)
    await asked.reply.post(board("Score"))
    await asked.reply.tell(note("Shared"))
    await (await bot.press(chat.public()[0])).reply.tell(pictured("Another try"))
    assert [shown(message) for message in chat.public()] == [("Score", [])]
    assert list(map(shown, chat.private(chat.alice))) == [("Shared", []), ("Another try", ["Another try"])]


async def test_a_button_moves_no_game_in_another_conversation(redis_store):
    async with open_club("discord", redis_store) as club:
        chat, (here, there) = club.chat, map(club.chat.channel_id, (1, 2))
        chat.conversations = dict.fromkeys((here, there), DIRECT_MESSAGE)
        game, other = await club.deal(channel=here), await club.deal(channel=there)
        other.buttons.update(game.buttons)
        assert await club.told(chat.press(club.alice, other, "Flip"))
        assert chat.now(game) == game


async def test_a_server_that_adds_the_bot_keeps_its_records(redis_store):
    async with open_club("discord", redis_store) as club:
        chat = club.chat
        await club.act(chat.remove_bot())
        chat.has_commands = False
        await club.win(club.alice, club.bob)
        chat.has_commands = True
        await chat.add_bot()
        assert "Alice" in (await club.post(club.bob, "leaderboard")).text


def test_the_cipher_is_loaded_only_when_it_is_needed():
    script = (
        "import sys, adapters.discord.adapter; from adapters.discord.tokens import TokenCipher\n"
        "TokenCipher('token'); assert 'cryptography.fernet' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

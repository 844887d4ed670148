import asyncio
import json

import pytest

from bot.chat import Button, Mention, Press, Typed, View


@pytest.fixture(params=[False, True], ids=["socket", "http"])
async def bot(start, request):
    return await start(http=request.param)


async def test_a_command_reaches_the_core_as_typed_parts(bot, chat):
    request, _ = await bot.receives(chat.command(chat.alice, "challenge", opponent=chat.bob, rules="a&b"))
    assert request.action == Typed(("challenge ", Mention(chat.bob), " a&b"))
    assert (request.community, request.channel, request.member) == (chat.community, chat.channel, chat.alice)
    assert request.name == ""
    assert not request.is_direct


@pytest.mark.parametrize(("channel", "name"), [("D01", "directmessage"), ("C01", "mpdm-alice--bob--carol-1")])
async def test_direct_and_group_messages_are_known_as_such(bot, chat, channel, name):
    chat.channel_names[channel] = name
    command, reply = await bot.receives(chat.command(chat.alice, "solo", channel=channel))
    await reply.post(bot.board())
    press, _ = await bot.receives(chat.press(chat.alice, chat.public()[0], "Flip"))
    assert (command.is_direct, press.is_direct) == (True, True)


async def test_the_home_tab_is_the_cores_page_in_the_members_language(bot, chat):
    chat.locales[chat.bob] = "fr-FR"
    await chat.event({"type": "app_home_opened", "user": chat.alice, "tab": "messages"})
    assert await chat.open_home(chat.bob) == f"War\n{chat.community} {chat.bob} fr-FR"
    assert list(chat.homes) == [chat.bob]


async def test_a_bare_command_has_no_parts(bot, chat):
    request, _ = await bot.receives(chat.type(chat.alice, ""))
    assert request.action == Typed(())


async def test_a_press_carries_its_button_and_a_short_handle_that_names_no_member(bot, chat):
    _, press, _ = await bot.pressed_board()
    assert press.button == "flip:1"
    assert 0 < len(press.handle) <= 140
    assert chat.alice not in press.handle


async def test_a_press_on_a_private_message_has_no_handle(bot, chat):
    await (await bot.command()).tell(View(title="Sure?", buttons=((Button("Yes", "any id at all ✓"),),)))
    request, _ = await bot.receives(chat.press(chat.alice, chat.private(chat.alice)[0], "Yes"))
    assert request.action == Press("any id at all ✓", "")


@pytest.mark.parametrize("change", [{"container": {"type": "view", "view_id": "V1"}}, {"response_url": None}])
async def test_a_press_on_no_message_is_acknowledged_and_left_alone(bot, chat, change):
    await bot.pressed_board()
    kind, press = chat.last_delivery
    await chat.deliver(kind, press | change)  # raises unless it is acknowledged
    request, _ = await bot.receives(chat.type(chat.alice, "help"))
    assert request.action == Typed(("help",))


async def test_a_request_keeps_its_id_when_delivered_again(bot, chat):
    message, _, _ = await bot.pressed_board()
    first, _ = await bot.receives(chat.press(chat.alice, message, "Flip"))
    again, _ = await bot.receives(chat.deliver_again())
    other, _ = await bot.receives(chat.press(chat.alice, message, "Flip"))
    assert first == again
    assert other.id != first.id


async def test_a_guest_from_another_organisation_presses_in_the_installations_community(bot, chat):
    chat.guests.add(chat.carol)
    message, _, _ = await bot.pressed_board()
    request, _ = await bot.receives(chat.press(chat.carol, message, "Flip"))
    assert (request.community, request.member) == (chat.community, chat.carol)


async def test_a_request_is_acknowledged_while_the_core_is_stuck(bot, chat):
    freed = asyncio.Event()
    bot.core.work = lambda _: freed.wait()
    message, _, _ = await bot.pressed_board()
    await chat.press(chat.bob, message, "Flip")  # raises unless it is acknowledged
    freed.set()


async def test_the_core_hears_of_the_installation_and_of_its_own_removal_only(bot, chat):
    assert await bot.core.installations.get() == ("added", chat.community)
    await chat.remove_bot("T0ELSEWHERE")
    await chat.remove_bot()
    assert await bot.core.installations.get() == ("removed", chat.community)
    assert bot.core.installations.empty()


async def test_a_removal_is_recorded_once_the_store_is_back(start):
    bot = await start()
    await bot.core.installations.get()
    bot.core.store_failures = 1
    await bot.chat.remove_bot()
    assert await asyncio.wait_for(bot.core.installations.get(), 5) == ("removed", bot.chat.community)


async def test_oauth_variables_in_the_environment_do_not_displace_the_bot_token(start, monkeypatch, tmp_path):
    for name, value in {"SLACK_CLIENT_ID": "1.2", "SLACK_CLIENT_SECRET": "secret", "HOME": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    bot = await start()
    message, _, reply = await bot.pressed_board()
    await reply.update(bot.board("Battle 1"))
    assert "Battle 1" in bot.chat.now(message).text


@pytest.mark.parametrize("signing", [{"secret": "another secret"}, {"age": 301}], ids=["forged", "old"])
async def test_a_badly_signed_request_is_refused(start, signing):
    bot = await start(http=True)
    body = b"command=/war&text=solo&trigger_id=1&channel_id=C1&user_id=U1&response_url=x"
    assert (await bot.chat.post_signed(body, **signing))[0] == 401
    assert bot.core.requests.empty()
    assert (await bot.chat.post_signed(body))[0] == 200


@pytest.mark.parametrize("body", [b"{", b"payload=%5B%5D", b"payload=7", b"\xff\xfe", b'{"a":' + b"[" * 5000])
async def test_a_malformed_request_is_refused_plainly(start, body):
    bot = await start(http=True)
    assert await bot.chat.post_signed(body, secret="none") == (400, "This is not a request from Slack.")


async def test_slack_can_verify_the_request_url(start):
    bot = await start(http=True)
    challenge = json.dumps({"type": "url_verification", "challenge": "say this"}).encode()
    status, answer = await bot.chat.post_signed(challenge, "application/json")
    assert (status, json.loads(answer)) == (200, {"challenge": "say this"})


async def test_socket_mode_serves_no_request_url(start):
    assert (await start(SLACK_SIGNING_SECRET="unused")).adapter.routes() == []

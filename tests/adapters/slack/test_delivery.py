import pytest

from bot.chat import Button, RetryLater, Undeliverable, View

SORRY = View(lines=(("Not your game.",),))


async def test_presses_update_the_board_without_chat_update(bot, chat):
    message, _, _ = await bot.pressed_board()
    for battle in range(1, 61):
        _, reply = await bot.receives(chat.press(chat.bob, message, "Flip"))
        await reply.update(bot.board(f"Battle {battle}"))
    assert [each.text.splitlines()[0] for each in chat.public()] == ["Battle 60"]
    assert chat.calls["chat.update"] == 0


async def test_another_process_edits_through_the_stored_response_url(start, bot, chat):
    message, press, _ = await bot.pressed_board()
    await bot.adapter.stop()
    await (await start(chat)).adapter.edit(press.handle, bot.board("Battle 1"))
    assert "Battle 1" in chat.now(message).text
    assert chat.calls["chat.update"] == 0


async def test_chat_update_takes_over_from_a_used_up_response_url(bot, chat):
    message, _, reply = await bot.pressed_board()
    for battle in range(1, 7):
        await reply.update(bot.board(f"Battle {battle}"))
    assert "Battle 6" in chat.now(message).text
    assert chat.calls["chat.update"] == 1


async def test_a_response_url_older_than_half_an_hour_is_not_tried(bot, chat):
    message, press, _ = await bot.pressed_board()
    chat.pass_time(30 * 60 + 1)
    await bot.adapter.edit(press.handle, bot.board("Battle 1"))
    assert "Battle 1" in chat.now(message).text
    assert (chat.calls["response_url"], chat.calls["chat.update"]) == (0, 1)


async def test_chat_update_stays_within_fifty_a_minute(bot, chat):
    handle = await bot.adapter.post(chat.channel, bot.board())
    for battle in range(50):
        await bot.adapter.edit(handle, bot.board(f"Battle {battle}"))
    with pytest.raises(RetryLater) as busy:
        await bot.adapter.edit(handle, bot.board("Too soon"))
    assert chat.calls["chat.update"] == 50
    chat.pass_time(busy.value.seconds + 1)
    await bot.adapter.edit(handle, bot.board("In time"))
    assert "In time" in chat.public()[0].text


async def test_a_429_on_chat_update_holds_back_every_board(bot, chat):
    first, second = [await bot.adapter.post(chat.channel, bot.board()) for _ in range(2)]
    chat.failures, chat.retry_after = [429], 20
    for handle in (first, second):
        with pytest.raises(RetryLater) as busy:
            await bot.adapter.edit(handle, bot.board("Battle 1"))
        assert 10 < busy.value.seconds <= 20
    assert chat.calls["chat.update"] == 1


@pytest.mark.parametrize(("status", "seconds"), [(429, 7), (503, 1)])
@pytest.mark.parametrize("way", ["update", "tell", "post"])
async def test_a_busy_slack_is_left_to_the_core_and_nothing_is_resent(bot, chat, way, status, seconds):
    message, _, reply = await bot.pressed_board()
    chat.failures, chat.retry_after = [status], 7
    with pytest.raises(RetryLater) as busy:
        await getattr(reply, way)(bot.board("Battle 1"))
    assert busy.value.seconds == seconds
    assert list(chat.messages.values()) == [message]


@pytest.mark.parametrize("status", [500, 502, 504])
@pytest.mark.parametrize(("way", "method"), [("update", "chat.update"), ("tell", "chat.postEphemeral")])
async def test_the_web_api_takes_over_from_a_failing_response_url(bot, chat, way, method, status):
    _, _, reply = await bot.pressed_board()
    chat.failures = [status]
    await getattr(reply, way)(bot.board("Battle 1"))
    assert ["Battle 1" in each.text for each in chat.messages.values()].count(True) == 1
    assert (chat.calls["response_url"], chat.calls[method]) == (1, 1)


@pytest.mark.parametrize("way", ["update", "tell"])
@pytest.mark.parametrize("closed", [False, True], ids=["api failing", "no member"])
async def test_a_failing_response_url_is_left_to_the_core_when_nothing_can_take_over(bot, chat, way, closed):
    message, _, reply = await bot.pressed_board()
    chat.failures, chat.closed_channels = ([500], {chat.channel}) if closed else ([500, 500], set())
    with pytest.raises(RetryLater):
        await getattr(reply, way)(bot.board("Battle 1"))
    assert list(chat.messages.values()) == [message]


@pytest.mark.parametrize("answer", ["internal_error", "fatal_error", 500, 502, 504, None])
@pytest.mark.parametrize("closed", [False, True], ids=["chat.postMessage", "response url"])
async def test_a_post_that_may_have_worked_is_not_sent_again(bot, chat, closed, answer):
    chat.lost_answers, chat.closed_channels = [answer], {chat.channel} if closed else set()
    with pytest.raises(Undeliverable, match="whether"):
        await (await bot.command()).post(bot.board())
    assert len(chat.public()) == 1


@pytest.mark.parametrize("error", ["restricted_action", "restricted_action_read_only_channel", "is_archived"])
async def test_a_channels_posting_rules_are_not_got_round(bot, chat, error):
    chat.errors["chat.postMessage"] = error
    with pytest.raises(Undeliverable, match=error):
        await (await bot.command()).post(bot.board())
    assert chat.public() == []
    assert "restricted" in bot.adapter.access_help


async def test_a_message_under_another_is_in_its_thread_and_so_are_the_answers_to_its_presses(bot, chat):
    head = await bot.adapter.post(chat.channel, bot.board("Bracket"))
    handle = await bot.adapter.post_under(chat.channel, head, "Matches", bot.board())
    await bot.adapter.edit(handle, bot.board("Battle 1"))
    bracket, board = chat.public()
    request, reply = await bot.receives(chat.press(chat.alice, board, "Flip"))
    await reply.tell(SORRY)
    await reply.post(bot.board())
    assert request.channel == chat.channel
    assert [each.payload.get("thread_ts") for each in chat.messages.values()] == [None, *[bracket.id] * 3]


@pytest.mark.parametrize("head", ["", "C1", "C1 1.2"], ids=["none", "never pressed", "deleted"])
async def test_with_no_thread_to_post_in_a_message_goes_in_the_channel(bot, chat, head):
    await bot.adapter.post_under(chat.channel, head, "Matches", bot.board())
    assert ["thread_ts" in each.payload for each in chat.public()] == [False]


async def test_a_clock_set_back_does_not_hold_up_edits(bot, chat):
    handle = await bot.adapter.post(chat.channel, bot.board())
    chat.failures = [429]
    with pytest.raises(RetryLater):
        await bot.adapter.edit(handle, bot.board("Battle 1"))
    chat.pass_time(-3600)
    await bot.adapter.edit(handle, bot.board("Battle 2"))
    assert "Battle 2" in chat.public()[0].text


@pytest.mark.parametrize("way", ["update", "tell", "post"])
async def test_an_unreachable_slack_means_retry_later_and_quotes_no_address(bot, chat, way):
    _, _, reply = await bot.pressed_board()
    await chat.close()
    with pytest.raises(RetryLater):
        await reply.is_admin()  # finds the pooled connections closed: a post cut off on one may have been sent
    with pytest.raises(RetryLater) as busy:
        await getattr(reply, way)(SORRY)
    assert busy.value.__suppress_context__
    assert busy.value.__cause__ is None


async def test_a_private_answer_to_a_press_leaves_the_board_alone(bot, chat):
    message, _, reply = await bot.pressed_board()
    await reply.tell(SORRY)
    assert chat.public() == [message]
    assert [each.text for each in chat.private(chat.alice)] == ["Not your game."]


async def test_an_answer_to_a_press_on_a_private_message_replaces_it(bot, chat):
    await (await bot.command()).tell(View(title="Sure?", buttons=((Button("Yes", "yes"),),)))
    _, reply = await bot.receives(chat.press(chat.alice, chat.private(chat.alice)[0], "Yes"))
    await reply.tell(View(title="Done."))
    assert [(each.text, each.buttons) for each in chat.messages.values()] == [("Done.", {})]
    with pytest.raises(Undeliverable):
        await reply.update(SORRY)


async def test_a_private_answer_outlives_its_response_url(bot, chat):
    reply = await bot.command()
    chat.expire_response_urls()
    await reply.tell(SORRY)
    assert [each.text for each in chat.private(chat.alice)] == ["Not your game."]


async def test_a_game_is_played_where_the_bot_is_no_member(bot, chat):
    chat.closed_channels.add(chat.channel)
    unpressed = await (await bot.command()).post(bot.board())
    [message] = chat.public()
    with pytest.raises(Undeliverable):
        await bot.adapter.edit(unpressed, bot.board("Expired"))

    request, reply = await bot.receives(chat.press(chat.bob, message, "Flip"))
    await bot.adapter.edit(request.action.handle, bot.board("The end"))
    await reply.post(bot.board("Rematch"))
    assert [each.text.splitlines()[0] for each in chat.public()] == ["The end", "Rematch"]

    chat.expire_response_urls()
    with pytest.raises(Undeliverable):
        await bot.adapter.edit(request.action.handle, bot.board())


async def test_the_bot_cannot_post_by_itself_where_it_is_no_member(bot, chat):
    chat.closed_channels.add(chat.channel)
    with pytest.raises(Undeliverable, match="channel_not_found"):
        await bot.adapter.post(chat.channel, bot.board())
    assert "/invite" in bot.adapter.access_help


async def test_a_deleted_board_is_undeliverable(bot, chat):
    message, press, _ = await bot.pressed_board()
    del chat.messages[message.id]
    with pytest.raises(Undeliverable, match="message_not_found"):
        await bot.adapter.edit(press.handle, bot.board())


@pytest.mark.parametrize("handle", ["", "a b c", "a b c never"])
async def test_a_damaged_handle_is_undeliverable(bot, handle):
    with pytest.raises(Undeliverable):
        await bot.adapter.edit(handle, bot.board())


async def test_handles_stored_by_version_1_still_edit(bot, chat):
    message, _, _ = await bot.pressed_board()
    url = chat.last_delivery[1]["response_url"]
    for handle in (f"{chat.channel} {message.id}", f"{chat.channel} {message.id} {url} {int(chat.clock())}"):
        await bot.adapter.edit(handle, bot.board(handle))
        assert handle in chat.now(message).text
    assert (chat.calls["response_url"], chat.calls["chat.update"]) == (1, 1)


async def test_a_post_notifies_only_its_pings_and_the_asker(bot, chat):
    await (await bot.command()).post(bot.board())
    assert chat.pings == [chat.alice]
    assert chat.public()[0].text == f"Battle 0\nAlice <@{chat.alice}>: 26\nBob: 26"
    await bot.adapter.post(chat.channel, bot.board(pings=(chat.bob,)))
    assert chat.pings == [chat.alice, chat.bob]


async def test_an_edit_mentions_everyone_and_notifies_nobody(bot, chat):
    handle = await bot.adapter.post(chat.channel, bot.board())
    await bot.adapter.edit(handle, bot.board(pings=(chat.bob,)))
    assert chat.public()[0].text == f"Battle 0\nAlice <@{chat.alice}>: 26\nBob <@{chat.bob}>: 26"
    assert chat.pings == []

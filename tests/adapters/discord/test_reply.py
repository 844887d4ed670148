import asyncio
from dataclasses import replace

import pytest

from bot.chat import Mention, RetryLater, Undeliverable, View
from tests.standins.discord_core import IMPATIENT, board, challenge, note


def texts(messages):
    return [message.text for message in messages]


def kinds(chat):
    return [kind for kind, _, _ in chat.api.requests]


async def private_prompt(chat, bot):
    asked = await bot.command()
    await asked.reply.tell(board("Sure?"))
    await asked.end()
    return chat.private(chat.alice)[0]


async def test_a_post_is_the_immediate_response_and_pings_only_whom_it_names(chat, bot):
    asked = await bot.command()
    chat.api.requests.clear()
    await asked.reply.post(View(lines=((Mention(chat.alice), " v ", Mention(chat.bob)),), pings=(chat.bob,)))
    await asked.end()
    assert (kinds(chat), chat.pings, len(chat.messages)) == (["callback"], [chat.bob], 1)


@pytest.mark.parametrize("order", [("post", "tell"), ("tell", "post")])
async def test_a_command_may_be_answered_both_ways(chat, bot, order):
    asked = await bot.command()
    for way in order:
        await getattr(asked.reply, way)(note(way))
    await asked.end()
    assert (texts(chat.public()), texts(chat.private(chat.alice))) == (["post"], ["tell"])


async def test_a_press_is_answered_with_one_request_that_may_ping_nobody(chat, bot):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    chat.api.requests.clear()
    await asked.reply.update(challenge(chat.bob))
    await asked.end()
    ((_, _, body),) = chat.api.requests
    assert (body["type"], body["data"]["allowed_mentions"]) == (7, {"parse": []})
    assert chat.now(message).buttons == {}


@pytest.mark.parametrize("order", [("update", "post", "tell"), ("tell", "post", "update")])
async def test_a_press_may_be_answered_every_way_where_the_bot_has_no_access(chat, bot, order):
    chat.closed_channels.add(chat.channel)
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    views = {"update": board("Battle 1"), "post": challenge(chat.bob), "tell": note("Noted")}
    for way in order:
        await getattr(asked.reply, way)(views[way])
    await asked.reply.update(board("Battle 2"))
    await asked.end()
    assert texts(chat.public()) == ["Battle 2", f"<@{chat.bob}> is challenged"]
    assert (texts(chat.private(chat.alice)), chat.pings) == (["Noted"], [chat.bob])


async def test_a_press_on_a_private_message_replaces_it(chat, bot):
    message, handle = await bot.posts(board())
    asked = await bot.press(await private_prompt(chat, bot))
    assert asked.request.action.handle == ""
    await bot.adapter.edit(handle, note("Over"))
    await asked.reply.tell(note("You gave up"))
    await asked.end()
    assert (chat.now(message).text, texts(chat.private(chat.alice))) == ("Over", ["You gave up"])


async def test_a_dismissed_private_message_is_answered_with_another(chat, bot):
    prompt = await private_prompt(chat, bot)
    asked = await bot.press(prompt)
    chat.delete(prompt)
    await asked.reply.tell(note("You gave up"))
    assert texts(chat.private(chat.alice)) == ["You gave up"]


async def test_a_slow_press_is_deferred_unseen_and_then_shown(chat, start):
    bot = await start(IMPATIENT)
    await bot.adapter.post(chat.channel, board())
    asked = await bot.press(chat.public()[0])
    await asked.acknowledged
    await asked.reply.update(board("Battle 1"))
    await asked.end()
    assert texts(chat.messages.values()) == ["Battle 1"]


async def test_a_slow_private_answer_fills_in_the_deferral(chat, start):
    asked = await (await start(IMPATIENT)).command()
    await asked.acknowledged
    await asked.reply.tell(note("Help"))
    await asked.end()
    assert [(message.text, message.only_for) for message in chat.messages.values()] == [("Help", chat.alice)]


async def test_a_slow_post_is_a_new_public_message_and_pings(chat, start):
    bot = await start(IMPATIENT)
    asked = await bot.command()
    await asked.acknowledged
    handle = await asked.reply.post(challenge(chat.bob))
    await asked.end()
    await bot.adapter.edit(handle, note("Expired"))
    assert (texts(chat.messages.values()), chat.pings) == (["Posting in the channel.", "Expired"], [chat.bob])
    assert len(chat.public()) == 1


async def test_the_word_that_a_slow_post_leaves_is_in_the_members_language(chat, start):
    bot = await start(IMPATIENT)
    chat.locales[chat.alice], bot.core.catalogues = "de", {"de": str.upper}
    asked = await bot.command()
    await asked.acknowledged
    await asked.reply.post(note("Board"))
    assert texts(chat.private(chat.alice)) == ["POSTING IN THE CHANNEL."]


async def test_the_watchdog_gets_past_a_failure(chat, start):
    bot = await start(IMPATIENT)
    chat.fail(502, on="callback")
    await (await bot.command()).acknowledged
    assert kinds(chat).count("callback") == 2


async def test_a_repeat_is_left_to_the_watchdog_and_leaves_nothing_thinking(chat, start):
    await (await (await start(IMPATIENT)).command()).end()
    assert [method for kind, method, _ in chat.api.requests if kind != "account"] == ["POST", "GET", "DELETE"]
    assert not chat.messages


async def test_a_deferral_that_seemed_to_fail_is_taken_away_too(chat, start):
    bot = await start(IMPATIENT)
    chat.fail(502, on="callback", too_late=True)
    await (await bot.command()).end()
    assert not chat.messages


async def test_the_process_with_nothing_to_say_leaves_the_acknowledgement_to_the_other(chat, start):
    silent, speaker = await start(), await start()
    asked = await speaker.command()
    (await silent.core.asked.get()).ended.set()
    await speaker.adapter.post(chat.channel_id(1), note("Meanwhile"))
    await asked.reply.post(challenge(chat.bob))
    assert (kinds(chat).count("callback"), kinds(chat).count("webhook"), chat.pings) == (1, 0, [chat.bob])


async def test_a_repeat_of_an_answered_command_changes_nothing(chat, start):
    bot = await start(IMPATIENT)
    first = await bot.command()
    await first.reply.tell(note("Help"))
    await (await bot.receives(chat.deliver_again())).end()
    assert texts(chat.messages.values()) == ["Help"]


@pytest.mark.parametrize("silent_ends_first", [True, False])
@pytest.mark.parametrize("way", ["post", "tell"])
async def test_the_process_that_lost_the_acknowledgement_still_answers(chat, start, way, silent_ends_first):
    silent, speaker = await start(IMPATIENT), await start()
    asked = await speaker.command()
    repeat = await silent.core.asked.get()
    await asked.acknowledged
    if silent_ends_first:
        repeat.ended.set()
        await repeat.task
    await getattr(asked.reply, way)(challenge(chat.bob))
    repeat.ended.set()
    await asyncio.gather(repeat.task, asked.end())
    (message,) = chat.messages.values()
    assert "is challenged" in message.text
    assert (message.only_for, chat.pings) == ((None, [chat.bob]) if way == "post" else (chat.alice, []))


async def test_the_process_that_lost_a_press_still_repaints_the_board(chat, start):
    other, bot = await start(), await start()
    await bot.adapter.post(chat.channel, board())
    asked = await bot.press(chat.public()[0])
    await (await other.core.asked.get()).reply.tell(note("Noted"))
    await asked.reply.update(board("Battle 1"))
    assert texts(chat.messages.values()) == ["Battle 1", "Noted"]


async def test_a_response_that_got_through_in_spite_of_an_error_is_not_posted_twice(chat, bot):
    asked = await bot.command()
    chat.fail(502, too_late=True)
    with pytest.raises(RetryLater):
        await asked.reply.post(challenge(chat.bob))
    handle = await asked.reply.post(challenge(chat.bob))
    await bot.adapter.edit(handle, note("Expired"))
    assert (texts(chat.messages.values()), chat.pings) == (["Expired"], [chat.bob])


async def test_a_press_answered_too_late_is_shown_with_the_bots_token(chat, bot):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    chat.fail(404, 10062, on="callback")
    await asked.reply.update(board("Battle 1"))
    assert (chat.now(message).text, kinds(chat)[-1]) == ("Battle 1", "channel")


async def test_a_dead_token_loses_only_what_was_private(chat, bot):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    await asked.reply.update(board("Battle 1"))
    chat.expire_tokens()
    await asked.reply.update(board("Battle 2"))
    await asked.reply.post(note("Rematch"))
    with pytest.raises(Undeliverable) as refusal:
        await asked.reply.tell(note("Secret"))
    assert texts(chat.messages.values()) == ["Battle 2", "Rematch"]
    assert "token-" not in str(refusal.value)


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_first_response_that_fails_gives_way_to_the_newest_board(chat, bot, status):
    message, _ = await bot.posts(board())
    asked = await bot.press(message)
    chat.fail(status)
    with pytest.raises(RetryLater):
        await asked.reply.update(board("Battle 1"))
    assert chat.now(message).text == "Battle 0"
    await asked.reply.update(board("Battle 2"))
    await asked.end()
    assert chat.now(message).text == "Battle 2"


async def test_a_rate_limit_on_the_answer_does_not_cost_the_acknowledgement(chat, start):
    bot = await start(replace(IMPATIENT, defer_after=0.2))
    asked = await bot.command()
    chat.fail(429, on="callback", seconds=20)
    with pytest.raises(RetryLater) as busy:
        await asked.reply.tell(note("Help"))
    await asked.acknowledged
    assert busy.value.seconds == 20


async def test_an_update_held_up_for_too_long_gives_way_to_the_newest_board(chat, start):
    bot = await start(replace(IMPATIENT, send=0.5))
    await bot.adapter.post(chat.channel, board())
    asked = await bot.press(chat.public()[0])
    await asked.acknowledged
    chat.fail(429, on="webhook", seconds=60)
    with pytest.raises(RetryLater):
        await asked.reply.update(board("Battle 1"))
    await asked.reply.update(board("Battle 2"))
    assert texts(chat.public()) == ["Battle 2"]


async def test_a_command_has_nothing_to_update(bot):
    with pytest.raises(Undeliverable):
        await (await bot.command()).reply.update(board())
